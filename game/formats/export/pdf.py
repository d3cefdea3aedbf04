"""PDF files of mazes: one sheet, or a booklet with answers at the back."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.basics.points import Cell, Point
from game.drawing.paper import paper_size
from game.formats.export.pages import Pages, Puzzle
from game.maze.maze import Maze

PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}

_ROOMY_CORRIDOR = 4  # millimetres; with this much, an answer can be smaller than its puzzle
_ANSWERS_PER_PAGE = 4
_WIDE = 1.6  # times the height


class Booklet(NamedTuple):
    """A finished PDF, and how well a pencil fits in it."""

    data: bytes
    corridors: list[float]  # the clear width in each puzzle, in millimetres


def sheet(maze: Maze, route: Sequence[Cell] | None, title: str | None, font: Path | None) -> bytes:
    """One maze on one page, with the route drawn in if there is one."""
    pages = Pages(_turned("a4", [maze]), title or "", font)
    pages.add([Puzzle(maze, route)], 1, answers=False)
    return pages.finish()


def booklet(
    puzzles: Sequence[Puzzle], per_page: int, paper: str, title: str | None, font: Path | None
) -> Booklet:
    """The puzzles, numbered in this order, and then their answers."""
    size = PAPERS[paper]
    if per_page == 1:
        size = _turned(paper, [puzzle.maze for puzzle in puzzles])
    pages = Pages(size, title or "", font)
    solved = [puzzle._replace(number=number) for number, puzzle in enumerate(puzzles, start=1)]
    blank = [puzzle._replace(route=None) for puzzle in solved]
    corridors = pages.add(blank, per_page, answers=False)
    if len(puzzles) > 1 and min(corridors) >= _ROOMY_CORRIDOR:
        per_page = max(per_page, _ANSWERS_PER_PAGE)
    pages.add(solved, per_page, answers=True)
    return Booklet(pages.finish(), corridors)


def _turned(paper: str, mazes: list[Maze]) -> Point:
    """Wide mazes, such as names, go across the page."""
    width, height = PAPERS[paper]
    if all(across > _WIDE * down for across, down in map(paper_size, mazes)):
        return height, width
    return width, height
