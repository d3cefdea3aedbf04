"""Walls drawn with _ and |, a line of text for each row of cells."""

import re

import numpy as np

from game.basics.arrays import Bools
from game.formats.ends import ROUTE_MARKS
from game.formats.text.lattice import Drawing, between, cell_of_places, common_step
from game.formats.text.lines import among, as_chars, line_error
from game.maze.maze import Maze

_TOP = re.compile(r"[ .,]*_[ _.,]*")


def _is_row(line: str) -> bool:
    return "|" in line and sum(map(line.count, "|_ .*")) > 0.7 * len(line)


def score(lines: list[str]) -> int:
    if not any("_" in line and (_is_row(line) or _TOP.fullmatch(line)) for line in lines):
        return 0
    return sum(_is_row(line) or bool(_TOP.fullmatch(line)) for line in lines)


def read(lines: list[str]) -> Maze:
    found = [index for index, line in enumerate(lines) if _is_row(line)]
    above = [index for index in range(found[0]) if lines[index]][-1:] if found else []
    if not above or not _TOP.fullmatch(lines[above[0]]):
        first = found[0] if found else next(i for i, line in enumerate(lines) if "_" in line)
        raise line_error(first, "the maze lacks its top line or its rows; copy all of it")
    line_of = [index for index in range(above[0], found[-1] + 1) if lines[index]]
    rows = [lines[index] for index in line_of]
    for index in line_of[1:]:
        if _TOP.fullmatch(lines[index]):
            raise line_error(index, "a second maze begins here; keep one in a file")
    left = min(row.index("|") for row in rows if "|" in row)
    right = max(row.rindex("|") for row in rows if "|" in row)
    if rows[0].index("_") <= left and len(rows[0]) - rows[0].index("_") == right - left - 1:
        rows[0] = " " * (left + 1) + rows[0].lstrip()  # its leading space was trimmed
    drawing = Drawing(as_chars(rows), line_of)
    drawing.allow_only(" _|," + ROUTE_MARKS)
    floor, upright = among(drawing.chars, "_"), among(drawing.chars, "|")
    step = _cell_step(rows[0], common_step(np.flatnonzero(upright.any(axis=0))))
    columns = np.arange(left, right + 1, step)
    places = np.arange(floor.shape[1])
    drawing.refuse(
        (upright & ~np.isin(places, columns)) | (floor & ((places < left) | (places > right))),
        "{} is out of line with the other walls; check the spaces, and that nothing is cut off",
    )
    if len(columns) < 2 or len(rows[-1]) < right:
        raise line_error(line_of[-1], "the maze is cut off here; copy all of it")
    # A floor may show only in part, beside a mark.
    across = between(floor, columns)[0] & between(~among(drawing.chars, " "), columns)[1]
    height = _cell_height(across, upright) if step > 2 else 1
    y_of = (np.arange(len(rows)) - 1).clip(0) // height
    marks = drawing.marks(cell_of_places(len(places), columns), y_of)
    return drawing.walled_maze(across[::height], upright[1::height, columns], marks)


def _cell_step(top: str, upright_step: int) -> int:
    """The columns from one cell to the next: as the top line's dashes show, or else the fewest."""
    dashes = [len(run) for run in re.findall("_+", top)]
    if len(dashes) > 1 and len(set(dashes)) == 1 and upright_step % (dashes[0] + 1) == 0:
        return dashes[0] + 1
    return 3 if upright_step % 6 == 3 else 2


def _cell_height(across: Bools, upright: Bools) -> int:
    """Wide cells may take several lines, of which only the last has floors."""
    height = max(1, common_step(np.append(0, np.flatnonzero(across.any(axis=1)))))
    is_repeated = np.array_equal(upright[1:], upright[1::height].repeat(height, axis=0))
    return height if height <= 3 and is_repeated else 1
