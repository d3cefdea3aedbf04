"""SVG of plain paths, with no CSS, so that cutters and editors read it."""

import math
from collections.abc import Iterable, Sequence
from xml.sax.saxutils import escape

from game.basics.arrays import Floats
from game.basics.points import Cell, Point
from game.canvas.colors import RGB, WHITE, hex_color
from game.drawing.paper import MARGIN, draw_on_paper, paper_size
from game.maze.maze import Maze
from game.maze.strokes import CLASSIC_PITCH, CLASSIC_WALL

_TITLE_SIZE = 22
_PIECES_IN_A_PATH = 20_000  # XML parsers limit the length of an attribute


def _n(*numbers: float) -> str:
    return " ".join(f"{number:.2f}".rstrip("0").rstrip(".") for number in numbers)


class _SvgCanvas:
    def __init__(self, width: float, height: float) -> None:
        self._whole = f"M0 0H{_n(width)}V{_n(height)}H0z"
        self.elements: list[str] = []

    def _add(self, pieces: Iterable[str], paint: str) -> None:
        listed = list(pieces)
        for first in range(0, len(listed), _PIECES_IN_A_PATH):
            outline = "".join(listed[first : first + _PIECES_IN_A_PATH])
            self.elements.append(f'<path {paint} d="{outline}"/>')

    def _fill(self, pieces: Iterable[str], color: RGB) -> None:
        self._add(pieces, f'fill="{hex_color(color)}"')

    def _stroke(self, pieces: Iterable[str], width: float, color: RGB) -> None:
        pen = f'stroke="{hex_color(color)}" stroke-width="{_n(width)}" stroke-linecap="round"'
        self._add(pieces, f'fill="none" {pen}')

    def clear(self, color: RGB) -> None:
        self._fill([self._whole], color)

    def rects(self, rects: Floats, color: RGB) -> None:
        rows = rects.tolist()
        self._fill((f"M{_n(x, y)}h{_n(w)}v{_n(h)}h{_n(-w)}z" for x, y, w, h in rows), color)

    def lines(self, lines: Floats, width: float, color: RGB) -> None:
        # Some renderers drop a line of no length, so a dot gets a little.
        rows = lines.tolist()
        pieces = (f"M{_n(a, b)}L{_n(c + 0.02 * ((a, b) == (c, d)), d)}" for a, b, c, d in rows)
        self._stroke(pieces, width, color)

    def arcs(self, center: Point, arcs: Floats, width: float, color: RGB) -> None:
        def at(radius: float, angle: float) -> str:
            return _n(center[0] + radius * math.cos(angle), center[1] + radius * math.sin(angle))

        pieces = (
            f"M{at(radius, start)}A{_n(radius, radius)} 0 0 1 {at(radius, end)}"
            for radius, start, end in arcs.tolist()
        )
        self._stroke(pieces, width, color)

    def polygon(self, corners: Floats, color: RGB) -> None:
        self._fill(["M" + "L".join(_n(*corner) for corner in corners.tolist()) + "z"], color)


def write(maze: Maze, route: Sequence[Cell] | None, title: str | None) -> bytes:
    own_width, height = (side * CLASSIC_PITCH for side in paper_size(maze))
    # The viewer chooses the font, so leave room for a wide one.
    ems = sum(1 if ord(char) > 0x2E00 else 0.68 for char in title or "")
    width, top = max(own_width, (ems + 1) * _TITLE_SIZE), 2 * _TITLE_SIZE if title else 0
    canvas = _SvgCanvas(width, height + top)
    canvas.clear(WHITE)
    margin = MARGIN * CLASSIC_PITCH
    origin = round((width - own_width) / 2 + margin) + 0.5, round(top + margin) + 0.5
    draw_on_paper(canvas, maze, route, CLASSIC_PITCH, origin, CLASSIC_WALL)
    if title:
        canvas.elements.append(
            f'<text x="{_n(width / 2)}" y="{_n(1.5 * _TITLE_SIZE)}" text-anchor="middle" '
            f'font-family="Inter, sans-serif" font-size="{_TITLE_SIZE}">{escape(title)}</text>'
        )
    size = (
        f'width="{_n(width)}" height="{_n(height + top)}" viewBox="0 0 {_n(width, height + top)}"'
    )
    head = (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<svg xmlns="http://www.w3.org/2000/svg" {size}>'
    )
    return "\n".join([head, *canvas.elements, "</svg>\n"]).encode()
