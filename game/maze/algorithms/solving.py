"""Running a solver to its end."""

from itertools import pairwise

from game.basics.errors import MazeError
from game.basics.progress import report
from game.graph.step import Step
from game.maze.algorithms.board import Board
from game.maze.algorithms.carving import in_portions
from game.maze.algorithms.registry import solver_named


def run_solver(solver: str, board: Board, start: int, goals: frozenset[int]) -> list[int]:
    """The route that the solver of this name finds, checked move by move; empty for none."""
    route: list[int] = []
    done = 0
    for portion in in_portions(solver_named(solver).steps(board, start, goals)):
        if not all(isinstance(step, Step) for step in portion):
            raise MazeError(f'{solver} must yield steps such as Step("route", cell)')
        route += [step.a for step in portion if step.action == "route"]
        done += len(portion)
        report("Solving", min(1, done / board.n))
    if route and not _leads(board, route, start, goals):
        raise MazeError(f"{solver} must yield a route from start to goal, move by move")
    return route


def _leads(board: Board, route: list[int], start: int, goals: frozenset[int]) -> bool:
    has_ends = route[0] == start and route[-1] in goals
    return has_ends and all(b in board.neighbors(a) for a, b in pairwise(route))
