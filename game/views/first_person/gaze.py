"""The way in which one looks, turning smoothly and the same at any frame rate."""

import math

from game.views.glide import left_after

_SLOWEST = 2.0  # radians a second


def turn_between(start: float, end: float) -> float:
    """The shorter turn from one angle to another, from -pi to pi."""
    return (end - start + math.pi) % math.tau - math.pi


class Gaze:
    """`aim` is where it is turning to, and `angle` how far it has come."""

    def __init__(self) -> None:
        self.aim = 0.0
        self._to_turn = 0.0

    @property
    def angle(self) -> float:
        return self.aim - self._to_turn

    @property
    def is_turning(self) -> bool:
        return self._to_turn != 0

    def snap_to(self, angle: float) -> None:
        self.aim = angle
        self._to_turn = 0

    def turn_by(self, radians: float) -> None:
        self.aim += radians
        self._to_turn += radians

    def update(self, dt: float) -> None:
        left = max(0, left_after(dt, abs(self._to_turn), _SLOWEST))
        self._to_turn = math.copysign(left, self._to_turn)
