"""Running a generator to its end."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from game.basics.arrays import Ints
from game.basics.errors import MazeError
from game.basics.progress import report
from game.graph.step import Step
from game.maze.algorithms.dice import Dice
from game.maze.algorithms.registry import generator_named
from game.maze.algorithms.terse import Notes, Terse

if TYPE_CHECKING:
    from game.maze.parts import Parts

T = TypeVar("T")

_PORTION = 256  # more steps alive at once would keep waking the garbage collector


def in_portions(steps: Iterable[T]) -> Iterator[list[T]]:
    """The steps, a few at a time, so that the caller can report progress in between."""
    remaining = iter(steps)
    while portion := list(islice(remaining, _PORTION)):
        yield portion


def opened_edges(parts: "Parts", algorithm: str, dice: Dice) -> Ints:
    """The numbers of the edges that the generator of this name opens."""
    generator = generator_named(algorithm).steps
    board = parts.raw_board()
    if isinstance(generator, Terse):
        a, b = _ends_of_notes(generator.openings(board, dice), board.n)
    else:
        a, b = _ends_of_steps(generator(board, dice), board.n, algorithm)
    return checked_edges(parts, a, b, algorithm)


def _ends_of_notes(notes: Notes, cells: int) -> tuple[Ints, Ints]:
    a, b = array("i"), array("i")
    for portion in in_portions(notes):
        a.fromlist([note[1] for note in portion])
        b.fromlist([note[2] for note in portion])
        report("Building", len(a) / cells)
    return np.asarray(a), np.asarray(b)


def _ends_of_steps(steps: Iterable[Step], cells: int, algorithm: str) -> tuple[Ints, Ints]:
    a, b = array("q"), array("q")
    for portion in in_portions(steps):
        try:
            opening = [step for step in portion if step.action == "open"]
            a.fromlist([step.a for step in opening])
            b.fromlist([step.b for step in opening])
        except (AttributeError, TypeError, OverflowError):
            raise MazeError(
                f'{algorithm} must yield steps such as Step("open", a, b), of cell numbers'
            ) from None
        report("Building", min(1, len(a) / cells))
    return np.asarray(a), np.asarray(b)


def checked_edges(parts: "Parts", a: Ints, b: Ints, algorithm: str) -> Ints:
    """The numbers of the edges that an algorithm named, if all are edges of the maze."""
    numbers = parts.edges_between(a, b)
    if len(wrong := np.flatnonzero(numbers < 0)):
        raise MazeError(
            f"{algorithm} named a wall between cells {a[wrong[0]]} and {b[wrong[0]]}, "
            "which do not touch; choose among board.neighbors(cell)"
        )
    return numbers
