"""What a maze is made of, in vertices and arrays."""

from copy import copy
from itertools import pairwise
from typing import Any

import numpy as np

from game.basics.arrays import Floats
from game.basics.errors import MazeError
from game.basics.points import Cell
from game.basics.progress import report
from game.graph.adjacency import Adjacency
from game.graph.graph import store_of
from game.graph.step import Step
from game.graph.store import EdgeStore
from game.maze.algorithms.board import Board
from game.maze.algorithms.carving import in_portions
from game.maze.algorithms.dice import RANKS, wall_ranks
from game.maze.algorithms.registry import solver_named
from game.maze.grid import Grid
from game.maze.layout import Layout
from game.maze.things import Thing
from game.maze.walls import WallGraph

Opening = tuple[Cell, Cell]


class Parts:
    """The inside of a Maze, which the rest of the package works on. Nothing here is checked."""

    def __init__(self, grid: Grid, weights: Floats | None = None, seed: int | None = None) -> None:
        if weights is None:
            weights = wall_ranks(seed or 0, len(grid.a)) / RANKS
        self.grid = grid
        self.seed = seed
        self.graph = WallGraph(grid, weights)
        self.start = grid.cell(grid.n - 1)
        self.goals = tuple(grid.cells([0]))
        self.things: tuple[Thing, ...] = ()
        self.openings: tuple[Opening, ...] = ()
        self.open_entrance()
        self.carving: tuple[str, int] | None = None  # the algorithm, and the seed of its dice
        self.options: dict[str, Any] = {}  # the mask and the loops that it was generated with
        self.recipe: object = None  # set by whoever can build this maze again
        self.sealed: object = None  # the state that the recipe stands for
        self._passages: tuple[int, Adjacency] | None = None

    @property
    def store(self) -> EdgeStore:
        """Which walls stand, by number."""
        return store_of(self.graph)

    def copy(self) -> "Parts":
        twin = copy(self)
        twin.graph = copy(self.graph)
        twin.graph._store = self.store.copy()
        return twin

    def exits(self, vertex: int) -> list[int]:
        """The vertices one move away."""
        # Asking wall by wall spares a game that moves walls a rebuild of all passages.
        if self._passages and self._passages[0] == self.store.layout_version:
            return self._passages[1](vertex)
        return [v for v in self.grid.touching(vertex) if not self.graph.has_edge(vertex, v)]

    def passages(self) -> Adjacency:
        """Which vertices are one move apart, as things stand now."""
        store, known = self.store, self._passages
        if known is None or known[0] != store.layout_version:
            version, opened = store.layout_version, np.flatnonzero(~store.present)
            known = version, Adjacency(self.grid.n, store.a.take(opened), store.b.take(opened))
            self._passages = known
        return known[1]

    def raw_board(self) -> Board:
        """The board for a generator."""
        return Board(self.grid, self.graph, lambda: self.grid.touching)

    def carved_board(self) -> Board:
        """The board for a solver."""
        return Board(self.grid, self.graph, self.passages)

    def route_by(self, solver: str, start: int, goals: frozenset[int]) -> list[int]:
        route: list[int] = []
        steps = solver_named(solver).steps(self.carved_board(), start, goals)
        for count, portion in enumerate(in_portions(steps)):
            if not all(isinstance(step, Step) for step in portion):
                raise MazeError(f'{solver} must yield steps such as Step("route", cell)')
            route += [step.a for step in portion if step.action == "route"]
            report("Solving", min(1, count * len(portion) / self.grid.n))
        if route and not (
            route[0] == start
            and route[-1] in goals
            and all(b in self.exits(a) for a, b in pairwise(route))
        ):
            raise MazeError(f"{solver} must yield a route from start to goal, move by move")
        return route

    def open_entrance(self) -> None:
        """Close the border but for the lowest outer side of the start, if it has one."""
        self.openings = tuple((self.start, out) for out in self.grid.outside(self.start)[-1:])

    def layout(self) -> Layout:
        return Layout(self.grid, self.store, self.openings)

    def state(self) -> object:
        """Compares unequal once anything that bears on play has changed."""
        return self.store.layout_version, self.start, self.goals, self.openings, self.things
