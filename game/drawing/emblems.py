"""How keys, doors and the chaser look, on screen and on paper.

Each key colour has a symbol of its own, so that colour never has to tell them apart.
"""

import math
import re

import numpy as np

from game.basics.arrays import Floats
from game.basics.points import Point
from game.canvas.canvas import Pen
from game.canvas.colors import RGB, WHITE, rgb
from game.maze.grid import Grid
from game.maze.things import Thing


def _regular(corners: int, radius: float, turn: float = 0) -> Floats:
    angle = np.arange(corners) * math.tau / corners + turn
    return np.column_stack([radius * np.sin(angle), -radius * np.cos(angle)])


STAR = _regular(10, 1) * np.tile([1, 0.48], 5)[:, None]
_PLUS = np.array([(-1, -3), (1, -3), (1, -1), (3, -1), (3, 1), (1, 1), (1, 3), (-1, 3), (-1, 1),
                  (-3, 1), (-3, -1), (-1, -1)]) / 3.2  # fmt: skip

KEY_LOOKS: dict[str, tuple[RGB, Floats]] = {
    "red": ((208, 52, 58), _regular(3, 1.05)),
    "blue": ((40, 106, 214), _regular(4, 0.98, math.pi / 4)),
    "green": ((22, 136, 82), _PLUS),
    "yellow": ((186, 128, 0), _regular(4, 1) * (0.8, 1.05)),
}
_CHASER: RGB = (142, 58, 178)


def _look(color: str | None) -> tuple[RGB, Floats]:
    if color in KEY_LOOKS:
        return KEY_LOOKS[color]
    is_hex = re.fullmatch(r"#[0-9a-fA-F]{6}", color or "")
    return rgb(color) if is_hex else (120, 120, 120), _regular(16, 0.7)


def draw_key(pen: Pen, center: Point, color: str | None) -> None:
    ink, symbol = _look(color)
    head = np.add(center, (-0.1, -0.1))
    shaft = np.array([(0, 0, 0.37, 0.37), (0.35, 0.35, 0.26, 0.44), (0.25, 0.25, 0.17, 0.33)])
    pen.lines(shaft + np.tile(head, 2), 0.085, ink)
    pen.dot(head, 0.235, ink)
    pen.polygon(head + symbol * 0.155, WHITE)


def draw_chaser(pen: Pen, center: Point) -> None:
    for side in (-1, 1):
        pen.polygon(
            np.array([(0.28, -0.05), (0.3, -0.38), (0.04, -0.24)]) * (side, 1) + center, _CHASER
        )
    pen.dot(np.add(center, (0, 0.02)), 0.3, _CHASER)
    for side in (-1, 1):
        pen.polygon(
            np.array([(0.04, 0.02), (0.21, -0.1), (0.17, 0.08)]) * (side, 1) + center, WHITE
        )


def draw_thing(pen: Pen, grid: Grid, thing: Thing) -> None:
    ink, symbol = _look(thing.color)
    center = grid.center(grid.index(thing.cell))
    if thing.to is not None:
        gate = grid.side_lines(grid.side(thing.cell, thing.to))
        middle = grid.shape.midpoints(gate)[0]
        ends = middle + (gate.ends.reshape(2, 2) - middle) * 0.8
        pen.path([ends[0], middle, ends[1]], 0.17, ink)
        pen.polygon(middle + _regular(4, 0.31, math.pi / 4), ink)
        pen.polygon(middle + symbol * 0.16, WHITE)
    elif thing.kind == "key":
        draw_key(pen, center, thing.color)
    elif thing.kind == "chaser":
        draw_chaser(pen, center)
    else:
        pen.dot(center, 0.18, ink)
