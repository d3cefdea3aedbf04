"""An SVG file of a maze, under its title."""

from collections.abc import Sequence
from xml.sax.saxutils import escape

from game.basics.points import Cell
from game.canvas.canvas import Pen
from game.canvas.colors import WHITE
from game.drawing.paper import MARGIN, draw_on_paper, paper_size
from game.formats.export.svg_canvas import SvgCanvas, short
from game.maze.maze import Maze
from game.maze.strokes import CLASSIC_PITCH, CLASSIC_WALL

_TITLE_SIZE = 22
_FIRST_WIDE_CHARACTER = "\u2e01"  # from here on, most characters are as wide as they are high


def write(maze: Maze, route: Sequence[Cell] | None, title: str | None) -> bytes:
    """The maze at the classic 23 units a cell, with the route drawn in if there is one."""
    maze_width, maze_height = (side * CLASSIC_PITCH for side in paper_size(maze))
    title_height = 2 * _TITLE_SIZE if title else 0
    width = max(maze_width, _room_for(title or ""))
    height = title_height + maze_height
    margin = MARGIN * CLASSIC_PITCH
    # On half units, walls 3 units thick have their edges between pixels.
    left = round((width - maze_width) / 2 + margin) + 0.5
    top = round(title_height + margin) + 0.5
    canvas = SvgCanvas(width, height)
    canvas.clear(WHITE)
    draw_on_paper(Pen(canvas, CLASSIC_PITCH, (left, top), CLASSIC_WALL), maze, route)
    size = f'width="{short(width)}" height="{short(height)}" viewBox="0 0 {short(width, height)}"'
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}>',
        *canvas.elements,
    ]
    if title:
        lines.append(_heading(title, width / 2))
    return "\n".join([*lines, "</svg>\n"]).encode()


def _room_for(title: str) -> float:
    """The viewer chooses the font, so this is enough for a wide one."""
    ems = sum(1 if char >= _FIRST_WIDE_CHARACTER else 0.68 for char in title)
    return (ems + 1) * _TITLE_SIZE


def _heading(title: str, middle: float) -> str:
    place = f'x="{short(middle)}" y="{short(1.5 * _TITLE_SIZE)}" text-anchor="middle"'
    font = f'font-family="Inter, sans-serif" font-size="{_TITLE_SIZE}"'
    return f"<text {place} {font}>{escape(title)}</text>"
