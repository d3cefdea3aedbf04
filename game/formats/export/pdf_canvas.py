"""A PDF page as a canvas, with y pointing down, and text on it."""

import io
import math
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Final

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from game.basics.arrays import Floats
from game.basics.errors import MazeError
from game.basics.points import Point
from game.canvas.canvas import without_dots
from game.canvas.colors import BLACK, RGB, hex_color

_OVERLAPS_STAY_FILLED: Final = 1  # the non-zero winding rule


@cache
def inter(weight: str) -> TTFont:
    """Our typeface, "Regular" or "SemiBold"."""
    data = files("game.assets").joinpath(f"Inter-{weight}.ttf").read_bytes()
    font = TTFont(f"Inter-{weight}", io.BytesIO(data))
    pdfmetrics.registerFont(font)
    return font


def font_for(title: str, path: Path | None) -> TTFont:
    """The font of the title, if it can show all of it."""
    font = inter("SemiBold")
    if path is not None:
        try:
            font = TTFont(str(path.resolve()), io.BytesIO(path.read_bytes()))
        except Exception as error:  # the font parser raises errors of many kinds
            raise MazeError(f"cannot use {path} ({error}); give a TrueType .ttf file") from None
        pdfmetrics.registerFont(font)
    missing = [char for char in dict.fromkeys(title) if not font.face.charToGlyph.get(ord(char))]
    if missing:
        raise MazeError(
            f"the font cannot show {' '.join(missing)} in the title; leave that out, "
            "or give a font that can with --font FILE.ttf"
        )
    return font


class PdfCanvas:
    """A PDF file, page by page. Lengths are in points."""

    def __init__(self, size: Point, title: str) -> None:
        self.width, self.height = size
        self._file = io.BytesIO()
        # Starting in Inter keeps out Helvetica, which would not be embedded.
        options: dict[str, Any] = {"invariant": True, "initialFontName": inter("Regular").fontName}
        self._pdf = Canvas(self._file, size, **options)
        self._pdf.setTitle(title)
        self._pdf.setCreator("Spanning Maze")
        self._pdf.setAuthor("")
        self._pdf.setSubject("")

    def begin_page(self) -> None:
        self._pdf.transform(1, 0, 0, -1, 0, self.height)
        self._pdf.setLineCap(1)

    def end_page(self) -> None:
        self._pdf.showPage()

    def finish(self) -> bytes:
        self._pdf.save()
        return self._file.getvalue()

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        font: TTFont,
        *,
        room: float,
        align: float = 0.5,
        color: RGB = BLACK,
    ) -> None:
        """Write on a baseline, smaller if it needs more than its room."""
        size *= min(1, room / max(1, font.stringWidth(text, size)))
        width = float(font.stringWidth(text, size))
        self._pdf.saveState()
        self._pdf.transform(1, 0, 0, -1, at[0] - width * align, at[1])
        self._pdf.setFillColor(hex_color(color))
        self._pdf.setFont(font.fontName, size)
        self._pdf.drawString(0, 0, text)
        self._pdf.restoreState()

    def clear(self, color: RGB) -> None:
        path = self._pdf.beginPath()
        path.rect(0, 0, self.width, self.height)
        self._fill(path, color)

    def rects(self, rects: Floats, color: RGB) -> None:
        path = self._pdf.beginPath()
        for rect in rects.tolist():
            path.rect(*rect)
        self._fill(path, color)

    def lines(self, lines: Floats, width: float, color: RGB) -> None:
        path = self._pdf.beginPath()
        for x0, y0, x1, y1 in without_dots(lines, 0.01).tolist():
            path.moveTo(x0, y0)
            path.lineTo(x1, y1)
        self._stroke(path, width, color)

    def arcs(self, center: Point, arcs: Floats, width: float, color: RGB) -> None:
        path: Any = self._pdf.beginPath()  # its type stubs take whole degrees only
        x, y = center
        for radius, start, end in arcs.tolist():
            box = x - radius, y - radius, x + radius, y + radius
            path.arc(*box, math.degrees(start), math.degrees(end - start))
        self._stroke(path, width, color)

    def polygon(self, corners: Floats, color: RGB) -> None:
        path = self._pdf.beginPath()
        path.moveTo(*corners[0].tolist())
        for corner in corners[1:].tolist():
            path.lineTo(*corner)
        path.close()
        self._fill(path, color)

    def _fill(self, path: PDFPathObject, color: RGB) -> None:
        self._pdf.setFillColor(hex_color(color))
        self._pdf.drawPath(path, stroke=0, fill=1, fillMode=_OVERLAPS_STAY_FILLED)

    def _stroke(self, path: PDFPathObject, width: float, color: RGB) -> None:
        self._pdf.setStrokeColor(hex_color(color))
        self._pdf.setLineWidth(width)
        self._pdf.drawPath(path, stroke=1, fill=0)
