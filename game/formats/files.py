"""Opening a maze or a mask."""

import os
from pathlib import Path
from textwrap import dedent
from typing import IO

from game.basics.arrays import Bools
from game.formats import readers
from game.formats.atomic import check_output as checked_extension_of
from game.formats.contents import Contents, naming, read_file, read_stream
from game.formats.saving import checked_title, save
from game.formats.text.lines import among, as_chars
from game.formats.writers import WRITERS
from game.maze.masks import mask_ink
from game.maze.maze import Maze

__all__ = ["checked_title", "save"]

FilePath = str | os.PathLike[str]

EXTENSIONS = tuple(WRITERS)
_BLANKS = " .·0"


def checked_extension(path: Path, known: tuple[str, ...] = EXTENSIONS) -> None:
    checked_extension_of(path, *known)


def load(path: FilePath) -> Maze:
    """The maze in a file, whose format is told from its content."""
    with naming(path):
        return parse(read_file(Path(path)))


def load_stream(stream: IO[bytes], name: str) -> Maze:
    """The maze in a stream, which errors call by this name."""
    with naming(name):
        return parse(read_stream(stream))


def parse(data: bytes) -> Maze:
    """The maze in the bytes of a file."""
    return readers.read(Contents(data))


def load_mask(path: FilePath) -> Bools:
    """A mask from a picture (dark or opaque is maze) or a text drawing (all but space and dots)."""
    with naming(path):
        contents = Contents(read_file(Path(path)))
        if readers.is_picture(contents):
            from game.formats.pictures.images import ink_of, open_image

            return mask_ink(ink_of(open_image(contents.data)))
        return mask_ink(_ink_of_text(contents.lines))


def _ink_of_text(lines: list[str]) -> Bools:
    unfenced = [line for line in lines if not line.lstrip().startswith("```")]
    drawing = dedent("\n".join(unfenced)).strip("\n") or " "
    return ~among(as_chars(drawing.split("\n")), _BLANKS)
