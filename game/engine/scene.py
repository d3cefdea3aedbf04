"""What fills the window or lies over it, and the commands that keys and help share."""

from dataclasses import dataclass

import pygame

from game.engine.keys import Press
from game.engine.widgets import Action, Ui


@dataclass(frozen=True)
class Command:
    """One table of these binds the keys and fills the help, where the mouse reaches them too."""

    keys: tuple[str, ...]
    label: str
    action: Action | None  # None for a line that only explains, whose keys are shown as written
    repeats: bool = False
    hint: str = ""  # a word for the line under the maze


def command_for(commands: list[Command], key: str) -> Command | None:
    return next((each for each in commands if key in each.keys and each.action), None)


class Scene:
    """The scene on top gets the input and the time."""

    is_panel = False  # a panel lies over the scene below, and takes the keyboard's focus

    def commands(self) -> list[Command]:
        return []

    def title(self) -> str | None:
        return None

    def press(self, press: Press) -> bool:
        """A key that no command took; True if it was used."""
        return False

    def release(self, source: object) -> None:
        """A key was let go."""

    def interrupt(self) -> None:
        """The input goes elsewhere for now, so no key counts as held."""

    def handle(self, event: pygame.event.Event) -> bool:
        """Any other event that no control took; True if it was used."""
        return False

    def update(self, dt: float) -> bool:
        """Let time pass; True if there is something new to draw."""
        return False

    def draw(self, ui: Ui) -> None:
        """Draw, and thereby set out the controls."""
