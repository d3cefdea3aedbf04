"""Smooth motion from cell to cell, the same at any frame rate."""

import math
from collections import deque

import numpy as np

from game.basics.points import Point
from game.drawing.routes import move_lines
from game.maze.grid import Grid

# Speed is _SLOWEST + _HASTE * (moves still to go), which has an exact solution for any time step.
_SLOWEST = 6.0
_HASTE = 9.0


class Glide:
    """Where a figure is drawn while it catches up with where it is."""

    def __init__(self, grid: Grid, vertex: int) -> None:
        self._grid = grid
        self.jump(vertex)

    def jump(self, vertex: int) -> None:
        self._stops = deque([vertex])
        self._to_go = 0.0

    def go(self, vertex: int) -> None:
        self._stops.append(vertex)
        self._to_go += 1

    @property
    def moves_left(self) -> int:
        return len(self._stops) - 1

    def update(self, dt: float) -> None:
        lead = _SLOWEST / _HASTE
        self._to_go = max(0, (self._to_go + lead) * math.exp(-_HASTE * dt) - lead)
        while self.moves_left > math.ceil(self._to_go):
            self._stops.popleft()

    def leg(self) -> tuple[list[Point], list[Point]]:
        """The points of the move under way: those up to the figure, and those from it on."""
        if not self.moves_left:
            here = [self._grid.center(self._stops[0])]
            return here, here
        a, b = self._stops[0], self._stops[1]
        lines = move_lines(self._grid, np.array([min(a, b)]), np.array([max(a, b)]))
        points = np.vstack([lines[:, :2], lines[-1:, 2:]])
        if a > b:
            points = points[::-1]
        lengths = np.hypot(*np.diff(points, axis=0).T)
        along = np.append(0, lengths.cumsum())
        done = (self.moves_left - self._to_go) * along[-1]
        x, y = (float(np.interp(done, along, axis)) for axis in points.T)
        listed = [(px, py) for px, py in points.tolist()]
        passed = int(np.searchsorted(along, done))
        return [*listed[:passed], (x, y)], [(x, y), *listed[passed:]]

    @property
    def point(self) -> Point:
        return self.leg()[1][0]
