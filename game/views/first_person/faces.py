"""What each column of the picture looks at: a wall, a door, or the mouth of a link."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.basics.arrays import Bools, Floats, Ints
from game.canvas.colors import RGB, mix
from game.drawing.emblems import look_of
from game.engine.theme import Theme
from game.maze.geometry.fan import cast_fan
from game.maze.parts import Parts
from game.views.first_person.eye import NEAREST, Eye
from game.views.first_person.palette import Palette
from game.views.props import Prop

_SUN = np.array([0.8, 0.6])
_SEAM = 0.82  # how bright the line is that parts one cell's wall from the next
_DOOR_PLANKS = 6
_JAMB = 0.1  # the share of a mouth's width that each of its posts takes
_DARKNESS: RGB = (16, 18, 26)


class Gate(NamedTuple):
    """A side of a cell that is no wall and yet is not seen through."""

    ends: tuple[float, ...]
    color: RGB
    is_door: bool


@dataclass
class Faces:
    """One row for each column of pixels."""

    depth: Floats  # infinite where the ray meets nothing
    share: Floats  # how far along the wall, from 0 to 1
    brightness: Floats
    color: Floats
    is_wall: Bools


def faces_seen(parts: Parts, eye: Eye, palette: Palette, gates: Iterable[Gate]) -> Faces:
    lengths = np.hypot(*eye.rays.T)
    hits = cast_fan(parts.wall_index(), eye.point, eye.rays, eye.reach * lengths)
    depth = np.maximum(hits.distance / lengths, NEAREST)
    brightness = 0.86 + 0.1 * (hits.normal @ _SUN) + 0.04 * abs(hits.normal[:, 0])
    colors = np.tile(np.array(palette.wall, dtype=float), (eye.width, 1))
    faces = Faces(depth, hits.share, brightness, colors, np.isfinite(depth))
    faces.brightness[_seams(parts, eye, faces, hits.normal)] *= _SEAM
    for gate in gates:
        _put_in_front(faces, eye, gate, palette)
    return faces


def door_gates(doors: Iterable[Prop]) -> list[Gate]:
    return [Gate(door.gate, look_of(door.color)[0], True) for door in doors if door.gate]


def link_gates(parts: Parts, eye: Eye, theme: Theme) -> list[Gate]:
    """A dark mouth at each end of a tunnel, and a bright one in each gap of a wrap-around."""
    links = parts.links()
    glow = mix(theme.floor, theme.accent, 0.3)
    gates = []
    # A tunnel's mouth lies just before the wall of its bridge, so only those below see it.
    for table, toward_b, color in ((links.tunnels, 0.49, _DARKNESS), (links.wraps, -0.5, glow)):
        for ends, offset in ((table.a, toward_b), (table.b, -toward_b)):
            places = _in_view(parts, eye, ends)
            axis = np.where(table.is_level[places, None], (1, 0), (0, 1))
            middles = parts.grid.centers(ends[places]) + axis * offset
            across = axis[:, ::-1] / 2
            sides = np.hstack([middles - across, middles + across])
            gates += [Gate(tuple(side), color, False) for side in sides.tolist()]
    return gates


def _in_view(parts: Parts, eye: Eye, vertices: Ints) -> Ints:
    """The places of those vertices that are near enough for their mouths to be made out."""
    if not len(vertices):
        return np.empty(0, dtype=np.int64)
    x, y = eye.point
    radius = eye.reach / 2
    near = parts.grid.near((x - radius, y - radius, x + radius, y + radius))
    if not len(near):
        return np.empty(0, dtype=np.int64)
    places = np.flatnonzero((vertices >= near.min()) & (vertices <= near.max()))
    side, depth = eye.seen(parts.grid.centers(vertices[places])).T
    chosen: Ints = places[(depth > -1.5) & (depth < radius) & (abs(side) < depth + 2.5)]
    return chosen


def _seams(parts: Parts, eye: Eye, faces: Faces, normals: Floats) -> Ints:
    """The columns at which the wall of another cell begins, so that cells can be counted."""
    depth = np.where(faces.is_wall, faces.depth, 0)
    before_wall = eye.point + eye.rays * depth[:, None] + normals * 0.05
    cells = parts.grid.under(*before_wall.T)
    is_corner = (normals[1:] * normals[:-1]).sum(axis=1) < 0.8
    return np.flatnonzero((cells[1:] != cells[:-1]) | is_corner)


def _put_in_front(faces: Faces, eye: Eye, gate: Gate, palette: Palette) -> None:
    """Let the gate take those columns in which nothing is nearer."""
    x0, y0, x1, y1 = gate.ends
    dx, dy = x1 - x0, y1 - y0
    x, y = x0 - eye.point[0], y0 - eye.point[1]
    ray_x, ray_y = eye.rays.T
    with np.errstate(divide="ignore", invalid="ignore"):
        cross = ray_x * dy - ray_y * dx
        depth = (x * dy - y * dx) / cross
        share = (x * ray_y - y * ray_x) / cross
    columns = np.flatnonzero((depth > 0) & (depth < faces.depth) & (abs(share - 0.5) <= 0.5))
    if not len(columns):
        return
    share = share[columns]
    faces.depth[columns] = np.maximum(depth[columns], NEAREST)
    faces.is_wall[columns] = False
    is_post = abs(share - 0.5) > 0.5 - _JAMB
    faces.color[columns] = np.where(is_post[:, None], palette.trim, gate.color)
    is_joint = gate.is_door & (share * _DOOR_PLANKS % 1 < 0.07)
    faces.brightness[columns] = np.where(is_joint, 0.75, 1)
