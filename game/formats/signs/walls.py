"""Which signs are the walls: by custom where there is one, and else by the grid's own evidence."""

from typing import NamedTuple

import numpy as np

from game.basics.arrays import Bools, Ints
from game.formats.ends import is_classic
from game.formats.signs.grid import FAINT, FAMILIAR, FLOORS, MARKS, WALLS, SignGrid
from game.graph.whole_array import piece_labels

_BOLD = "XxWwHM@⬛"  # signs that people choose for a wall, and seldom for the floor beside one
CUSTOM = "custom"
_BORDER = "it makes up the border"
_USUAL = "it usually is; if 0 is, add --wall 0"
_ONE_PIECE = 0.9  # of the floor; the rest may be sealed rooms


class Verdict(NamedTuple):
    """The signs of the walls, and why: "custom", a reason for the user, or None if in doubt."""

    signs: str
    reason: str | None


class _Reading(NamedTuple):
    """What the grid is like if this sign is the wall."""

    wall: str
    wholeness: float  # the share of the floor that is in its largest piece
    joins_marks: bool  # whether just two signs come once, and the floor connects them

    def alone_joins_marks(self, rival: "_Reading") -> bool:
        return self.joins_marks and not rival.joins_marks


def find_walls(grid: SignGrid) -> Verdict:
    """The likeliest walls, and whether the evidence is enough."""
    if customary := "".join(sign for sign in WALLS if sign in grid.counts):
        return _check_custom(grid, customary)
    signs = [sign for sign in grid.counts if sign not in MARKS or sign in grid.plentiful]
    if set(signs) == {"1", "*"}:  # a route covers all the floor
        return Verdict("1", CUSTOM)
    if set(signs) == {"0", "*"} and "*" not in grid.plentiful:  # and here there is no wall
        return Verdict("1", CUSTOM)
    if frame := _frame(grid):
        one, other = [sign for sign in grid.plentiful if sign != frame][:2]
        return _between(grid, one, other, frame)
    if {"0", "1"} <= set(signs) and set(grid.plentiful) <= {"0", "1", "*"}:
        return _zero_or_one(grid)
    if len(signs) < 2:
        sign = signs[0] if signs else ""
        return Verdict("1" if sign == "0" else sign, CUSTOM if sign in ("0", "1") else None)
    one, other = signs[:2]
    if " " in (one, other):
        wall = other if one == " " else one
        return Verdict(wall, CUSTOM if wall == "1" else _beside_spaces(grid, wall))
    return _between(grid, one, other)


def _frame(grid: SignGrid) -> str:
    """A third sign that runs round a maze of two others, and stands nowhere else."""
    sign, count = next(iter(grid.border_counts.items()))
    is_third = len(set(grid.plentiful) - {sign, "*"}) >= 2
    return sign if is_third and count == grid.counts[sign] and _encloses(grid, sign) else ""


def _check_custom(grid: SignGrid, customary: str) -> Verdict:
    """# is a wall, unless another bold sign makes up the border."""
    rival = next(iter(grid.border_counts))
    has_other_floor = " " in grid.counts or "." in grid.counts
    is_all_familiar = set(grid.counts) <= {*FAMILIAR, "O", "0"}
    is_floor = rival in FAINT or (is_all_familiar and rival in "oO0")
    is_floor |= is_all_familiar and rival in FLOORS and not has_other_floor
    is_framed = min(grid.chars.shape) > 2 and _encloses(grid, rival)
    if is_framed and rival not in customary and not is_floor:
        return Verdict(rival, None)
    return Verdict(customary, CUSTOM)


def _beside_spaces(grid: SignGrid, wall: str) -> str | None:
    """A drawing of one sign on blank is a maze if it is framed, or else has marks."""
    tiles = sum(grid.border_counts.values())
    has_marks = not set(MARKS).isdisjoint(grid.counts.keys() - {wall})
    if grid.border_counts.get(wall, 0) > 0.7 * tiles:
        return _BORDER
    return "the floor is blank" if has_marks and wall in _BOLD + "*" else None


def _zero_or_one(grid: SignGrid) -> Verdict:
    """1 is the wall, unless the grid speaks against it."""
    zeros = grid.having("0")
    has_own_marks = not set(grid.counts) <= {"0", "1", "*", *MARKS}
    if is_classic(zeros) or (_encloses(grid, "0") and _is_all_corridors(~zeros)):
        if not _may_be_negative(grid, "0", "1"):
            return Verdict("0", _BORDER)
        if has_own_marks or is_classic(~grid.having("1")):
            return Verdict("1" if _reading(grid, "1").wholeness == 1 else "0", None)
        return Verdict("1", _USUAL)
    if is_classic(grid.having("1")):
        return Verdict("1", CUSTOM)
    fits_in_a_border = is_classic(np.pad(zeros, 1, constant_values=True))
    if fits_in_a_border or (has_own_marks and not _encloses(grid, "1")):
        verdict = _between(grid, "1", "0")
        return Verdict("1", CUSTOM) if verdict.signs == "1" and fits_in_a_border else verdict
    is_walled_in = grid.border_counts.get("1", 0) >= 0.8 * sum(grid.border_counts.values())
    if not is_walled_in and _reading(grid, "1").wholeness < _ONE_PIECE:
        return Verdict("1", _USUAL)
    return Verdict("1", CUSTOM)


def _may_be_negative(grid: SignGrid, wall: str, floor: str) -> bool:
    """Whether this border could as well be a corridor round a maze that has none.

    Its gaps are then walls that reach the edge. In a true border, a route joins them.
    """
    if floor not in grid.border_counts:
        return False
    solid = grid.having(wall)
    gaps = ~solid
    gaps[1:-1, 1:-1] = False
    has_marks_on_posts = not solid[::2, ::2].all()
    if is_classic(~grid.having(floor)) and (has_marks_on_posts or gaps.sum() == 1):
        return True
    return not _Floor(~solid).joins(gaps)


def _is_all_corridors(is_open: Bools) -> bool:
    """Whether the open tiles are one piece that fills the border, and no second border in it."""
    if min(is_open.shape) < 5:
        return False
    inside = is_open[1:-1, 1:-1]
    sides = (inside[0], inside[-1], inside[:, 0], inside[:, -1])
    fills_it = all(side.any() for side in sides) and inside.mean() > 0.4
    is_a_border = np.concatenate(sides).mean() >= 0.9
    return fills_it and not is_a_border and _Floor(is_open).largest_share() >= _ONE_PIECE


def _between(grid: SignGrid, one: str, other: str, frame: str = "") -> Verdict:
    """Weigh two signs against each other: by the border, by their looks, and by what connects."""
    first, second = _reading(grid, one + frame), _reading(grid, other + frame)
    both_ways = ((first, second), (second, first))
    for reading, rival in both_ways:
        if _is_framed(grid, reading, rival):
            is_sure = not _looks_inverted(
                grid, reading.wall, rival.wall
            ) or reading.alone_joins_marks(rival)
            return Verdict(reading.wall, _BORDER if is_sure else None)
    for reading, rival in both_ways:
        if rival.wall in FAINT and reading.wall not in FAINT:
            is_gainsaid = rival.alone_joins_marks(reading)
            return Verdict(
                reading.wall, None if is_gainsaid else f"{rival.wall!r} looks like floor"
            )
    for reading, rival in both_ways:
        if reading.alone_joins_marks(rival) and reading.wholeness >= rival.wholeness:
            return Verdict(reading.wall, "nothing else connects the marks")
    best, worst = (first, second) if first.wholeness >= second.wholeness else (second, first)
    is_decisive = best.joins_marks and best.wholeness >= _ONE_PIECE and worst.wholeness < 0.6
    return Verdict(best.wall, "nothing else leaves the floor whole" if is_decisive else None)


def _looks_inverted(grid: SignGrid, wall: str, floor: str) -> bool:
    """Without its border, a maze of long corridors looks the same from the other side."""
    if wall in _BOLD or floor in FAINT:
        return False
    if floor in _BOLD:
        return floor in grid.border_counts
    return is_classic(grid.having(wall)) and _may_be_negative(grid, wall, floor)


def _reading(grid: SignGrid, wall: str) -> _Reading:
    floor = _Floor(~grid.having(wall))
    marks = grid.having("".join(sign for sign, count in grid.counts.items() if count == 1))
    return _Reading(wall, floor.largest_share(), bool(marks.sum() == 2) and floor.joins(marks))


def _is_framed(grid: SignGrid, reading: _Reading, rival: _Reading) -> bool:
    """Whether the reading's wall makes up the border, and nothing speaks for the rival."""
    looks_like_floor = reading.wall in FAINT and rival.wall not in FAINT
    if looks_like_floor or rival.alone_joins_marks(reading):
        return False
    if _encloses(grid, reading.wall):
        is_closed = rival.wall not in grid.border_counts
        is_whole = reading.wholeness >= min(_ONE_PIECE, rival.wholeness)
        return is_whole or is_closed or rival.wall in FAINT
    # With more gaps, the floor must be as whole as the walls are.
    share = grid.border_counts.get(reading.wall, 0) / sum(grid.border_counts.values())
    return share >= 0.8 and reading.wholeness >= max(_ONE_PIECE, rival.wholeness)


def _encloses(grid: SignGrid, sign: str) -> bool:
    """Whether the sign makes up the border, but for a few gaps."""
    tiles = sum(grid.border_counts.values())
    return tiles - grid.border_counts.get(sign, 0) <= max(2, 0.08 * tiles)


class _Floor:
    """Open tiles, and the pieces that they fall into."""

    def __init__(self, is_open: Bools) -> None:
        self._is_open = is_open
        number = np.arange(is_open.size, dtype=np.int32).reshape(is_open.shape)
        across = is_open[:, :-1] & is_open[:, 1:]
        down = is_open[:-1] & is_open[1:]
        a = np.concatenate([number[:, :-1][across], number[:-1][down]])
        b = np.concatenate([number[:, 1:][across], number[1:][down]])
        self._pieces: Ints = piece_labels(is_open.size, a, b).reshape(is_open.shape)

    def largest_share(self) -> float:
        """How much of the floor its largest piece is."""
        sizes = np.bincount(self._pieces[self._is_open])
        return float(sizes.max() / sizes.sum())

    def joins(self, tiles: Bools) -> bool:
        return len(set(self._pieces[tiles].tolist())) == 1
