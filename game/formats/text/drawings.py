"""Mazes drawn in text: with lines for walls, or else as a grid of signs."""

import re

from game.basics.errors import MazeError
from game.formats.contents import Contents
from game.formats.signs import reader as signs
from game.formats.text import boxes, posts, underscores
from game.formats.text.lines import line_error
from game.maze.maze import Maze

# Each has score(lines) and read(lines). Of two with the same score, the first wins.
_LINE_STYLES = (posts, boxes, underscores)
_LINE_INK = re.compile(r"[|!¦─-╿]|[+oO][-=—–]|^[ _.,]+$")
_SAMPLE = 300  # lines


def read(contents: Contents) -> Maze:
    lines = contents.lines
    if not any(lines):
        raise MazeError("it is empty; give a file with a maze in it")
    sample = [line for line in lines if line][:_SAMPLE]
    style = max(_LINE_STYLES, key=lambda style: style.score(sample))
    score = style.score(sample) if contents.wall is None else 0
    # A drawing in lines is a block of signs too. It wins unless more rows lack its strokes.
    other_lines = [line for line in sample if not _LINE_INK.search(line)]
    if not score or len(other_lines) > score:
        found = _signs_beside(contents, score)
        if found:
            return signs.read(found, contents.wall)
    if not score:
        first = next(index for index, line in enumerate(lines) if line)
        raise line_error(
            first,
            "no maze begins here or below; draw walls with +--+, box lines, _| or a sign "
            "such as #, and save it as UTF-8",
        )
    maze: Maze = style.read(lines)
    return maze


def _signs_beside(contents: Contents, score: int) -> signs.Found | None:
    """A grid of signs with more rows than there are lines in a style with this score."""
    if not score:
        return signs.find(contents.text, contents.wall)
    try:
        found = signs.find(contents.text, None)
    except MazeError:
        return None
    if not found:
        return None
    rows = [line for line in contents.lines[found.grid.line_of[0] :] if line]
    own_rows = sum(not _LINE_INK.search(row) for row in rows[: len(found.grid.line_of)])
    return found if own_rows > score else None
