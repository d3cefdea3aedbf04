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


def along_ring(
    grid: Grid, came_from: int, vertex: int, exits: list[int], direction: Point
) -> int | None:
    """For a runner on a ring, the exit further along it, while that still gains in the direction.

    A ring bends away from any held direction, so the closest exit would soon be a side turning.
    """
    if not grid.shape.is_round or came_from not in exits:
        return None
    _, ring = grid.cell(vertex)
    on_ring = [to for to in exits if grid.cell(to)[1] == ring]
    if came_from not in on_ring or len(on_ring) != 2:
        return None
    on_ring.remove(came_from)
    onward = on_ring[0]
    gain = (grid.centers([onward])[0] - grid.centers([vertex])[0]) @ direction
    return onward if gain > _TIE else None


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
