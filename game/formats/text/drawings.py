"""Mazes drawn in text: the style that most lines are in reads the file."""

import re

from game.basics.errors import MazeError
from game.formats.contents import Contents
from game.formats.text import bits, blocks, boxes, posts, underscores
from game.formats.text.lines import line_error, split_lines
from game.maze.maze import Maze

# Each has score(lines) and read(lines). Of two with the same score, the first wins.
_STYLES = (posts, boxes, underscores, blocks, bits)
_SAMPLE = 300  # lines


def read(contents: Contents) -> Maze:
    text = contents.text
    if re.match(r"[\w\s=.(]*\[\[", text):  # a list of rows, which may share a line or take several
        text = re.sub(r"(?<=\d)([.,]*)\s*\n\s*(?=\d)", r"\1 ", re.sub(r"\], *\[", "],\n[", text))
    lines = split_lines(text)
    if not any(lines):
        raise MazeError("it is empty; give a file with a maze in it")
    is_long = sum(map(bool, lines[:_SAMPLE])) > 2 * _SAMPLE / 3
    sample = lines[:_SAMPLE] if is_long else lines
    style = max(_STYLES, key=lambda style: style.score(sample))
    if not style.score(sample):
        first = next(index for index, line in enumerate(lines) if line)
        raise line_error(
            first,
            "no maze begins here or below; draw walls with +--+, box lines, _|, # or 0 and 1, "
            "and save it as UTF-8",
        )
    maze: Maze = style.read(lines)
    return maze
