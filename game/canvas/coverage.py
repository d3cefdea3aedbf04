"""How much of each pixel some boxes, lines or a polygon cover."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.basics.arrays import Floats, Ints, ranges

Coverage = NDArray[np.uint8]  # rows of pixels, from 0 (untouched) to 255 (covered)
Size = tuple[int, int]

_SAMPLES_AT_ONCE = 2**18
_SHORT_PIECE = 6  # pixels
_STAMP_LENGTH = 14
_PLACES_IN_A_PIXEL = 4


class Patch(NamedTuple):
    """The coverage of one rectangle of a canvas."""

    left: int
    top: int
    coverage: Coverage


class Stamps(NamedTuple):
    """Many short lines as a few small pictures, and where each line puts which."""

    coverage: Coverage  # one picture for each stamp, all of one size
    chosen: Ints
    left: Ints
    top: Ints


def whole_boxes(rects: Floats, size: Size) -> Ints:
    """Rows of (x, y, width, height) as (left, top, right, bottom) in the pixels that they fill."""
    width, height = size
    corners = np.hstack([rects[:, :2], rects[:, :2] + rects[:, 2:]])
    boxes = np.floor(corners + 0.5).clip(0, (width, height, width, height)).astype(np.int64)
    left, top, right, bottom = boxes.T
    filled: Ints = boxes[(left < right) & (top < bottom)]
    return filled


def cover_boxes(boxes: Ints) -> Patch:
    """Rows of (left, top, right, bottom), in whole pixels.

    Marks at their corners, summed down and across, count the boxes over each pixel.
    """
    left, top = boxes[:, :2].min(axis=0).tolist()
    x0, y0, x1, y1 = (boxes - (left, top, left, top)).T
    columns = x1.max() + 1
    rows = y1.max() + 1
    marks = np.zeros(rows * columns, dtype=np.int32)
    for y, x, sign in ((y0, x0, 1), (y0, x1, -1), (y1, x0, -1), (y1, x1, 1)):
        np.add.at(marks, y * columns + x, np.int32(sign))
    depth = marks.reshape(rows, columns).cumsum(0, np.int32).cumsum(1, np.int32)
    is_covered = depth[:-1, :-1] > 0
    return Patch(left, top, is_covered * np.uint8(255))


def cover_lines(lines: Floats, width: float, size: Size) -> Patch | None:
    """Lines with round ends on a canvas of this size; None if none of them is on it."""
    reach = width / 2 + 0.5
    pieces = _in_view(lines, reach, size)
    if len(pieces):
        pieces = _in_view(_cut_short(pieces, max(_SHORT_PIECE, width)), reach, size)
    if not len(pieces):
        return None
    # Every piece is measured in a window of one size, so that all are done at once.
    starts, ends = pieces[:, :2], pieces[:, 2:]
    low = np.floor(np.minimum(starts, ends) - reach).clip(0).astype(np.int64)
    high = np.minimum(np.ceil(np.maximum(starts, ends) + reach), size)
    window_width, window_height = (high - low).max(axis=0).astype(int).tolist()
    y, x = np.divmod(np.arange(window_width * window_height), window_width)
    in_window = (pieces - np.hstack([low, low]) - 0.5).astype(np.float32)

    left, top = low.min(axis=0).tolist()
    columns, rows = (low.max(axis=0) - (left, top) + (window_width, window_height)).tolist()
    first_pixel = (low[:, 1] - top) * columns + low[:, 0] - left
    coverage = np.zeros(rows * columns, dtype=np.uint8)
    stride = max(1, _SAMPLES_AT_ONCE // len(x))
    for start in range(0, len(pieces), stride):
        part = slice(start, start + stride)
        share = (reach - _distances(in_window[part], x, y)).clip(0, min(1, width))
        pixels = first_pixel[part, None] + (y * columns + x)
        np.maximum.at(coverage, pixels.ravel(), (share * 255).astype(np.uint8).ravel())
    on_canvas = coverage.reshape(rows, columns)[: size[1] - top, : size[0] - left]
    return Patch(left, top, on_canvas)


def stamps_for(lines: Floats, width: float) -> Stamps:
    """Lines with round ends. Those alike to a quarter of a pixel share a stamp."""
    reach = width / 2 + 0.5
    pieces = _cut_short(lines, max(_STAMP_LENGTH, width))
    x0, y0, x1, y1 = np.rint(pieces.T * _PLACES_IN_A_PIXEL).astype(np.int64)
    left = np.minimum(x0, x1) // _PLACES_IN_A_PIXEL - math.ceil(width / 2)
    top = np.minimum(y0, y1) // _PLACES_IN_A_PIXEL - math.ceil(width / 2)
    ends = np.array([x0, y0, x1, y1]) - np.array([left, top, left, top]) * _PLACES_IN_A_PIXEL
    limits = [int(ends.max()) + 1] * 4
    kinds, chosen = np.unique(np.ravel_multi_index(tuple(ends), limits), return_inverse=True)
    stamps = np.column_stack(np.unravel_index(kinds, limits)) / _PLACES_IN_A_PIXEL - 0.5
    side = math.ceil(stamps.max() + reach)
    y, x = np.divmod(np.arange(side * side), side)
    share = (reach - _distances(stamps.astype(np.float32), x, y)).clip(0, min(1, width))
    return Stamps((share * 255).astype(np.uint8).reshape(-1, side, side), chosen, left, top)


def cover_polygon(corners: Floats, size: Size) -> Patch | None:
    """A filled outline on a canvas of this size; None if it is off the canvas."""
    left, top = np.floor(corners.min(axis=0) - 1).clip(0).astype(int).tolist()
    right, bottom = np.minimum(corners.max(axis=0) + 2, size).astype(int).tolist()
    if left >= right or top >= bottom:
        return None
    y, x = np.divmod(np.arange((right - left) * (bottom - top)), right - left)
    sides = np.hstack([corners, np.roll(corners, -1, axis=0)]) - (left, top, left, top) - 0.5
    # A pixel is inside if an odd number of sides pass it on the right.
    x0, y0, x1, y1 = sides.T[:, :, None]
    is_level_with = (y0 <= y) != (y1 <= y)
    is_left_of = ((x - x0) * (y1 - y0) < (y - y0) * (x1 - x0)) == (y1 > y0)
    is_inside = (is_level_with & is_left_of).sum(axis=0) % 2 == 1
    distance = _distances(sides.astype(np.float32), x, y).min(axis=0).astype(float)
    depth = np.where(is_inside, distance, -distance)
    coverage = ((depth + 0.5).clip(0, 1) * 255).astype(np.uint8)
    return Patch(left, top, coverage.reshape(bottom - top, -1))


def _in_view(lines: Floats, reach: float, size: Size) -> Floats:
    width, height = size
    x0, y0, x1, y1 = lines.T
    across = (np.maximum(x0, x1) > -reach) & (np.minimum(x0, x1) < width + reach)
    down = (np.maximum(y0, y1) > -reach) & (np.minimum(y0, y1) < height + reach)
    seen: Floats = lines[across & down]
    return seen


def _cut_short(lines: Floats, longest: float) -> Floats:
    """The same lines in pieces, none of them wider or higher than `longest`."""
    along = lines[:, 2:] - lines[:, :2]
    if abs(along).max() <= longest:
        return lines
    counts = np.maximum(1, np.ceil(abs(along).max(axis=1) / longest)).astype(np.int64)
    stride = (along / counts[:, None]).repeat(counts, axis=0)
    place = ranges(np.zeros_like(counts), counts)[:, None]
    start = lines[:, :2].repeat(counts, axis=0) + stride * place
    return np.hstack([start, start + stride])


def _distances(lines: Floats, x: Ints, y: Ints) -> Floats:
    """The distance of every point from every line, a row for each line."""
    x0, y0, x1, y1 = lines.T[:, :, None]
    dx, dy = x1 - x0, y1 - y0
    px, py = x.astype(np.float32) - x0, y.astype(np.float32) - y0
    scale = 1 / np.maximum(dx * dx + dy * dy, 1e-12)
    nearest = (px * (dx * scale) + py * (dy * scale)).clip(0, 1)  # as a share of the line
    px -= nearest * dx
    py -= nearest * dy
    distance: Floats = np.sqrt(px * px + py * py)
    return distance
