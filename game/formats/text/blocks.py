"""Tiles drawn in text with #, % or █. Every open tile is a cell."""

import re
from textwrap import dedent

import numpy as np

from game.basics.arrays import Bools
from game.formats.ends import GOAL_MARKS, ROUTE_MARKS, START_MARKS, maze_of_tiles, open_runs
from game.formats.text.lattice import TextBlock
from game.formats.text.lines import among, as_chars, line_error
from game.maze.maze import Maze

WALLS = "#%█▓▒■"
_FLOORS = " ░+" + ROUTE_MARKS
_WALL = re.compile(f"[{WALLS}]")
# A Markdown heading or a comment: wall characters, a space, and then a word.
_HEADING = re.compile(rf" *[#%]+ +[^{WALLS}]*[^\W_]{{2}}[^{WALLS}]*(?: #+)?")
_KNOWN = re.compile(f"[{re.escape(WALLS + _FLOORS + START_MARKS + GOAL_MARKS)}]")


def _is_row(line: str) -> bool:
    """Whether the line is mostly tiles. One stray character makes it an error, not a title."""
    if not _WALL.search(line) or _HEADING.fullmatch(line):
        return False
    tiles = line.strip()
    return len(_KNOWN.sub("", tiles)) <= len(tiles) / 5 and not re.search(
        r"(?!(.)\1)[^\W\d]{4}", line
    )


def score(lines: list[str]) -> int:
    return sum(map(_is_row, lines))


def read(lines: list[str]) -> Maze:
    found = [index for index, line in enumerate(lines) if _is_row(line)]
    first, last, width = found[0], found[-1], max(len(lines[index]) for index in found)

    def belongs(index: int, inward: int) -> bool:
        """A row with no wall in it, or with too much that is unknown, may still be a row."""
        line = lines[index] if 0 <= index < len(lines) else ""
        walls = len(_WALL.findall(line))
        if walls >= max(3, 0.7 * len(lines[index + inward].strip())):
            return True
        if line.strip() in tuple(START_MARKS + GOAL_MARKS):  # a mark outside a gap, or a title
            return lines[index + inward][len(line) - 1 : len(line)] in (" ", ".")
        if len(line) != width or _HEADING.fullmatch(line):
            return False
        is_dotted = "." in line and not re.search(r"[^\W\d]{3}", line) and not _KNOWN.sub("", line)
        return is_dotted or walls > len(line.strip()) / 3

    while belongs(first - 1, 1):
        first -= 1
    while belongs(last + 1, -1):
        last += 1
    line_of = [index for index in range(first, last + 1) if lines[index]]
    rows = dedent("\n".join(lines[index] for index in line_of)).split("\n")
    if max(map(len, rows)) > 4 and not any(
        row[1::2].strip() for row in rows
    ):  # a space after every tile
        rows = [row[::2] for row in rows]
    block = TextBlock(as_chars(rows), line_of)
    letters = set("".join(rows))
    is_pacman = bool(letters & set("Pp")) and "." in letters and not letters & set("EeFfBb")
    is_pacman &= "%" in letters or not letters & set("Gg")
    block.allow_only(WALLS + _FLOORS + "1234" * is_pacman)  # digits and G are its ghosts
    solid = among(block.chars, WALLS)
    if len(rows) < 2 and not letters & set(START_MARKS):
        raise line_error(first, "one line of wall is no maze; is the file cut off?")
    spacing = np.diff(line_of)
    if len(rows) > 1 and spacing.min() < spacing.max() and solid[:, [0, -1]].mean() < 0.8:
        raise line_error(
            line_of[spacing.argmax()] + 1,
            "this blank line could be a row of floor, or nothing; fill it with dots, or remove it",
        )
    check_whole(solid, line_of, len(rows[-1]))
    # Full blocks are often doubled, to look square.
    doubled = "█" in letters and np.array_equal(solid[:, ::2], solid[:, 1::2])
    x_of, y_of = np.arange(solid.shape[1]) // (1 + doubled), np.arange(len(rows))
    marks = block.marks(x_of, y_of, goals="." if is_pacman else GOAL_MARKS)
    return maze_of_tiles(solid[:, :: 1 + doubled], marks)


def check_whole(solid: Bools, line_of: list[int], last_length: int) -> None:
    """Refuse two mazes, and a part of one. Open borders are ordinary, but not a bottom that is
    open while all else is walled in."""
    spacing, is_border = np.diff(line_of), (~solid).sum(axis=1) <= 2
    for row in np.flatnonzero(is_border[:-1] & is_border[1:] & (spacing > min(spacing, default=0))):
        raise line_error(line_of[row] + 1, "a second maze begins below; keep one in a file")
    gaps = int((~solid[0]).sum() + (~solid[1:-1, [0, -1]]).sum())
    if gaps > 2 or len(solid) < 2:
        return
    bottom_gaps = len(open_runs(solid[-1]))
    is_wide_open = (~solid[-1]).sum() > max(2, solid.shape[1] / 4)
    if last_length < solid.shape[1] or is_wide_open or (bottom_gaps > 1 and gaps + bottom_gaps > 2):
        raise line_error(
            line_of[-1], "the bottom border is missing, so the maze looks cut off; copy all of it"
        )
