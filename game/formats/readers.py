"""Every format that can be opened. A file's content tells its format, not its name."""

import re
from collections.abc import Callable
from typing import NamedTuple

from game.basics.errors import MazeError
from game.formats import document, micromouse
from game.formats.contents import Contents
from game.formats.text import drawings, hex_table, moving_ai, num_table
from game.maze.maze import Maze

_EXPORT_ONLY = re.compile(rb"%PDF-|\s*<(\?xml|svg|map)")


class Reader(NamedTuple):
    """How to tell a format, and how to read it."""

    recognises: Callable[[Contents], bool]
    read: Callable[[Contents], Maze]
    may_be_signs: bool = False  # whether a user who names the walls overrules it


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
    Reader(micromouse.recognises, micromouse.read),
    Reader(is_picture, _read_picture),
    Reader(_is_export_only, _refuse_export_only),
    Reader(moving_ai.recognises, moving_ai.read, may_be_signs=True),
    Reader(num_table.recognises, num_table.read, may_be_signs=True),
    Reader(hex_table.recognises, hex_table.read, may_be_signs=True),
)


def read(contents: Contents) -> Maze:
    """The maze in a file. Text that is in no format of the table must be a drawing."""
    for reader in READERS:
        if contents.wall is not None and reader.may_be_signs:
            continue
        if reader.recognises(contents):
            if contents.wall is not None:
                raise MazeError("it is no grid of characters or numbers; leave out --wall")
            return reader.read(contents)
    return drawings.read(contents)
