"""The bar above the maze, and the card that ends a game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect

from game.basics.wording import counted
from game.drawing.emblems import draw_key
from game.engine.menu import Button
from game.engine.panels import split
from game.engine.widgets import Action, Ui
from game.rules.game_in_hand import GameInHand
from game.scenes.keymap import Keymap
from game.scenes.sizes import Sizer

BAR = 50  # heights, in layout units
FOOT = 34
_BAR_MIDDLE = BAR // 2 + 3
_KEY_PITCH = 17
_CARD_ROOM = 320  # the width inside a card
_MOST_LINES = 8
_BUTTON_HEIGHT = 38
_BUTTON_GAP = 8


@dataclass
class Outcome:
    """What the card says when play has stopped."""

    title: str
    detail: str
    buttons: Sequence[Button]
    stars: int | None = None
    takes_enter: bool = False  # even where the game has bound that key
    chosen: int = 0  # the button that Enter presses

    def press(self) -> None:
        if self.buttons:
            _, action = self.buttons[self.chosen]
            action()

    def choose_next(self) -> None:
        self.chosen = (self.chosen + 1) % max(1, len(self.buttons))


def maze_area(ui: Ui) -> Rect:
    """What the bar and the line of hints leave free."""
    return Rect(0, BAR, ui.width, max(1, ui.height - BAR - FOOT))


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def draw_bar(
    ui: Ui, in_hand: GameInHand, sizer: Sizer, keymap: Keymap, status: object, menu: Action
) -> None:
    """From left to right: the level or the size, the status or the score, and the menu."""
    y = _BAR_MIDDLE
    if in_hand.level:
        left = 24 + ui.text(in_hand.level.name, (16, y), 15, bold=True, room=ui.width * 0.42)
    else:
        area = Rect(14, y - 15, min(380, int(ui.width * 0.54)), 30)
        sizer.draw(ui, area, keymap)
        left = area.right
    right = ui.width - 16
    if click := keymap.button_action("escape", menu):
        ui.button(Rect(ui.width - 46, y - 15, 34, 30), "menu", click, flat=True)
        right = ui.width - 54
    if status is None:
        _draw_score(ui, in_hand, left, right)
    else:
        ui.text(str(status), (right, y), 15, bold=True, align=1, room=right - left)


def _draw_score(ui: Ui, in_hand: GameInHand, left: int, right: int) -> None:
    """From the right: the clock, the moves, and the keys held."""
    play = in_hand.play
    y = _BAR_MIDDLE
    clock = clock_text(in_hand.seconds)
    ui.text(clock, (right, y), 14, ui.theme.muted, align=1)
    x = right - ui.measure("0" * len(clock)) - 8  # the same width for all digits, so nothing jumps
    room = x - left - _KEY_PITCH * len(play.keys)
    label = counted(play.moves, "move")
    if in_hand.level:
        label += f" · par {play.par}"
    if ui.measure(label, 12) > room:
        label = str(play.moves)
    x -= ui.text(label, (x, y), align=1, room=room) + 14
    for place, color in enumerate(play.keys):
        draw_key(ui.pen((x - _KEY_PITCH * place, y - 1), 24), (0, 0), color)


def draw_outcome(ui: Ui, outcome: Outcome, avoid: float | None = None) -> None:
    """`avoid` is the height of the player, whom the card leaves in view."""
    lines = ui.wrapped(outcome.detail, _CARD_ROOM)[:_MOST_LINES]
    stars_height = 0 if outcome.stars is None else 40
    places = _button_places(ui, [label for label, _ in outcome.buttons])
    buttons_height = places[-1].bottom if places else -12
    box = _card_box(ui, 78 + 20 * len(lines) + stars_height + buttons_height, avoid)
    ui.card(box)
    if outcome.stars is not None:
        ui.stars((box.centerx, box.y + 34), outcome.stars, 17)
    y = box.y + 32 + stars_height
    ui.text(outcome.title, (box.centerx, y), 22, bold=True, align=0.5, room=_CARD_ROOM)
    for place, line in enumerate(lines):
        ui.text(line, (box.centerx, y + 30 + 20 * place), 14, ui.theme.muted, align=0.5)
    for number, (label, action) in enumerate(outcome.buttons):
        rect = places[number].move(box.x + 20, box.bottom - 18 - buttons_height)
        ui.button(rect, label, action, strong=number == outcome.chosen)


def _button_places(ui: Ui, labels: list[str]) -> list[Rect]:
    """Two buttons share a row if they fit. Otherwise each has its own, or a half if many."""
    if len(labels) == 2:
        wide = Rect(0, 0, 196, _BUTTON_HEIGHT)
        narrow = Rect(wide.right + _BUTTON_GAP, 0, 116, _BUTTON_HEIGHT)
        if ui.measure(labels[0]) < wide.width and ui.measure(labels[1]) < narrow.width - 10:
            return [wide, narrow]
    if not labels:
        return []
    columns = 1 if len(labels) <= 3 else 2
    rows = math.ceil(len(labels) / columns)
    area = Rect(0, 0, _CARD_ROOM, rows * (_BUTTON_HEIGHT + _BUTTON_GAP) - _BUTTON_GAP)
    return split(area, columns, rows, _BUTTON_GAP)[: len(labels)]


def draw_paused_sign(ui: Ui, has_bar: bool) -> None:
    """For a game with its own controls: a sign that takes no click and covers little."""
    box = Rect(0, 0, 120, 36)
    box.midtop = ui.width // 2, BAR + 4 if has_bar else 4
    ui.box(box.inflate(2, 2), ui.theme.control, 19)
    ui.box(box, ui.theme.panel, 18)
    ui.text("Paused", box.center, 16, bold=True, align=0.5)


def _card_box(ui: Ui, height: int, avoid: float | None) -> Rect:
    box = Rect(0, 0, _CARD_ROOM + 40, height)
    box.center = ui.width // 2, ui.height // 2
    if avoid is not None and box.top - 40 < avoid < box.bottom + 40:
        goes_below = avoid < ui.height / 2
        box.y = int(avoid + 50 if goes_below else avoid - 50 - box.height)
        box.clamp_ip(Rect(0, 8, ui.width, ui.height - 16))
    return box
