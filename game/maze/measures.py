"""Counting a maze's features, and finding its two farthest cells."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.basics.arrays import roots
from game.basics.points import Cell
from game.graph.whole_array import piece_labels
from game.maze.maze import Maze, parts_of

_MOST_CELLS_WITH_LOOPS = 10_000


@dataclass(frozen=True)
class Measures:
    """`moves`, `decisions` and `difficulty` are None where there is no route."""

    cells: int
    dead_ends: int
    junctions: int
    loops: int
    pieces: int
    moves: int | None
    decisions: int | None
    difficulty: float | None


def measure(maze: Maze, route: Sequence[Cell] | None = None) -> Measures:
    """Count the maze's features along this route, by default a shortest one.

    Each wrong turn off the route adds log2(1 + its depth in moves) to the difficulty.
    """
    grid, links, opened = (
        parts_of(maze).grid,
        parts_of(maze).passages(),
        ~parts_of(maze).store.present,
    )
    labels = piece_labels(grid.n, grid.a[opened], grid.b[opened])
    pieces = int(np.count_nonzero(labels == np.arange(grid.n)))
    route = route or maze.solve()
    moves = decisions = difficulty = None
    if route:
        on_route = [grid.index(cell) for cell in route]
        depth = links.distances(on_route)
        parent = links.parents(depth)
        turn = roots(np.where(depth > 1, parent, np.arange(grid.n)))
        deepest = np.zeros(grid.n, dtype=np.int32)
        np.maximum.at(deepest, turn, depth)
        wrong_turns = np.flatnonzero((depth == 1) & (parent != on_route[-1]))
        moves, decisions = len(route) - 1, len(np.unique(parent[wrong_turns]))
        difficulty = round(float(np.log2(1 + deepest[wrong_turns]).sum()), 1)
    return Measures(
        cells=grid.n,
        dead_ends=int(np.count_nonzero(links.degree == 1)),
        junctions=int(np.count_nonzero(links.degree >= 3)),
        loops=int(np.count_nonzero(opened)) - grid.n + pieces,
        pieces=pieces,
        moves=moves,
        decisions=decisions,
        difficulty=difficulty,
    )


def farthest_cells(maze: Maze) -> tuple[Cell, Cell]:
    """The two ends of the longest shortest route in the start's piece, the later cell first.

    Two searches find them in a tree. With loops, searching goes on until bounds prove the best
    pair, or, past 10,000 cells, stops at the good pair that two searches give.
    """
    links = parts_of(maze).passages()
    distance = links.distances([maze.cell_index(maze.start)])
    reached = distance >= 0
    is_tree = links.degree[reached].sum() == 2 * (reached.sum() - 1)
    could_reach = np.where(reached, 2 * links.n, -1)  # a bound on each cell's longest route
    longest, ends, source = -1, (0, 0), int(distance.argmax())
    while could_reach[source] > longest:
        distance = links.distances([source])
        far = int(distance.argmax())
        if distance[far] > longest:
            longest, ends = int(distance[far]), (source, far)
        if is_tree or links.n > _MOST_CELLS_WITH_LOOPS:
            break
        could_reach = np.minimum(could_reach, distance + distance[far])
        source = int(could_reach.argmax())
    return maze.cells[max(ends)], maze.cells[min(ends)]
