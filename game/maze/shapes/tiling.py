"""What shapes made of equal polygons share."""

from abc import abstractmethod
from typing import ClassVar

import numpy as np

from game.basics.arrays import Ints
from game.basics.points import Box, Cell, Point
from game.maze.shapes.base import Lines, Shape, check_cell_count


class Tiling(Shape):
    """Rows of equal, regular polygons. The centres of two that touch are 1 apart."""

    side: ClassVar[float]  # the length of a wall
    spacing: ClassVar[Point]  # from one column to the next, and from one row to the next

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.slots = width * height
        check_cell_count(self.slots, f"{width}x{height}")

    @abstractmethod
    def _beyond(self, x: Ints, y: Ints) -> list[tuple[Ints, Ints]]:
        """The cells beyond each side of these, a side at a time."""

    def slot(self, x: Ints, y: Ints) -> Ints:
        inside = (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)
        return np.where(inside, y * self.width + x, -1)

    def xy(self, slot: Ints) -> tuple[Ints, Ints]:
        y = slot // self.width
        return slot - y * self.width, y

    def cell_in(self, slot: int) -> Cell:
        return slot % self.width, slot // self.width

    def slot_of(self, x: int, y: int) -> int:
        is_inside = 0 <= x < self.width and 0 <= y < self.height
        return y * self.width + x if is_inside else -1

    def floor_stride(self) -> int:
        return self.width + 2

    def sides(self, x: Ints, y: Ints) -> tuple[Ints, Ints, Ints]:
        to_x, to_y = zip(*self._beyond(x, y), strict=True)
        return np.tile(np.arange(len(x)), len(to_x)), np.concatenate(to_x), np.concatenate(to_y)

    def lines(self, x: Ints, y: Ints, to_x: Ints, to_y: Ints) -> Lines:
        # A wall stands square to the line between the two centres, halfway along it.
        ax, ay = self.centers(x, y)
        bx, by = self.centers(to_x, to_y)
        mx, my = (ax + bx) / 2, (ay + by) / 2
        dx, dy = (by - ay) * (self.side / 2), (ax - bx) * (self.side / 2)
        return Lines(np.column_stack([mx - dx, my - dy, mx + dx, my + dy]), np.zeros(len(x), bool))

    def slots_in(self, box: Box) -> Ints:
        def span(low: float, high: float, spacing: float, count: int) -> Ints:
            return np.arange(max(0, int(low / spacing) - 1), min(count, int(high / spacing) + 1))

        columns = span(box[0], box[2], self.spacing[0], self.width)
        rows = span(box[1], box[3], self.spacing[1], self.height)
        return (rows[:, None] * self.width + columns).ravel()
