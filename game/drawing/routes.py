"""The lines along which moves and routes are drawn."""

from collections.abc import Iterable

import numpy as np

from game.basics.arrays import Floats, Ints, ranges
from game.maze.grid import Grid
from game.maze.shapes.circle import Circle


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
