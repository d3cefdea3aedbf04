"""Pages of mazes: one sheet, or a booklet with answers at the back. Lengths are in points."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.basics.points import Cell, Point
from game.basics.progress import report
from game.canvas.colors import RGB
from game.drawing.paper import draw_on_paper, outward, paper_gaps, paper_size
from game.formats.export.pdf_canvas import PdfCanvas, font_for, inter
from game.maze.maze import Maze, parts_of
from game.recipe import code_of

PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}
LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows

_MM = 72 / 25.4
_PAGE_MARGIN = 14 * _MM
_GUTTER = 14
_LARGEST_PITCH = 20 * _MM
_SHORTEST_ARROW = 13
_GREY: RGB = (90, 90, 90)


class Puzzle(NamedTuple):
    maze: Maze
    route: Sequence[Cell] | None


class Booklet(NamedTuple):
    data: bytes
    corridors: list[float]  # the clear width in each puzzle, in millimetres


def sheet(maze: Maze, route: Sequence[Cell] | None, title: str | None, font: Path | None) -> bytes:
    pages = _Pages(_turned("a4", [maze]), title or "", font)
    pages.add([(None, Puzzle(maze, route))], 1, answers=False)
    return pages.canvas.finish()


def booklet(
    puzzles: Sequence[Puzzle], per_page: int, paper: str, title: str | None, font: Path | None
) -> Booklet:
    size = _turned(paper, [puzzle.maze for puzzle in puzzles]) if per_page == 1 else PAPERS[paper]
    pages = _Pages(size, title or "", font)
    numbered = list(enumerate(puzzles, start=1))
    blank = [(number, Puzzle(maze, None)) for number, (maze, _) in numbered]
    corridors = pages.add(blank, per_page, answers=False)
    # Answers are only read, so they can be smaller: as small as leaves the route plain to see.
    is_fine = min(corridors) < 4
    pages.add(
        numbered, per_page if is_fine or len(puzzles) == 1 else max(4, per_page), answers=True
    )
    return Booklet(pages.canvas.finish(), corridors)


def _turned(paper: str, mazes: list[Maze]) -> Point:
    """Wide mazes, such as names, go across the page."""
    width, height = PAPERS[paper]
    is_wide = all(across > 1.6 * down for across, down in map(paper_size, mazes))
    return (height, width) if is_wide else (width, height)


class _Pages:
    def __init__(self, size: Point, title: str, font: Path | None) -> None:
        self._title, self._title_font = title, font_for(title, font)
        self.canvas = PdfCanvas(size, title or "Mazes")
        self._count = 0

    def add(
        self, puzzles: Sequence[tuple[int | None, Puzzle]], per_page: int, *, answers: bool
    ) -> list[float]:
        canvas, (columns, rows) = self.canvas, LAYOUTS[per_page]
        top = _PAGE_MARGIN + (34 if self._title or answers else 0)
        width = (canvas.width - 2 * _PAGE_MARGIN + _GUTTER) / columns
        height = (canvas.height - top - _PAGE_MARGIN - 30 + _GUTTER) / rows
        corridors = []
        for first in range(0, len(puzzles), per_page):
            report("Printing", first / len(puzzles))
            on_page = puzzles[first : first + per_page]
            canvas.begin_page()
            self._frame([puzzle.maze for _, puzzle in on_page], answers)
            for place, (number, puzzle) in enumerate(on_page):
                corner = _PAGE_MARGIN + place % columns * width, top + place // columns * height
                size = width - _GUTTER, height - _GUTTER
                corridors.append(self._draw(number, puzzle, corner, size, answers))
            canvas.end_page()
        return corridors

    def _frame(self, mazes: list[Maze], answers: bool) -> None:
        canvas = self.canvas
        self._count += 1
        middle, room = canvas.width / 2, canvas.width - 2 * _PAGE_MARGIN
        heading = ("Answers", inter("SemiBold")) if answers else (self._title, self._title_font)
        canvas.text(heading[0], (middle, _PAGE_MARGIN + 16), 20, heading[1], room=room)
        kinds = {thing.kind for maze in mazes for thing in maze.things}
        rule = "Find the way from the dot to the star."
        if "door" in kinds:
            rule += " A key opens the door with the same sign."
        foot = canvas.height - _PAGE_MARGIN
        if "chaser" in kinds and not answers:
            chase = (
                "After each of your moves, the chaser takes up to two steps straight toward you."
            )
            canvas.text(chase, (middle, foot), 10, inter("Regular"), room=room - 50, color=_GREY)
        if not answers:
            at = middle, foot - 13 * ("chaser" in kinds)
            canvas.text(rule, at, 10, inter("Regular"), room=room - 50, color=_GREY)
        at = canvas.width - _PAGE_MARGIN, foot
        canvas.text(str(self._count), at, 9, inter("Regular"), room=25, align=1, color=_GREY)

    def _draw(
        self, number: int | None, puzzle: Puzzle, corner: Point, size: Point, is_answer: bool
    ) -> float:
        canvas, maze = self.canvas, puzzle.maze
        caption, words = 20, 0 if is_answer else 11  # heights of the caption, and of "Start"
        room = size[0], size[1] - caption - 2 * words
        extent = parts_of(maze).grid.shape.extent
        pitch = min(
            _LARGEST_PITCH,
            *(side / length for side, length in zip(room, paper_size(maze), strict=True)),
            *(
                (side - 2.4 * _SHORTEST_ARROW) / length
                for side, length in zip(room, extent, strict=True)
            ),
        )
        arrow, wall = max(1, _SHORTEST_ARROW / pitch), min(pitch * 0.11, 2.6)
        top = corner[1] + words + (room[1] - extent[1] * pitch) / 2
        origin = corner[0] + (room[0] - extent[0] * pitch) / 2, top
        draw_on_paper(canvas, maze, puzzle.route, pitch, origin, wall, arrow)
        if not is_answer:
            self._name_ends(maze, pitch, origin, arrow)
        # The number and the code share one centred line under the maze.
        label = "" if number is None else f"Maze {number}"
        detail = "has no route" if is_answer and not puzzle.route else code_of(maze) or ""
        bold, plain = inter("SemiBold"), inter("Regular")
        label_width = bold.stringWidth(label, 11) + (8 if label and detail else 0)
        whole = min(size[0], label_width + plain.stringWidth(detail, 9))
        x, y = (
            corner[0] + (size[0] - whole) / 2,
            top + (extent[1] + arrow + 0.2) * pitch + words + 14,
        )
        canvas.text(label, (x, y), 11, bold, room=size[0], align=0)
        left_over = size[0] - label_width
        canvas.text(detail, (x + label_width, y), 9, plain, room=left_over, align=0, color=_GREY)
        return (pitch * (0.75 if maze.shape == "circle" else 1) - wall) / _MM

    def _name_ends(self, maze: Maze, pitch: float, origin: Point, arrow: float) -> None:
        """Write "Start" and "Finish" by the arrows, where that covers none of the maze."""
        entrance, exits = paper_gaps(maze)
        for word, gap in (("Start", entrance), ("Finish", next(iter(exits.values()), None))):
            if gap is None:
                continue
            middle, away = outward(maze, gap)
            x, y = middle + away * (arrow + 0.2) + (0, (7 if away[1] > 0 else -7) / pitch)
            if abs(away[1]) < 0.6:  # above a level arrow
                x, y = middle[0] + away[0] * 20 / pitch, min(y, middle[1]) - 0.3 * arrow - 3 / pitch
            across, down = np.meshgrid(np.linspace(-16, 16, 17), np.linspace(-5, 5, 5))
            if (parts_of(maze).grid.under(x + across / pitch, y + down / pitch) < 0).all():
                at = origin[0] + x * pitch, origin[1] + y * pitch + 3.5
                self.canvas.text(word, at, 9.5, inter("SemiBold"), room=60)
