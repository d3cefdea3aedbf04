"""The graph of a maze's standing walls."""

import math
from typing import Self

from game.basics.arrays import Floats
from game.basics.errors import MazeError
from game.canvas.colors import rgb
from game.graph.graph import Graph, checked_vertex
from game.graph.store import Color, EdgeStore
from game.maze.grid import Grid


class WallGraph(Graph):
    """A graph that takes only the edges of its grid, and only real colours."""

    def __init__(self, grid: Grid, weights: Floats) -> None:
        super().__init__(grid.n)
        self._store = EdgeStore(grid.a, grid.b, weights, ordered=True)

    def add_edge(self, a: int, b: int, weight: float = math.inf) -> Self:
        """Put a wall back, with its old weight unless another is given."""
        number = self._store.number(checked_vertex(self, a), checked_vertex(self, b))
        if number is None:
            raise MazeError(f"the cells of vertices {a} and {b} do not touch, so take no wall")
        old_weight = self._store.weight.item(number)
        return super().add_edge(a, b, old_weight if weight == math.inf else weight)

    def set_color(self, a: int, b: int, color: Color | None) -> None:
        if color is not None:
            checked = rgb(color)
            color = color if isinstance(color, str) else checked
        super().set_color(a, b, color)
