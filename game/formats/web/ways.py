"""The passages of a maze as the page knows them: each as two ways, one out of either cell."""

import numpy as np

from game.basics.arrays import Floats, Ints
from game.drawing.routes import move_lines
from game.formats.web.page import Data, Numbering
from game.formats.web.scenery import PITCH
from game.maze.parts import Parts

Way = tuple[int, str, float, int]  # as in data.d.ts

_BEARING_DECIMALS = 3


def exits_and_ways(parts: Parts) -> Data:
    """For each vertex its exits in rising order, each as the number of a way.

    A way leads a number of vertices on or back, so most mazes have only a few different ones.
    """
    a, b = parts.open_ends()
    here = np.append(a, b).astype(np.int64)
    there = np.append(b, a).astype(np.int64)
    order = np.lexsort((there, here))
    here = here[order]
    there = there[order]
    numbers: Numbering[Way] = Numbering()
    exits: list[list[int]] = [[] for _ in range(parts.grid.n)]
    for vertex, way in zip(here.tolist(), _ways(parts, here, there), strict=True):
        exits[vertex].append(numbers(way))
    return {"exits": exits, "ways": numbers.values()}


def _ways(parts: Parts, here: Ints, there: Ints) -> list[Way]:
    grid = parts.grid
    is_link = parts.edges_between(here, there) >= grid.wall_count
    doorways = grid.shape.midpoints(grid.lines_between(here[~is_link], there[~is_link]))
    offsets = np.zeros((len(here), 2))
    offsets[~is_link] = doorways - grid.centers(here[~is_link])
    kinds = ["passage"] * len(here)
    reaches: dict[str, float] = {}
    links = parts.links()
    for place in np.flatnonzero(is_link):
        vertex = int(here[place])
        to = int(there[place])
        kind = kinds[place] = links.look(vertex, to) or "passage"
        if direction := links.way(vertex, to):
            if kind not in reaches:
                reaches[kind] = _reach_of_link(parts, vertex, to)
            offsets[place] = np.multiply(direction, reaches[kind])
    return list(
        zip((there - here).tolist(), kinds, _bearings(offsets), _lengths(offsets), strict=True)
    )


def _reach_of_link(parts: Parts, vertex: int, to: int) -> float:
    """How far a route is drawn into a tunnel, or out of a gap."""
    x0, y0, x1, y1 = move_lines(parts.grid, np.array([vertex]), np.array([to]), parts.links())[0]
    return float(np.hypot(x1 - x0, y1 - y0))


def _bearings(offsets: Floats) -> list[float]:
    degrees = np.degrees(np.arctan2(offsets[:, 1], offsets[:, 0]))
    bearings: list[float] = degrees.round(_BEARING_DECIMALS).tolist()
    return bearings


def _lengths(offsets: Floats) -> list[int]:
    lengths: list[int] = np.rint(np.hypot(*offsets.T) * PITCH).astype(int).tolist()
    return lengths
