"""Laying mazes out on pages, with a heading, captions and the rules. Lengths are in points."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.basics.points import Cell, Point
from game.basics.progress import report
from game.canvas.canvas import Pen
from game.canvas.colors import RGB
from game.drawing.gaps import outward, paper_gaps
from game.drawing.paper import draw_on_paper, paper_size
from game.formats.export.pdf_canvas import PdfCanvas, font_for, inter
from game.maze.maze import Maze, parts_of
from game.maze.parts import Opening
from game.recipe import code_of

LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows

_MM = 72 / 25.4
_PAGE_MARGIN = 14 * _MM
_BETWEEN_MAZES = 14
_HEADING_HEIGHT = 34
_FOOTER_HEIGHT = 30
_RULE_HEIGHT = 13
_CAPTION_HEIGHT = 20
_WORD_HEIGHT = 11  # of "Start" and "Finish"
_LARGEST_PITCH = 20 * _MM
_SHORTEST_ARROW = 13
_GREY: RGB = (90, 90, 90)


class Puzzle(NamedTuple):
    """A maze to print, with the route to draw in it and its number in a booklet."""

    maze: Maze
    route: Sequence[Cell] | None
    number: int | None = None


class _Frame(NamedTuple):
    """The part of a page that one puzzle has."""

    left: float
    top: float
    width: float
    height: float


class Pages:
    """A PDF that grows by pages of puzzles or of answers."""

    def __init__(self, size: Point, title: str, font: Path | None) -> None:
        self._title = title
        self._title_font = font_for(title, font)
        self._canvas = PdfCanvas(size, title or "Mazes")
        self._page_number = 0

    def add(self, puzzles: Sequence[Puzzle], per_page: int, *, answers: bool) -> list[float]:
        """Add pages of these puzzles. Gives the width of each one's corridors, in millimetres."""
        corridors = []
        for first in range(0, len(puzzles), per_page):
            report("Printing", first / len(puzzles))
            on_page = puzzles[first : first + per_page]
            self._page_number += 1
            self._canvas.begin_page()
            self._write_heading(answers)
            self._write_footer([] if answers else _rules([puzzle.maze for puzzle in on_page]))
            for puzzle, frame in zip(on_page, self._frames(per_page, answers), strict=False):
                corridors.append(self._draw(puzzle, frame, answers))
            self._canvas.end_page()
        return corridors

    def finish(self) -> bytes:
        return self._canvas.finish()

    def _frames(self, per_page: int, answers: bool) -> list[_Frame]:
        columns, rows = LAYOUTS[per_page]
        top = _PAGE_MARGIN
        if self._title or answers:
            top += _HEADING_HEIGHT
        bottom = self._canvas.height - _PAGE_MARGIN - _FOOTER_HEIGHT
        across = (self._canvas.width - 2 * _PAGE_MARGIN + _BETWEEN_MAZES) / columns
        down = (bottom - top + _BETWEEN_MAZES) / rows
        size = across - _BETWEEN_MAZES, down - _BETWEEN_MAZES
        return [
            _Frame(_PAGE_MARGIN + column * across, top + row * down, *size)
            for row in range(rows)
            for column in range(columns)
        ]

    def _write_heading(self, answers: bool) -> None:
        canvas = self._canvas
        at = canvas.width / 2, _PAGE_MARGIN + 16
        room = canvas.width - 2 * _PAGE_MARGIN
        if answers:
            canvas.text("Answers", at, 20, inter("SemiBold"), room=room)
        else:
            canvas.text(self._title, at, 20, self._title_font, room=room)

    def _write_footer(self, rules: list[str]) -> None:
        canvas = self._canvas
        foot = canvas.height - _PAGE_MARGIN
        room = canvas.width - 2 * _PAGE_MARGIN - 50
        for lines_below, rule in enumerate(reversed(rules)):
            at = canvas.width / 2, foot - _RULE_HEIGHT * lines_below
            canvas.text(rule, at, 10, inter("Regular"), room=room, color=_GREY)
        at = canvas.width - _PAGE_MARGIN, foot
        canvas.text(str(self._page_number), at, 9, inter("Regular"), room=25, align=1, color=_GREY)

    def _draw(self, puzzle: Puzzle, frame: _Frame, is_answer: bool) -> float:
        """Draw one puzzle. Gives the width of its corridors, in millimetres."""
        maze = puzzle.maze
        shape = parts_of(maze).grid.shape
        width, height = shape.extent
        word_height = 0 if is_answer else _WORD_HEIGHT
        room_height = frame.height - _CAPTION_HEIGHT - 2 * word_height
        pitch = _fitting_pitch(maze, (frame.width, room_height))
        left = frame.left + (frame.width - width * pitch) / 2
        top = frame.top + word_height + (room_height - height * pitch) / 2
        pen = Pen(self._canvas, pitch, (left, top), wall=min(pitch * 0.11, 2.6))
        arrow = max(1, _SHORTEST_ARROW / pitch)
        draw_on_paper(pen, maze, puzzle.route, arrow)
        if not is_answer:
            entrance, exits = paper_gaps(maze)
            self._name_gap("Start", pen, maze, entrance, arrow)
            self._name_gap("Finish", pen, maze, next(iter(exits.values()), None), arrow)
        baseline = top + (height + arrow + 0.2) * pitch + word_height + 14
        self._write_caption(puzzle, frame, baseline, is_answer)
        return (pitch * shape.narrowest_corridor - pen.wall) / _MM

    def _write_caption(self, puzzle: Puzzle, frame: _Frame, y: float, is_answer: bool) -> None:
        """The number and the code, which share one centred line."""
        label = "" if puzzle.number is None else f"Maze {puzzle.number}"
        detail = code_of(puzzle.maze) or ""
        if is_answer and not puzzle.route:
            detail = "has no route"
        bold = inter("SemiBold")
        plain = inter("Regular")
        label_width = bold.stringWidth(label, 11)
        if label and detail:
            label_width += 8
        whole_width = min(frame.width, label_width + plain.stringWidth(detail, 9))
        x = frame.left + (frame.width - whole_width) / 2
        self._canvas.text(label, (x, y), 11, bold, room=frame.width, align=0)
        room = frame.width - label_width
        self._canvas.text(detail, (x + label_width, y), 9, plain, room=room, align=0, color=_GREY)

    def _name_gap(self, word: str, pen: Pen, maze: Maze, gap: Opening | None, arrow: float) -> None:
        """Write the word by the gap's arrow, unless it would cover some of the maze."""
        if gap is None:
            return
        middle, away = outward(maze, gap)
        point = 1 / pen.pitch  # in cells
        x, y = middle + away * (arrow + 0.2)
        y += 7 * point if away[1] > 0 else -7 * point
        is_level = abs(away[1]) < 0.6
        if is_level:  # there is no room beyond the arrow, so the word goes above it
            x = middle[0] + away[0] * 20 * point
            y = min(y, middle[1]) - 0.3 * arrow - 3 * point
        across, down = np.meshgrid(np.linspace(-16, 16, 17), np.linspace(-5, 5, 5))
        covered = parts_of(maze).grid.under(x + across * point, y + down * point)
        if (covered < 0).all():
            page_x, page_y = pen.place((x, y))[0].tolist()
            self._canvas.text(word, (page_x, page_y + 3.5), 9.5, inter("SemiBold"), room=60)


def _fitting_pitch(maze: Maze, room: Point) -> float:
    """The largest size of a cell at which the maze and its arrows fit in the room."""
    extent = parts_of(maze).grid.shape.extent
    with_margin = np.divide(room, paper_size(maze))
    with_shortest_arrows = np.subtract(room, 2.4 * _SHORTEST_ARROW) / extent
    return float(min(_LARGEST_PITCH, *with_margin, *with_shortest_arrows))


def _rules(mazes: list[Maze]) -> list[str]:
    """How to play these mazes, line by line."""
    kinds = {thing.kind for maze in mazes for thing in maze.things}
    lines = ["Find the way from the dot to the star."]
    if "door" in kinds:
        lines[0] += " A key opens the door with the same sign."
    if "chaser" in kinds:
        lines.append(
            "After each of your moves, the chaser takes up to two steps straight toward you."
        )
    return lines
