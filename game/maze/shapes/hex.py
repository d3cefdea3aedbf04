"""Hexagonal cells."""

import math

import numpy as np

from game.basics.arrays import Bools, Floats, Ints, floored
from game.maze.shapes.tiling import Tiling

_ROOT_3 = math.sqrt(3)


class Hex(Tiling):
    """Hexagons with a point at the top. Odd rows are shifted right."""

    name = "hex"
    side = 1 / _ROOT_3
    spacing = (1.0, _ROOT_3 / 2)

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        overhang = 0.5 if height > 1 else 0.0
        self.extent = (width + overhang, (height - 1) * _ROOT_3 / 2 + 2 * self.side)

    def _beyond(self, x: Ints, y: Ints) -> list[tuple[Ints, Ints]]:
        right = x + (y & 1)
        above = [(right - 1, y - 1), (right, y - 1)]
        below = [(right - 1, y + 1), (right, y + 1)]
        return [*above, (x - 1, y), (x + 1, y), *below]

    def centers(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        return x + 0.5 + 0.5 * (y & 1), y * self.spacing[1] + self.side

    def locate(self, px: Floats, py: Floats) -> tuple[Ints, Ints]:
        def in_row(y: Ints) -> tuple[Ints, Floats]:
            x = floored(px - 0.5 * (y & 1))
            cx, cy = self.centers(x, y)
            return x, (px - cx) ** 2 + (py - cy) ** 2

        y = floored((py - self.side) / self.spacing[1])
        x_above, gap_above = in_row(y)
        x_below, gap_below = in_row(y + 1)
        below = gap_below < gap_above
        return np.where(below, x_below, x_above), y + below

    @property
    def can_mirror(self) -> bool:
        return self.width > 1

    def mirrored(self, x: Ints, y: Ints) -> Ints:
        """The last cell of each shifted row overhangs, and has no image."""
        return self.width - 1 - x - (y & 1)

    def clean_outline(self, figure: str) -> Bools | None:
        x, y = self.xy(np.arange(self.slots))
        halves = 2 * x + (y & 1)  # each centre's place across, in half cells
        if figure == "hexagon":
            radius = (min(self.width, self.height) - 1) // 2
            middle_row = (self.height - 1) // 2
            across = abs(halves - 2 * ((self.width - 1) // 2) - middle_row % 2)
            down = abs(y - middle_row)
            return np.asarray((down <= radius) & (across + down <= 2 * radius))
        if figure == "triangle":
            rows = min(self.width, self.height)
            base_row = (self.height + rows) // 2 - 1
            apex = 2 * ((self.width - rows) // 2) + base_row % 2 + rows - 1
            return np.asarray((y <= base_row) & (abs(halves - apex) < rows - (base_row - y)))
        return None
