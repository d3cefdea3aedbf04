"""The geometry of the four shapes, on whole arrays of cells.

Lengths are in units of about one cell, with y pointing down. A slot numbers the cells of the
uncut shape row by row.
"""

import math
from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

import numpy as np

from game.graph.arrays import Bools, Floats, Ints, ranges
from game.graph.graph import is_whole
from game.maze.errors import MazeError, unknown

Cell = tuple[int, int]
Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

MOST_CELLS = 4096 * 4096
_ROOT_3 = math.sqrt(3)


class Lines(NamedTuple):
    """Walls as rows of (x0, y0, x1, y1). A bent one is an arc, clockwise about the middle."""

    ends: Floats
    bent: Bools


def check_cell_count(count: int, what: str) -> None:
    if count > MOST_CELLS:
        raise MazeError(
            f"{what} is too large: the limit is {MOST_CELLS:,} cells (4096x4096); "
            "choose a smaller size"
        )


def _floor(values: Floats) -> Ints:
    return np.floor(values).astype(np.int32)


class Shape(ABC):
    name: ClassVar[str]
    extent: Point
    slots: int

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height

    @abstractmethod
    def slot(self, x: Ints, y: Ints) -> Ints:
        """The slot of each cell; -1 outside the shape."""

    @abstractmethod
    def xy(self, slot: Ints) -> tuple[Ints, Ints]: ...

    @abstractmethod
    def sides(self, x: Ints, y: Ints) -> tuple[Ints, Ints, Ints]:
        """For every side of these cells: the cell's place in x and y, and the cell beyond."""

    @abstractmethod
    def lines(self, x: Ints, y: Ints, to_x: Ints, to_y: Ints) -> Lines:
        """The wall between each cell and the one beyond."""

    @abstractmethod
    def centers(self, x: Ints, y: Ints) -> tuple[Floats, Floats]: ...

    @abstractmethod
    def locate(self, px: Floats, py: Floats) -> tuple[Ints, Ints]:
        """The cell under each point, which may be outside the shape."""

    @abstractmethod
    def slots_in(self, box: Box) -> Ints:
        """The slots whose centres lie in the box, and a few around it."""

    def inner_walls(self) -> tuple[Ints, Ints]:
        """The slots a < b of every two cells that touch, in (a, b) order.

        This order numbers the walls, so every code and saved file depends on it.
        """
        keys = []
        for first in range(0, self.slots, 2**18):
            slots = np.arange(first, min(first + 2**18, self.slots))
            place, to_x, to_y = self.sides(*self.xy(slots))
            a, b = slots[place], self.slot(to_x, to_y)
            keys.append(np.sort((a << 32 | b)[a < b]))
        joined = np.concatenate(keys)
        return (joined >> 32).astype(np.int32), joined.astype(np.int32)

    def midpoints(self, lines: Lines) -> Floats:
        """The point halfway along each wall."""
        middle: Floats = (lines.ends[:, :2] + lines.ends[:, 2:]) / 2
        if lines.bent.any():
            hub = np.array(self.extent) / 2
            radius = np.hypot(*(lines.ends[lines.bent, :2] - hub).T)
            outward = middle[lines.bent] - hub
            middle[lines.bent] = hub + outward * (radius / np.hypot(*outward.T))[:, None]
        return middle


class Tiling(Shape):
    """Rows of equal, regular polygons. The centres of two that touch are 1 apart."""

    side: ClassVar[float]
    spacing: ClassVar[Point]

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.slots = width * height
        check_cell_count(self.slots, f"{width}x{height}")

    @abstractmethod
    def _beyond(self, x: Ints, y: Ints) -> list[tuple[Ints, Ints]]: ...

    def slot(self, x: Ints, y: Ints) -> Ints:
        inside = (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)
        return np.where(inside, y * self.width + x, -1)

    def xy(self, slot: Ints) -> tuple[Ints, Ints]:
        y = slot // self.width
        return slot - y * self.width, y

    def sides(self, x: Ints, y: Ints) -> tuple[Ints, Ints, Ints]:
        to_x, to_y = zip(*self._beyond(x, y), strict=True)
        return np.tile(np.arange(len(x)), len(to_x)), np.concatenate(to_x), np.concatenate(to_y)

    def lines(self, x: Ints, y: Ints, to_x: Ints, to_y: Ints) -> Lines:
        (ax, ay), (bx, by) = self.centers(x, y), self.centers(to_x, to_y)
        mx, my = (ax + bx) / 2, (ay + by) / 2
        dx, dy = (by - ay) * (self.side / 2), (ax - bx) * (self.side / 2)
        return Lines(np.column_stack([mx - dx, my - dy, mx + dx, my + dy]), np.zeros(len(x), bool))

    def slots_in(self, box: Box) -> Ints:
        def span(low: float, high: float, spacing: float, count: int) -> Ints:
            return np.arange(max(0, int(low / spacing) - 1), min(count, int(high / spacing) + 1))

        columns = span(box[0], box[2], self.spacing[0], self.width)
        rows = span(box[1], box[3], self.spacing[1], self.height)
        return (rows[:, None] * self.width + columns).ravel()


class Square(Tiling):
    name = "square"
    side = 1.0
    spacing = (1.0, 1.0)

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.extent = (width, height)

    def _beyond(self, x: Ints, y: Ints) -> list[tuple[Ints, Ints]]:
        return [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]

    def centers(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        return x + 0.5, y + 0.5

    def locate(self, px: Floats, py: Floats) -> tuple[Ints, Ints]:
        return _floor(px), _floor(py)

    def inner_walls(self) -> tuple[Ints, Ints]:
        # The same walls as the general way gives, ten times as fast: all rows but the last repeat.
        width = self.width
        row = np.arange(width, dtype=np.int32)
        a = np.delete(row.repeat(2), -2)
        b = np.delete(np.column_stack([row + 1, row + width]).ravel(), -2)
        tops = np.arange(0, self.slots - width, width, dtype=np.int32)[:, None]
        last = row[:-1] + np.int32(self.slots - width)
        walls = np.empty((2, len(tops) * len(a) + len(last)), dtype=np.int32)
        for ends, pattern, last_row in zip(walls, (a, b), (last, last + 1), strict=True):
            np.add(tops, pattern, out=ends[: len(tops) * len(a)].reshape(len(tops), len(a)))
            ends[len(tops) * len(a) :] = last_row
        return walls[0], walls[1]


class Hex(Tiling):
    """Hexagons with a point at the top. Odd rows are shifted right."""

    name = "hex"
    side = 1 / _ROOT_3
    spacing = (1.0, _ROOT_3 / 2)

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.extent = (width + 0.5 * (height > 1), (height - 1) * _ROOT_3 / 2 + 2 * self.side)

    def _beyond(self, x: Ints, y: Ints) -> list[tuple[Ints, Ints]]:
        right = x + (y & 1)
        above, below = [(right - 1, y - 1), (right, y - 1)], [(right - 1, y + 1), (right, y + 1)]
        return [*above, (x - 1, y), (x + 1, y), *below]

    def centers(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        return x + 0.5 + 0.5 * (y & 1), y * self.spacing[1] + self.side

    def locate(self, px: Floats, py: Floats) -> tuple[Ints, Ints]:
        def in_row(y: Ints) -> tuple[Ints, Floats]:
            x = _floor(px - 0.5 * (y & 1))
            cx, cy = self.centers(x, y)
            return x, (px - cx) ** 2 + (py - cy) ** 2

        y = _floor((py - self.side) / self.spacing[1])
        (x_above, gap_above), (x_below, gap_below) = in_row(y), in_row(y + 1)
        below = gap_below < gap_above
        return np.where(below, x_below, x_above), y + below


class Triangle(Tiling):
    """A cell points up where x + y is even."""

    name = "triangle"
    side = _ROOT_3
    spacing = (_ROOT_3 / 2, 1.5)

    def __init__(self, width: int, height: int) -> None:
        if width == 1 and height > 2:
            raise MazeError(
                "one column of triangles falls into pieces; use a width of 2 or more, "
                "or the shape square or hex"
            )
        super().__init__(width, height)
        self.extent = ((width + 1) * self.spacing[0], height * 1.5)

    def _beyond(self, x: Ints, y: Ints) -> list[tuple[Ints, Ints]]:
        return [(x - 1, y), (x + 1, y), (x, y + 1 - 2 * ((x + y) & 1))]

    def centers(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        return (x + 1) * self.spacing[0], y * 1.5 + 1 - 0.5 * ((x + y) & 1)

    def locate(self, px: Floats, py: Floats) -> tuple[Ints, Ints]:
        across, down = px / self.spacing[0], py / 1.5
        strip, y = _floor(across), _floor(down)
        # A slanted side cuts each strip in two: the cells strip - 1 and strip.
        slant = np.where((strip + y) & 1, down - y, 1 - (down - y))
        return strip - (across - strip < slant), y


class Circle(Shape):
    """Rings around one round cell. A cell is (position, ring), counted clockwise."""

    name = "circle"
    _HUB = 0.6  # the middle cell's radius
    _WIDEST = 1.5  # a ring whose cells would be wider has twice as many

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        counts, self.slots = [1], 1
        for ring in range(1, height):
            count = max(6, counts[-1])
            counts.append(count * (2 if math.tau * (ring + 0.1) / count > self._WIDEST else 1))
            self.slots += counts[-1]
            check_cell_count(self.slots, f"a circle of {height} rings")
        self._counts = np.array([*counts, max(6, counts[-1])])  # with the ring just outside
        self._first = np.concatenate([[0], np.cumsum(counts)])
        self._radius = height - 1 + self._HUB
        self._turn = math.pi / 2 + math.pi / int(self._counts[-1])  # last cell at the bottom
        self.extent = (2 * self._radius, 2 * self._radius)

    def _count(self, ring: Ints) -> Ints:
        return self._counts.take(ring, mode="clip")

    def _point(self, radius: Floats, turns: Floats) -> tuple[Floats, Floats]:
        angle = self._turn + math.tau * turns
        return self._radius + radius * np.cos(angle), self._radius + radius * np.sin(angle)

    def _turns(self, px: Floats, py: Floats) -> Floats:
        turns: Floats = (np.arctan2(py - self._radius, px - self._radius) - self._turn) / math.tau
        return turns

    def slot(self, x: Ints, y: Ints) -> Ints:
        inside = (y >= 0) & (y < self.height) & (x >= 0) & (x < self._count(y))
        return np.where(inside, self._first.take(y, mode="clip") + x, -1)

    def xy(self, slot: Ints) -> tuple[Ints, Ints]:
        ring = np.searchsorted(self._first, slot, side="right") - 1
        return slot - self._first[ring], ring

    def sides(self, x: Ints, y: Ints) -> tuple[Ints, Ints, Ints]:
        fan = self._count(y + 1) // self._count(y)
        outward = np.arange(len(x)).repeat(fan)
        ringed = np.flatnonzero(y > 0)
        at, ring = x[ringed], y[ringed]
        count = self._count(ring)
        inner = at // (count // self._count(ring - 1))
        return (
            np.concatenate([ringed, ringed, ringed, outward]),
            np.concatenate([inner, (at - 1) % count, (at + 1) % count, ranges(x * fan, fan)]),
            np.concatenate([ring - 1, ring, ring, y[outward] + 1]),
        )

    def lines(self, x: Ints, y: Ints, to_x: Ints, to_y: Ints) -> Lines:
        bent = y != to_y
        ring = np.maximum(y, to_y)
        count = self._count(ring)
        # An arc is the inner side of the outer cell; a spoke is the first side of the later cell.
        theirs = np.where(bent, to_y > y, (x + 1) % count == to_x)
        position = np.where(theirs, to_x, x)
        radius = ring - 1 + self._HUB
        start = self._point(radius, position / count)
        end = self._point(radius + ~bent, (position + bent) / count)
        return Lines(np.column_stack([*start, *end]), bent)

    def centers(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        return self._point(np.where(y > 0, y - 0.5 + self._HUB, 0), (x + 0.5) / self._count(y))

    def locate(self, px: Floats, py: Floats) -> tuple[Ints, Ints]:
        ring = _floor(np.hypot(px - self._radius, py - self._radius) + 1 - self._HUB)
        count = self._count(ring)
        return _floor(self._turns(px, py) * count) % count, ring

    def slots_in(self, box: Box) -> Ints:
        left, top, right, bottom = (edge - self._radius for edge in box)
        near = math.hypot(max(left, 0, -right), max(top, 0, -bottom))
        far = math.hypot(max(-left, right), max(-top, bottom))
        rings = np.arange(max(0, int(near) - 1), min(self.height, int(far) + 2))
        counts = self._count(rings)
        if near == 0:
            return ranges(self._first[rings], counts)
        corners = self._turns(np.array(box)[[0, 2, 0, 2]], np.array(box)[[1, 1, 3, 3]])
        corners = corners[0] + (corners - corners[0] + 0.5) % 1 - 0.5
        first = _floor(corners.min() * counts)
        spans = np.minimum(_floor(corners.max() * counts) + 1 - first, counts)
        slots: Ints = ranges(first, spans) % counts.repeat(spans) + self._first[rings].repeat(spans)
        return slots


SHAPES: dict[str, type[Shape]] = {shape.name: shape for shape in (Square, Hex, Triangle, Circle)}


def make_shape(name: str, width: int, height: int) -> Shape:
    if not isinstance(name, str) or name not in SHAPES:
        raise unknown("shape", name, SHAPES)
    for label, length in (("width", width), ("height", height)):
        if not is_whole(length) or length < 1:
            raise MazeError(f"the {label} must be a whole number from 1, not {length!r}")
    return SHAPES[name](int(width), int(height))
