"""A maze as it goes on paper: with an exit, arrows, marks, things and perhaps its answer."""

from collections.abc import Sequence

import numpy as np

from game.basics.arrays import Floats
from game.basics.points import Cell, Point
from game.canvas.canvas import Canvas, Pen
from game.canvas.colors import BLACK, RGB
from game.drawing.emblems import STAR, draw_thing
from game.drawing.routes import route_lines
from game.maze.maze import Maze, parts_of
from game.maze.parts import Opening
from game.maze.strokes import draw_walls

MARGIN = 1.3  # around the maze, in cells: room for the arrows

# Light enough to differ from the walls in black and white.
ROUTE: RGB = (240, 110, 80)
START: RGB = (16, 128, 72)
GOAL: RGB = (200, 40, 50)


def paper_size(maze: Maze) -> Point:
    """In cells, with the margin."""
    width, height = parts_of(maze).grid.shape.extent
    return width + 2 * MARGIN, height + 2 * MARGIN


def outward(maze: Maze, gap: Opening) -> tuple[Floats, Floats]:
    """The middle of a gap, and the direction out through it."""
    grid = parts_of(maze).grid
    middle = grid.shape.midpoints(grid.side_lines(grid.side(*gap)))[0]
    away = middle - maze.center(gap[0])
    return middle, away / np.hypot(*away)


def _is_clear(maze: Maze, gap: Opening, reach: float = 2.1) -> bool:
    """Whether the gap leads out to room for an arrow, and not into another cell."""
    middle, away = outward(maze, gap)
    points = middle + away * np.arange(0.5, reach + 0.4, 0.4)[:, None]
    shape = parts_of(maze).grid.shape
    if parts_of(maze).layout().is_of_tiles:
        return bool((shape.slot(*shape.locate(*points.T)) < 0).all())
    return bool((parts_of(maze).grid.under(*points.T) < 0).all())


def paper_gaps(maze: Maze) -> tuple[Opening | None, dict[Cell, Opening]]:
    """The entrance, and the exit of each goal that lies at the border."""
    entrance = next((gap for gap in maze.openings if gap[0] == maze.start), None)
    exits = {}
    for goal in maze.goals:
        own = [gap for gap in maze.openings if gap[0] == goal]
        possible = own + [(goal, outside) for outside in parts_of(maze).grid.outside(goal)]
        if usable := [gap for gap in possible if gap != entrance and _is_clear(maze, gap)]:
            exits[goal] = usable[0]
    return entrance if entrance and _is_clear(maze, entrance) else None, exits


def _draw_arrow(pen: Pen, maze: Maze, gap: Opening, length: float, *, inward: bool) -> None:
    middle, away = outward(maze, gap)
    length = length if _is_clear(maze, gap, length) else 1
    near, far = middle + away * 0.2, middle + away * (0.2 + length)
    tail, tip, color = (far, near, START) if inward else (near, far, GOAL)
    along = tip - tail
    neck, across = tip - along * 0.48, along[::-1] * (-0.3, 0.3)
    pen.path([tail + along * 0.08, neck], 0.17 * length, color)
    pen.polygon([tip, neck + across, neck - across], color)


def draw_on_paper(
    canvas: Canvas,
    maze: Maze,
    route: Sequence[Cell] | None,
    pitch: float,
    origin: Point,
    wall: float,
    arrow: float = 1,
) -> None:
    """Draw with the maze's top-left corner at the origin. Arrows are `arrow` cells long."""
    pen, grid = Pen(canvas, pitch, origin, wall), parts_of(maze).grid
    entrance, exits = paper_gaps(maze)
    if route:
        pen.lines(route_lines(grid, map(grid.index, route)), 0.22, ROUTE)
        for end, gap in ((route[0], entrance), (route[-1], exits.get(route[-1]))):
            if gap and gap[0] == end:
                pen.lines([*maze.center(end), *outward(maze, gap)[0]], 0.22, ROUTE)
    layout = parts_of(maze).layout()
    if layout.is_of_tiles and grid.keep is not None:
        solid = np.pad(~grid.keep.reshape(maze.height, maze.width), ((0, 0), (1, 1)))
        y, x = np.nonzero(np.diff(solid))
        runs = np.column_stack([x[::2], y[::2], x[1::2] - x[::2], np.ones(len(x) // 2)]) * pitch
        canvas.rects(runs + np.array([*origin, 0, 0]) + np.array([-1, -1, 2, 2]) * wall / 2, BLACK)
    draw_walls(pen, layout._replace(openings=(*layout.openings, *exits.values())), BLACK)
    for thing in maze.things:
        draw_thing(pen, grid, thing)
    if entrance:
        _draw_arrow(pen, maze, entrance, arrow, inward=True)
    pen.dot(maze.center(maze.start), 0.24, START)
    for goal in maze.goals:
        pen.polygon(STAR * 0.36 + maze.center(goal), GOAL)
        if goal in exits:
            _draw_arrow(pen, maze, exits[goal], arrow, inward=False)
