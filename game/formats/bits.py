"""Tiles as rows of 0 and 1, bare or as CSV. 1 is a wall, and every open tile is a cell."""

import re

import numpy as np

from game.formats.blocks import check_not_cut_off
from game.formats.ends import GOAL_MARKS, START_MARKS, maze_of_tiles
from game.formats.lattice import Drawing
from game.formats.text import among, as_chars, line_error
from game.maze.maze import Maze

_DECIMALS = re.compile(r"(?<=\d)\.0*(?:e\+00)?(?!\d)")
_PUNCTUATION = str.maketrans("", "", " ,;\"'[](){}")


def _tiles(line: str) -> str:
    return _DECIMALS.sub("", line).translate(_PUNCTUATION)


def _is_row(tiles: str) -> bool:
    return (
        len(tiles) > 1
        and not re.search(r"[^\W\d]{3}", tiles)
        and (tiles.count("0") + tiles.count("1") >= len(tiles) / 2)
    )


def score(lines: list[str]) -> int:
    return sum(_is_row(_tiles(line)) for line in lines)


def read(lines: list[str]) -> Maze:
    rows = [_tiles(re.sub(r"^.*= *(np\.)?(array)?(?=[\[(])", "", line)) for line in lines]
    found = [index for index, row in enumerate(rows) if _is_row(row)]
    line_of = [index for index in range(found[0], found[-1] + 1) if rows[index]]
    if len(line_of) < 2:
        raise line_error(found[0], "one row of tiles is no maze; is the file cut off?")
    spacing = np.diff(line_of)
    for index in np.array(line_of[1:])[spacing > spacing.min()]:
        raise line_error(index - 1, "a blank line splits the maze; keep one whole maze in a file")
    width = len(rows[found[0]])
    for index in [*line_of, *(i for i in [found[-1] + 1] if rows[i : i + 1] in (["0"], ["1"]))]:
        if len(rows[index]) != width:
            raise line_error(
                index,
                f"it has {len(rows[index])} tiles and line {found[0] + 1} has {width}; "
                "give every row a 0 or 1 for each tile",
            )
    drawing = Drawing(as_chars([rows[index] for index in line_of]), line_of)
    drawing.refuse(
        ~among(drawing.chars, "01*" + START_MARKS + GOAL_MARKS),
        "{} is no tile; use 1 for a wall, 0 for floor, S for the start and G for a goal",
    )
    solid = among(drawing.chars, "1")
    check_not_cut_off(solid, line_of[-1], width)
    return maze_of_tiles(solid, drawing.marks(np.arange(width), np.arange(len(line_of))))
