"""Binary micromouse .maz: a byte of wall bits a cell, up each column from the bottom left."""

import numpy as np

from game.basics.arrays import Bools
from game.basics.errors import MazeError
from game.formats.contents import Contents
from game.formats.ends import Marks, maze_of_walls
from game.formats.text.wall_bits import disagreements, sides_of_bits, tiles_of_sides
from game.maze.maze import Maze

_SIDE_OF_LENGTH = {256: 16, 1024: 32}  # the classic contest and the half-size one


def recognises(contents: Contents) -> bool:
    """Whether the bytes, or the low bits of each, look like walls inside a border."""
    data = contents.data
    if len(data) in _SIDE_OF_LENGTH:
        sides = _sides(data)
        border = np.concatenate([sides[0, :, 0], sides[:, -1, 1], sides[-1, :, 2], sides[:, 0, 3]])
        agrees = len(disagreements(sides)) <= len(data) / 10
        return bool(border.mean() >= 0.9 and agrees and not sides.all())
    return 32 <= len(data) <= 1100 and max(data) < 16 and len(set(data)) >= 8


def read(contents: Contents) -> Maze:
    if len(contents.data) not in _SIDE_OF_LENGTH:
        raise MazeError(
            f"a binary .maz has 256 bytes, and this has {len(contents.data)}; "
            "it was cut off or saved as text, so copy it again"
        )
    sides = _sides(contents.data)
    if wrong := disagreements(sides):
        x, y = wrong[0]
        raise MazeError(f"the cell {x},{y} and its neighbour disagree on a wall; mend the .maz")
    side = len(sides)
    middle = (side // 2 - 1, side // 2)
    goals = [(x, y) for y in middle for x in middle]
    maze = maze_of_walls(tiles_of_sides(sides), Marks((0, side - 1), goals))
    if side > 16:
        maze.note = "a half-size maze may have its goal anywhere, so the middle is only a guess"
    return maze


def _sides(data: bytes) -> Bools:
    side = _SIDE_OF_LENGTH[len(data)]
    columns = np.frombuffer(data, dtype=np.uint8).reshape(side, side)
    return sides_of_bits(columns.T[::-1])
