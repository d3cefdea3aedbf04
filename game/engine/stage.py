"""The parts of the window that a game and all its screens share."""

from collections.abc import Callable

from game.engine.input import Input
from game.engine.jobs import Worker
from game.engine.notices import Notices
from game.engine.screen import Command, Screen
from game.engine.stack import SceneStack
from game.engine.theme import Theme, themes
from game.engine.widgets import Ui
from game.engine.window import Window


class Look:
    """The colours in use, and whether things glide or jump."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.reduced_motion = False

    def next_theme(self, way: int = 1) -> None:
        names = list(themes())
        place = names.index(self.theme.name) + way if self.theme.name in names else 0
        self.theme = themes()[names[place % len(names)]]


class Stage:
    """One of each part. `Game` runs them; a screen is given the stage to ask things of them."""

    def __init__(self, size: tuple[int, int], theme: Theme) -> None:
        self.window = Window(size)
        self.look = Look(theme)
        self.ui = Ui(self.window.surface, theme)
        self.notices = Notices()
        self.worker = Worker(self.notices.say_error)
        self.scenes = SceneStack(self.notices, self._leave_scene)
        common_commands = [
            Command(("t",), "Theme", self.look.next_theme),
            Command(("f11",), "Full screen", self.window.toggle_full_screen),
            Command(("ctrl+q",), "Quit", self.quit),
        ]
        self.input = Input(self.ui, self.worker, common_commands)
        self.chores: list[Callable[[float], None]] = []  # each is called after every frame
        self.is_running = True
        self.needs_drawing = True

    def quit(self) -> None:
        """End the loop after this frame."""
        self.is_running = False

    def _leave_scene(self) -> None:
        self.input.let_go()
        self.needs_drawing = True
        if isinstance(self.scenes.top, Screen):
            self.scenes.top.interrupt()
