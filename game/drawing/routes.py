"""The lines along which moves and routes are drawn."""

from collections.abc import Iterable

import numpy as np

from game.basics.arrays import Floats, Ints
from game.maze.grid import Grid


def move_lines(grid: Grid, a: Ints, b: Ints) -> Floats:
    """Lines along the moves from a to b, through the middle of each passage."""
    return grid.shape.move_lines(*grid.xy(a), *grid.xy(b))


def route_lines(grid: Grid, route: Iterable[int]) -> Floats:
    """Lines along a route of vertices."""
    vertices = np.fromiter(route, dtype=np.int64)
    return move_lines(grid, vertices[:-1], vertices[1:])
