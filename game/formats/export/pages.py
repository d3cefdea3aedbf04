"""Pages of puzzles, each with a heading, the rules and its number. Lengths are in points."""

from collections.abc import Sequence
from contextlib import nullcontext

from reportlab.lib.utils import simpleSplit

from game.basics.errors import MazeError
from game.basics.progress import report, unwatched
from game.canvas.colors import WHITE
from game.formats.export.papers import MM, Paper
from game.formats.export.pdf_canvas import PdfCanvas
from game.formats.export.puzzles import SMALL_PRINT, Frame, Puzzle, PuzzlePrinter
from game.formats.export.typesetting import font_for, inter
from game.formats.saving import Request
from game.maze.maze import Maze, parts_of

LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows

_PAGE_MARGIN = 14 * MM
_BETWEEN_MAZES = 14
_HEADING_HEIGHT = 34
_FOOTER_HEIGHT = 30  # with room for two lines
_LINE_HEIGHT = 13
_RULE_SIZE = 10
_PAGE_NUMBER_ROOM = 25
_SMALLEST_FRAME = 50, 80

_RULES = {
    "door": "A key opens the door with the same sign.",
    "tunnels": "Paths cross at a bridge: one goes over it, and one under.",
    "stairs": "Dark stairs lead up to the light ones with the same number, and back.",
    "wrap-arounds": "Leave at » and come in on the opposite side.",
    "portals": "A ring leads to the other ring with its letter.",
    "chaser": "After each of your moves, the chaser takes up to two steps straight toward you.",
}


class Pages:
    """A PDF that grows by pages of puzzles or of answers."""

    def __init__(self, paper: Paper, request: Request) -> None:
        self._paper = paper
        self._look = request.look
        self._title = request.title or ""
        self._title_font = font_for(self._title, request.font)
        self._canvas = PdfCanvas(paper.size, self._title or "Mazes")
        self._width = self._canvas.width - 2 * _PAGE_MARGIN - paper.binding
        self._page_number = 0

    def add(self, puzzles: Sequence[Puzzle], per_page: int, *, answers: bool) -> list[float]:
        """Add pages of these puzzles. Gives the width of each one's corridors, in millimetres."""
        printer = PuzzlePrinter(self._canvas, self._look, answers=answers)
        corridors: list[float] = []
        for first in range(0, len(puzzles), per_page):
            report("Printing", first / len(puzzles))
            on_page = puzzles[first : first + per_page]
            rules = [] if answers else self._in_lines(_rules([each.maze for each in on_page]))
            self._begin_page()
            self._write_heading(answers)
            self._write_footer(rules)
            frames = self._frames(per_page, answers, len(rules))
            with unwatched() if len(puzzles) > per_page else nullcontext():  # one bar at a time
                corridors += map(printer.draw, on_page, frames)
            self._canvas.end_page()
        return corridors

    def finish(self) -> bytes:
        return self._canvas.finish()

    def _begin_page(self) -> None:
        self._page_number += 1
        self._canvas.begin_page()
        if self._look.background != WHITE:
            self._canvas.clear(self._look.background)

    @property
    def _is_left_page(self) -> bool:
        """In a book the even pages lie on the left, and are bound at their right edge."""
        return not self._paper.is_loose and self._page_number % 2 == 0

    @property
    def _left(self) -> float:
        return _PAGE_MARGIN if self._is_left_page else _PAGE_MARGIN + self._paper.binding

    def _frames(self, per_page: int, answers: bool, rule_lines: int) -> list[Frame]:
        columns, rows = LAYOUTS[per_page]
        top = _PAGE_MARGIN
        if self._title or answers:
            top += _HEADING_HEIGHT
        footer = _FOOTER_HEIGHT + _LINE_HEIGHT * max(0, rule_lines - 2)
        bottom = self._canvas.height - _PAGE_MARGIN - footer
        across = (self._width + _BETWEEN_MAZES) / columns
        down = (bottom - top + _BETWEEN_MAZES) / rows
        width = across - _BETWEEN_MAZES
        height = down - _BETWEEN_MAZES
        least_width, least_height = _SMALLEST_FRAME
        if width < least_width or height < least_height:
            raise MazeError("the page is too small; choose larger paper or fewer mazes to a page")
        return [
            Frame(self._left + column * across, top + row * down, width, height)
            for row in range(rows)
            for column in range(columns)
        ]

    def _write_heading(self, answers: bool) -> None:
        text, font = ("Answers", inter("SemiBold")) if answers else (self._title, self._title_font)
        at = self._left + self._width / 2, _PAGE_MARGIN + 16
        self._canvas.text(text, at, 20, font, self._look.wall_color, room=self._width)

    def _write_footer(self, rules: list[str]) -> None:
        """The rules in the middle, and the page's number at its outer edge."""
        write = self._canvas.text
        font = inter("Regular")
        grey = self._look.faint(SMALL_PRINT)
        foot = self._canvas.height - _PAGE_MARGIN
        for lines_below, rule in zip(reversed(range(len(rules))), rules, strict=True):
            at = self._left + self._width / 2, foot - _LINE_HEIGHT * lines_below
            write(rule, at, _RULE_SIZE, font, grey, room=self._width)
        side = 0 if self._is_left_page else 1
        at = self._left + side * self._width, foot
        write(str(self._page_number), at, 9, font, grey, room=_PAGE_NUMBER_ROOM, align=side)

    def _in_lines(self, sentences: list[str]) -> list[str]:
        """Lines that fit beside the page's number. A sentence is broken only if it needs to be."""
        room = self._width - 2 * _PAGE_NUMBER_ROOM
        lines: list[str] = []
        for sentence in sentences:
            if lines and inter("Regular").stringWidth(f"{lines[-1]} {sentence}", _RULE_SIZE) < room:
                lines[-1] += f" {sentence}"
            else:
                lines += simpleSplit(sentence, inter("Regular").fontName, _RULE_SIZE, room)
        return lines


def _rules(mazes: list[Maze]) -> list[str]:
    """How to play these mazes, sentence by sentence."""
    shown = {name for maze in mazes for name in _shown_in(maze)}
    rules = [rule for name, rule in _RULES.items() if name in shown]
    return ["Find the way from the dot to the star.", *rules]


def _shown_in(maze: Maze) -> list[str]:
    """The names of the rules that this maze needs."""
    links = parts_of(maze).links()
    kinds = {thing.kind for thing in maze.things}
    is_shown = {
        "door": "door" in kinds,
        "tunnels": links.has_tunnels,
        "stairs": links.has_stairs,
        "wrap-arounds": links.has_wraps,
        "portals": links.has_portals,
        "chaser": "chaser" in kinds,
    }
    return [name for name in is_shown if is_shown[name]]
