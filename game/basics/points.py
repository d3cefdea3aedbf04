"""Places on a plane, with y pointing down."""

from typing import Protocol, runtime_checkable

Cell = tuple[int, int]
Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom


@runtime_checkable
class Placed(Protocol):
    """Something at a point, such as an actor."""

    @property
    def position(self) -> Point: ...
