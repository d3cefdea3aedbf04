"""The window and its loop, and the hooks that games are built on."""

import time
from collections.abc import Callable

import pygame

from game.basics.errors import MazeError, unknown
from game.basics.points import Cell, Point
from game.engine import keys
from game.engine.scene import Command
from game.engine.shell import Shell
from game.engine.theme import Theme, as_theme
from game.engine.window import require_display
from game.maze.maze import Maze
from game.recipe import Recipe
from game.rules.game_in_hand import GameInHand
from game.rules.play import Play, stars
from game.scenes import hud
from game.scenes.maze_scene import MazeScene
from game.scenes.sizes import size_text
from game.views.view import MazeView

_FRAME, _IDLE_FRAME = 1 / 60, 1 / 20
_IDLE_AFTER = 1.5  # seconds without an event
_LONGEST_STEP = 0.25  # after a stall the game goes on from where it was


class Game:
    """A window on a playable maze. Subclass it and override the on_ methods to make a game.

    `status`, if not None, replaces moves and time in the bar. `solver` names the solver behind
    hints and the solution; by default they show a best route.
    """

    status: str | None = None
    solver: str | None = None

    def __init__(
        self,
        maze: Maze | None = None,
        *,
        title: str = "Spanning Maze",
        size: tuple[int, int] = (600, 680),
        theme: Theme | str = "light",
    ) -> None:
        maze = Recipe().build() if maze is None else _checked(maze)
        self._title = title
        self._shell = Shell(size, as_theme(theme))
        self._scene = MazeScene(self._shell, self, maze)
        self._shell.open(self._scene)
        self._frames = 0
        self._rests = False  # whether to skip drawing a frame in which nothing has changed
        self._show_title()

    @property
    def maze(self) -> Maze:
        """The maze in play. Assign one to start on it."""
        return self._scene.attempt.maze

    @maze.setter
    def maze(self, maze: Maze) -> None:
        self._shell.cancel_work()
        self._scene.begin(GameInHand(_checked(maze), Play(maze)))
        self._show_title()

    @property
    def screen(self) -> pygame.Surface:
        return self._shell.window.surface

    @property
    def play(self) -> Play:
        """The player's cell, moves and keys."""
        return self._scene.attempt.play

    @property
    def view(self) -> MazeView:
        """The camera, and the way from cells to pixels and back."""
        return self._scene.field.view

    @property
    def theme(self) -> Theme:
        return self._shell.theme

    @theme.setter
    def theme(self, theme: Theme | str) -> None:
        self._shell.theme, self._shell.is_dirty = as_theme(theme), True

    @property
    def seconds(self) -> float:
        """The time played since the first move, without pauses."""
        return self._scene.attempt.seconds

    def run(self) -> None:
        """Run until the window is closed or `quit` is called."""
        require_display()
        self._shell.running, self._rests = True, not self._is_animated()
        last = self._last_event = time.monotonic()
        try:
            while self._shell.running:
                now, frames = time.monotonic(), self._frames
                self.step(min(now - last, _LONGEST_STEP))
                last = now
                is_idle = self._frames == frames and now - self._last_event > _IDLE_AFTER
                # Sleeping costs less than pygame.event.wait does.
                time.sleep(
                    max(0.001, now + (_IDLE_FRAME if is_idle else _FRAME) - time.monotonic())
                )
        finally:
            self._rests = False
            self._shell.cancel_work()

    def step(self, dt: float) -> None:
        """One frame: events, then `dt` seconds of play, then drawing. It needs no display."""
        shell = self._shell
        if shell.job:
            shell.job.hold()
        self._scene.announce()
        for event in pygame.event.get():
            self._last_event = time.monotonic()
            if not shell.handle(event):
                self.on_event(event)
        shell.update(dt)
        self._show_title()
        if shell.is_dirty or not self._rests:
            shell.draw()
            pygame.display.flip()
            self._frames += 1
            if self._frames == 1:
                shell.gamepads.start()
        if shell.job:
            shell.job.resume()

    def quit(self) -> None:
        """End `run` after this frame."""
        self._shell.quit()

    def move(self, cell: Cell) -> bool:
        """Move the player to a cell one move away, as a key would; False if that is not allowed."""
        has_moved = self._scene.move(cell)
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
        self._scene.bind(Command((key,), label, action, repeat, label))

    def say(self, text: str) -> None:
        """Show a message for a few seconds."""
        self._shell.say(text)

    def finish(self, title: str, detail: str = "") -> None:
        """Stop play and show a card that offers a new maze."""
        buttons = [("New maze (Enter)", self._scene.sizer.again), ("Again", self._scene.restart)]
        self._scene.outcome, self._shell.is_dirty = hud.Outcome(title, detail, buttons), True

    def on_new_maze(self) -> None:
        """Play on a maze begins: a new one, or one restarted. Set up your game's state here."""

    def on_enter(self, cell: Cell) -> None:
        """The player has moved into a cell."""

    def on_bump(self, direction: Point) -> None:
        """The player tried to go where a wall or a locked door is; up is (0, -1)."""

    def on_win(self) -> None:
        """The player has reached a goal. This shows the result and offers the next size."""
        scene, moves = self._scene, self.play.moves
        par = min(moves, self.play.par or moves)  # walls may have moved since the start
        verdict = "the shortest route" if moves == par else f"the shortest route takes {par:,}"
        detail = f"{hud.moves_text(moves)} in {hud.clock_text(self.seconds)}: {verdict}."
        detail += " With help, that is one star." * scene.attempt.helped
        larger = scene.sizer.next_size(1)
        onward = (
            (f"Next: {size_text(larger)} (Enter)", lambda: scene.sizer.step(1))
            if larger
            else ("New maze (Enter)", scene.sizer.again)
        )
        earned = stars(moves, par, helped=scene.attempt.helped)
        scene.outcome = hud.Outcome("Solved", detail, [onward, ("Again", scene.restart)], earned)

    def on_frame(self, dt: float) -> None:
        """`dt` seconds of play have passed. Not called while paused or finished."""

    def on_draw(self, surface: pygame.Surface) -> None:
        """Draw over the maze and the player."""

    def on_event(self, event: pygame.event.Event) -> None:
        """An event that the game itself had no use for."""

    def draw_player(self, surface: pygame.Surface, center: Point, radius: float) -> None:
        """Draw the player at this pixel. Override it for a sprite of your own."""
        self.view.draw_dot(surface, center, radius, self.theme.accent)

    def _is_animated(self) -> bool:
        """Whether a subclass may draw something new in any frame."""
        own = ("step", "on_frame", "on_draw", "draw_player")
        return any(
            getattr(getattr(self, name), "__func__", None) is not getattr(Game, name)
            for name in own
        )

    def _show_title(self) -> None:
        titles = (scene.title() for scene in reversed(self._shell.scenes))
        self._shell.window.set_title(f"{self._title} · {next(filter(None, titles))}")


def _checked(maze: Maze) -> Maze:
    if not isinstance(maze, Maze):
        raise MazeError(f"a Game plays a Maze, not {maze!r}; try Recipe.parse(code).build()")
    return maze
