"""Drawing walls and routes, on any canvas and for any shape."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.graph.arrays import Floats, Ints, ranges
from game.graph.progress import report
from game.graph.store import Color, EdgeStore
from game.maze.canvas import Canvas, Pen
from game.maze.colors import BLACK, RGB, WHITE, rgb
from game.maze.grid import Grid, Sides
from game.maze.shapes import Cell, Circle, Lines

CLASSIC_PITCH = 23
CLASSIC_WALL = 3


def _side_keys(x: Ints, y: Ints, to_x: Ints, to_y: Ints) -> Ints:
    # Of the cells beyond one cell, no two are alike in both of these remainders.
    keys: Ints = (x.astype(np.int64) << 26 | y) << 12 | (to_x % 1021) << 2 | to_y % 4
    return keys


@lru_cache(maxsize=4)
def _gap_keys(openings: tuple[tuple[Cell, Cell], ...]) -> Ints:
    return _side_keys(*np.array(openings, dtype=np.int64).reshape(-1, 4).T)


class Layout(NamedTuple):
    """The walls of a maze, inner and outer."""

    grid: Grid
    store: EdgeStore
    openings: tuple[tuple[Cell, Cell], ...]

    @property
    def is_of_tiles(self) -> bool:
        """Whether its only walls are the cells left out, which are then drawn solid."""
        return self.grid.is_square and self.grid.keep is not None and not self.store.count

    def standing(self, vertices: Ints) -> Ints:
        numbers = self.grid.walls_from(vertices)
        return numbers[self.store.present[numbers]]

    def border(self, vertices: Ints) -> Lines:
        sides = self.grid.border(vertices)
        keys = _side_keys(*self.grid.xy(sides.vertex), sides.to_x, sides.to_y)
        return self.grid.side_lines(sides.where(~np.isin(keys, _gap_keys(self.openings))))


def draw_walls(pen: Pen, layout: Layout, color: RGB, vertices: Ints | None = None) -> None:
    """The inner walls, plain and then coloured, and then the border; of some cells, or of all."""
    grid, colors = layout.grid, layout.store.colors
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
        pen.walls(grid.shape, grid.wall_lines(numbers), color)
    for own_color, chosen in by_color.items():
        pen.walls(grid.shape, grid.wall_lines(np.array(chosen)), own_color)
    for batch in batches:
        pen.walls(grid.shape, layout.border(batch), color)


def _classic_pen(canvas: Canvas) -> Pen:
    return Pen(canvas, CLASSIC_PITCH, (CLASSIC_WALL / 2, CLASSIC_WALL / 2), CLASSIC_WALL)


def draw_classic(canvas: Canvas, layout: Layout) -> None:
    canvas.clear(WHITE)
    draw_walls(_classic_pen(canvas), layout, BLACK)


def draw_classic_wall(canvas: Canvas, grid: Grid, side: Sides, color: Color | None) -> None:
    ink = BLACK if color is None else rgb(color)
    _classic_pen(canvas).walls(grid.shape, grid.side_lines(side), ink)


def move_lines(grid: Grid, a: Ints, b: Ints) -> Floats:
    """Lines along the moves from a to b, through the middle of each passage."""
    starts, ends = grid.centers(a), grid.centers(b)
    if not isinstance(grid.shape, Circle) or not len(a):
        return np.hstack([starts, ends])
    # In a circle a move follows its ring, and turns outward or inward where the passage is.
    hub = complex(*grid.shape.extent) / 2
    inner, outer = (
        grid.centers(end) @ (1, 1j) - hub for end in (np.minimum(a, b), np.maximum(a, b))
    )
    turn = np.where(abs(inner) > 0.1, np.angle(outer * inner.conj()), 0)
    counts = np.ceil(abs(turn) / 0.1).astype(int)
    stride = (turn / np.maximum(counts, 1)).repeat(counts)
    along = inner.repeat(counts) * np.exp(1j * stride * ranges(np.zeros_like(counts), counts))
    first = np.append(along, inner * np.exp(1j * turn)) + hub
    second = np.append(along * np.exp(1j * stride), outer) + hub
    return np.column_stack([first.real, first.imag, second.real, second.imag])


def route_lines(grid: Grid, route: Iterable[int]) -> Floats:
    vertices = np.fromiter(route, dtype=np.int64)
    return move_lines(grid, vertices[:-1], vertices[1:])
