"""The scene in which a maze is played."""

from functools import partial
from typing import NamedTuple, Protocol

import pygame

from game.engine.keys import DIRECTIONS, Press
from game.engine.panels import draw_hints, show_help
from game.engine.screen import Command, Screen
from game.engine.widgets import Ui
from game.scenes import hud
from game.scenes.aids import Aids, SolverChoice
from game.scenes.from_above import FromAbove, Walking
from game.scenes.referee import Referee
from game.scenes.table import Round, Table
from game.scenes.viewpoint import DrawingHooks, Viewpoint


class SceneHooks(DrawingHooks, SolverChoice, Protocol):
    """What the scene reads from a game, or lets it draw."""

    status: str | None


class _Parts(NamedTuple):
    """What the scene makes anew for each round."""

    round: Round
    viewpoint: Viewpoint
    aids: Aids


class MazeScene(Screen):
    """Shows what is on the table, and gives the player's input to the referee."""

    def __init__(self, table: Table, referee: Referee, hooks: SceneHooks) -> None:
        super().__init__(table.stage)
        self._table = table
        self._referee = referee
        self._hooks = hooks
        self._made = self._make_parts()
        self._is_undoing = False

    @property
    def _parts(self) -> _Parts:
        if self._made.round is not self._table.round:
            self._made = self._make_parts()
        return self._made

    def _make_parts(self) -> _Parts:
        table = self._table
        viewpoint = Viewpoint(FromAbove(table, self._hooks), Walking(table, self._referee))
        return _Parts(table.round, viewpoint, Aids(table, self._hooks))

    def commands(self) -> list[Command]:
        table = self._table
        view, controls = self._parts.viewpoint
        aids = self._parts.aids
        return [
            *controls.commands(),
            *table.keymap.bound,
            Command(("+",), "Larger maze", partial(table.sizer.step, 1), True, "larger"),
            Command(("-",), "Smaller maze", partial(table.sizer.step, -1), True, "smaller"),
            Command(("n",), "New maze", table.sizer.again, hint="new"),
            Command(("u", "z", "ctrl+z", "backspace"), "Undo", self._undo, True, "undo"),
            Command(("r",), "Restart", table.restart),
            Command(("h",), "Hint", aids.show_hint, hint="hint"),
            Command(("v",), "Show the solution", aids.toggle_solution),
            Command(("i",), "Distance heat map", aids.toggle_heat),
            Command(("g",), "Fog", aids.toggle_fog),
            *view.commands(),
            Command(("p",), "Pause", self._toggle_pause),
            *table.keymap.added,
            Command(("?", "f1"), "This list", partial(show_help, self.stage), hint="all keys"),
        ]

    def title(self) -> str:
        maze = self._table.in_hand.maze
        size = f"{maze.width}×{maze.height}"
        return f"{size} · Solved" if self._table.round.is_solved else size

    def press(self, press: Press) -> bool:
        now = self._table.round
        now.is_away = False
        is_confirming = press.name in ("enter", "space")
        if press.name in DIRECTIONS:
            now.resume()
            if not now.outcome:
                self._parts.viewpoint.controls.press(press)
        elif is_confirming and now.outcome:
            now.outcome.press_first()
        elif is_confirming and now.is_paused:
            now.resume()
        elif press.name == "escape":
            self._open_menu()
        else:
            return False
        return True

    def release(self, source: object) -> None:
        self._parts.viewpoint.controls.release(source)
        self._is_undoing = False

    def interrupt(self) -> None:
        self._parts.viewpoint.controls.stop()
        self._table.round.is_away = False

    def handle(self, event: pygame.event.Event) -> bool:
        if event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
            self._table.round.is_away = event.type == pygame.WINDOWFOCUSLOST
        elif event.type == pygame.DROPFILE:
            from game.formats.files import load

            self._table.fetch(partial(load, event.file))
            return True
        return self._parts.viewpoint.controls.handle(event)

    def update(self, dt: float) -> bool:
        self._table.sizer.update()
        self._referee.announce()
        self._referee.judge()  # also where a game has moved the goal, or the player
        if not self.stage.input.is_adjusting:
            self._is_undoing = False
        now = self._table.round
        view, controls = self._parts.viewpoint
        now.overhead.catch_up()
        was_moving = view.is_moving
        second = int(now.in_hand.seconds)
        self._referee.run_clock(dt)
        changes = [was_moving, controls.update(dt, view.pass_time), view.update(dt)]
        changes.append(self._parts.aids.update())
        self._referee.end_frame(dt)
        return any(changes) or second != int(now.in_hand.seconds)

    def draw(self, ui: Ui) -> None:
        self._referee.announce()
        table = self._table
        now = table.round
        view = self._parts.viewpoint.view
        view.draw(ui, table.maze_area())
        hud.draw_bar(ui, now.in_hand, table.sizer, self._hooks.status, self._open_menu)
        draw_hints(ui, self.commands(), ui.height - hud.FOOT // 2 - 2)
        if now.outcome and not view.is_moving:
            hud.draw_outcome(ui, now.outcome, view.player_height(ui))
        elif now.is_paused or (now.is_away and now.in_hand.is_half_played):
            ui.veil(now.resume)
            hud.draw_outcome(ui, hud.Outcome("Paused", "", [("Go on", now.resume)]))

    def _open_menu(self) -> None:
        if self._table.keymap.menu:
            self._table.keymap.menu()
        else:
            show_help(self.stage)

    def _toggle_pause(self) -> None:
        now = self._table.round
        now.is_paused = not now.is_paused and not now.outcome
        self._parts.viewpoint.controls.stop()

    def _undo(self) -> None:
        """Take back a move or, before the first, the loss of the last game."""
        if not self._referee.allows_undo:
            return
        self.stage.worker.cancel()
        is_repeat = self._is_undoing
        self._is_undoing = True
        if not self._referee.undo() and not is_repeat:  # a held key stops at the start
            self._table.bring_back()
