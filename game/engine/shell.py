"""What every scene shares: the window, input, notices and slow work."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import pygame

from game.basics.errors import MazeError
from game.engine import notices
from game.engine.gamepad import Gamepads
from game.engine.jobs import Job
from game.engine.keys import DIRECTIONS, Press, press_of, source_of
from game.engine.scene import Command, Scene, command_for
from game.engine.theme import Theme, themes
from game.engine.widgets import Action, Drag, Ui
from game.engine.window import Window

T = TypeVar("T")

_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.08
_WAIT_FOR_QUICK_WORK = 0.06
_MOUSE = "mouse"


@dataclass
class _Held:
    action: Action
    wait: float = _REPEAT_AFTER


class Shell:
    def __init__(self, size: tuple[int, int], theme: Theme) -> None:
        self.window = Window(size)
        self.theme = theme
        self.ui = Ui(self.window.surface, theme)
        self.scenes: list[Scene] = []
        self.gamepads = Gamepads()
        self.notices: list[notices.Notice] = []
        self.job: Job[Any] | None = None
        self.running = True
        self.reduced_motion = False
        self.is_dirty = True
        self._held: dict[object, _Held] = {}
        self._drag: Drag | None = None

    @property
    def is_adjusting(self) -> bool:
        """Whether a key or the mouse still holds a value that is being changed."""
        return bool(self._held or self._drag)

    def commands(self) -> list[Command]:
        """Those that work in every scene."""
        return [
            Command(("t",), "Theme", self.next_theme),
            Command(("f11",), "Full screen", self.window.toggle_full_screen),
            Command(("ctrl+q",), "Quit", self.quit),
        ]

    def quit(self) -> None:
        self.running = False

    def next_theme(self, way: int = 1) -> None:
        names = list(themes())
        place = names.index(self.theme.name) + way if self.theme.name in names else 0
        self.theme = themes()[names[place % len(names)]]

    def say(
        self, text: str, button: tuple[str, Action] | None = None, *, keep: bool = False
    ) -> None:
        """Show a notice. It replaces the one before, unless that asked to be kept."""
        self.drop_notices()
        if all(text != notice.text for notice in self.notices):
            self.notices.append(notices.Notice(text, button, keep))
        self.is_dirty = True

    def drop_notices(self) -> None:
        self.notices = [notice for notice in self.notices if notice.keep]

    def open(self, scene: Scene) -> None:
        self.close_panels()
        self._interrupt()
        if self.scenes:
            self.drop_notices()
        self.scenes.append(scene)

    def close(self) -> None:
        self._interrupt()
        self.scenes.pop()

    def close_panels(self) -> None:
        while self.scenes and self.scenes[-1].is_panel:
            self.close()

    def work(self, work: Callable[[], T], then: Callable[[T], object], note: str = "") -> None:
        """Do it at once if it is quick, and else behind a progress bar. Errors become notices."""
        self.cancel_work()
        self.job = Job(work, then, note)
        self._tend_job(_WAIT_FOR_QUICK_WORK)

    def cancel_work(self) -> None:
        if self.job:
            self.job.cancel()
        self.job, self.is_dirty = None, True

    def handle(self, event: pygame.event.Event) -> bool:
        """Pass an event to whom it concerns; False if nobody."""
        self.is_dirty = True
        if event.type == pygame.QUIT:
            self.quit()
            return True
        if event.type == pygame.KEYDOWN:
            return self._press(press_of(event))
        if event.type == pygame.KEYUP:
            self._release(source_of(event))
            return False
        if event.type == pygame.WINDOWFOCUSLOST:
            self._interrupt()
        pressed, released = self.gamepads.translate(event)
        for name in released:
            self._release(name)
        used = [self._press(Press(name, name)) for name in pressed]
        return any(used) or self._mouse(event) or self.scenes[-1].handle(event)

    def update(self, dt: float) -> None:
        for source, held in list(self._held.items()):
            held.wait -= dt
            if held.wait <= 0 and source in self._held:
                held.wait = max(0, held.wait + _REPEAT_EVERY)
                held.action()
                self.is_dirty = True
        if self.job:
            self.job.age += dt
            self._tend_job(0.006)
        if self.notices and self.notices[0].expires(dt):
            del self.notices[0]
            self.is_dirty = True
        self.is_dirty |= self.scenes[-1].update(dt)

    def draw(self) -> None:
        ui = self.ui
        ui.begin(self.window.surface, self.theme)
        ui.shows_hints = not self.notices  # a notice takes their place
        ui.surface.fill(self.theme.background)
        below = max(place for place, scene in enumerate(self.scenes) if not scene.is_panel)
        for scene in self.scenes[below:]:
            scene.draw(ui)
        if self.notices:
            notices.draw_notice(ui, self.notices[0], lambda: self.notices.pop(0))
        if self.job:
            notices.draw_progress(ui, self.job, self.cancel_work)
        self.is_dirty = False

    def _tend_job(self, seconds: float) -> None:
        self.is_dirty = True
        if (job := self.job) is None:
            return
        if not job.wait(seconds):
            job.hold()
            return
        self.job = None
        try:
            job.deliver()
        except MazeError as error:
            self.say(notices.sentence(error))

    def _interrupt(self) -> None:
        self._held.clear()
        self._drag, self.ui.focus, self.ui.controls = None, None, []
        self.is_dirty = True
        if self.scenes:
            self.scenes[-1].interrupt()

    def _press(self, press: Press) -> bool:
        scene = self.scenes[-1]
        if self.job and press.name in ("escape", "backspace"):
            self.cancel_work()
            return True
        if scene.is_panel and not self.ui.controls:  # opened in this very frame
            self.draw()
            self.is_dirty = True
        command = command_for(scene.commands(), press.name)
        if command is None and scene.press(press):
            return True
        if (
            command is None
            and scene.is_panel
            and self.ui.navigate(press.name, DIRECTIONS.get(press.name))
        ):
            return True
        command = command or command_for(self.commands(), press.name)
        if command is None or command.action is None:
            return False
        if command.repeats:
            self._held[press.source] = _Held(command.action)
        command.action()
        return True

    def _release(self, source: object) -> None:
        self._held.pop(source, None)
        self.scenes[-1].release(source)

    def _mouse(self, event: pygame.event.Event) -> bool:
        is_left = getattr(event, "button", 0) == pygame.BUTTON_LEFT
        if event.type == pygame.WINDOWLEAVE:
            self.ui.mouse = (-1, -1)
        elif event.type == pygame.MOUSEMOTION:
            self.ui.mouse = event.pos
            if self._drag:
                self._drag(event.pos)
                return True
        elif event.type == pygame.MOUSEBUTTONUP and is_left:
            self._held.pop(_MOUSE, None)
            drag, self._drag = self._drag, None
            if drag:
                drag(event.pos)
                return True
        elif event.type == pygame.MOUSEBUTTONDOWN and is_left:
            if (control := self.ui.control_at(event.pos)) is None:
                return False
            self.ui.focus, self._drag = None, control.drag
            if control.drag:
                control.drag(event.pos)
            elif control.click:
                if control.repeats:
                    self._held[_MOUSE] = _Held(control.click)
                control.click()
            return True
        return False
