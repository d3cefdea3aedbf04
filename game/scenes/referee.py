"""Moves, time and their outcome, told to a game's hooks."""

from functools import partial
from typing import Protocol

from game.basics.points import Cell, Point
from game.basics.wording import counted
from game.recipe import size_text
from game.rules.play import stars
from game.scenes import hud
from game.scenes.table import Table


class PlayHooks(Protocol):
    """What a game hears of play."""

    def on_new_maze(self) -> None: ...
    def on_enter(self, cell: Cell) -> None: ...
    def on_bump(self, direction: Point) -> None: ...
    def on_win(self) -> None: ...
    def on_frame(self, dt: float) -> None: ...


class Referee:
    """Every move passes through here, whether a key, the mouse or a program asks for it.

    A hook may begin another round, so nothing here holds on to one across a call to a hook.
    """

    def __init__(self, table: Table, hooks: PlayHooks) -> None:
        self._table = table
        self._stage = table.stage
        self._hooks = hooks

    @property
    def is_playing(self) -> bool:
        """Whether the game's time passes."""
        now = self._table.round
        return not (now.is_paused or now.is_away or now.outcome or self._stage.worker.is_busy)

    def announce(self) -> None:
        """Call on_new_maze if it is due. Waiting until now lets a subclass finish its __init__."""
        if not self._table.round.is_announced:
            self._table.round.is_announced = True
            self._hooks.on_new_maze()
            self._table.round.is_announced = True  # also for a maze that the hook has put in

    def move(self, cell: Cell) -> bool:
        """Move the player to a cell one move away; False if that is not allowed."""
        self.announce()
        now = self._table.round
        play = now.in_hand.play
        if now.outcome or self._stage.worker.is_busy or not play.move(cell):
            return False
        now.resume()
        self._show_move()
        if play.moves == 1:
            self._stage.notices.drop()
        self._hooks.on_enter(play.cell)
        if self._table.round is now:
            self.judge()
        return True

    def move_on(self, vertex: int) -> bool:
        """One move of a run. False if the run ends here: refused, or a hook changed the maze."""
        now = self._table.round
        return self.move(now.in_hand.maze.cells[vertex]) and self._table.round is now

    def bump(self, direction: Point) -> None:
        """The player tried a way that is closed."""
        if not self._stage.look.reduced_motion:
            self._table.round.overhead.bump(direction)
        self._hooks.on_bump(direction)

    @property
    def allows_undo(self) -> bool:
        """Of the ends of a game, only a catch can be taken back."""
        now = self._table.round
        play = now.in_hand.play
        return not play.won and (now.outcome is None or play.caught)

    def undo(self) -> bool:
        """Take back a move; False if there is none."""
        if not self._table.in_hand.play.undo():
            return False
        self._table.round.outcome = None
        self._show_move()
        return True

    def judge(self) -> None:
        """End the round if the player is caught or at a goal."""
        now = self._table.round
        if now.outcome or now.is_solved:
            return
        if now.in_hand.play.caught:
            buttons = [("Undo (Enter)", self.undo), ("Restart", self._table.restart)]
            now.outcome = hud.Outcome("Caught", "Lure the chaser behind a wall.", buttons)
        elif now.in_hand.play.won:
            now.is_solved = True
            self._hooks.on_win()

    def run_clock(self, dt: float) -> None:
        """The clock runs from the first move to the win."""
        in_hand = self._table.in_hand
        has_begun = in_hand.play.moves or in_hand.seconds
        if self.is_playing and has_begun and not self._table.round.is_solved:
            in_hand.seconds += dt

    def end_frame(self, dt: float) -> None:
        """Give the game its turn."""
        if self.is_playing:
            self._hooks.on_frame(dt)
        self.announce()

    def _show_move(self) -> None:
        self._table.round.overhead.catch_up(instantly=self._stage.look.reduced_motion)
        self._stage.needs_drawing = True


def solved_card(table: Table) -> hud.Outcome:
    """The result against par, with the offer of the next size."""
    in_hand = table.in_hand
    moves = in_hand.play.moves
    par = min(moves, in_hand.play.par or moves)  # walls may have moved since the start
    verdict = "the shortest route" if moves == par else f"the shortest route takes {par:,}"
    detail = f"{counted(moves, 'move')} in {hud.clock_text(in_hand.seconds)}: {verdict}."
    if in_hand.helped:
        detail += " With help, that is one star."
    onward: hud.Button = ("New maze (Enter)", table.sizer.again)
    if larger := table.sizer.next_size(1):
        onward = (f"Next: {size_text(larger)} (Enter)", partial(table.sizer.step, 1))
    earned = stars(moves, par, helped=in_hand.helped)
    return hud.Outcome("Solved", detail, [onward, ("Again", table.restart)], earned)
