"""PDF files of mazes: one sheet, or a booklet with answers at the back."""

from collections.abc import Sequence
from typing import NamedTuple

from game.drawing.paper import paper_size
from game.formats.export.pages import Pages
from game.formats.export.papers import Paper
from game.formats.export.puzzles import Puzzle, largest_pitch
from game.formats.saving import Request
from game.maze.maze import Maze, parts_of

_ROOMY_CORRIDOR = 4  # millimetres; with this much, an answer can be smaller than its puzzle
_ANSWERS_PER_PAGE = 4
_WIDE = 1.6  # times the height
_WORTH_TURNING = 1.1  # times as large


class Booklet(NamedTuple):
    """A finished PDF, and how well a pencil fits in it."""

    data: bytes
    corridors: list[float]  # the clear width in each puzzle, in millimetres


def export(maze: Maze, request: Request) -> bytes:
    """One maze on one page, with the route drawn in if there is one."""
    pages = Pages(_turned(request.paper, [maze]), request)
    pages.add([Puzzle(maze, request.route)], 1, answers=False)
    return pages.finish()


def booklet(puzzles: Sequence[Puzzle], per_page: int, request: Request) -> Booklet:
    """The puzzles, numbered in this order, and then their answers."""
    paper = request.paper
    if per_page == 1:
        paper = _turned(paper, [puzzle.maze for puzzle in puzzles])
    pages = Pages(paper, request)
    solved = [puzzle._replace(number=number) for number, puzzle in enumerate(puzzles, start=1)]
    blank = [puzzle._replace(route=None) for puzzle in solved]
    corridors = pages.add(blank, per_page, answers=False)
    if len(puzzles) > 1 and min(corridors) >= _ROOMY_CORRIDOR:
        per_page = max(per_page, _ANSWERS_PER_PAGE)
    pages.add(solved, per_page, answers=True)
    return Booklet(pages.finish(), corridors)


def _turned(paper: Paper, mazes: list[Maze]) -> Paper:
    """Wide mazes, such as names, go across a loose sheet."""
    width, height = paper.size
    if paper.is_loose and all(_is_wide(maze, paper) for maze in mazes):
        return paper._replace(size=(height, width))
    return paper


def _is_wide(maze: Maze, paper: Paper) -> bool:
    if maze.floors == 1:
        across, down = paper_size(maze)
        return across > _WIDE * down
    grid = parts_of(maze).grid  # floors can take several rows, so try both ways
    width, height = paper.size
    return largest_pitch(grid, (height, width)) > _WORTH_TURNING * largest_pitch(grid, paper.size)
