"""Running a generator to its end."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from game.basics.arrays import Ints
from game.basics.errors import MazeError
from game.basics.progress import report
from game.graph.graph import Graph, store_of
from game.graph.step import Step
from game.maze.algorithms.dice import Dice, Stream
from game.maze.grid import Grid

if TYPE_CHECKING:
    from game.maze.parts import Parts

_PORTION = 256  # more steps alive at once would keep waking the garbage collector


def in_portions(steps: Iterable[Step]) -> Iterator[list[Step]]:
    """The steps, a few at a time, so that the caller can report progress in between."""
    remaining = iter(steps)
    while portion := list(islice(remaining, _PORTION)):
        yield portion


def opened_ends(steps: Iterable[Step], cells: int, algorithm: str) -> tuple[Ints, Ints]:
    """The two ends of each edge that the steps open."""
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


def open_loops(
    grid: Grid, walls: Graph, share: float, seed: int, region: Ints | None = None
) -> None:
    """Open this share of the dead ends, but no wall between two regions."""
    store = store_of(walls)
    opened = ~store.present
    exits = np.bincount(np.append(store.a[opened], store.b[opened]), minlength=grid.n).tolist()
    dice = Dice(seed, Stream.LOOPS)
    dead_ends = dice.shuffled(cell for cell, count in enumerate(exits) if count == 1)
    wanted = left = round(share * len(dead_ends))
    for done, here in enumerate(dead_ends):
        if left <= 0:
            return
        if done % 1024 == 0:
            report("Opening loops", 1 - left / wanted)
        if exits[here] != 1:
            continue
        choices = [
            cell
            for cell in grid.touching(here)
            if walls.has_edge(here, cell) and (region is None or region[cell] == region[here])
        ]
        if left == 1:  # opening into another dead end would go one too far
            choices = [cell for cell in choices if exits[cell] != 1] or choices
        if choices:
            there = dice.choice(choices)
            walls.remove_edge(here, there)
            left -= 1 + (exits[there] == 1)
            exits[here] += 1
            exits[there] += 1
