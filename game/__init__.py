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
    from game.engine.scene import Scene
    from game.engine.sound import Sound
    from game.engine.surface_canvas import SurfaceCanvas
    from game.engine.theme import Theme
    from game.engine.ui.menu import Menu
    from game.formats.files import load, load_mask
    from game.formats.graphs.reading import load_graph
    from game.formats.saving import save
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
    from game.maze.geometry.ray import Hit
    from game.maze.maze import Maze
    from game.maze.measures import Measures, measure
    from game.maze.things import Thing
    from game.recipe import Recipe
    from game.rules.play import Play
    from game.scenes.actors.actor import Actor
    from game.scenes.actors.steer import Steer
    from game.storage.stores import Store
    from game.views.first_person.view import FirstPersonView
    from game.views.labels import draw_label
    from game.views.skin import Skin
    from game.views.view import MazeView

__all__ = [
    "Actor",
    "Board",
    "Canvas",
    "Cell",
    "Dice",
    "Edge",
    "FirstPersonView",
    "Game",
    "Graph",
    "Hit",
    "Maze",
    "MazeError",
    "MazeView",
    "Measures",
    "Menu",
    "Play",
    "Recipe",
    "Scene",
    "Skin",
    "Sound",
    "Steer",
    "Step",
    "Store",
    "SurfaceCanvas",
    "Theme",
    "Thing",
    "connected_components",
    "draw_label",
    "find_cycle",
    "generators",
    "greedy_coloring",
    "is_tree",
    "load",
    "load_graph",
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
    "Actor": "scenes.actors.actor",
    "Board": "maze.algorithms.board",
    "Canvas": "canvas.canvas",
    "Cell": "basics.points",
    "Dice": "maze.algorithms.dice",
    "Edge": "graph.graph",
    "FirstPersonView": "views.first_person.view",
    "Game": "game",
    "Graph": "graph.graph",
    "Hit": "maze.geometry.ray",
    "Maze": "maze.maze",
    "MazeError": "basics.errors",
    "MazeView": "views.view",
    "Measures": "maze.measures",
    "Menu": "engine.ui.menu",
    "Play": "rules.play",
    "Recipe": "recipe",
    "Scene": "engine.scene",
    "Skin": "views.skin",
    "Sound": "engine.sound",
    "Steer": "scenes.actors.steer",
    "Step": "graph.step",
    "Store": "storage.stores",
    "SurfaceCanvas": "engine.surface_canvas",
    "Theme": "engine.theme",
    "Thing": "maze.things",
    "connected_components": "graph.questions",
    "draw_label": "views.labels",
    "find_cycle": "graph.questions",
    "generators": "maze.algorithms.registry",
    "greedy_coloring": "graph.questions",
    "is_tree": "graph.questions",
    "load": "formats.files",
    "load_graph": "formats.graphs.reading",
    "load_mask": "formats.files",
    "main": "cli",
    "measure": "maze.measures",
    "minimum_spanning_tree": "graph.spanning",
    "reachable": "graph.questions",
    "register_generator": "maze.algorithms.registry",
    "register_solver": "maze.algorithms.registry",
    "save": "formats.saving",
    "shortest_path": "graph.questions",
    "solvers": "maze.algorithms.registry",
}

# Standard output is for results.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # or the type checker would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'game' has no attribute {name!r}")
        return getattr(import_module(f"game.{_HOMES[name]}"), name)
