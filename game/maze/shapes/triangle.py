"""Triangular cells."""

import math

import numpy as np

from game.basics.arrays import Floats, Ints, floored
from game.basics.errors import MazeError
from game.maze.shapes.tiling import Tiling

_ROOT_3 = math.sqrt(3)


class Triangle(Tiling):
    """A cell points up where x + y is even."""

    name = "triangle"
    columns_per_row = 1.73
    side_factor = 1.5
    lesson_size = (7, 3)
    side = _ROOT_3
    spacing = (_ROOT_3 / 2, 1.5)

    def __init__(self, width: int, height: int) -> None:
        if width == 1 and height > 2:
            raise MazeError(
                "one column of triangles falls into pieces; use a width of 2 or more, "
                "or the shape square or hex"
            )
        super().__init__(width, height)
        self.extent = ((width + 1) * self.spacing[0], height * 1.5)

    def _beyond(self, x: Ints, y: Ints) -> list[tuple[Ints, Ints]]:
        return [(x - 1, y), (x + 1, y), (x, y + 1 - 2 * ((x + y) & 1))]

    def centers(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        return (x + 1) * self.spacing[0], y * 1.5 + 1 - 0.5 * ((x + y) & 1)

    def locate(self, px: Floats, py: Floats) -> tuple[Ints, Ints]:
        across, down = px / self.spacing[0], py / 1.5
        strip, y = floored(across), floored(down)
        # A slanted side cuts each strip in two: the cells strip - 1 and strip.
        slant = np.where((strip + y) & 1, down - y, 1 - (down - y))
        return strip - (across - strip < slant), y
