"""Saving a maze in the format that its file's extension names."""

import os
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from game.basics.errors import MazeError
from game.basics.points import Cell
from game.formats.atomic import write_atomically
from game.formats.writers import writer_for
from game.maze.maze import Maze, parts_of

FilePath = str | os.PathLike[str]


@dataclass(frozen=True)
class Request:
    """All that a writer is told besides the maze. It has been checked."""

    path: Path
    route: list[Cell] | None = None
    title: str | None = None
    font: Path | None = None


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
    title = checked_title(title)
    writer = writer_for(Path(path))
    request = Request(
        path=Path(path),
        route=None if route is None else _checked_route(maze, route),
        title=title,
        font=None if font is None else Path(font),
    )
    if writer.module.startswith("export."):
        data = _until_they_have_export(maze, request)
    else:
        data = writer.export(maze, request)
    write_atomically(request.path, data)


def _until_they_have_export(maze: Maze, request: Request) -> bytes:
    from game.formats.export import pdf, png, svg, tmx

    kind = request.path.suffix.lower()
    if kind == ".png":
        return png.write(maze, request.route, request.title)
    if kind == ".svg":
        return svg.write(maze, request.route, request.title)
    if kind == ".pdf":
        return pdf.sheet(maze, request.route, request.title, request.font)
    tileset = request.path.with_name(f"{request.path.stem}-tiles.png")
    data = tmx.write(maze, request.route, tileset.name)
    write_atomically(tileset, tmx.tileset_picture())
    return data


def checked_title(title: str | None) -> str | None:
    """The title on one line, or None if it is blank."""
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
