"""Hexagonal cells."""

import math

import numpy as np

from game.basics.arrays import Floats, Ints, floored
from game.maze.shapes.tiling import Tiling

_ROOT_3 = math.sqrt(3)


class Hex(Tiling):
    """Hexagons with a point at the top. Odd rows are shifted right."""

    name = "hex"
    side = 1 / _ROOT_3
    spacing = (1.0, _ROOT_3 / 2)

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.extent = (width + 0.5 * (height > 1), (height - 1) * _ROOT_3 / 2 + 2 * self.side)

    def _beyond(self, x: Ints, y: Ints) -> list[tuple[Ints, Ints]]:
        right = x + (y & 1)
        above, below = [(right - 1, y - 1), (right, y - 1)], [(right - 1, y + 1), (right, y + 1)]
        return [*above, (x - 1, y), (x + 1, y), *below]

    def centers(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        return x + 0.5 + 0.5 * (y & 1), y * self.spacing[1] + self.side

    def locate(self, px: Floats, py: Floats) -> tuple[Ints, Ints]:
        def in_row(y: Ints) -> tuple[Ints, Floats]:
            x = floored(px - 0.5 * (y & 1))
            cx, cy = self.centers(x, y)
            return x, (px - cx) ** 2 + (py - cy) ** 2

        y = floored((py - self.side) / self.spacing[1])
        (x_above, gap_above), (x_below, gap_below) = in_row(y), in_row(y + 1)
        below = gap_below < gap_above
        return np.where(below, x_below, x_above), y + below
