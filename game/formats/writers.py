"""Every format that can be written, and what each can hold."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.basics.errors import MazeError
from game.basics.wording import listed
from game.formats.atomic import check_output
from game.formats.limits import MOST_OWN_BYTES
from game.maze.maze import Maze, parts_of
from game.maze.shapes.table import shape_named
from game.recipe import Recipe

if TYPE_CHECKING:
    from game.formats.saving import Request

_OTHER_SHAPES = "other shapes"
_ROOMS = frozenset({"rooms"})
_LINKS = frozenset({"floors", "tunnels", "stairs", "wrap-arounds", "portals"})
_EVERYTHING = _ROOMS | _LINKS | {_OTHER_SHAPES}
_AS_ASKED_FOR = {"tunnels": "the tunnels of a weave"}


class Writer(NamedTuple):
    """A format. Its module, in game.formats, has `export(maze, request) -> bytes`."""

    module: str
    holds: frozenset[str]  # besides a plain square maze

    def check_holds(self, origin: Maze | Recipe) -> None:
        """Refuse a maze, built or not, that this format cannot hold, and say which can."""
        needs = _needs(origin)
        lost = [_AS_ASKED_FOR.get(need, need) for need in needs if need not in self.holds]
        if not lost:
            return
        able = listed([name for name, other in WRITERS.items() if other.holds >= set(needs)], "or")
        if _OTHER_SHAPES in lost:
            raise MazeError(
                f"only a square maze fits in rows of tiles or text; save a {origin.shape} maze "
                f"as {able}"
            )
        extension = next(name for name, other in WRITERS.items() if other is self)
        raise MazeError(f"{extension} cannot hold {listed(lost, 'or')}; save this maze as {able}")

    def export(self, maze: Maze, request: "Request") -> bytes:
        """The file's bytes. The module is imported only now, as Pillow and ReportLab are slow."""
        self.check_holds(maze)
        data: bytes = import_module(f"game.formats.{self.module}").export(maze, request)
        if len(data) > MOST_OWN_BYTES:
            raise MazeError(
                f"this file would take over {MOST_OWN_BYTES // 2**20:,} MiB, too much to open;"
                " save the maze as .json, without its route"
            )
        return data


WRITERS = {
    ".json": Writer("document", _EVERYTHING),
    ".txt": Writer("text.writing", _ROOMS),
    ".png": Writer("export.png", _EVERYTHING),
    ".svg": Writer("svg.own", _EVERYTHING),
    ".pdf": Writer("export.pdf", _EVERYTHING),
    ".tmx": Writer("export.tmx", _ROOMS | _LINKS),
    ".html": Writer("web.maze_page", _EVERYTHING),
}


def writer_for(path: Path) -> Writer:
    """The writer that the extension names, if a file can be written there."""
    check_output(path, *WRITERS)
    return WRITERS[path.suffix.lower()]


def _needs(origin: Maze | Recipe) -> list[str]:
    """All that the maze has, or will have, beyond walls between squares on one plane."""
    if isinstance(origin, Recipe):
        asked = {
            "floors": origin.floors > 1,
            "tunnels": origin.weave,
            "wrap-arounds": origin.wrap,
            "rooms": origin.rooms,
        }
        needs = [feature for feature, is_asked in asked.items() if is_asked]
    else:
        needs = list(parts_of(origin).features())
    if not shape_named(origin.shape).is_square:
        needs.append(_OTHER_SHAPES)
    return needs
