"""The corners of plain figures, around (0, 0), to scale and move into place."""

import math

import numpy as np

from game.basics.arrays import Floats


def regular(corners: int, radius: float, turn: float = 0) -> Floats:
    """A regular polygon with a corner at the top, turned clockwise by `turn` radians."""
    angle = np.arange(corners) * math.tau / corners + turn
    return np.column_stack([radius * np.sin(angle), -radius * np.cos(angle)])


def _star() -> Floats:
    corners = regular(10, 1)
    corners[1::2] *= 0.48
    return corners


def _plus() -> Floats:
    top = [(-1, -3), (1, -3), (1, -1)]
    right = [(3, -1), (3, 1), (1, 1)]
    bottom = [(1, 3), (-1, 3), (-1, 1)]
    left = [(-3, 1), (-3, -1), (-1, -1)]
    corners: Floats = np.array([*top, *right, *bottom, *left]) / 3.2
    return corners


STAR = _star()
PLUS = _plus()
