"""Tiles as rows of 0 and 1, bare or as CSV. 1 is a wall, and every open tile is a cell."""

import re

import numpy as np

from game.formats.ends import GOAL_MARKS, START_MARKS, is_classic, maze_of_tiles
from game.formats.text.blocks import check_whole
from game.formats.text.lattice import TextBlock
from game.formats.text.lines import among, as_chars, line_error
from game.maze.maze import Maze

_TILES = frozenset("01*" + START_MARKS + GOAL_MARKS)
_DECIMALS = re.compile(r"(?<=\d)(\.0*([eE][+-]?0+)?|[eE][+-]0+)(?!\d)")
_NAME = re.compile(r"^.*= *(np\.)?(array)?(?=[\[(])|^ *(np\.)?array(?=\()|, dtype=.*")
_BRACKETS = str.maketrans("", "", "\"'[](){}")


def _values(line: str) -> list[str]:
    bare = _DECIMALS.sub("", _NAME.sub("", line)).translate(_BRACKETS).strip().rstrip(",; ")
    return re.split(r" *[,;] *| +", bare) if re.search("[,; ]", bare) else list(bare)


def _is_row(values: list[str]) -> bool:
    """Whether it is mostly tiles. One stray value makes it an error, not a title."""
    count = values.count("0") + values.count("1")
    return (
        len(values) > 1
        and count > 0
        and (count + values.count("") > len(values) / 2 or all(value in _TILES for value in values))
    )


def score(lines: list[str]) -> int:
    return sum(_is_row(_values(line)) for line in lines)


def read(lines: list[str]) -> Maze:
    rows = [_values(line) for line in lines]
    found = [index for index, row in enumerate(rows) if _is_row(row)]
    last = found[-1] + (rows[found[-1] + 1 : found[-1] + 2] in ([["0"]], [["1"]]))
    line_of = [index for index in range(found[0], last + 1) if rows[index]]
    if len(line_of) < 2:
        raise line_error(found[0], "one row of tiles is no maze; is the file cut off?")
    if not any("0" in rows[index] for index in line_of) and "," in lines[line_of[0]]:
        widest = max(len(rows[index]) for index in line_of)  # a spreadsheet with blank floor
        for index in line_of:
            if lines[index].count(",") >= widest - 1:
                rows[index] = [value or "0" for value in rows[index]] + ["0"] * (
                    widest - len(rows[index])
                )
    width = len(rows[found[0]])
    for index in line_of:
        if not _TILES.issuperset(rows[index]):
            place, value = next(each for each in enumerate(rows[index], 1) if each[1] not in _TILES)
            raise line_error(
                index,
                f"value {place}, {value[:20]!r}, is no tile; use 1 for a wall, 0 for floor, "
                "S for the start and G for a goal",
            )
        if len(rows[index]) != width:
            raise line_error(
                index,
                f"it has {len(rows[index])} tiles and line {found[0] + 1} has {width}; "
                "give every row a 0 or 1 for each tile",
            )
    block = TextBlock(as_chars(["".join(rows[index]) for index in line_of]), line_of)
    solid = among(block.chars, "1")
    if is_classic(~solid):
        raise line_error(found[0], "here 0 seems to be the wall; swap the digits, so that 1 is")
    check_whole(solid, line_of, width)
    return maze_of_tiles(solid, block.marks(np.arange(width), np.arange(len(line_of))))
