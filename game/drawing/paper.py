"""A maze as it goes on paper: with an exit, arrows, marks, things and perhaps its answer."""

from collections.abc import Sequence

import numpy as np

from game.basics.points import Cell, Point
from game.canvas.canvas import Pen
from game.canvas.colors import BLACK, RGB
from game.drawing.emblems import draw_thing
from game.drawing.gaps import Gaps, is_clear, outward, paper_gaps
from game.drawing.polygons import STAR
from game.drawing.routes import route_lines
from game.maze.maze import Maze, parts_of
from game.maze.parts import Opening
from game.maze.strokes import draw_walls

MARGIN = 1.3  # around the maze, in cells: room for the arrows

ROUTE: RGB = (240, 110, 80)  # light enough to differ from the walls in black and white
START: RGB = (16, 128, 72)
GOAL: RGB = (200, 40, 50)

_ROUTE_WIDTH = 0.22


def paper_size(maze: Maze) -> Point:
    """In cells, with the margin."""
    width, height = parts_of(maze).grid.shape.extent
    return width + 2 * MARGIN, height + 2 * MARGIN


def draw_on_paper(pen: Pen, maze: Maze, route: Sequence[Cell] | None, arrow: float = 1) -> None:
    """The one drawing behind PNG, SVG and PDF. Arrows are `arrow` cells long."""
    parts = parts_of(maze)
    gaps = paper_gaps(maze)
    if route:
        _draw_route(pen, maze, route, gaps)
    layout = parts.layout()
    if layout.is_of_tiles:
        _draw_solid_tiles(pen, maze)
    draw_walls(pen, layout._replace(openings=(*layout.openings, *gaps.exits.values())), BLACK)
    for thing in maze.things:
        draw_thing(pen, parts.grid, thing)
    if gaps.entrance:
        _draw_arrow(pen, maze, gaps.entrance, arrow, inward=True)
    pen.dot(maze.center(maze.start), 0.24, START)
    for goal in maze.goals:
        pen.polygon(STAR * 0.36 + maze.center(goal), GOAL)
        if goal in gaps.exits:
            _draw_arrow(pen, maze, gaps.exits[goal], arrow, inward=False)


def _draw_route(pen: Pen, maze: Maze, route: Sequence[Cell], gaps: Gaps) -> None:
    """The route, led out to the entrance and the exit if it ends at them."""
    grid = parts_of(maze).grid
    pen.lines(route_lines(grid, map(grid.index, route)), _ROUTE_WIDTH, ROUTE)
    first, last = route[0], route[-1]
    for end, gap in ((first, gaps.entrance), (last, gaps.exits.get(last))):
        if gap and gap[0] == end:
            middle, _ = outward(maze, gap)
            pen.lines([*maze.center(end), *middle], _ROUTE_WIDTH, ROUTE)


def _draw_solid_tiles(pen: Pen, maze: Maze) -> None:
    """The cells left out, a rectangle for each run of them, grown to meet the walls."""
    keep = parts_of(maze).grid.keep
    assert keep is not None
    solid = np.pad(~keep.reshape(maze.height, maze.width), ((0, 0), (1, 1)))
    y, x = np.nonzero(np.diff(solid))
    left, right, top = x[::2], x[1::2], y[::2]
    pen.bars(np.column_stack([left, top, right, top + 1]).astype(float), BLACK)


def _draw_arrow(pen: Pen, maze: Maze, gap: Opening, length: float, *, inward: bool) -> None:
    if not is_clear(maze, gap, length):
        length = 1
    middle, away = outward(maze, gap)
    near = middle + away * 0.2
    far = middle + away * (0.2 + length)
    tail, tip = (far, near) if inward else (near, far)
    color = START if inward else GOAL
    along = tip - tail
    neck = tip - along * 0.48
    across = along[::-1] * (-0.3, 0.3)
    pen.path([tail + along * 0.08, neck], 0.17 * length, color)
    pen.polygon([tip, neck + across, neck - across], color)
