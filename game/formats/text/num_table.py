"""The .num table of the mms simulator: lines of X Y N E S W, with 1 for a wall. Y points up."""

import re

import numpy as np

from game.formats.ends import Marks, maze_of_walls, open_side
from game.formats.text.lattice import wall_tiles
from game.formats.text.lines import line_error
from game.maze.maze import Maze
from game.maze.shapes.table import make_shape

_ROW = re.compile(r" *([0-9]{1,9})[ ,]+([0-9]{1,9})" + r"[ ,]+([01])" * 4)


def recognises(lines: list[str]) -> bool:
    places = [match.group(1, 2) for line in lines[:200] if (match := _ROW.fullmatch(line))]
    if any(int(number) > 1 for place in places for number in place):
        return True
    # Up to 2x2 it has only 0 and 1, like six columns of tiles; but tiles seldom count cells.
    is_all = len(places) == sum(bool(re.match(r" *\d", line)) for line in lines)
    return is_all and ("0", "0") in places and len(set(places)) == len(places) != 3


def read(lines: list[str]) -> Maze:
    matches = {index: _ROW.fullmatch(line) for index, line in enumerate(lines) if line}
    line_of = [index for index, match in matches.items() if match]
    for index, match in matches.items():
        is_numbers = not lines[index].strip("0123456789 ,")
        if not match and (line_of[0] < index < line_of[-1] or is_numbers):
            raise line_error(index, "expected the six numbers X Y N E S W, with walls as 0 or 1")
    table = np.array([match.groups() for match in matches.values() if match], dtype=np.int64)
    width, height = (table[:, :2].max(axis=0) + 1).tolist()
    make_shape("square", width, height)
    x, y = table[:, 0], height - 1 - table[:, 1]
    row_of = np.full((height, width), -1)
    row_of[y, x] = np.arange(len(table))
    for row in np.flatnonzero(row_of[y, x] != np.arange(len(table))):
        again = line_of[row_of[y[row], x[row]]] + 1
        raise line_error(line_of[row], f"this cell comes again on line {again}; keep one")
    for missing_y, missing_x in np.argwhere(row_of < 0)[:1]:
        cell = f"{missing_x} {height - 1 - missing_y}"
        raise line_error(line_of[-1], f"the table ends without cell {cell}; is it cut off?")
    north, east, south, west = table[row_of, 2:].astype(bool).transpose(2, 0, 1)
    for differ in (east[:, :-1] != west[:, 1:], south[:-1] != north[1:]):
        for at_y, at_x in np.argwhere(differ)[:1]:
            problem = "this cell and its neighbour disagree on the wall between them; mend one"
            raise line_error(line_of[row_of[at_y, at_x]], problem)
    tiles = wall_tiles(np.vstack([north, south[-1:]]), np.hstack([west, east[:, -1:]]))
    # Cut off after a whole column or row, the table is open along that side alone.
    is_closed = tiles[-1].all() and tiles[:, 0].all()
    if open_side(tiles) or (is_closed and tiles[0].all() != tiles[:, -1].all()):
        raise line_error(line_of[-1], "the maze ends with one side open; is the table cut off?")
    return maze_of_walls(tiles, Marks())
