"""Spanning Maze. These names are the public API; the modules behind them are private.

Each is imported when first used, so that only the window classes load pygame.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.basics.errors import MazeError
    from game.basics.points import Cell
    from game.canvas.canvas import Canvas
    from game.cli import main
    from game.engine.surface_canvas import SurfaceCanvas
    from game.engine.theme import Theme
    from game.formats.files import load, load_mask, save
    from game.game import Game
    from game.graph.graph import Edge, Graph
    from game.graph.questions import (
        connected_components,
        find_cycle,
        greedy_coloring,
        is_tree,
        reachable,
        shortest_path,
    )
    from game.graph.spanning import minimum_spanning_tree
    from game.graph.step import Step
    from game.maze.algorithms.board import Board
    from game.maze.algorithms.dice import Dice
    from game.maze.algorithms.registry import (
        generators,
        register_generator,
        register_solver,
        solvers,
    )
    from game.maze.maze import Maze
    from game.maze.measures import Measures, measure
    from game.maze.things import Thing
    from game.recipe import Recipe
    from game.rules.play import Play
    from game.views.view import MazeView

__all__ = [
    "Board",
    "Canvas",
    "Cell",
    "Dice",
    "Edge",
    "Game",
    "Graph",
    "Maze",
    "MazeError",
    "MazeView",
    "Measures",
    "Play",
    "Recipe",
    "Step",
    "SurfaceCanvas",
    "Theme",
    "Thing",
    "connected_components",
    "find_cycle",
    "generators",
    "greedy_coloring",
    "is_tree",
    "load",
    "load_mask",
    "main",
    "measure",
    "minimum_spanning_tree",
    "reachable",
    "register_generator",
    "register_solver",
    "save",
    "shortest_path",
    "solvers",
]

_HOMES = {
    "cli": "main",
    "formats.files": "load load_mask save",
    "graph.graph": "Edge Graph",
    "graph.questions": "connected_components find_cycle greedy_coloring is_tree reachable "
    "shortest_path",
    "graph.spanning": "minimum_spanning_tree",
    "graph.step": "Step",
    "maze.algorithms.board": "Board",
    "canvas.canvas": "Canvas",
    "maze.algorithms.dice": "Dice",
    "basics.errors": "MazeError",
    "maze.maze": "Maze",
    "maze.measures": "Measures measure",
    "maze.algorithms.registry": "generators register_generator register_solver solvers",
    "basics.points": "Cell",
    "maze.things": "Thing",
    "rules.play": "Play",
    "recipe": "Recipe",
    "game": "Game",
    "engine.surface_canvas": "SurfaceCanvas",
    "engine.theme": "Theme",
    "views.view": "MazeView",
}

# Standard output is for results.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # or the type checker would accept any misspelt name

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"game.{home}"), name)
        raise AttributeError(f"module 'game' has no attribute {name!r}")
