"""From a direction on the screen to a move, in any shape."""

import math

import numpy as np

from game.basics.arrays import Floats
from game.basics.points import Point
from game.maze.grid import Grid

# Just over 60°, so that one arrow takes a hexagon's or triangle's slanted exit where it is the
# only one on that side.
_WIDEST_MISS = math.radians(62)
_TIE = 1e-6


def exit_directions(grid: Grid, vertex: int, exits: list[int]) -> Floats:
    """A unit vector from the cell's middle to each of these exits."""
    lines = grid.lines_between(np.full(len(exits), vertex), np.array(exits, dtype=np.int64))
    offsets = grid.shape.midpoints(lines) - grid.center(vertex)
    directions: Floats = offsets / np.hypot(*offsets.T)[:, None]
    return directions


def exit_toward(grid: Grid, vertex: int, exits: list[int], direction: Point) -> int | None:
    """The exit that lies closest to the direction; None if none is close or two are as close."""
    if not exits or not any(direction):
        return None
    agreement = exit_directions(grid, vertex, exits) @ direction / math.hypot(*direction)
    *others, best = np.argsort(agreement).tolist()
    if agreement[best] < math.cos(_WIDEST_MISS):
        return None
    if others and agreement[best] - agreement[others[-1]] < _TIE:
        return None
    return exits[int(best)]
