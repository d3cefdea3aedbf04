"""Walls drawn with box-drawing characters, light, heavy or double."""

import re
import unicodedata

import numpy as np

from game.basics.arrays import Bools, Ints
from game.formats.ends import ROUTE_MARKS
from game.formats.text.lattice import Drawing, between, cell_of_places, common_step
from game.formats.text.lines import among, as_chars, line_error
from game.maze.maze import Maze

_BOXES = "".join(chr(code) for code in range(0x2500, 0x2580) if chr(code) not in "╱╲╳")
_BOX = re.compile(f"[{_BOXES}]")


def _with_arm(*words: str) -> str:
    """Unicode's names say which arms a character has."""
    return "".join(char for char in _BOXES if set(words) & set(unicodedata.name(char).split()))


_UP, _DOWN = _with_arm("UP", "VERTICAL"), _with_arm("DOWN", "VERTICAL")
_LEFT, _RIGHT = _with_arm("LEFT", "HORIZONTAL"), _with_arm("RIGHT", "HORIZONTAL")
_UPRIGHT = re.compile(f"[{_UP}{_DOWN}]")
_LOOSE = "{} does not meet the wall next to it; check the spaces, and that nothing is cut off"


def score(lines: list[str]) -> int:
    return sum(bool(_BOX.search(line)) for line in lines)


def read(lines: list[str]) -> Maze:
    # A rule under a title has no upright stroke.
    found = [index for index, line in enumerate(lines) if _UPRIGHT.search(line)]
    if len(found) < 2:
        first = next(index for index, line in enumerate(lines) if _BOX.search(line))
        raise line_error(first, "these box-drawing characters enclose no cell; is it cut off?")
    first, last = found[0], found[-1]
    # But nor has a top or bottom line whose corner cells are open at the side.
    if not re.search(f"[{_LEFT}{_RIGHT}]", lines[first]) and _BOX.search(lines[max(0, first - 1)]):
        first = max(0, first - 1)
    if not re.search(f"[{_LEFT}{_RIGHT}]", lines[last]) and score(lines[last + 1 : last + 2]):
        last += 1
    line_of = [index for index in range(first, last + 1) if lines[index]]
    drawing = Drawing(as_chars([lines[index] for index in line_of]), line_of)
    drawing.allow_only(" " + _BOXES + ROUTE_MARKS)
    up, down, left, right = (among(drawing.chars, arm) for arm in (_UP, _DOWN, _LEFT, _RIGHT))
    joins = down[:-1].any(axis=1) | up[1:].any(axis=1)
    for row in np.flatnonzero(
        ~joins & (left | right)[:-1].any(axis=1) & (left | right)[1:].any(axis=1)
    ).tolist():
        raise line_error(line_of[row] + 1, "a second maze begins below; keep one in a file")
    for row, outward in ((-1, down), (0, up)):
        if (outward & (left | right))[row].any() or not (left | right)[row].any():
            raise line_error(line_of[row], "the maze is cut off here; copy all of it")
    rows = _wall_rows(left | right, up, down)
    columns = _wall_rows((up | down).T, left.T, right.T)
    if len(rows) < 2 or len(columns) < 2:
        raise line_error(first, "these box-drawing characters enclose no cell; is it cut off?")
    if min(rows[1] - rows[0], columns[1] - columns[0]) == 1:
        # Where the arms alone are the walls, a stray one would silently change the maze.
        drawing.refuse(_loose(down.T, up.T).T, _LOOSE)
        if columns[1] - columns[0] == 1:
            drawing.refuse(_loose(right, left), _LOOSE)
    across = _walls(right[rows], left[rows], columns)
    upright = _walls(down.T[columns], up.T[columns], rows).T
    if len(lines[last]) <= columns[-1] and upright[-1, -1]:  # a wall without its foot
        raise line_error(last, "the maze is cut off here; copy all of it")
    y_of = cell_of_places(len(line_of), rows)
    return drawing.walled_maze(
        across, upright, drawing.marks(cell_of_places(up.shape[1], columns), y_of)
    )


def _wall_rows(along: Bools, up: Bools, down: Bools) -> Ints:
    """The evenly spaced rows on which walls run along, or walls that cross them end."""
    inked = np.flatnonzero((along | up | down).any(axis=1))
    places = np.append(np.flatnonzero((along | (up != down)).any(axis=1)), inked[[0, -1]])
    step = max(1, common_step(places))
    # A style with no half strokes ends its walls in whole ones, on the row or just short of it.
    blunt_ends = np.flatnonzero(_loose(down.T, up.T).any(axis=0))
    finer = common_step(np.append(places, blunt_ends))
    return np.arange(inked[0], inked[-1] + 1, finer if finer > 1 else step)


def _loose(onward: Bools, back: Bools) -> Bools:
    """The characters with an arm that its neighbour in the row does not meet."""
    loose = np.zeros_like(onward)
    loose[:, :-1] = onward[:, :-1] & ~back[:, 1:]
    loose[:, 1:] |= back[:, 1:] & ~onward[:, :-1]
    return loose


def _walls(onward: Bools, back: Bools, places: Ints) -> Bools:
    if places[1] - places[0] == 1:
        return onward[:, places[:-1]] & back[:, places[1:]]
    return between(onward & back, places)[1]
