"""Every format that can be opened. A file's content tells its format, not its name."""

import re
from collections.abc import Callable
from typing import NamedTuple

from game.basics.errors import MazeError
from game.formats import document
from game.formats.contents import Contents
from game.formats.text import drawings, moving_ai, num_table
from game.maze.maze import Maze

_EXPORT_ONLY = re.compile(rb"%PDF-|\s*<(\?xml|svg|map)")


class Reader(NamedTuple):
    """How to tell a format, and how to read it."""

    recognises: Callable[[Contents], bool]
    read: Callable[[Contents], Maze]


def is_picture(contents: Contents) -> bool:
    """Whether Pillow, which is slow to import, takes the file for a picture."""
    from game.formats.pictures import images

    return images.is_picture(contents.data)


def _read_picture(contents: Contents) -> Maze:
    from game.formats.pictures import reader

    return reader.read(contents.data)


def _is_export_only(contents: Contents) -> bool:
    return bool(_EXPORT_ONLY.match(contents.data))


def _refuse_export_only(contents: Contents) -> Maze:
    raise MazeError("PDF, SVG and TMX files cannot be opened; use the maze's code or its .json")


# The first that recognises a file reads it.
READERS = (
    Reader(document.recognises, document.read),
    Reader(is_picture, _read_picture),
    Reader(_is_export_only, _refuse_export_only),
    Reader(moving_ai.recognises, moving_ai.read),
    Reader(num_table.recognises, num_table.read),
)


def read(contents: Contents) -> Maze:
    """The maze in a file. Text that is in no format of the table must be a drawing."""
    for reader in READERS:
        if reader.recognises(contents):
            return reader.read(contents)
    return drawings.read(contents)
