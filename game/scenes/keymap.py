"""What a game has changed about the maze scene's keys."""

from game.engine.screen import Command
from game.engine.widgets import Action


class Keymap:
    """`bound` commands come before the scene's own, and `added` ones after."""

    def __init__(self) -> None:
        self.bound: list[Command] = []
        self.added: list[Command] = []
        self.menu: Action | None = None  # what Esc and the bar's button open, if not the help

    def bind(self, command: Command) -> None:
        others = [each for each in self.bound if each.keys != command.keys]
        self.bound = [*others, command]
