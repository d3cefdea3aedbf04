"""Places on a plane, with y pointing down."""

Cell = tuple[int, int]
Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
