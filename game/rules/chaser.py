"""How the chaser answers a move."""

import math
from functools import cache

import numpy as np

from game.basics.arrays import Floats
from game.maze.grid import Grid
from game.rules.locks import Locks

CHASER_STEPS = 2
NO_CHASER = -1

# Gaps that agree to this many decimals are a tie, so that no platform's last digit decides.
_DECIMALS = 4
_SURELY_CLOSER = 2 * 10**-_DECIMALS

Place = tuple[float, ...]


class Chaser:
    """It takes up to two steps, each to the exit that is closest to the player as the crow flies.

    It stays where no exit is closer than its own cell. Of equally close exits it takes the first.
    A link is an exit like any other, and floors count as stacked, one cell apart.
    """

    def __init__(self, grid: Grid, locks: Locks) -> None:
        places = stacked_places(grid)

        @cache
        def place(vertex: int) -> Place:
            return tuple(places[vertex].tolist())

        @cache
        def choices(vertex: int, keys: int) -> list[tuple[int, Place]]:
            return [(to, place(to)) for to in locks.exits(vertex, keys)]

        self._place = place
        self._choices = choices

    def steps(self, here: int, player: int, keys: int) -> list[int]:
        """The vertices that it stands in one after the other, beginning with this one."""
        target = self._place(player)
        least = math.dist(self._place(here), target)
        path = [here]
        while len(path) <= CHASER_STEPS:
            best = here
            for to, place in self._choices(here, keys):
                gap = math.dist(place, target)
                if gap < least and (gap < least - _SURELY_CLOSER or _differ(gap, least)):
                    best = to
                    least = gap
            if best == here:
                break
            here = best
            path.append(here)
        return path


def stacked_places(grid: Grid) -> Floats:
    """The middle of each cell as (x, y, floor), with the floors one above the other."""
    vertices = np.arange(grid.n)
    x, y = grid.centers(vertices).T
    floor = grid.floor_of(vertices)
    # Rounded, so that a last digit that differs between platforms decides nothing.
    return np.column_stack([x - floor * grid.floors.shift, y, floor]).round(6)


def _differ(gap: float, other: float) -> bool:
    return round(gap, _DECIMALS) != round(other, _DECIMALS)
