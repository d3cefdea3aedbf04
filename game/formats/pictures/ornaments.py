"""Telling the letters, balls and routes in a picture from its walls."""

from typing import NamedTuple

import numpy as np

from game.basics.arrays import Bools, Floats
from game.formats.pictures.lattice import Lines
from game.formats.pictures.runs import Pieces


class Ornaments(NamedTuple):
    """The ink that is no wall."""

    ink: Bools
    lettering: Bools  # that of it which is neither a ball nor a route
    has_tiles: bool = False  # some of it is square and as wide as a wall


class _Fit(NamedTuple):
    """How well each piece of ink keeps to the grid."""

    ends_on_lines: Bools
    share_on_lines: Floats


def find_ornaments(wall: Bools, is_touched: Bools, rows: Lines, columns: Lines) -> Ornaments:
    """The ink that stands clear of the walls and does not keep to the grid."""
    pieces = Pieces(wall | is_touched)
    is_ornament = ~_are_walls(pieces, rows, columns)
    if not is_ornament.any():
        return Ornaments(np.zeros_like(wall), np.zeros_like(wall))
    # An island of wall may touch a ball by its faint rim alone.
    strong = Pieces(wall)
    fit = _fit(strong, rows, columns)
    is_whole_wall = fit.ends_on_lines & (fit.share_on_lines > 0.9) & (strong.extent > rows.pitch)
    islands = strong.ink(is_whole_wall)
    is_ball = (pieces.fill > 0.45) & (pieces.extent < 2 * np.minimum(pieces.width, pieces.height))
    is_route = (pieces.extent > 0.4 * min(wall.shape)) & (pieces.extent > 3 * rows.pitch)
    is_tile = (pieces.fill == 1) & (abs(pieces.extent - rows.thickness) < 1)
    return Ornaments(
        pieces.ink(is_ornament) & ~grown(islands),
        pieces.ink(is_ornament & ~is_ball & ~is_route),
        bool((is_ornament & is_tile).any()),
    )


def grown(ink: Bools) -> Bools:
    """The ink, and a pixel more on every side."""
    padded = np.pad(ink, 1)
    return ink | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def _fit(pieces: Pieces, rows: Lines, columns: Lines) -> _Fit:
    on_row, on_column = rows.covers(pieces.shape[0]), columns.covers(pieces.shape[1])
    ends_on_lines = on_row[pieces.top] & on_row[pieces.bottom - 1]
    ends_on_lines &= on_column[pieces.left] & on_column[pieces.right - 1]
    runs = pieces.runs
    running = np.append(0, on_column.cumsum())
    on_lines = np.where(on_row[runs.row], runs.length, running[runs.end] - running[runs.first])
    return _Fit(ends_on_lines, np.bincount(pieces.of_run, on_lines) / pieces.area)


def _are_walls(pieces: Pieces, rows: Lines, columns: Lines) -> Bools:
    ends_on_lines, share_on_lines = _fit(pieces, rows, columns)
    is_along_lines = share_on_lines > 0.85
    holds_a_mark = pieces.area > 0.5 * np.median(rows.corridors) ** 2
    is_wall = ends_on_lines & (is_along_lines | holds_a_mark)
    is_wall |= is_along_lines & (pieces.extent > 1.5 * rows.pitch)
    is_wall[np.bincount(pieces.of_run).argmax()] = True
    # A stroke on a line is a letter only among others. Alone, it is a broken or smudged wall.
    is_smudged = (share_on_lines > 0.65) & (pieces.extent > rows.pitch)
    is_in_a_word = _has_neighbor(pieces, ~is_wall & ~is_along_lines, rows.pitch)
    are_walls: Bools = is_wall | ((is_along_lines | is_smudged) & ~is_in_a_word)
    return are_walls


def _has_neighbor(pieces: Pieces, among: Bools, reach: float) -> Bools:
    """Whether each piece has another of these about as near as this."""
    x = ((pieces.left + pieces.right) / 2 / reach).astype(int) + 1
    y = ((pieces.top + pieces.bottom) / 2 / reach).astype(int) + 1
    counts = np.zeros((y.max() + 2, x.max() + 2), dtype=int)
    np.add.at(counts, (y[among], x[among]), 1)
    near = counts[y, x] + counts[y, x - 1] + counts[y, x + 1] + counts[y - 1, x] + counts[y + 1, x]
    has_neighbor: Bools = near > among
    return has_neighbor
