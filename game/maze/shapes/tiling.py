"""What shapes made of equal polygons share."""

from abc import abstractmethod
from typing import ClassVar

import numpy as np

from game.basics.arrays import Ints
from game.maze.shapes.base import Lines
from game.maze.shapes.rows import Rows


class Tiling(Rows):
    """Rows of equal, regular polygons. The centres of two that touch are 1 apart."""

    side: ClassVar[float]  # the length of a wall

    @abstractmethod
    def _beyond(self, x: Ints, y: Ints) -> list[tuple[Ints, Ints]]:
        """The cells beyond each side of these, a side at a time."""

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
