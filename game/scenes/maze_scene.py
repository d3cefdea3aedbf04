"""The scene in which a maze is played."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

import pygame

from game.basics.points import Cell, Point
from game.engine.keys import DIRECTIONS, Press
from game.engine.notices import sentence
from game.engine.panels import Help, draw_hints
from game.engine.scene import Command, Scene
from game.engine.shell import Shell
from game.engine.widgets import Action, Ui
from game.maze.algorithms.registry import slowness_warning
from game.maze.maze import Maze, parts_of
from game.recipe import Recipe, cell_count, recipe_like
from game.rules.game_in_hand import GameInHand
from game.rules.play import Play
from game.rules.rules import State
from game.scenes import hud
from game.scenes.pointer import Pointer
from game.scenes.sizes import Sizer
from game.scenes.walker import Walker
from game.views.overhead import Overhead

_MOST_CELLS = 1_000_000
_HINT_MOVES = 5


class Hooks(Protocol):
    status: str | None
    solver: str | None

    def on_new_maze(self) -> None: ...
    def on_enter(self, cell: Cell) -> None: ...
    def on_bump(self, direction: Point) -> None: ...
    def on_win(self) -> None: ...
    def on_frame(self, dt: float) -> None: ...
    def on_draw(self, surface: pygame.Surface) -> None: ...
    def draw_player(self, surface: pygame.Surface, center: Point, radius: float) -> None: ...


class MazeScene(Scene):
    def __init__(self, shell: Shell, hooks: Hooks, maze: Maze) -> None:
        self._shell, self._hooks = shell, hooks
        self._bound: list[Command] = []
        self.more_commands: list[Command] = []
        self.menu: Action = self.show_help
        self.sizer = Sizer(shell, recipe_like(maze), self.build, _MOST_CELLS)
        self.attempt = GameInHand(maze, Play(maze))
        self._lost: GameInHand | None = None
        self._is_undoing = False
        self.begin(self.attempt)

    def commands(self) -> list[Command]:
        def zoom(factor: float) -> None:
            view = self.field.view
            view.zoom(factor, view.to_screen(self.field.player.point))

        return [
            Command(("Arrows",), "Move (or W A S D)", None, hint="move"),
            Command(("Shift",), "Run to the next fork", None),
            Command(("Mouse",), "Click or drag to lead", None),
            *self._bound,
            Command(("+",), "Larger maze", partial(self.sizer.step, 1), True, "larger"),
            Command(("-",), "Smaller maze", partial(self.sizer.step, -1), True, "smaller"),
            Command(("n",), "New maze", self.sizer.again, hint="new"),
            Command(("u", "z", "ctrl+z", "backspace"), "Undo", self.undo, True, "undo"),
            Command(("r",), "Restart", self.restart),
            Command(("h",), "Hint", self.show_hint, hint="hint"),
            Command(("v",), "Show the solution", self.toggle_solution),
            Command(("i",), "Distance heat map", self.toggle_heat),
            Command(("g",), "Fog", self.toggle_fog),
            Command(("f",), "Fit, or look closer", lambda: self.field.toggle_fit()),
            Command(("page up",), "Zoom in (or wheel)", partial(zoom, 1.25), True),
            Command(("page down",), "Zoom out", partial(zoom, 0.8), True),
            Command(("p",), "Pause", self.toggle_pause),
            *self.more_commands,
            Command(("?", "f1"), "This list", self.show_help, hint="all keys"),
        ]

    def bind(self, command: Command) -> None:
        self._bound = [*(each for each in self._bound if each.keys != command.keys), command]

    def title(self) -> str:
        maze = self.attempt.maze
        return f"{maze.width}×{maze.height}" + " · Solved" * self.is_solved

    def build(self, recipe: Recipe) -> None:
        warning = slowness_warning(recipe.algorithm, cell_count(recipe))
        self.fetch(recipe.build, sentence(warning) if warning else "")

    def fetch(self, make: Callable[[], Maze], note: str = "") -> None:
        """Play the maze that `make` builds or reads, however long that takes."""
        has_fog = self.attempt.light is not None and not self.attempt.level

        def prepare() -> GameInHand:
            attempt = GameInHand.prepared(make())
            attempt.set_fog(has_fog)
            return attempt

        self._shell.work(prepare, self.begin, note)

    def begin(self, attempt: GameInHand) -> None:
        shell, old = self._shell, self.attempt
        shell.drop_notices()
        if old.is_half_played and old is not attempt and attempt is not self._lost:
            self._lost = old
            shell.say("Your last game is not lost.", ("Undo (U)", self._bring_back))
        if attempt.maze.note and (old is attempt or old.maze is not attempt.maze):
            shell.say(sentence(attempt.maze.note), keep=True)
        self.attempt = attempt
        self.sizer.built(recipe_like(attempt.maze))
        self.field = Overhead(attempt, shell.ui.pixels(hud.maze_area(shell.ui)), shell.theme)
        self._walker = Walker(attempt.play, self._move_to, self._bump)
        self._pointer = Pointer(self.field.view, attempt.play, self._move_to)
        self.outcome: hud.Outcome | None = None
        self.is_solved = self.is_paused = self._is_away = False
        self._solution_for: tuple[State, object] | None = None
        self._is_announced, shell.is_dirty = False, True

    def announce(self) -> None:
        """Call on_new_maze if it is due. Waiting until now lets a subclass finish its __init__."""
        if not self._is_announced:
            self._is_announced = True
            self._hooks.on_new_maze()
            self._is_announced = True  # also for a maze that the hook itself has put in

    def restart(self) -> None:
        self._shell.cancel_work()
        self.begin(self.attempt.afresh())

    def move(self, cell: Cell) -> bool:
        self.announce()
        attempt, play = self.attempt, self.attempt.play
        if self.outcome or self._shell.job or not play.move(cell):
            return False
        self.is_paused = self._is_away = False
        self.field.catch_up(instantly=self._shell.reduced_motion)
        self._shell.is_dirty = True
        if play.moves == 1:
            self._shell.drop_notices()
        self._hooks.on_enter(play.cell)
        if self.attempt is attempt:
            self._judge()
        return True

    def _judge(self) -> None:
        play = self.attempt.play
        if self.outcome or self.is_solved:
            return
        if play.caught:
            buttons = [("Undo (Enter)", self.undo), ("Restart", self.restart)]
            self.outcome = hud.Outcome("Caught", "Lure the chaser behind a wall.", buttons)
        elif play.won:
            self.is_solved = True
            self._hooks.on_win()

    def undo(self) -> None:
        """Take back a move or, before the first, the loss of the last game."""
        play = self.attempt.play
        if play.won or (self.outcome and not play.caught):
            return
        self._shell.cancel_work()
        if play.undo():
            self.outcome, self._is_undoing = None, True
            self.field.catch_up(instantly=self._shell.reduced_motion)
        elif not self._is_undoing:  # a held key stops at the start
            self._bring_back()

    def show_help(self) -> None:
        self._shell.open(Help(self._shell, self.commands()))

    def show_hint(self) -> None:
        def show(route: list[int]) -> None:
            self.field.hint = route[1 : 1 + _HINT_MOVES]

        self._find_route(show)

    def toggle_solution(self) -> None:
        self.field.solution, self._solution_for = [] if self.field.solution is None else None, None
        self.attempt.helped |= not self.is_solved

    def toggle_heat(self) -> None:
        if self.field.toggle_heat():
            self._shell.say("The stronger the colour, the more moves from the start.")

    def toggle_fog(self) -> None:
        attempt = self.attempt
        attempt.helped |= bool(attempt.level and attempt.level.fog)
        attempt.set_fog(attempt.light is None)

    def toggle_pause(self) -> None:
        self.is_paused = not self.is_paused and not self.outcome
        self._walker.stop()

    def press(self, press: Press) -> bool:
        self._is_away = False
        if press.name in DIRECTIONS:
            self.is_paused = False
            if not self.outcome:
                self._walker.press(press.source, DIRECTIONS[press.name], press.shift)
        elif press.name in ("enter", "space") and (self.outcome or self.is_paused):
            (self.outcome.buttons[0][1] if self.outcome else self.toggle_pause)()
        elif press.name == "escape":
            self.menu()
        else:
            return False
        return True

    def release(self, source: object) -> None:
        self._walker.release(source)
        self._is_undoing = False

    def interrupt(self) -> None:
        self._walker.stop()
        self._pointer.stop()
        self._is_away = False

    def handle(self, event: pygame.event.Event) -> bool:
        if event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
            self._is_away = event.type == pygame.WINDOWFOCUSLOST
        elif event.type == pygame.DROPFILE:
            from game.formats.files import load

            self.fetch(partial(load, event.file))
            return True
        return self._pointer.handle(event, self._shell.ui.mouse)

    @property
    def is_resting(self) -> bool:
        return self.is_paused or self._is_away

    def update(self, dt: float) -> bool:
        self.sizer.update()
        self.announce()
        self._judge()  # also where a game has moved the goal, or the player
        self._is_undoing &= self._shell.is_adjusting
        attempt, field = self.attempt, self.field
        field.catch_up()
        is_lively, second = field.is_moving or self._walker.is_active, int(attempt.seconds)
        is_playing = not (self.is_resting or self.outcome or self._shell.job)
        if is_playing and (attempt.play.moves or attempt.seconds) and not self.is_solved:
            attempt.seconds += dt
        self._walker.update(dt, field.pass_time)
        is_lively |= field.view._camera.update(60 if self._shell.reduced_motion else dt)
        self._keep_solution_current()
        if is_playing and not self.outcome:
            self._hooks.on_frame(dt)
        self.announce()
        return is_lively or second != int(attempt.seconds) or field.view._is_outdated()

    def draw(self, ui: Ui) -> None:
        self.announce()
        field, hooks = self.field, self._hooks
        field.set_area(ui.pixels(hud.maze_area(ui)))
        ui.surface.set_clip(field.view.area)
        field.draw(ui.surface, ui.theme, partial(hooks.draw_player, ui.surface))
        hooks.on_draw(ui.surface)
        ui.surface.set_clip(None)
        if not field.view._camera.shows_all:
            field.minimap.draw(ui, field.player.point)
        hud.draw_bar(ui, self.attempt, self.sizer, hooks.status, self.menu)
        draw_hints(ui, self.commands(), ui.height - hud.FOOT // 2 - 2)
        if self.outcome and not field.is_moving:
            height = field.view.to_screen(field.player.point)[1] / ui.scale
            hud.draw_outcome(ui, self.outcome, height)
        elif self.is_paused or (self._is_away and self.attempt.is_half_played):
            ui.veil(self._resume)
            hud.draw_outcome(ui, hud.Outcome("Paused", "", [("Go on", self._resume)]), -1000)

    def _resume(self) -> None:
        self.is_paused = self._is_away = False

    def _move_to(self, vertex: int) -> bool:
        """False also if a hook has changed the maze, so that a dash ends there."""
        attempt = self.attempt
        return self.move(attempt.maze.cells[vertex]) and self.attempt is attempt

    def _bump(self, direction: Point) -> None:
        if not self._shell.reduced_motion:
            self.field.bump(direction)
        self._hooks.on_bump(direction)

    def _bring_back(self) -> None:
        if self._lost:
            self._shell.cancel_work()
            self.begin(self._lost)
            self._lost, self._is_undoing = None, True

    def _find_route(self, then: Callable[[list[int]], None]) -> None:
        play, maze, solver = self.attempt.play, self.attempt.maze, self._hooks.solver
        state, goals = play._state, play._rules.goals

        def search() -> list[int]:
            if solver and play._rules.walls_only:
                return parts_of(maze).route_by(solver, state.vertex, goals)
            return play._best_from(state) or []

        def found(route: list[int]) -> None:
            if not route:
                cure = " Undo some moves." if play.moves and not play._rules.walls_only else ""
                self._shell.say(f"No route leads from here to a goal.{cure}")
            then(route)

        self._shell.work(search, found)

    def _keep_solution_current(self) -> None:
        field, now = self.field, (self.attempt.play._state, parts_of(self.attempt.maze).state())
        before = self._solution_for
        if field.solution is None or before == now or self._shell.job:
            return
        self._solution_for = now
        is_one_move_on = self.attempt.play._states[-2:-1] == [before and before[0]]
        if (
            before
            and before[1] == now[1]
            and is_one_move_on
            and field.solution[1:2] == [now[0].vertex]
        ):
            field.solution = field.solution[1:]
        else:
            self._find_route(partial(setattr, field, "solution"))
