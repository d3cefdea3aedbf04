"""A canvas of pixels with smooth edges, shared by the screen and by PNG files."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

from game.basics.arrays import Floats, ranges
from game.basics.points import Point
from game.canvas.canvas import chords
from game.canvas.colors import RGB

Coverage = NDArray[np.uint8]  # rows of pixels, from 0 (untouched) to 255 (covered)

_SAMPLES_AT_ONCE = 2**18


class RasterCanvas(ABC):
    """Turns the five ways to draw into coverage, which a subclass lays on its pixels."""

    @abstractmethod
    def _size(self) -> tuple[int, int]: ...

    @abstractmethod
    def _fill(self, left: int, top: int, width: int, height: int, color: RGB) -> None: ...

    @abstractmethod
    def _lay(self, left: int, top: int, coverage: Coverage, color: RGB) -> None: ...

    def clear(self, color: RGB) -> None:
        self._fill(0, 0, *self._size(), color)

    def rects(self, rects: Floats, color: RGB) -> None:
        corners = np.hstack([rects[:, :2], rects[:, :2] + rects[:, 2:]])
        boxes = np.floor(corners + 0.5).clip(0, self._size() * 2).astype(np.int64)
        boxes = boxes[(boxes[:, 0] < boxes[:, 2]) & (boxes[:, 1] < boxes[:, 3])]
        if not len(boxes):
            return
        left, top = boxes[:, :2].min(axis=0).tolist()
        width, height = (boxes[:, 2:].max(axis=0) - (left, top)).tolist()
        if width * height > 150 * len(boxes):
            for x0, y0, x1, y1 in boxes.tolist():
                self._fill(x0, y0, x1 - x0, y1 - y0, color)
            return
        # Many small ones: mark their corners, and let two running sums fill them all.
        x0, y0, x1, y1 = (boxes - (left, top, left, top)).T
        marks = np.zeros((height + 1) * (width + 1), dtype=np.int32)
        for y, x, sign in ((y0, x0, 1), (y0, x1, -1), (y1, x0, -1), (y1, x1, 1)):
            np.add.at(marks, y * (width + 1) + x, np.int32(sign))
        depth = marks.reshape(height + 1, -1).cumsum(0, np.int32).cumsum(1, np.int32)
        self._lay(left, top, (depth[:-1, :-1] > 0) * np.uint8(255), color)

    def lines(self, lines: Floats, width: float, color: RGB) -> None:
        reach = width / 2 + 0.5
        pieces = self._in_view(lines, reach)
        if len(pieces):
            pieces = self._in_view(_cut_short(pieces, max(6, width)), reach)
        if not len(pieces):
            return
        # Every piece is stamped on a patch of one size, so that all are done at once.
        low = np.floor(np.minimum(pieces[:, :2], pieces[:, 2:]) - reach).clip(0).astype(np.int64)
        high = np.minimum(np.ceil(np.maximum(pieces[:, :2], pieces[:, 2:]) + reach), self._size())
        patch_width, patch_height = (high - low).max(axis=0).astype(int).tolist()
        left, top = low.min(axis=0).tolist()
        columns, rows = (low.max(axis=0) - (left, top) + (patch_width, patch_height)).tolist()
        coverage = np.zeros(rows * columns, dtype=np.uint8)
        y, x = np.divmod(np.arange(patch_width * patch_height), patch_width)
        local = (pieces - np.tile(low, 2) - 0.5).astype(np.float32)
        first = (low[:, 1] - top) * columns + low[:, 0] - left
        stride = max(1, _SAMPLES_AT_ONCE // len(x))
        for start in range(0, len(pieces), stride):
            part = slice(start, start + stride)
            cover = (reach - _distances(local[part], x, y)).clip(0, min(1, width)) * 255
            places = first[part, None] + (y * columns + x)
            np.maximum.at(coverage, places.ravel(), cover.astype(np.uint8).ravel())
        self._lay_clipped(left, top, coverage.reshape(rows, columns), color)

    def arcs(self, center: Point, arcs: Floats, width: float, color: RGB) -> None:
        self.lines(chords(center, arcs, tolerance=0.08), width, color)

    def polygon(self, corners: Floats, color: RGB) -> None:
        left, top = np.floor(corners.min(axis=0) - 1).clip(0).astype(int).tolist()
        right, bottom = np.minimum(corners.max(axis=0) + 2, self._size()).astype(int).tolist()
        if left >= right or top >= bottom:
            return
        y, x = np.divmod(np.arange((right - left) * (bottom - top)), right - left)
        sides = np.hstack([corners, np.roll(corners, -1, axis=0)]) - np.tile((left, top), 2) - 0.5
        x0, y0, x1, y1 = sides.T[:, :, None]
        is_left = ((x - x0) * (y1 - y0) < (y - y0) * (x1 - x0)) == (y1 > y0)
        inside = (((y0 <= y) != (y1 <= y)) & is_left).sum(axis=0) % 2
        depth = _distances(sides.astype(np.float32), x, y).min(axis=0) * (2 * inside - 1)
        coverage = ((depth + 0.5).clip(0, 1) * 255).astype(np.uint8)
        self._lay(left, top, coverage.reshape(bottom - top, -1), color)

    def _in_view(self, lines: Floats, reach: float) -> Floats:
        (width, height), (x0, y0, x1, y1) = self._size(), lines.T
        across = (np.maximum(x0, x1) > -reach) & (np.minimum(x0, x1) < width + reach)
        down = (np.maximum(y0, y1) > -reach) & (np.minimum(y0, y1) < height + reach)
        seen: Floats = lines[across & down]
        return seen

    def _lay_clipped(self, left: int, top: int, coverage: Coverage, color: RGB) -> None:
        width, height = self._size()
        self._lay(left, top, coverage[: height - top, : width - left], color)


def _cut_short(lines: Floats, longest: float) -> Floats:
    along = lines[:, 2:] - lines[:, :2]
    if abs(along).max() <= longest:
        return lines
    counts = np.maximum(1, np.ceil(abs(along).max(axis=1) / longest)).astype(np.int64)
    stride = (along / counts[:, None]).repeat(counts, axis=0)
    place = ranges(np.zeros_like(counts), counts)[:, None]
    start = lines[:, :2].repeat(counts, axis=0) + stride * place
    return np.hstack([start, start + stride])


def _distances(lines: Floats, x: NDArray[np.int64], y: NDArray[np.int64]) -> Floats:
    """The distance of every point from every line, a row for each line."""
    x0, y0, x1, y1 = lines.T[:, :, None]
    dx, dy = x1 - x0, y1 - y0
    px, py = x.astype(np.float32) - x0, y.astype(np.float32) - y0
    scale = 1 / np.maximum(dx * dx + dy * dy, 1e-12)
    share = (px * (dx * scale) + py * (dy * scale)).clip(0, 1)
    px -= share * dx
    py -= share * dy
    distance: Floats = np.sqrt(px * px + py * py)
    return distance
