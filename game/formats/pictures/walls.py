"""Judging each stretch of a grid line: is it a wall, a passage, or in doubt?

A wall is a ridge: all along it, its colour lies outside the range of the colours on its two
sides. That holds for any colour of wall, and fails for a route, a filled cell or a shadow.
"""

from typing import NamedTuple

import numpy as np

from game.basics.arrays import Bools, Floats, Ints
from game.formats.pictures.ink import FULL, Ink
from game.formats.pictures.lattice import Lines

_ALONG = (0.14, 0.32, 0.5, 0.68, 0.86)  # where a stretch is sampled


class Samples(NamedTuple):
    """What was measured, by sample, line and stretch."""

    ridge: Floats
    strength: Floats
    contrast: Floats  # with the floor, in any colour
    beside: Floats  # the contrast of the more coloured side

    def over(self, usual: float) -> "Samples":
        """As shares of a usual wall's ridge."""
        return Samples(
            self.ridge / usual, self.strength, self.contrast / usual, self.beside / usual
        )


class Verdict(NamedTuple):
    """By line and stretch."""

    standing: Bools
    doubtful: Bools


def judge(ink: Ink, ignored: Bools, rows: Lines, columns: Lines) -> tuple[Verdict, Verdict]:
    """The level walls, and the upright ones (by column, then row)."""
    turned = ink._replace(pixels=ink.pixels.swapaxes(0, 1), strength=ink.strength.T)
    both = _sample(ink, ignored, rows, columns), _sample(turned, ignored.T, columns, rows)
    ridges = np.concatenate([samples.ridge.reshape(len(_ALONG), -1) for samples in both], axis=1)
    strengths = np.concatenate([samples.strength.min(axis=0).ravel() for samples in both])
    is_inked = strengths >= min(0.4, strengths.max())
    usual_ridge = max(1.0, float(np.median(ridges[:, is_inked])))
    # On squared paper every passage is crossed by a faint line.
    ruling = float(np.percentile(ridges.min(axis=0), 20)) / usual_ridge
    ruling = ruling if ruling < 0.4 else 0
    level, upright = (
        _verdict(samples.over(usual_ridge), ruling, ink.is_one_color) for samples in both
    )
    return level, upright


def _sample(ink: Ink, ignored: Bools, lines: Lines, crossings: Lines) -> Samples:
    height, width = ink.strength.shape
    floor = ink.floor.astype(np.int16)

    def rows_at(places: Floats) -> Ints:
        return places.astype(int).clip(0, height - 1)[:, None]

    step_aside = np.minimum(lines.corridors / 2, 1 + 0.2 * lines.corridors)
    before = rows_at(lines.first - np.append(0, step_aside))
    after = rows_at(lines.end + np.append(step_aside, 0))
    # A line that was resampled, or scanned askew, may lie a little to one side.
    play = np.minimum((lines.end - lines.first) * 0.3 + 0.4, lines.corridors.min() / 3)
    on_line = [rows_at(lines.middles + side * play) for side in (-1, 0, 1)]
    samples = []
    for share in _ALONG:
        columns = crossings.across_cells(share).clip(0, width - 1)
        one_side = ink.pixels[before, columns].astype(np.int16)
        other_side = ink.pixels[after, columns].astype(np.int16)
        one_side[0] = other_side[-1] = floor  # there may be no margin to look at
        least, most = np.minimum(one_side, other_side), np.maximum(one_side, other_side)
        ridge = np.zeros(least.shape[:2], dtype=np.float32)
        strength = np.zeros_like(ridge)
        contrast = np.zeros_like(ridge)
        for rows in on_line:
            color = ink.pixels[rows, columns]
            counts = ~ignored[rows, columns]
            outside_range = np.maximum(least - color, color - most).max(axis=2)
            off_floor = np.where(counts, abs(color - floor).max(axis=2), 0)
            ridge = np.maximum(ridge, np.minimum(outside_range, off_floor))
            strength = np.maximum(strength, np.where(counts, ink.strength[rows, columns], 0))
            contrast = np.maximum(contrast, off_floor)
        beside = np.maximum(most - floor, floor - least).max(axis=2)
        samples.append((ridge, strength / FULL, contrast, beside))
    return Samples(*np.array(samples, dtype=np.float32).swapaxes(0, 1))


def _verdict(samples: Samples, ruling: float, is_one_color: bool) -> Verdict:
    """The samples are shares of a usual wall's."""
    ridge = samples.ridge
    lowest, middling = ridge.min(axis=0), np.median(ridge, axis=0)
    weakest = samples.strength.min(axis=0)
    noise = 1.5 * ruling
    is_high = ridge > noise + 0.45
    is_inked = weakest > 0.4 + ruling
    is_covered = samples.contrast.min(axis=0) > 0.5 + ruling
    # JPEG blurs colour more than brightness, which leaves a low ridge round a filled cell.
    enough = np.where(samples.beside.min(axis=0) > 0.4, 0.55, 0.42)
    standing = (lowest > noise + enough) | (is_inked & (middling > noise + enough))
    # A ball beside a wall hides the ridge, but for one end or both.
    standing |= is_covered & (ridge[[0, -1]].min(axis=0) > noise + enough + 0.1)
    standing |= is_inked & is_covered & (ridge.max(axis=0) > 0.7) & (enough < 0.5)
    if is_one_color:
        standing |= weakest > 0.85
    is_half_built = (is_high[0] & is_high[1]) | (is_high[-2] & is_high[-1])
    is_half_built[[0, -1]] = False  # a gap in the border may be narrow, or hold an arrow
    is_half_hidden = is_covered & is_high.any(axis=0)
    is_clear = (lowest < noise + 0.17) & ~(is_inked | is_half_built | is_half_hidden)
    return Verdict(standing, ~standing & ~is_clear)
