"""Finding the maze in a picture that also holds a title, a frame, a status bar or arrows."""

import math

import numpy as np

from game.basics.arrays import Bools
from game.formats.pictures.ink import LEAST_CONTRAST, Ink
from game.formats.pictures.runs import Box, Pieces, usual_width

_MOST_LARGE_PIECES = 60  # are looked at one by one


def maze_box(pieces: Pieces) -> Box:
    """The box round the most intricate piece of ink and the pieces that interlock with it."""
    main = int(np.bincount(pieces.of_run).argmax())
    group = np.arange(pieces.count) == main
    thickness = usual_width(pieces.ink(group))
    large = np.flatnonzero(pieces.extent >= 0.2 * pieces.extent[main])
    large = large[np.argsort(-pieces.extent[large])][:_MOST_LARGE_PIECES]
    for _ in range(2):  # a piece may join by way of a later one
        for piece in large.tolist():
            if not group[piece] and _belongs(pieces, piece, pieces.box(group), thickness):
                group[piece] = True
    return pieces.box(group)


def without_ticks(wall: Bools, box: Box) -> Box:
    """The box without the ticks of a plot's axes, which stand out from the border."""
    rows, columns = box
    reach = math.ceil(usual_width(wall[box]) / 2)
    return _trimmed(rows, wall[box], reach), _trimmed(columns, wall[box].T, reach)


def _trimmed(span: slice, wall: Bools, reach: int) -> slice:
    """Without the outer rows in which no stroke is this wide."""
    is_broad = np.count_nonzero(wall[:, reach:] & wall[:, :-reach], axis=1) > 0
    return slice(span.start + int(is_broad.argmax()), span.stop - int(is_broad[::-1].argmax()))


def with_faded_border(ink: Ink, wall: Bools, box: Box) -> Box:
    """The box, widened to a border just beyond it whose colour JPEG has changed."""
    rows, columns = box
    return (
        _widened(rows, wall[:, columns], ink.is_touched[:, columns]),
        _widened(columns, wall[rows].T, ink.is_touched[rows].T),
    )


def _widened(span: slice, wall: Bools, is_touched: Bools) -> slice:
    def outermost(last: int, way: int) -> int:
        beyond = [line for line in range(last + way, last + 4 * way, way) if 0 <= line < len(wall)]
        faded = [line for line in beyond if is_touched[line].mean() > 0.7]
        is_open = max(wall[last].mean(), is_touched[last].mean()) < 0.7
        return faded[-1] if faded and is_open else last

    return slice(outermost(span.start, -1), outermost(span.stop - 1, 1) + 1)


def goes_on(ink: Ink, box: Box, reach: int) -> bool:
    """Whether two borders run on past a side of the box, as where the walls change colour."""
    rows, columns = box
    turned = ink.pixels.swapaxes(0, 1)
    beyond = (
        ink.pixels[max(0, rows.start - reach) : rows.start, columns],
        ink.pixels[rows.stop : rows.stop + reach, columns],
        turned[max(0, columns.start - reach) : columns.start, rows],
        turned[columns.stop : columns.stop + reach, rows],
    )
    for strip in beyond:
        if len(strip) == reach:
            is_inked = (abs(strip - ink.floor).max(axis=2) > 1.5 * LEAST_CONTRAST).all(axis=0)
            if is_inked[:reach].any() and is_inked[-reach:].any() and is_inked.mean() < 0.8:
                return True
    return False


def is_fragment(ink: Ink, box: Box) -> bool:
    """Whether most of the picture's strokes, of whatever colour, lie outside the box."""
    inside = np.count_nonzero(np.diff(ink.is_touched[box]))
    return bool(inside < 0.2 * np.count_nonzero(np.diff(ink.is_touched)))


def has_twin(pieces: Pieces, box: Box) -> bool:
    """Whether something as large and as intricate as the maze in the box lies outside it."""
    rows, columns = box
    is_outside = (pieces.top >= rows.stop) | (pieces.bottom <= rows.start)
    is_outside |= (pieces.left >= columns.stop) | (pieces.right <= columns.start)
    intricacy = np.bincount(pieces.of_run)
    is_large = np.minimum(pieces.width, pieces.height) > 0.4 * (rows.stop - rows.start)
    return bool((is_outside & is_large & (intricacy > 0.4 * intricacy.max())).any())


def inside_frame(pieces: Pieces) -> Bools:
    """Which pieces are left without the frames: those that hold much ink and touch none of it."""
    is_kept = np.ones(pieces.count, dtype=bool)
    for piece in np.argsort(-pieces.width * pieces.height)[:3].tolist():
        is_within = (
            (pieces.left > pieces.left[piece])
            & (pieces.right < pieces.right[piece])
            & (pieces.top > pieces.top[piece])
            & (pieces.bottom < pieces.bottom[piece])
        )
        is_large = is_within & (pieces.extent > 0.4 * pieces.extent[piece])
        if is_large.any() and _is_frame(pieces, piece, pieces.box(is_large)):
            is_kept[piece] = False
    return is_kept


def _is_frame(pieces: Pieces, piece: int, content: Box) -> bool:
    """Whether the piece is closed all round the content and reaches nowhere into it."""
    ink = pieces.ink(np.arange(pieces.count) == piece)
    rows, columns = content
    sides = (
        ink[rows, : columns.start].any(axis=1),
        ink[rows, columns.stop :].any(axis=1),
        ink[: rows.start, columns].any(axis=0),
        ink[rows.stop :, columns].any(axis=0),
    )
    return not ink[content].any() and all(side.all() for side in sides)


def _belongs(pieces: Pieces, piece: int, box: Box, thickness: float) -> bool:
    """The route between two gaps parts the walls. The parts overlap, or lie side by side."""
    rows, columns = box
    top, bottom = pieces.top[piece], pieces.bottom[piece]
    left, right = pieces.left[piece], pieces.right[piece]
    above = max(rows.start - bottom, top - rows.stop)
    beside = max(columns.start - right, left - columns.stop)
    if above < 0 and beside < 0:
        return True
    is_broad = min(pieces.width[piece], pieces.height[piece]) > 2.5 * thickness + 2
    if pieces.fill[piece] > 0.8 and is_broad:
        return False  # a bar, not a wall
    slack = 2 + 0.02 * pieces.extent[piece]
    has_same_rows = max(abs(top - rows.start), abs(bottom - rows.stop)) <= slack
    has_same_columns = max(abs(left - columns.start), abs(right - columns.stop)) <= slack
    return bool(has_same_rows or has_same_columns)
