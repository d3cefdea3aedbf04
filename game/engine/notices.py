"""Short messages over the scene, and the progress of slow work."""

from dataclasses import dataclass
from typing import Any

from pygame import Rect

from game.engine.jobs import Job
from game.engine.widgets import Action, Ui


@dataclass
class Notice:
    text: str
    button: tuple[str, Action] | None = None
    keep: bool = False
    age: float = 0

    def expires(self, dt: float) -> bool:
        self.age += dt
        return self.age > 2.5 + len(self.text) / 20 + 6 * bool(self.keep or self.button)


def sentence(message: object) -> str:
    text = str(message)
    first_word = text.partition(" ")[0]
    return (text[0].upper() + text[1:] if first_word.isalpha() else text) + "."


def draw_notice(ui: Ui, notice: Notice, dismiss: Action) -> None:
    button_width = ui.measure(notice.button[0], bold=True) + 28 if notice.button else 0
    room = min(ui.width - 60, 620) - button_width
    lines = ui.wrapped(notice.text, room, 13)[:5] or [""]
    width = min(room, max(ui.measure(line, 13) for line in lines)) + 28 + button_width
    box = Rect(0, 0, width, 18 * len(lines) + (20 if notice.button else 14))
    box.midbottom = ui.width // 2, ui.height - 4
    ui.card(box, radius=10)
    ui.controls[-1].click = dismiss
    for place, line in enumerate(lines):
        y = box.centery + 18 * (place - (len(lines) - 1) / 2)
        ui.text(line, (box.x + 14, y), 13, room=room)
    if notice.button:
        label, action = notice.button
        rect = Rect(box.right - button_width + 2, box.centery - 14, button_width - 8, 28)
        ui.button(rect, label, lambda: (dismiss(), action()), strong=True)


def draw_progress(ui: Ui, job: Job[Any], cancel: Action) -> None:
    if job.age < 0.12:  # a bar that flashes by is worse than none
        return
    note = ui.wrapped(job.note, 300, 12)
    box = Rect(0, 0, 340, 84 + 17 * len(note))
    box.center = ui.width // 2, ui.height // 2
    ui.card(box)
    ui.text(f"{job.task}…", (box.x + 20, box.y + 28), 15, bold=True)
    ui.button(Rect(box.right - 130, box.y + 13, 110, 30), "Cancel (Esc)", cancel)
    track = Rect(box.x + 20, box.y + 58, 300, 6)
    ui.box(track, ui.theme.control)
    ui.box(Rect(track.topleft, (6 + 294 * min(1, job.share), 6)), ui.theme.accent)
    for place, line in enumerate(note):
        ui.text(line, (track.x, track.bottom + 17 * (place + 1)), 12, ui.theme.muted)
