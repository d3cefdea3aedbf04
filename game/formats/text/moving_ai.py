"""Moving AI's .map: a header, then tiles. Every open tile is a cell."""

import re

from game.formats.contents import Contents
from game.formats.ends import Marks, maze_of_tiles
from game.formats.text.lattice import TextBlock
from game.formats.text.lines import among, as_chars, line_error
from game.maze.maze import Maze
from game.maze.shapes.table import make_shape

_BLOCKED = "@OTWotw"
_OPEN = ".GSgs"
_SIZE = re.compile(r"(height|width) +([0-9]{1,12})")
_LONGEST_HEADER = 60  # lines


def recognises(contents: Contents) -> bool:
    head = _head(contents.lines)
    return "type octile" in head or ("map" in head and any(map(_SIZE.fullmatch, head)))


def read(contents: Contents) -> Maze:
    lines = contents.lines
    width, height, end = _read_header(_head(lines))
    filled = [index for index in range(end + 1, len(lines)) if lines[index]]
    if len(filled) < height:
        problem = f"the map is cut off after {len(filled)} of its {height} rows; copy all of it"
        raise line_error(max([end, *filled]), problem)
    line_of = filled[:height]
    rows = [lines[index].strip() for index in line_of]
    for index, row in zip(line_of, rows, strict=True):
        if len(row) != width:
            raise line_error(index, f"it has {len(row)} tiles, but the header says {width}")
    if len(filled) > height and not lines[filled[height]].strip(" " + _BLOCKED + _OPEN):
        problem = f"the map goes on past the {height} rows that its header says"
        raise line_error(filled[height], problem)
    block = TextBlock(as_chars(rows), line_of)
    block.refuse(~among(block.chars, _BLOCKED + _OPEN), "{} is none of the tiles . G S @ O T W")
    return maze_of_tiles(among(block.chars, _BLOCKED), Marks())


def _head(lines: list[str]) -> list[str]:
    return [line.strip().lower() for line in lines[:_LONGEST_HEADER]]


def _read_header(head: list[str]) -> tuple[int, int, int]:
    """The width, the height, and the header's last line."""
    end = head.index("map") if "map" in head else len(head) - 1
    size = {match[1]: int(match[2]) for line in head[:end] if (match := _SIZE.fullmatch(line))}
    if len(size) < 2 or "map" not in head:
        raise line_error(end, 'the header needs the lines "height N", "width N" and "map"')
    make_shape("square", size["width"], size["height"])  # refuses a size past the limit
    return size["width"], size["height"], end
