"""One shortest path in a large graph, found after peeling off its dead ends.

No path passes through a dead end, and most of a maze is dead ends. Peeling them takes a few
passes over whole arrays and needs no list of neighbours, so the search has little left to do.
"""

from collections.abc import Collection

import numpy as np

from game.basics.arrays import Bools, Ints, distinct
from game.basics.progress import report
from game.graph.adjacency import Adjacency

# One number holds a vertex's degree, counted in _EDGE, and below that the sum of its neighbours.
# For a dead end, that sum is its one neighbour.
_EDGE = 2**40
_FEW_TIPS = 60  # from here on, a round costs more than searching what it would peel


def peeled_path(n: int, a: Ints, b: Ints, start: int, goals: Collection[int]) -> list[int] | None:
    """The path that Adjacency.path finds among the edges a-b. O(n + m)."""
    is_left = _left_after_peeling(n, a, b, [start, *goals])
    vertices = np.flatnonzero(is_left)
    renumbered = np.empty(n, dtype=np.int32)
    renumbered[vertices] = np.arange(len(vertices))
    edges = np.flatnonzero(is_left.take(a) & is_left.take(b))
    core = Adjacency(len(vertices), renumbered.take(a[edges]), renumbered.take(b[edges]))
    path = core.path(int(renumbered[start]), renumbered[list(goals)].tolist())
    return None if path is None else list(vertices[path].tolist())


def _left_after_peeling(n: int, a: Ints, b: Ints, spared: list[int]) -> Bools:
    tally = np.zeros(n, dtype=np.int64)
    np.add.at(tally, a, np.add(b, _EDGE, dtype=np.int64))
    np.add.at(tally, b, np.add(a, _EDGE, dtype=np.int64))
    tally[spared] += 2 * _EDGE
    tips: Ints = np.flatnonzero((tally >= _EDGE) & (tally < 2 * _EDGE))
    peeled = 0
    while len(tips) > _FEW_TIPS:
        peeled += len(tips)
        report("Solving", peeled / n)
        beyond = tally.take(tips) - _EDGE
        tally[tips] = 0
        np.subtract.at(tally, beyond, np.add(tips, _EDGE, dtype=np.int64))
        tips = distinct(beyond.compress(tally.take(beyond) // _EDGE == 1).astype(np.int32))
    return tally >= _EDGE
