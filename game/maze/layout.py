"""Which walls of a maze stand, inner and outer."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.basics.arrays import Ints
from game.basics.points import Cell
from game.graph.store import EdgeStore
from game.maze.grid import Grid
from game.maze.shapes.base import Lines


def _side_keys(x: Ints, y: Ints, to_x: Ints, to_y: Ints) -> Ints:
    # Of the cells beyond one cell, no two are alike in both of these remainders.
    keys: Ints = (x.astype(np.int64) << 26 | y) << 12 | (to_x % 1021) << 2 | to_y % 4
    return keys


@lru_cache(maxsize=4)
def _gap_keys(openings: tuple[tuple[Cell, Cell], ...]) -> Ints:
    return _side_keys(*np.array(openings, dtype=np.int64).reshape(-1, 4).T)


class Layout(NamedTuple):
    """The walls of a maze, inner and outer."""

    grid: Grid
    store: EdgeStore
    openings: tuple[tuple[Cell, Cell], ...]

    @property
    def is_of_tiles(self) -> bool:
        """Whether its only walls are the cells left out, which are then drawn solid."""
        return self.grid.is_square and self.grid.keep is not None and not self.store.count

    def standing(self, vertices: Ints) -> Ints:
        numbers = self.grid.walls_from(vertices)
        return numbers[self.store.present[numbers]]

    def border(self, vertices: Ints) -> Lines:
        sides = self.grid.border(vertices)
        keys = _side_keys(*self.grid.xy(sides.vertex), sides.to_x, sides.to_y)
        return self.grid.side_lines(sides.where(~np.isin(keys, _gap_keys(self.openings))))
