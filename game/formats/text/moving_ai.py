"""Moving AI's .map: a header, then tiles. Every open tile is a cell."""

import re

from game.formats.ends import Marks, maze_of_tiles
from game.formats.text.lattice import Drawing
from game.formats.text.lines import among, as_chars, line_error
from game.maze.maze import Maze
from game.maze.shapes.table import make_shape

_BLOCKED, _OPEN = "@OTWotw", ".GSgs"
_SIZE = re.compile(r" *(height|width) +([0-9]{1,12})", re.IGNORECASE)


def recognises(lines: list[str]) -> bool:
    head = [line.strip().lower() for line in lines[:60]]
    return "type octile" in head or ("map" in head and any(map(_SIZE.fullmatch, head)))


def read(lines: list[str]) -> Maze:
    head = [line.strip().lower() for line in lines[:60]]
    end = head.index("map") if "map" in head else len(head) - 1
    size = {match[1]: int(match[2]) for line in head[:end] if (match := _SIZE.fullmatch(line))}
    if len(size) < 2 or "map" not in head:
        raise line_error(end, 'the header needs the lines "height N", "width N" and "map"')
    width, height = size["width"], size["height"]
    make_shape("square", width, height)
    filled = [index for index in range(end + 1, len(lines)) if lines[index]]
    line_of = filled[:height]
    if len(line_of) < height:
        problem = f"the map is cut off after {len(line_of)} of its {height} rows; copy all of it"
        raise line_error(max([end, *filled]), problem)
    rows = [lines[index].strip() for index in line_of]
    for index, row in zip(line_of, rows, strict=True):
        if len(row) != width:
            raise line_error(index, f"it has {len(row)} tiles, but the header says {width}")
    for index in filled[height : height + 1]:
        if not lines[index].strip(" " + _BLOCKED + _OPEN):
            raise line_error(index, f"the map goes on past the {height} rows that its header says")
    drawing = Drawing(as_chars(rows), line_of)
    drawing.refuse(~among(drawing.chars, _BLOCKED + _OPEN), "{} is none of the tiles . G S @ O T W")
    return maze_of_tiles(among(drawing.chars, _BLOCKED), Marks())
