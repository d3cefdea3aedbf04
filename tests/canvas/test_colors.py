import subprocess
import sys

import numpy as np
import pygame
import pytest
from PIL import Image
from support.helpers import build

from game import MazeError, Thing, load, save
from game.canvas.colors import rgb

WAYS = ["Dark Red", "#aB0102", "#ff000080", "0x102030", (1, 2, 3), [1, 2, 3, 4], 0x102030FF]


def test_a_colour_means_what_it_means_to_pygame():
    for color in [*pygame.color.THECOLORS, *WAYS, pygame.Color("navy")]:
        assert rgb(color) == tuple(pygame.Color(color))[:3]
    assert rgb(np.array([1, 2, 3])) == (1, 2, 3) and rgb("#f80") == (255, 136, 0)


@pytest.mark.parametrize(
    "color", ["", "blurple", "#12345", (1, 2), (1, 2, 256), (1, 2, "3"), None, True, -1, {}, 0.5]
)
def test_what_is_no_colour_is_told_how_to_write_one(color):
    with pytest.raises(MazeError, match='a name such as "black"'):
        rgb(color)


def test_a_name_needs_no_pygame():
    program = (
        "import sys, game; maze = game.Maze.generate(width=2, height=2);"
        "game.save(maze, 'a.svg', wall_color='navy'); assert 'pygame' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("color", ["navy", pygame.Color("navy"), (0, 0, 128, 255)])
def test_a_wall_and_a_thing_take_any_colour(color):
    maze = build("4x4-kruskal-1")
    wall = next(iter(maze.graph.edges()))
    maze.set_wall_color(maze.cells[wall.a], maze.cells[wall.b], color)
    maze.things = [Thing("coin", (1, 1), color="gold")]
    save(maze, "maze.json")
    save(load("maze.json"), "maze.png")
    assert {(0, 0, 128), (255, 215, 0)} <= {c for _, c in Image.open("maze.png").getcolors(9999)}
