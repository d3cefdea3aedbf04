"""The bar above the maze, and the card that ends a game."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.drawing.emblems import draw_key
from game.engine.widgets import Action, Ui
from game.rules.game_in_hand import GameInHand
from game.scenes.sizes import Sizer

BAR, FOOT = 50, 34


class Outcome(NamedTuple):
    title: str
    detail: str
    buttons: Sequence[tuple[str, Action]]  # Enter presses the first
    stars: int | None = None


def maze_area(ui: Ui) -> Rect:
    return Rect(0, BAR, ui.width, max(1, ui.height - BAR - FOOT))


def clock_text(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def moves_text(moves: int) -> str:
    return f"{moves:,} move{'s' * (moves != 1)}"


def draw_bar(ui: Ui, attempt: GameInHand, sizer: Sizer, status: str | None, menu: Action) -> None:
    play, theme, y = attempt.play, ui.theme, BAR // 2 + 3
    if attempt.level:
        left = 24 + ui.text(attempt.level.name, (16, y), 15, bold=True, room=ui.width * 0.42)
    else:
        area = Rect(14, y - 15, min(380, int(ui.width * 0.54)), 30)
        sizer.draw(ui, area)
        left = area.right
    ui.button(Rect(ui.width - 46, y - 15, 34, 30), "menu", menu, flat=True)
    x = ui.width - 54
    if status is not None:
        ui.text(status, (x, y), 15, bold=True, align=1, room=x - left)
        return
    ui.text(clock_text(attempt.seconds), (x, y), 14, theme.muted, align=1)
    x -= ui.measure("0" * len(clock_text(attempt.seconds))) + 8
    room = x - left - 17 * len(play.keys)
    par = f" · par {play.par}" if attempt.level else ""
    label = moves_text(play.moves) + par
    label = label if ui.measure(label, 12) <= room else str(play.moves)
    x -= ui.text(label, (x, y), align=1, room=room) + 14
    for place, color in enumerate(play.keys):
        draw_key(ui.pen((x - 17 * place, y - 1), 24), (0, 0), color)


def draw_outcome(ui: Ui, outcome: Outcome, avoid: float) -> None:
    """`avoid` is the height of the player, whom the card leaves in view."""
    lines = ui.wrapped(outcome.detail, 320)
    box = Rect(0, 0, 360, 116 + 20 * len(lines) + (0 if outcome.stars is None else 40))
    box.center = ui.width // 2, ui.height // 2
    if box.top - 40 < avoid < box.bottom + 40:
        box.y = int(avoid + 50 if avoid < ui.height / 2 else avoid - 50 - box.height)
        box.clamp_ip(Rect(0, 8, ui.width, ui.height - 16))
    ui.card(box)
    y = box.y + 32
    if outcome.stars is not None:
        ui.stars((box.centerx, y + 2), outcome.stars, 17)
        y += 40
    ui.text(outcome.title, (box.centerx, y), 22, bold=True, align=0.5, room=320)
    for place, line in enumerate(lines):
        ui.text(line, (box.centerx, y + 30 + 20 * place), 14, ui.theme.muted, align=0.5)
    x = box.x + 20
    for place, (label, action) in enumerate(outcome.buttons):
        width = 320 if len(outcome.buttons) == 1 else (196, 116)[place]
        ui.button(Rect(x, box.bottom - 56, width, 38), label, action, strong=place == 0)
        x += width + 8
