"""Stroking a maze's walls with a pen, and the classic drawing made of them."""

import numpy as np

from game.basics.arrays import Ints
from game.basics.progress import report
from game.canvas.canvas import Canvas, Pen
from game.canvas.colors import BLACK, RGB, WHITE, rgb
from game.graph.store import Color
from game.maze.grid import Grid, Sides
from game.maze.layout import Layout
from game.maze.shapes.base import Lines

CLASSIC_PITCH = 23
CLASSIC_WALL = 3


def stroke_walls(pen: Pen, grid: Grid, lines: Lines, color: RGB) -> None:
    """Draw these walls of the grid, as thick as the pen's `wall`."""
    if grid.shape.is_square:
        pen.bars(lines.ends, color)
        return
    pen.rods(lines.ends[~lines.bent], color)
    width, height = grid.shape.extent
    pen.arcs((width / 2, height / 2), lines.ends[lines.bent], color)


def draw_walls(pen: Pen, layout: Layout, color: RGB, vertices: Ints | None = None) -> None:
    """The inner walls, plain and then coloured, and then the border; of some cells, or of all."""
    grid = layout.grid
    colors = layout.store.colors
    batches = list(grid.in_batches()) if vertices is None else [vertices]
    by_color: dict[RGB, list[int]] = {}
    for done, batch in enumerate(batches):
        report("Drawing", done / len(batches))
        numbers = layout.standing(batch)
        if colors:
            colored = np.array([number in colors for number in numbers.tolist()], dtype=bool)
            for number in numbers[colored].tolist():
                by_color.setdefault(rgb(colors[number]), []).append(number)
            numbers = numbers[~colored]
        stroke_walls(pen, grid, grid.wall_lines(numbers), color)
    for own_color, chosen in by_color.items():
        stroke_walls(pen, grid, grid.wall_lines(np.array(chosen)), own_color)
    for batch in batches:
        stroke_walls(pen, grid, layout.border(batch), color)


def _classic_pen(canvas: Canvas) -> Pen:
    return Pen(canvas, CLASSIC_PITCH, (CLASSIC_WALL / 2, CLASSIC_WALL / 2), CLASSIC_WALL)


def draw_classic(canvas: Canvas, layout: Layout) -> None:
    """Black walls on white, 23 units from one to the next."""
    canvas.clear(WHITE)
    draw_walls(_classic_pen(canvas), layout, BLACK)


def draw_classic_wall(canvas: Canvas, grid: Grid, side: Sides, color: Color | None) -> None:
    """One wall, just as `draw_classic` places it."""
    ink = BLACK if color is None else rgb(color)
    stroke_walls(_classic_pen(canvas), grid, grid.side_lines(side), ink)
