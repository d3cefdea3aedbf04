"""The menu, the list of unfinished games, and the settings."""

from collections.abc import Sequence
from typing import TypeVar

from pygame import Rect

from game.engine.menu import Button
from game.engine.panels import Panel, split
from game.engine.screen import Command
from game.engine.sound import Sounds
from game.engine.stage import Stage
from game.engine.widgets import Ui

T = TypeVar("T")


class MainMenu(Panel):
    """Buttons in two columns, with the maze's code under them."""

    def __init__(self, stage: Stage, entries: Sequence[Button], code: str) -> None:
        super().__init__(stage)
        self._entries = entries
        self._code = code

    def commands(self) -> list[Command]:
        return [Command(("escape", "backspace", "m"), "Close", self.close)]

    def draw(self, ui: Ui) -> None:
        rows = (len(self._entries) + 1) // 2
        area = self.frame(ui, "Menu", 380, rows * 46 + 42)
        places = split(Rect(area.topleft, (area.width, area.height - 50)), 2, rows)
        for (label, action), rect in zip(self._entries, places, strict=False):
            ui.button(rect, label, self.closing(action))
        for place, line in enumerate((self._code, "To open a maze file, drop it on the window.")):
            at = area.centerx, area.bottom - 26 + 20 * place
            ui.text(line, at, 13, ui.theme.muted, align=0.5, room=area.width)


class Unfinished(Panel):
    """A button for each saved game."""

    def __init__(self, stage: Stage, games: Sequence[Button]) -> None:
        super().__init__(stage)
        self._games = games

    def draw(self, ui: Ui) -> None:
        area = self.frame(ui, "Continue", 340, 44 * len(self._games) - 8)
        places = split(area, 1, len(self._games))
        for (label, action), rect in zip(self._games, places, strict=True):
            ui.button(rect, label, self.closing(action))


class Settings(Panel):
    """Theme, sound, motion and full screen."""

    def __init__(self, stage: Stage, sounds: Sounds) -> None:
        super().__init__(stage)
        self._sounds = sounds

    def draw(self, ui: Ui) -> None:
        look = self.stage.look
        rows = [
            ("Theme", look.theme.name, look.next_theme),
            ("Sound", on_or_off(self._sounds.is_on), self._toggle_sound),
            ("Reduced motion", on_or_off(look.reduced_motion), self._toggle_motion),
            ("Full screen", on_or_off(self.stage.window.is_full), self._toggle_full_screen),
        ]
        area = self.frame(ui, "Settings", 300, 42 * len(rows) - 8)
        for (name, value, turn), rect in zip(rows, split(area, 1, len(rows)), strict=True):
            ui.text(name, rect.midleft)
            ui.chooser(Rect(rect.right - 150, rect.y, 150, rect.height), value, turn)

    def _toggle_sound(self, way: int) -> None:
        self._sounds.is_on = not self._sounds.is_on

    def _toggle_motion(self, way: int) -> None:
        self.stage.look.reduced_motion = not self.stage.look.reduced_motion

    def _toggle_full_screen(self, way: int) -> None:
        self.stage.window.toggle_full_screen()


def turned(options: Sequence[T], current: T, way: int) -> T:
    """The option after (1) or before (-1) the current one, round and round."""
    place = options.index(current) if current in options else 0
    return options[(place + way) % len(options)]


def on_or_off(is_on: bool) -> str:
    return "on" if is_on else "off"
