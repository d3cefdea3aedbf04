"""The lines along which moves and routes are drawn."""

from collections.abc import Iterable

import numpy as np

from game.basics.arrays import Floats, Ints, pair_keys
from game.maze.grid import Grid
from game.maze.links import Links

_INTO_A_TUNNEL = 0.57  # from the cell before a bridge, in cells
_OUT_OF_A_GAP = 0.6


def move_lines(grid: Grid, a: Ints, b: Ints, links: Links | None = None) -> Floats:
    """Lines along the moves from a to b, through the middle of each passage.

    Given the maze's links, a move under a bridge stops short of it on either side, one that
    wraps around leaves through its two gaps, and one by stairs or a portal has no line.
    """
    if not links:
        return grid.shape.move_lines(*grid.xy(a), *grid.xy(b))
    is_link = grid.walls_between(a, b) < 0
    taken = pair_keys(a[is_link], b[is_link], grid.n)
    lines = [move_lines(grid, a[~is_link], b[~is_link])]
    for table, reach in ((links.tunnels, _INTO_A_TUNNEL), (links.wraps, -_OUT_OF_A_GAP)):
        used = np.isin(pair_keys(table.a, table.b, grid.n), taken)
        toward_b = np.where(table.is_level[used, None], (reach, 0), (0, reach))
        first = grid.centers(table.a[used])
        second = grid.centers(table.b[used])
        lines.append(np.hstack([first, first + toward_b]))
        lines.append(np.hstack([second, second - toward_b]))
    return np.vstack(lines)


def route_lines(grid: Grid, route: Iterable[int], links: Links | None = None) -> Floats:
    """Lines along a route of vertices."""
    vertices = np.fromiter(route, dtype=np.int64)
    return move_lines(grid, vertices[:-1], vertices[1:], links)
