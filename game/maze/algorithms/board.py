"""What a generator or solver gets to see of a maze."""

from collections.abc import Callable
from functools import cached_property

from game.basics.arrays import Floats
from game.basics.points import Cell, Point
from game.graph.adjacency import Adjacency
from game.graph.graph import Graph
from game.maze.grid import Grid


class Board:
    """A maze's cells as the numbers 0 to n-1.

    `neighbors(vertex)` gives the cells that touch it for a generator, and the cells one move away
    for a solver. `walls` is the graph of standing walls, with their weights.
    """

    n: int
    width: int
    height: int
    walls: Graph

    def __init__(self, grid: Grid, walls: Graph, links: Callable[[], Adjacency]) -> None:
        self._grid, self._links = grid, links
        self.walls = walls
        self.n = grid.n
        self.width, self.height = grid.shape.width, grid.shape.height

    @cached_property
    def neighbors(self) -> Callable[[int], tuple[int, ...]]:
        return self._links().lookup()

    def cell(self, vertex: int) -> Cell:
        return self._grid.cell(vertex)

    def center(self, vertex: int) -> Point:
        """Where the cell lies, in units of about one cell."""
        return self._centers[vertex, 0].item(), self._centers[vertex, 1].item()

    @cached_property
    def _centers(self) -> Floats:
        # Rounded, so that a last digit that differs between platforms decides nothing.
        return self._grid.centers(range(self.n)).round(6)
