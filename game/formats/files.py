"""Opening a maze or a mask."""

from collections.abc import Collection
from pathlib import Path
from textwrap import dedent
from typing import IO

from game.basics.arrays import Bools
from game.basics.checks import wrong_type
from game.basics.errors import MazeError
from game.basics.numbers import is_whole
from game.formats import document, readers
from game.formats.contents import Contents, FilePath, checked_path, naming, read_file, read_stream
from game.formats.text.lines import among, as_chars
from game.maze.masks import mask_ink
from game.maze.maze import Maze

Wall = str | int | Collection[str | int]

_BLANKS = " .·0"


def load(path: FilePath, *, wall: Wall | None = None) -> Maze:
    """The maze in a file, whose format is told from its content.

    `wall` names the characters or numbers that are walls, such as "X" or -1, where a grid of signs
    leaves that in doubt. The maze's `note` says what had to be assumed.
    """
    signs = _checked_wall(wall)
    with naming(checked_path(path)):
        return parse(read_file(Path(path)), signs)


def load_stream(stream: IO[bytes], name: str, wall: str | None = None) -> Maze:
    """The maze in a stream, which errors call by this name."""
    with naming(name):
        return parse(read_stream(stream), _checked_wall(wall))


def parse(data: bytes, wall: str | None = None) -> Maze:
    """The maze in the bytes of a file."""
    return readers.read(Contents(data, wall))


def _checked_wall(wall: object) -> str | None:
    """The signs as the command line has them."""
    if wall is None:
        return None
    signs = list(wall) if isinstance(wall, list | tuple | set | frozenset) else [wall]
    if not signs or not all(is_whole(sign) or (isinstance(sign, str) and sign) for sign in signs):
        raise wrong_type("wall", 'the signs that are walls, such as "X", -1 or [1, 2]', wall)
    return ",".join(map(str, signs))


def load_mask(path: FilePath) -> Bools:
    """A mask from a picture or SVG (dark or opaque is maze) or text (all but space and dots)."""
    with naming(checked_path(path)):
        contents = Contents(read_file(Path(path)))
        if readers.is_picture(contents):
            from game.formats.pictures.images import ink_of, open_image

            return mask_ink(ink_of(open_image(contents.data)))
        if readers.is_svg(contents):
            from game.formats.svg.reader import read_mask

            return mask_ink(read_mask(contents.text))
        if readers.is_other_document(contents) or document.recognises(contents):
            raise MazeError("a mask is a picture, an SVG or a drawing in text; save it as a PNG")
        return mask_ink(_ink_of_text(contents.lines))


def _ink_of_text(lines: list[str]) -> Bools:
    unfenced = [line for line in lines if not line.lstrip().startswith("```")]
    drawing = dedent("\n".join(unfenced)).strip("\n") or " "
    return ~among(as_chars(drawing.split("\n")), _BLANKS)
