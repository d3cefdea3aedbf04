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

    @property
    def can_mirror(self) -> bool:
        return True

    def inner_walls(self) -> tuple[Ints, Ints]:
        """The same walls as the general way gives, ten times as fast."""
        row = np.arange(self.width, dtype=np.int32)
        # Each cell has a wall to its right and one below, but the last of a row only the latter.
        lower = np.delete(row.repeat(2), -2)
        higher = np.delete(np.column_stack([row + 1, row + self.width]).ravel(), -2)
        return self._row_by_row(lower, row[:-1]), self._row_by_row(higher, row[1:])

    def _row_by_row(self, pattern: Ints, last_row: Ints) -> Ints:
        """The slots of these columns: the pattern's in every row but the last, then the others."""
        last_start = self.slots - self.width
        starts = np.arange(0, last_start, self.width, dtype=np.int32)[:, None]
        repeated = len(starts) * len(pattern)
        slots = np.empty(repeated + len(last_row), dtype=np.int32)
        np.add(starts, pattern, out=slots[:repeated].reshape(len(starts), len(pattern)))
        slots[repeated:] = last_start + last_row
        return slots
