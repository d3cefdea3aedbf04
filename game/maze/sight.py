"""Walls as obstacles: what is near a point, and what can be seen from it."""

import math
from itertools import pairwise

import numpy as np

from game.basics.arrays import Bools, Floats, Ints
from game.basics.points import Box, Point
from game.canvas.canvas import as_arcs, chords
from game.maze.layout import Layout


def _segments(layout: Layout, box: Box) -> Floats:
    grid = layout.grid
    vertices = grid.near(box)
    hub = grid.shape.extent[0] / 2, grid.shape.extent[1] / 2
    parts = []
    for ends, bent in (grid.wall_lines(layout.standing(vertices)), layout.border(vertices)):
        parts += [ends[~bent], chords(hub, as_arcs(ends[bent], hub), tolerance=0.01)]
    return np.concatenate(parts)


def _around(point: Point, radius: float) -> Box:
    return point[0] - radius, point[1] - radius, point[0] + radius, point[1] + radius


def segments_near(layout: Layout, point: Point, radius: float) -> Floats:
    segments = _segments(layout, _around(point, radius))
    along, offset = segments[:, 2:] - segments[:, :2], np.array(point) - segments[:, :2]
    share = ((offset * along).sum(axis=1) / (along**2).sum(axis=1)).clip(0, 1)
    near: Floats = segments[np.hypot(*(offset - along * share[:, None]).T) <= radius]
    return near


def _blocked(segments: Floats, eye: Point, targets: Floats) -> Bools:
    """For each target, whether the line to it from the eye touches a segment."""
    (ray_x, ray_y), (x0, y0, x1, y1) = (targets - eye).T[:, :, None], (segments - (*eye, *eye)).T
    dx, dy = x1 - x0, y1 - y0
    with np.errstate(divide="ignore", invalid="ignore"):
        cross = ray_x * dy - ray_y * dx
        cross[abs(cross) < 1e-9] = 0
        on_ray, on_wall = (x0 * dy - y0 * dx) / cross, (x0 * ray_y - y0 * ray_x) / cross
    hit: Bools = ((on_ray > 0) & (on_ray < 1) & (abs(on_wall - 0.5) <= 0.5 + 1e-6)).any(axis=1)
    return hit


def is_clear(layout: Layout, a: Point, b: Point) -> bool:
    # A stretch at a time, since most long lines meet a wall at once.
    stops = np.linspace(a, b, 2 + int(math.dist(a, b) / 8))
    for pair in pairwise(stops):
        (left, top), (right, bottom) = np.min(pair, axis=0), np.max(pair, axis=0)
        if _blocked(_segments(layout, (left, top, right, bottom)), a, np.array([b]))[0]:
            return False
    return True


def visible(layout: Layout, vertex: int, reach: float) -> Ints:
    """The cells within reach whose middle, or a point close to it, is in sight of this cell."""
    grid, eye = layout.grid, layout.grid.center(vertex)
    vertices = grid.near(_around(eye, reach))
    vertices = vertices[np.hypot(*(grid.centers(vertices) - eye).T) <= reach]
    glimpses = np.array([(0, 0), (-0.25, -0.25), (0.25, -0.25), (-0.25, 0.25), (0.25, 0.25)])
    targets = (grid.centers(vertices)[:, None] + glimpses).reshape(-1, 2)
    hidden = _blocked(segments_near(layout, eye, reach), eye, targets)
    seen: Ints = vertices[~hidden.reshape(len(vertices), -1).all(axis=1)]
    return seen
