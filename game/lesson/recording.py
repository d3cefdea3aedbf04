"""Every step of one run, and the state after any number of them."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple, get_args

import numpy as np

from game.basics.arrays import Bools, Ints, roots
from game.basics.errors import MazeError
from game.basics.progress import report
from game.graph.adjacency import Adjacency
from game.graph.disjoint_sets import DisjointSets
from game.graph.step import Action, Step
from game.maze.algorithms.carving import checked_walls, in_portions
from game.maze.algorithms.dice import Dice
from game.maze.algorithms.registry import SOLVERS, generator_named
from game.maze.maze import Maze, parts_of

MOST_CELLS = 40_000
MOST_WALKS = 200_000  # further steps of a random walk are made, but not kept
_MOST_STEPS = 1_500_000

_ACTIONS: tuple[Action, ...] = get_args(Action)
_CODES = {action: code for code, action in enumerate(_ACTIONS)}
_ON_A_WALL = ("consider", "open", "keep", "walk")


class Moment(NamedTuple):
    """The state after some steps. `opened` and `kept` are by wall, the others by cell."""

    opened: Bools
    kept: Bools
    reached: Bools
    left: Bools
    piece: Ints  # a cell that stands for the piece; a piece keeps it as it swallows smaller ones
    route: Ints


def check_recordable(cells: int) -> None:
    if cells > MOST_CELLS:
        raise MazeError(
            f"a lesson records up to {MOST_CELLS:,} cells (200x200), and this maze has "
            f"{cells:,}; choose a smaller size"
        )


class Recording:
    """A generator's run on the maze's raw grid, or a solver's on the maze as it is.

    It notes when each wall and cell changed, so any moment is a few comparisons away, whichever
    came before it.
    """

    def __init__(self, maze: Maze, algorithm: str) -> None:
        grid = self.grid = parts_of(maze).grid
        check_recordable(grid.n)
        self.algorithm, self.solves = algorithm, algorithm in SOLVERS
        self.stage = maze.copy()
        self.weights = parts_of(self.stage).store.weight
        self.abridged = False
        self.source_opened = ~parts_of(maze).store.present
        if self.solves:
            goals = frozenset(map(maze.cell_index, maze.goals))
            board, start = parts_of(self.stage).carved_board(), maze.cell_index(maze.start)
            self._record(SOLVERS[algorithm].steps(board, start, goals))
        else:
            generator = generator_named(algorithm, has_rows=grid.has_rows)
            self.stage.things = ()
            parts_of(self.stage).store.set_many(np.arange(len(grid.a)), True)
            carving = parts_of(maze).carving
            self._seed = carving[1] if carving else maze.seed or 0
            self._record(generator.steps(parts_of(self.stage).raw_board(), Dice(self._seed)))
        self._index()

    def _record(self, steps: Iterable[Step]) -> None:
        table, values = array("i"), array("f")
        reasons: dict[str, int] = {}
        walks = done = 0
        for portion in in_portions(steps):
            try:
                for step in portion:
                    action = step.action
                    walks += action == "walk"
                    done += action in ("open", "visit")
                    if action == "walk" and walks > MOST_WALKS:
                        self.abridged = True
                        continue
                    reason = reasons.setdefault(step.why, len(reasons))
                    table.extend((_CODES[action], step.a, step.b, reason))
                    values.append(step.value)
            except (AttributeError, KeyError, TypeError, OverflowError):
                raise MazeError(
                    f"{self.algorithm} must yield Step(action, a, b), with cell numbers and an "
                    f"action from {', '.join(_ACTIONS)}"
                ) from None
            if len(values) > _MOST_STEPS:
                raise MazeError(
                    f"{self.algorithm} takes over {_MOST_STEPS:,} steps; try a smaller size"
                )
            report("Recording", min(1, done / self.grid.n))
        self._action, self._a, self._b, self._why = np.array(table, dtype=np.int32).reshape(-1, 4).T
        self._value, self._reasons = np.array(values), list(reasons)
        if ((self._a < 0) | (np.maximum(self._a, self._b) >= self.grid.n)).any():
            raise MazeError(f"{self.algorithm} named a cell outside range(board.n)")

    def _index(self) -> None:
        grid, walls = self.grid, len(self.grid.a)
        self.walls = np.full(len(self), -1, dtype=np.int32)  # the wall of each step
        on_wall = self.steps_that(*_ON_A_WALL)
        self.walls[on_wall] = checked_walls(
            grid, self._a[on_wall], self._b[on_wall], self.algorithm
        )
        self._opened_at = self._first_times(walls, self.steps_that("open"), self.walls)
        self._opened_at[~parts_of(self.stage).store.present] = -1
        self._kept_at = self._first_times(walls, self.steps_that("keep"), self.walls)
        self._left_at = self._first_times(grid.n, self.steps_that("leave"), self._a)
        touching = self.steps_that("open", "walk") if self.solves else self.steps_that("open")
        self._reached_at = np.minimum(
            self._first_times(grid.n, np.append(touching, self.steps_that("visit")), self._a),
            self._first_times(grid.n, touching, self._b),
        )
        self._route_steps = self.steps_that("route")
        self._parent, self._joined_at = np.arange(grid.n), np.full(grid.n, len(self))
        sets = DisjointSets(grid.n)
        for index in self.steps_that("open").tolist():
            a, b = sets.find(self._a.item(index)), sets.find(self._b.item(index))
            if sets.join(a, b):
                winner = sets.find(a)
                self._parent[a + b - winner], self._joined_at[a + b - winner] = winner, index

    def _first_times(self, count: int, indices: Ints, subject: Ints) -> Ints:
        times = np.full(count, len(self))
        np.minimum.at(times, subject[indices], indices)
        return times

    def __len__(self) -> int:
        return len(self._action)

    def steps_that(self, *actions: str) -> Ints:
        """The indices of the steps with one of these actions."""
        wanted = [code for action, code in _CODES.items() if action in actions]
        return np.flatnonzero(np.isin(self._action, wanted))

    def step(self, index: int) -> Step:
        a, b, why = self._a.item(index), self._b.item(index), self._reasons[self._why[index]]
        return Step(_ACTIONS[self._action[index]], a, b, why, self._value.item(index))

    def after(self, count: int) -> Moment:
        """The state after this many steps; past the end, the end."""
        count = max(0, min(count, len(self)))
        opened = self._opened_at < count
        return Moment(
            opened,
            (self._kept_at < count) & ~opened,
            self._reached_at < count,
            self._left_at < count,
            roots(np.where(self._joined_at < count, self._parent, np.arange(self.grid.n))),
            self._a[self._route_steps[self._route_steps < count]],
        )

    def way_round(self, opened: Bools, a: int, b: int) -> list[int]:
        """The cells from a to b through these open walls; empty if there is no way."""
        return Adjacency(self.grid.n, self.grid.a[opened], self.grid.b[opened]).path(a, [b]) or []

    def walk_so_far(self, count: int) -> list[int]:
        """The unbroken walk that ends with this step, with its loops erased."""
        others = np.flatnonzero(self._action[:count] != _CODES["walk"])
        walk = slice(others[-1] + 1 if len(others) else 0, count)
        last_exit = dict(zip(self._a[walk].tolist(), self._b[walk].tolist(), strict=True))
        path = self._a[walk][:1].tolist()
        while path and path[-1] != self._b[count - 1] and len(path) <= len(last_exit):
            path.append(last_exit[path[-1]])
        return list(path)

    def result(self) -> Maze:
        """The maze that the run leaves."""
        maze = self.stage.copy()
        if not self.solves:
            parts_of(maze).store.set_many(np.flatnonzero(self._opened_at < len(self)), False)
            parts_of(maze).carving = self.algorithm, self._seed
        return maze
