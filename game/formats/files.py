"""Opening and saving files: which format is it, and who reads or writes it?

Pillow and ReportLab are imported only where they are needed, to keep the start quick.
"""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from textwrap import dedent
from typing import IO

from game.basics.arrays import Bools
from game.basics.errors import MazeError
from game.basics.points import Cell
from game.formats import document
from game.formats.atomic import check_writable, write_atomically
from game.formats.limits import MOST_BYTES
from game.formats.text import bits, blocks, boxes, moving_ai, num_table, posts, underscores
from game.formats.text.lines import among, as_chars, decode, line_error, split_lines
from game.maze.masks import mask_ink
from game.maze.maze import Maze, parts_of

FilePath = str | os.PathLike[str]

EXTENSIONS = (".json", ".txt", ".png", ".svg", ".pdf", ".tmx")

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*|RIFF....WEBP|P[1-6]\s+[\d#]",
    re.S,
)
_EXPORT_ONLY = re.compile(rb"%PDF-|\s*<(\?xml|svg|map)")
_TOO_MANY_BYTES = f"it is larger than the limit of {MOST_BYTES // 2**20} MiB"


def load(path: FilePath) -> Maze:
    """The maze in a file, whose format is told from its content."""
    with _naming(path):
        return parse(_read_file(Path(path)))


def load_stream(stream: IO[bytes], name: str) -> Maze:
    with _naming(name):
        return parse(_read_stream(stream))


def load_mask(path: FilePath) -> Bools:
    """A mask from a picture (dark or opaque is maze) or a text drawing (all but space and dots)."""
    with _naming(path):
        data = _read_file(Path(path))
        if _PICTURE.match(data):
            from game.formats.pictures.images import ink_of, open_image

            return mask_ink(ink_of(open_image(data)))
        lines = [line for line in split_lines(decode(data)) if not line.lstrip().startswith("```")]
        chars = as_chars(dedent("\n".join(lines)).strip("\n").ljust(1).split("\n"))
        return mask_ink(~among(chars, " .·0"))


def parse(data: bytes) -> Maze:
    if _PICTURE.match(data):
        from game.formats.export import png

        return png.read(data)
    if _EXPORT_ONLY.match(data):
        raise MazeError("PDF, SVG and TMX files cannot be opened; use the maze's code or its .json")
    text = decode(data)
    if start := re.match(r'(\s*(?:```.*\s*)?)(\{\s*(?:"|\}|$))', text):
        body = text[start.start(2) :].rstrip().removesuffix("```")
        return document.from_document(document.parse(body, start[1].count("\n")))
    if re.match(r"[\w\s=.(]*\[\[", text):  # a list of rows, which may share a line or take several
        text = re.sub(r"(?<=\d)([.,]*)\s*\n\s*(?=\d)", r"\1 ", re.sub(r"\], *\[", "],\n[", text))
    lines = split_lines(text)
    if not any(lines):
        raise MazeError("it is empty; give a file with a maze in it")
    if moving_ai.recognises(lines):
        return moving_ai.read(lines)
    if num_table.recognises(lines):
        return num_table.read(lines)
    sample = lines[:300] if sum(map(bool, lines[:300])) > 200 else lines
    score, _, read = max(
        (style.score(sample), -rank, style.read)
        for rank, style in enumerate((posts, boxes, underscores, blocks, bits))
    )
    if not score:
        first = next(index for index, line in enumerate(lines) if line)
        raise line_error(
            first, "no maze begins here or below; draw walls with +--+, box lines, _|, # or 0 and 1"
        )
    maze: Maze = read(lines)
    return maze


def save(
    maze: Maze,
    path: FilePath,
    route: Iterable[Cell] | None = None,
    *,
    title: str | None = None,
    font: FilePath | None = None,
) -> None:
    """Write the format that the extension names, with the route drawn in if one is given.

    A title heads an SVG or PDF. `font` is a TrueType file for a PDF's title.
    """
    target, title = Path(path), checked_title(title)
    kind = checked_extension(target)
    cells = None if route is None else _checked_route(maze, route)
    if kind == ".json":
        data = document.write(document.to_document(maze) | ({"route": cells} if cells else {}))
    elif kind == ".txt":
        data = posts.write(maze, cells)
    elif kind == ".png":
        from game.formats.export import png

        data = png.write(maze, cells, title)
    elif kind == ".svg":
        from game.formats.export import svg

        data = svg.write(maze, cells, title)
    elif kind == ".pdf":
        from game.formats.export import pdf

        data = pdf.sheet(maze, cells, title, None if font is None else Path(font))
    else:
        from game.formats.export import tmx

        tileset = target.with_name(f"{target.stem}-tiles.png")
        data = tmx.write(maze, cells, tileset.name)
        write_atomically(tileset, tmx.tileset_picture())
    write_atomically(target, data)


def checked_extension(path: Path, known: tuple[str, ...] = EXTENSIONS) -> str:
    if path.suffix.lower() not in known:
        raise MazeError(f"cannot tell how to write {path}; end its name in {', '.join(known)}")
    check_writable(path)
    return path.suffix.lower()


def checked_title(title: str | None) -> str | None:
    tidy = unicodedata.normalize("NFC", " ".join((title or "").split()))
    for char in tidy:
        if unicodedata.category(char) in ("Cc", "Cs") or char in "\ufffe\uffff":
            raise MazeError(f"the title holds {char!a}, which is no printable character; remove it")
    return tidy or None


def _checked_route(maze: Maze, route: Iterable[Cell]) -> list[Cell]:
    vertices = [maze.cell_index(cell) for cell in route]
    for a, b in pairwise(vertices):
        if b not in parts_of(maze).exits(a):
            raise MazeError(
                f"the route jumps from {maze.cells[a]} to {maze.cells[b]}; no passage does"
            )
    return parts_of(maze).grid.cells(vertices)


@contextmanager
def _naming(source: FilePath) -> Iterator[None]:
    try:
        yield
    except MazeError as error:
        raise MazeError(f"{source}: {error}") from None


def _read_file(path: Path) -> bytes:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise MazeError(_TOO_MANY_BYTES)
        with path.open("rb") as file:
            return _read_stream(file)
    except OSError as error:
        raise MazeError(f"cannot read it ({error.strerror}); check the name") from None


def _read_stream(stream: IO[bytes]) -> bytes:
    data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise MazeError(_TOO_MANY_BYTES)
    return data
