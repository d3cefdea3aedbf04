"""The window, its loop and its stack of scenes, and the hooks that games are built on."""

import time
from collections.abc import Callable

import pygame

from game.basics.checks import checked_instance
from game.basics.errors import MazeError, unknown
from game.basics.points import Cell, Point
from game.engine import keys
from game.engine.notices import draw_progress
from game.engine.scene import Scene
from game.engine.screen import Command, Screen
from game.engine.stage import Stage
from game.engine.theme import Theme, as_theme
from game.engine.window import require_display
from game.maze.maze import Maze
from game.recipe import Recipe
from game.rules.game_in_hand import GameInHand
from game.rules.play import Play
from game.scenes.hud import Outcome
from game.scenes.maze_scene import MazeScene
from game.scenes.referee import Referee, solved_card
from game.scenes.table import Table
from game.views.view import MazeView

_FRAME = 1 / 60  # seconds
_IDLE_FRAME = 1 / 20
_IDLE_AFTER = 1.5  # without an event
_LONGEST_STEP = 0.25  # after a stall the game goes on from where it was
_MAY_ANIMATE = ("step", "on_frame", "on_draw", "draw_player")
_PRESSES = (pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN, pygame.JOYBUTTONDOWN, pygame.JOYHATMOTION)


class Game:
    """A window on a playable maze. Subclass it and override the on_ methods to make a game.

    `status`, if not None, replaces moves and time in the bar. `solver` names the solver behind
    hints and the solution; by default they show a best route.
    """

    status: str | None = None
    solver: str | None = None

    def __init__(
        self,
        maze: Maze | Table | None = None,
        *,
        title: str = "Spanning Maze",
        size: tuple[int, int] = (600, 680),
        theme: Theme | str = "light",
    ) -> None:
        if isinstance(maze, Table):  # from the shipped app, whose menus work on the same one
            self._table = maze
        else:
            maze = Recipe().build() if maze is None else _checked(maze)
            self._table = Table(Stage(size, as_theme(theme)), maze)
        self._stage = self._table.stage
        self._referee = Referee(self._table, self)
        self._stage.scenes.begin_with(MazeScene(self._table, self._referee, self), game=self)
        self._title = title
        self._rests = False  # whether to skip drawing a frame in which nothing has changed
        self._last_busy = 0.0  # the time of the last event or drawing
        self._show_title()

    # The loop

    def run(self) -> None:
        """Run until the window is closed or `quit` is called."""
        require_display()
        self._stage.is_running = True
        self._rests = not self._may_animate()
        last = self._last_busy = time.monotonic()
        try:
            while self._stage.is_running:
                now = time.monotonic()
                self.step(min(now - last, _LONGEST_STEP))
                last = now
                frame = _IDLE_FRAME if now - self._last_busy > _IDLE_AFTER else _FRAME
                # Sleeping costs less than pygame.event.wait does.
                time.sleep(max(0.001, now + frame - time.monotonic()))
        finally:
            self._rests = False
            self._stage.worker.cancel()

    def step(self, dt: float) -> None:
        """One frame: events, then `dt` seconds of play, then drawing. It needs no display."""
        stage = self._stage
        with stage.worker.held():
            self._referee.announce()
            for event in pygame.event.get():
                self._dispatch(event)
            self._pass_time(dt)
            self._show_title()
            if stage.needs_drawing or not self._rests:
                self._draw_scenes()
                pygame.display.flip()
                stage.input.start_gamepads()
        for chore in stage.chores:
            chore(dt)

    def quit(self) -> None:
        """End `run` after this frame."""
        self._stage.quit()

    def _dispatch(self, event: pygame.event.Event) -> None:
        stage = self._stage
        if stage.needs_drawing and self._aims_at_a_control(event):
            self._draw_scenes()  # or a second click in one frame would hit what the first removed
        stage.needs_drawing = True
        if event.type == pygame.QUIT:
            stage.quit()
        elif isinstance(stage.scenes.top, Screen):
            stage.scenes.top.on_event(event)
        else:
            for each in stage.input.for_plain_scene(event):
                stage.scenes.top.on_event(each)

    def _aims_at_a_control(self, event: pygame.event.Event) -> bool:
        if event.type in _PRESSES:
            return self._stage.scenes.top.is_overlay
        return bool(event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT)

    def _pass_time(self, dt: float) -> None:
        stage = self._stage
        changes = [stage.input.repeat(dt), stage.worker.update(dt), stage.notices.update(dt)]
        stage.scenes.top.on_frame(dt)
        if any(changes) or not isinstance(stage.scenes.top, Screen):
            stage.needs_drawing = True

    def _draw_scenes(self) -> None:
        stage = self._stage
        surface = stage.window.surface
        stage.ui.begin(surface, stage.look.theme)
        stage.ui.shows_hints = stage.notices.showing is None  # a notice takes their place
        surface.fill(stage.look.theme.background)
        for scene in stage.scenes.visible():
            scene.on_draw(surface)
        stage.notices.draw(stage.ui)
        if stage.worker.job:
            draw_progress(stage.ui, stage.worker.job, stage.worker.cancel)
        stage.needs_drawing = False
        self._last_busy = time.monotonic()

    def _show_title(self) -> None:
        self._stage.window.set_title(f"{self._title} · {self._stage.scenes.title()}")

    def _may_animate(self) -> bool:
        """Whether a subclass may draw something new in any frame."""
        for name in _MAY_ANIMATE:
            if name in vars(self) or getattr(type(self), name) is not getattr(Game, name):
                return True
        return False

    # The scenes

    def push(self, scene: Scene) -> None:
        """Put a scene on top. It gets the input and the time until it is popped."""
        checked_instance(scene, Scene, "a scene", "an object of a Scene subclass, as in Shop()")
        if scene in self._stage.scenes:
            raise MazeError("this scene is open already; pop it first, or push a new one")
        self._stage.scenes.push(scene)

    def pop(self) -> None:
        """Close the scene on top. The maze itself stays."""
        self._stage.scenes.pop()

    # What a game can read and set

    @property
    def maze(self) -> Maze:
        """The maze in play. Assign one to start on it."""
        return self._table.in_hand.maze

    @maze.setter
    def maze(self, maze: Maze) -> None:
        self._table.begin(GameInHand(_checked(maze), Play(maze)))
        self._show_title()

    @property
    def screen(self) -> pygame.Surface:
        """The window's surface."""
        return self._stage.window.surface

    @property
    def play(self) -> Play:
        """The player's cell, moves and keys."""
        return self._table.in_hand.play

    @property
    def view(self) -> MazeView:
        """The camera, and the way from cells to pixels and back."""
        return self._table.round.overhead.view

    @property
    def theme(self) -> Theme:
        """The colours. Assign a Theme or the name of one."""
        return self._stage.look.theme

    @theme.setter
    def theme(self, theme: Theme | str) -> None:
        self._stage.look.theme = as_theme(theme)
        self._stage.needs_drawing = True

    @property
    def seconds(self) -> float:
        """The time played since the first move, without pauses."""
        return self._table.in_hand.seconds

    # What a game can do

    def move(self, cell: Cell) -> bool:
        """Move the player to a cell one move away, as a key would; False if that is not allowed."""
        has_moved = self._referee.move(cell)
        self._show_title()
        return has_moved

    def bind(
        self, key: str, label: str, action: Callable[[], object], *, repeat: bool = False
    ) -> None:
        """Let a key such as "b", "space" or "ctrl+b" call the action, in place of what it did.

        The label goes into the help and the line of hints, unless it is empty.
        """
        if key.removeprefix("ctrl+") not in keys.NAMES:
            raise unknown("key", key, sorted(keys.NAMES))
        self._table.keymap.bind(Command((key,), label, action, repeat, hint=label))

    def say(self, text: str) -> None:
        """Show a message for a few seconds."""
        self._stage.notices.say(text)

    def finish(self, title: str, detail: str = "") -> None:
        """Stop play and show a card that offers a new maze."""
        table = self._table
        buttons = [("New maze (Enter)", table.sizer.again), ("Again", table.restart)]
        table.round.outcome = Outcome(title, detail, buttons)
        self._stage.needs_drawing = True

    # What a game can override

    def on_new_maze(self) -> None:
        """Play on a maze begins: a new one, or one restarted. Set up your game's state here."""

    def on_enter(self, cell: Cell) -> None:
        """The player has moved into a cell."""

    def on_bump(self, direction: Point) -> None:
        """The player tried to go where a wall or a locked door is; up is (0, -1)."""

    def on_win(self) -> None:
        """The player has reached a goal. This shows the result and offers the next size."""
        self._table.round.outcome = solved_card(self._table)
        self._stage.needs_drawing = True

    def on_frame(self, dt: float) -> None:
        """`dt` seconds of play have passed. Not called while paused or finished."""

    def on_draw(self, surface: pygame.Surface) -> None:
        """Draw over the maze and the player."""

    def on_event(self, event: pygame.event.Event) -> None:
        """An event that the game itself had no use for."""

    def draw_player(self, surface: pygame.Surface, center: Point, radius: float) -> None:
        """Draw the player at this pixel. Override it for a sprite of your own."""
        self.view.draw_dot(surface, center, radius, self.theme.accent)


def _checked(maze: Maze) -> Maze:
    if not isinstance(maze, Maze):
        raise MazeError(f"a Game plays a Maze, not {maze!r}; try Recipe.parse(code).build()")
    return maze
