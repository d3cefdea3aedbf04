"""An SVG file of a maze, under its title."""

import unicodedata
from xml.sax.saxutils import escape

from game.canvas.canvas import Pen
from game.canvas.colors import RGB, hex_color
from game.drawing.paper import MARGIN, PaperDrawing, in_one_row, paper_size
from game.formats.export.svg_canvas import SvgCanvas, short
from game.formats.saving import Request
from game.maze.maze import Maze, parts_of
from game.maze.strokes import CLASSIC_PITCH, CLASSIC_WALL

_TITLE_SIZE = 22
_FIRST_WIDE_CHARACTER = "\u2e01"  # from here on, most characters are as wide as they are high


def export(maze: Maze, request: Request) -> bytes:
    """The maze at the classic 23 units a cell, with the route drawn in if there is one."""
    title = request.title
    look = request.look
    maze_width, maze_height = (side * CLASSIC_PITCH for side in paper_size(maze))
    title_height = 2 * _TITLE_SIZE if title else 0
    width = max(maze_width, _room_for(title or ""))
    height = title_height + maze_height
    # On half units, walls 3 units thick have their edges between pixels.
    left = round((width - maze_width) / 2 + MARGIN * CLASSIC_PITCH) + 0.5
    top = round(title_height + (in_one_row(maze).headroom + MARGIN) * CLASSIC_PITCH) + 0.5
    wall = look.wall_width * CLASSIC_PITCH if look.wall_width else CLASSIC_WALL
    canvas = SvgCanvas(width, height)
    canvas.clear(look.background)
    PaperDrawing(maze, request.route, look).draw(Pen(canvas, CLASSIC_PITCH, (left, top), wall))
    lines = [b'<?xml version="1.0" encoding="UTF-8"?>', _root(maze, width, height)]
    lines += canvas.elements
    if title:
        lines.append(_heading(title, width / 2, look.wall_color))
    return b"\n".join([*lines, b"</svg>\n"])


def _root(maze: Maze, width: float, height: float) -> bytes:
    size = f'width="{short(width)}" height="{short(height)}" viewBox="0 0 {short(width, height)}"'
    attributes = ['xmlns="http://www.w3.org/2000/svg"', size]
    if features := parts_of(maze).features():  # tells a reader that the walls are not all
        attributes.append(f'data-features="{", ".join(features)}"')
    return f"<svg {' '.join(attributes)}>".encode()


def _room_for(title: str) -> float:
    """The viewer chooses the font, so this is enough for a wide one."""
    ems = sum(1 if char >= _FIRST_WIDE_CHARACTER else 0.68 for char in title)
    return (ems + 1) * _TITLE_SIZE


def _heading(title: str, middle: float, color: RGB) -> bytes:
    place = f'x="{short(middle)}" y="{short(1.5 * _TITLE_SIZE)}" text-anchor="middle"'
    font = f'font-family="Inter, sans-serif" font-size="{_TITLE_SIZE}" fill="{hex_color(color)}"'
    return f'<text {place} direction="{_direction(title)}" {font}>{escape(title)}</text>'.encode()


def _direction(text: str) -> str:
    """The way that a line runs, which is that of its first letter."""
    for char in text:
        kind = unicodedata.bidirectional(char)
        if kind in ("L", "R", "AL"):
            return "ltr" if kind == "L" else "rtl"
    return "ltr"
