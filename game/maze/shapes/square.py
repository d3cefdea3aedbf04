"""Square cells."""

import numpy as np

from game.basics.arrays import Floats, Ints, floored
from game.maze.shapes.tiling import Tiling


class Square(Tiling):
    """Rows of unit squares."""

    name = "square"
    is_square = True
    side = 1.0
    spacing = (1.0, 1.0)

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.extent = (width, height)

    def _beyond(self, x: Ints, y: Ints) -> list[tuple[Ints, Ints]]:
        return [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]

    def centers(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        return x + 0.5, y + 0.5

    def locate(self, px: Floats, py: Floats) -> tuple[Ints, Ints]:
        return floored(px), floored(py)

    def inner_walls(self) -> tuple[Ints, Ints]:
        # The same walls as the general way gives, ten times as fast: all rows but the last repeat.
        width = self.width
        row = np.arange(width, dtype=np.int32)
        a = np.delete(row.repeat(2), -2)
        b = np.delete(np.column_stack([row + 1, row + width]).ravel(), -2)
        tops = np.arange(0, self.slots - width, width, dtype=np.int32)[:, None]
        last = row[:-1] + np.int32(self.slots - width)
        walls = np.empty((2, len(tops) * len(a) + len(last)), dtype=np.int32)
        for ends, pattern, last_row in zip(walls, (a, b), (last, last + 1), strict=True):
            np.add(tops, pattern, out=ends[: len(tops) * len(a)].reshape(len(tops), len(a)))
            ends[len(tops) * len(a) :] = last_row
        return walls[0], walls[1]
