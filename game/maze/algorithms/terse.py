"""Generators that yield plain tuples, which become steps only when somebody records them.

Making a Step takes longer than all else that these generators do for a cell.
"""

from collections.abc import Callable, Iterator
from itertools import starmap
from typing import NamedTuple

from game.graph.step import Action, Step, Steps
from game.maze.algorithms.board import Board
from game.maze.algorithms.dice import Dice

Notes = Iterator[tuple[Action, int, int, str, float]]  # each holds the fields of a Step


class Rows(NamedTuple):
    """A full grid of squares, where the cell (x, y) is y * width + x."""

    width: int
    height: int
    is_recorded: bool  # if not, a generator yields only the walls that it opens


class Terse:
    """Decorates f(rows, dice), which yields notes, as a generator like any other."""

    def __init__(self, notes: Callable[[Rows, Dice], Notes]) -> None:
        self._notes = notes

    def __call__(self, board: Board, dice: Dice) -> Steps:
        return starmap(Step, self._notes(Rows(board.width, board.height, True), dice))

    def openings(self, board: Board, dice: Dice) -> Notes:
        """The notes of just the walls that open."""
        return self._notes(Rows(board.width, board.height, False), dice)
