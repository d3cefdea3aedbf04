"""SVG paths as a canvas. They use no CSS, so that cutters and editors read them."""

import math
from collections.abc import Iterable

from game.basics.arrays import Floats
from game.basics.points import Point
from game.canvas.canvas import without_dots
from game.canvas.colors import RGB, hex_color

_PIECES_IN_A_PATH = 20_000  # XML parsers limit the length of an attribute


def short(*numbers: float) -> str:
    """The numbers to two decimals, with no needless zeros."""
    return " ".join(f"{number:.2f}".rstrip("0").rstrip(".") for number in numbers)


class SvgCanvas:
    """Collects a <path> element for each thing drawn."""

    def __init__(self, width: float, height: float) -> None:
        self._whole = f"M0 0H{short(width)}V{short(height)}H0z"
        self.elements: list[str] = []

    def clear(self, color: RGB) -> None:
        self._fill([self._whole], color)

    def rects(self, rects: Floats, color: RGB) -> None:
        pieces = (
            f"M{short(x, y)}h{short(width)}v{short(height)}h{short(-width)}z"
            for x, y, width, height in rects.tolist()
        )
        self._fill(pieces, color)

    def lines(self, lines: Floats, width: float, color: RGB) -> None:
        rows = without_dots(lines, 0.02).tolist()
        self._stroke((f"M{short(x0, y0)}L{short(x1, y1)}" for x0, y0, x1, y1 in rows), width, color)

    def arcs(self, center: Point, arcs: Floats, width: float, color: RGB) -> None:
        x, y = center

        def at(radius: float, angle: float) -> str:
            return short(x + radius * math.cos(angle), y + radius * math.sin(angle))

        pieces = (
            f"M{at(radius, start)}A{short(radius, radius)} 0 0 1 {at(radius, end)}"
            for radius, start, end in arcs.tolist()
        )
        self._stroke(pieces, width, color)

    def polygon(self, corners: Floats, color: RGB) -> None:
        outline = "L".join(short(x, y) for x, y in corners.tolist())
        self._fill([f"M{outline}z"], color)

    def _fill(self, pieces: Iterable[str], color: RGB) -> None:
        self._add(pieces, f'fill="{hex_color(color)}"')

    def _stroke(self, pieces: Iterable[str], width: float, color: RGB) -> None:
        pen = f'stroke="{hex_color(color)}" stroke-width="{short(width)}" stroke-linecap="round"'
        self._add(pieces, f'fill="none" {pen}')

    def _add(self, pieces: Iterable[str], paint: str) -> None:
        listed = list(pieces)
        for first in range(0, len(listed), _PIECES_IN_A_PATH):
            outline = "".join(listed[first : first + _PIECES_IN_A_PATH])
            self.elements.append(f'<path {paint} d="{outline}"/>')
