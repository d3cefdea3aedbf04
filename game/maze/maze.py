"""The maze: a grid, the walls still standing on it, and its marks."""

from collections.abc import Iterable, Sequence
from copy import copy

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.basics.arrays import Floats
from game.basics.errors import MazeError
from game.basics.points import Cell, Point
from game.basics.progress import report
from game.canvas.canvas import Canvas
from game.graph.graph import Graph, subgraph
from game.graph.store import Color
from game.graph.whole_array import lightest_forest
from game.maze import sight, strokes, tiles
from game.maze.algorithms.carving import checked_loops, open_loops, opened_walls
from game.maze.algorithms.dice import RANKS, Dice, checked_seed, wall_ranks
from game.maze.algorithms.registry import RAW, generator_named
from game.maze.grid import Cells, Grid, as_cell
from game.maze.masks import cut, mask_ink
from game.maze.parts import Opening, Parts
from game.maze.shapes.table import make_shape
from game.maze.things import Thing


class Maze:
    """Cells (x, y) and the walls between them. Make one with Maze.generate, a Recipe or load."""

    note: str = ""  # what a reader had to assume about the file, to tell the user

    def __init__(self, grid: Grid, weights: Floats | None = None, seed: int | None = None) -> None:
        self._parts = Parts(grid, weights, seed)

    @classmethod
    def generate_raw(cls, height: int, width: int, *, seed: int | None = None) -> "Maze":
        """A square grid with every wall standing, each with a random weight in [0, 1)."""
        return cls.generate(width=width, height=height, algorithm=RAW, seed=seed)

    @classmethod
    def generate(
        cls,
        *,
        width: int,
        height: int,
        algorithm: str = "kruskal",
        shape: str = "square",
        seed: int | None = None,
        mask: str | ArrayLike | None = None,
        loops: float = 0,
    ) -> "Maze":
        """The raw maze of that seed, carved.

        `mask` is a built-in figure, a word, or rows of true and false. `loops` is the share of
        dead ends to open.
        """
        outline, seed = make_shape(shape, width, height), checked_seed(seed)
        generator = generator_named(algorithm, has_rows=shape == "square" and mask is None)
        loops = checked_loops(loops)
        report("Building", 0)
        grid = Grid(outline) if mask is None else cut(outline, mask_ink(mask))
        ranks = wall_ranks(seed, len(grid.a))
        if generator.by_weight:
            opened = lightest_forest(grid.n, grid.a, grid.b, ranks)
        maze = cls(grid, ranks / RANKS, seed)
        if not generator.by_weight:
            opened = opened_walls(
                grid, generator.steps(parts_of(maze).raw_board(), Dice(seed)), algorithm
            )
        parts_of(maze).store.set_many(opened, False)
        parts_of(maze).carving = algorithm, seed
        if loops:
            open_loops(grid, parts_of(maze).graph, loops, seed)
        parts_of(maze).options, parts_of(maze).sealed = (
            {"mask": mask, "loops": loops},
            parts_of(maze).state(),
        )
        return maze

    @classmethod
    def from_array(cls, array: ArrayLike) -> "Maze":
        """The square maze in (2h+1) x (2w+1) tiles, 1 for a wall, as mazelib has them."""
        walls = tiles.from_tiles(tiles.checked_tiles(array))
        maze = cls(walls.grid)
        parts_of(maze).store.set_many(walls.opened, False)
        maze.openings = walls.openings
        return maze

    def to_array(self) -> NDArray[np.int8]:
        """A square maze as (2h+1) x (2w+1) tiles, 1 for a wall."""
        return tiles.to_tiles(self._parts.grid, self._parts.store.present, self._parts.openings)

    def copy(self) -> "Maze":
        twin = copy(self)
        twin._parts = self._parts.copy()
        return twin

    @property
    def width(self) -> int:
        return self._parts.grid.shape.width

    @property
    def height(self) -> int:
        """The number of rows, or of a circle's rings."""
        return self._parts.grid.shape.height

    @property
    def shape(self) -> str:
        return self._parts.grid.shape.name

    @property
    def seed(self) -> int | None:
        """The seed used; None for a maze that was not generated."""
        return self._parts.seed

    @property
    def graph(self) -> Graph:
        """The inner walls still standing. Removing an edge opens that wall."""
        return self._parts.graph

    @property
    def cells(self) -> Sequence[Cell]:
        """The cell of each vertex."""
        return Cells(self._parts.grid)

    def cell_index(self, cell: Cell) -> int:
        """The vertex of a cell."""
        return self._parts.grid.index(cell)

    @property
    def start(self) -> Cell:
        return self._parts.start

    @start.setter
    def start(self, cell: Cell) -> None:
        self._parts.start = self._cell(cell)

    @property
    def goals(self) -> tuple[Cell, ...]:
        return self._parts.goals

    @goals.setter
    def goals(self, cells: Iterable[Cell]) -> None:
        self._parts.goals = tuple(dict.fromkeys(self._cell(cell) for cell in cells))

    @property
    def openings(self) -> tuple[Opening, ...]:
        """The gaps in the border, each as a cell and the cell just outside it."""
        return self._parts.openings

    @openings.setter
    def openings(self, gaps: Iterable[Opening]) -> None:
        self._parts.openings = self._parts.grid.checked_gaps(gaps)

    @property
    def things(self) -> tuple[Thing, ...]:
        """Keys, doors, a chaser, and whatever a game of your own puts here."""
        return self._parts.things

    @things.setter
    def things(self, things: Iterable[Thing]) -> None:
        things = tuple(things)
        for thing in things:
            if not isinstance(thing, Thing):
                raise MazeError(f"things are made with Thing(kind, cell), unlike {thing!r}")
            self._cell(thing.cell)
            if thing.to is not None:
                self._wall(thing.cell, thing.to)
        self._parts.things = things

    def remove_wall(self, a: Cell, b: Cell) -> None:
        self._parts.graph.remove_edge(*self._wall(a, b))

    def add_wall(self, a: Cell, b: Cell) -> None:
        """Put a wall back, with its old weight."""
        self._parts.graph.add_edge(*self._wall(a, b))

    def set_wall_color(self, a: Cell, b: Cell, color: Color | None) -> None:
        """Colour a standing wall "#rrggbb" or (r, g, b); None takes the colour away."""
        if not self._parts.graph.has_edge(*self._wall(a, b)):
            raise MazeError(f"no wall stands between {a} and {b}; add it before colouring it")
        self._parts.graph.set_color(*self._wall(a, b), color)

    def passage_graph(self) -> Graph:
        """The opened walls as a new graph: what routes and tree checks work on."""
        return subgraph(self._parts.graph, np.flatnonzero(~self._parts.store.present))

    def passages(self) -> list[tuple[Cell, Cell]]:
        """Each opened wall, as a pair of cells."""
        grid, opened = self._parts.grid, ~self._parts.store.present
        return list(zip(grid.cells(grid.a[opened]), grid.cells(grid.b[opened]), strict=True))

    def neighbors(self, cell: Cell) -> list[Cell]:
        """The cells one move away."""
        return [self._parts.grid.cell(other) for other in self._parts.exits(self.cell_index(cell))]

    def solve(
        self, start: Cell | None = None, goal: Cell | None = None, *, solver: str | None = None
    ) -> list[Cell] | None:
        """A shortest route with both ends, or None. Walls count; doors and the chaser do not.

        With a `solver`, it is the route that this solver finds, which may be longer.
        """
        first = self.cell_index(self._parts.start if start is None else start)
        goals = frozenset(map(self.cell_index, self._parts.goals if goal is None else [goal]))
        if solver is None:
            route = self._parts.passages().path(first, goals)
        else:
            route = self._parts.route_by(solver, first, goals)
        return self._parts.grid.cells(route) if route else None

    def distances(self, cell: Cell | None = None) -> dict[Cell, int]:
        """The number of moves to every cell that can be reached from this one, or the start."""
        source = self.cell_index(self._parts.start if cell is None else cell)
        distance = self._parts.passages().distances([source])
        reached = np.flatnonzero(distance >= 0)
        return dict(zip(self._parts.grid.cells(reached), distance[reached].tolist(), strict=True))

    def center(self, cell: Cell) -> Point:
        """The middle of a cell in maze units, in which a square cell is 1 wide."""
        return self._parts.grid.center(self.cell_index(cell))

    def cell_at(self, point: Point) -> Cell | None:
        """The cell under a point in maze units."""
        x, y = np.clip(np.array([point], dtype=float), -9, max(self._parts.grid.shape.extent) + 9).T
        vertex = int(self._parts.grid.under(x, y)[0])
        return self._parts.grid.cell(vertex) if vertex >= 0 else None

    def walls_near(self, point: Point, radius: float = 1) -> list[tuple[Point, Point]]:
        """The standing walls within the radius, as segments in maze units, for collisions."""
        segments = sight.segments_near(self._parts.layout(), point, radius)
        return [((x0, y0), (x1, y1)) for x0, y0, x1, y1 in segments.tolist()]

    def can_see(self, a: Cell, b: Cell) -> bool:
        """Whether the straight line between the middles of two cells touches no wall."""
        return sight.is_clear(self._parts.layout(), self.center(a), self.center(b))

    def draw(self, canvas: Canvas) -> None:
        """The classic drawing: clear, then the inner walls, then the border."""
        strokes.draw_classic(canvas, self._parts.layout())

    def draw_wall(self, canvas: Canvas, a: Cell, b: Cell, color: Color | None = None) -> None:
        """Draw one wall as `draw` does; one of the border if b is just outside."""
        if as_cell(b) not in self._parts.grid.outside(a):
            wall = self._parts.graph.find_edge(*self._wall(a, b))
            color = wall.color if wall and color is None else color
        strokes.draw_classic_wall(canvas, self._parts.grid, self._parts.grid.side(a, b), color)

    def __repr__(self) -> str:
        return f"<Maze {self.width}x{self.height} {self.shape}, seed {self.seed}>"

    def _cell(self, cell: Cell) -> Cell:
        return self._parts.grid.cell(self.cell_index(cell))

    def _wall(self, a: Cell, b: Cell) -> tuple[int, int]:
        ends = self.cell_index(a), self.cell_index(b)
        if self._parts.store.number(*ends) is None:
            raise MazeError(f"the cells {a} and {b} do not touch, so no wall is between them")
        return ends


def parts_of(maze: Maze) -> Parts:
    """The vertices and arrays behind a maze: the package's one way to them."""
    return maze._parts  # users get no public name for the arrays
