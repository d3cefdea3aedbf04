"""What a player in fog knows: the light of each vertex, as one array."""

import numpy as np

from game.basics.arrays import Ints
from game.maze.maze import Maze, parts_of
from game.maze.sight import visible

UNSEEN = 0
REMEMBERED = 1
IN_SIGHT = 2

SIGHT = 6  # how far one sees, in cells


def unexplored(maze: Maze) -> Ints:
    """The light of a maze of which nothing has been seen."""
    return np.full(len(maze.cells), UNSEEN, dtype=np.uint8)


def looked_around(light: Ints, maze: Maze, vertex: int) -> Ints:
    """A new array, in which what can be seen from the vertex is lit and the rest is memory."""
    parts = parts_of(maze)
    light = np.minimum(light, REMEMBERED)
    light[visible(parts.layout(), vertex, SIGHT)] = IN_SIGHT
    light[[vertex, *parts.exits(vertex)]] = IN_SIGHT
    return light
