"""Every format that can be opened. A file's content tells its format, not its name."""

import re
from collections.abc import Callable
from typing import NamedTuple

from game.basics.errors import MazeError
from game.formats import document, micromouse
from game.formats.contents import Contents
from game.formats.svg import own as own_svg
from game.formats.text import drawings, hex_table, moving_ai, num_table
from game.formats.web import reader as web_page
from game.maze.maze import Maze

_MARKUP = re.compile(r"\s*+<(?:\?xml|!--|!doctype|svg|map|html|graphml)", re.IGNORECASE)
_HTML = re.compile(r"\s*+<(?:!doctype )?html", re.IGNORECASE)
_SVG_ROOT = re.compile(r"<(?:\w{1,9}:)?svg[\s>/]")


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


def is_svg(contents: Contents) -> bool:
    text = contents.text_if_any or ""
    return bool(_MARKUP.match(text) and _SVG_ROOT.search(text)) and not _HTML.match(text)


def _read_svg(contents: Contents) -> Maze:
    if maze := own_svg.read(contents.text):
        return maze
    from game.formats.svg import reader

    return reader.read(contents.text)


def is_other_document(contents: Contents) -> bool:
    """Whether it is a PDF, an archive or markup, whose bytes must not be taken for a drawing."""
    is_markup = _MARKUP.match(contents.text_if_any or "")
    return contents.data.startswith((b"%PDF-", b"PK\x03\x04")) or bool(is_markup)


def _refuse_other_document(contents: Contents) -> Maze:
    if contents.data.startswith(b"PK"):
        raise MazeError("a workbook or an archive cannot be opened; save the sheet as CSV")
    raise MazeError(
        "PDF, TMX, other XML files and others' HTML cannot be opened; use the maze's code or its "
        ".json, or save the page as a picture"
    )


# The first that recognises a file reads it.
READERS = (
    Reader(document.recognises, document.read),
    Reader(micromouse.recognises, micromouse.read),
    Reader(is_picture, _read_picture),
    Reader(web_page.recognises, web_page.read),
    Reader(is_svg, _read_svg),
    Reader(is_other_document, _refuse_other_document),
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
