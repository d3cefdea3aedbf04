"""Every format that can be written, and what each can hold."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.basics.errors import MazeError
from game.formats.atomic import check_output
from game.maze.maze import Maze
from game.maze.shapes.table import shape_named
from game.recipe import Recipe

if TYPE_CHECKING:
    from game.formats.saving import Request

OTHER_SHAPES = "cells that are no squares"
_EVERYTHING = frozenset({OTHER_SHAPES})


class Writer(NamedTuple):
    """A format. Its module, in game.formats, has `export(maze, request) -> bytes`."""

    module: str
    holds: frozenset[str] = frozenset()  # besides a plain square maze

    def check_holds(self, origin: Maze | Recipe) -> None:
        """Refuse a maze, built or not, that this format cannot hold, and say which can."""
        if not shape_named(origin.shape).is_square and OTHER_SHAPES not in self.holds:
            able = [name for name, writer in WRITERS.items() if OTHER_SHAPES in writer.holds]
            raise MazeError(
                f"only a square maze fits in rows of tiles or text; save a {origin.shape} maze "
                f"as {_any_of(able)}"
            )

    def export(self, maze: Maze, request: "Request") -> bytes:
        """The file's bytes. The module is imported only now, as Pillow and ReportLab are slow."""
        self.check_holds(maze)
        data: bytes = import_module(f"game.formats.{self.module}").export(maze, request)
        return data


WRITERS = {
    ".json": Writer("document", _EVERYTHING),
    ".txt": Writer("text.writing"),
    ".png": Writer("export.png", _EVERYTHING),
    ".svg": Writer("export.svg", _EVERYTHING),
    ".pdf": Writer("export.pdf", _EVERYTHING),
    ".tmx": Writer("export.tmx"),
}


def writer_for(path: Path) -> Writer:
    """The writer that the extension names, if a file can be written there."""
    check_output(path, *WRITERS)
    return WRITERS[path.suffix.lower()]


def _any_of(names: list[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last
