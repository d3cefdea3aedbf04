"""A maze as it was read from pixels."""

from typing import NamedTuple

from game.basics.arrays import Floats
from game.maze.maze import Maze


class Reading(NamedTuple):
    """The maze, and the pixels at the middles of its rows and columns."""

    maze: Maze
    rows: Floats
    columns: Floats
    is_sure: bool = True  # if not, another guess at floor and wall may do better
