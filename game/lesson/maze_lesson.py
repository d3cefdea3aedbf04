"""A generator's run on a maze's raw grid, or a solver's on the maze as it is."""

import numpy as np

from game.basics.errors import MazeError
from game.graph.graph import graph_on
from game.graph.script import Script, script_of
from game.graph.spanning import METHODS
from game.graph.store import EdgeStore
from game.lesson.recording import Moment, Recording
from game.maze.algorithms.dice import Dice
from game.maze.algorithms.registry import RAW, SOLVERS, generator_named
from game.maze.maze import Maze, parts_of

MOST_CELLS = 40_000


def check_recordable(cells: int) -> None:
    """Refuse a maze that is too large for a lesson."""
    if cells > MOST_CELLS:
        raise MazeError(
            f"a lesson records up to {MOST_CELLS:,} cells (200x200), and this maze has "
            f"{cells:,}; choose a smaller size"
        )


def first_algorithm(maze: Maze) -> str:
    """How the maze was built or, for one from a file, how it is solved."""
    carving = parts_of(maze).carving
    if carving is None:
        return "breadth-first"
    return "kruskal" if carving[0] == RAW else carving[0]


class MazeLesson:
    """One algorithm, recorded on one maze. `stage` is the maze as the algorithm finds it."""

    def __init__(self, maze: Maze, algorithm: str) -> None:
        source = parts_of(maze)
        grid = source.grid
        check_recordable(grid.n)
        self.grid = grid
        self.solves = algorithm in SOLVERS
        self.uses_weights = False
        self.passages = ~source.store.present
        self.stage = maze.copy()
        self._seed = source.carving[1] if source.carving else maze.seed or 0
        stage = parts_of(self.stage)
        if self.solves:
            solver = SOLVERS[algorithm]
            script, about = script_of(solver.steps), solver.about
            goals = frozenset(map(maze.cell_index, maze.goals))
            steps = solver.steps(stage.carved_board(), maze.cell_index(maze.start), goals)
        else:
            generator = generator_named(algorithm, has_rows=grid.has_rows)
            script, about = script_of(METHODS.get(algorithm, generator.steps)), generator.about
            self.uses_weights = generator.by_weight
            self.stage.things = ()
            stage.store.set_many(np.arange(len(grid.a)), True)
            steps = generator.steps(stage.raw_board(), Dice(self._seed))
        self.script = script or Script(algorithm, [about] if about else [])
        graph = graph_on(grid.n, EdgeStore(grid.a, grid.b, source.store.weight, ordered=True))
        self.recording = Recording(graph, steps, algorithm, walks_reach=self.solves)

    def after(self, count: int) -> Moment:
        """The state after this many steps. For a solver, the passages are open all along."""
        moment = self.recording.after(count)
        return moment._replace(opened=self.passages) if self.solves else moment

    def result(self) -> Maze:
        """The maze that the run leaves."""
        maze = self.stage.copy()
        if not self.solves:
            opened = self.after(len(self.recording)).opened
            parts_of(maze).store.set_many(np.flatnonzero(opened), False)
            parts_of(maze).carving = self.recording.algorithm, self._seed
        return maze
