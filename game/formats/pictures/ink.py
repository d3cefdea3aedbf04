"""Telling wall from floor in a picture, and what both readers of pictures measure."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.basics.arrays import Bools, Ints
from game.basics.errors import MazeError
from game.formats.ends import Marks
from game.formats.pictures.images import Pixels

Frame = tuple[slice, slice]


class Tones(NamedTuple):
    dark: Bools
    light: Bools
    flat_grey: Bools  # one tone between the two: a route over tiles, or the blur of a thin line


def two_tones(pixels: Pixels) -> Tones:
    """Where the picture has its dark tone, and its light one. A route drawn in has neither."""
    coarse = pixels >> 3
    code = coarse[..., 0].astype(np.uint16) << 10 | coarse[..., 1].astype(np.uint16) << 5
    code |= coarse[..., 2]
    shares = np.bincount(code.ravel(), minlength=2**15) / code.size
    palette = (np.arange(2**15)[:, None] >> (10, 5, 0) & 31) * 8.0
    # Blur and JPEG scatter a tone over its neighbours, so the tones are the ends of the range.
    order = np.argsort(palette @ (0.3, 0.59, 0.11))
    dark, light = palette[order[np.searchsorted(shares[order].cumsum(), (0.004, 0.99))]]
    contrast = float(np.linalg.norm(light - dark))
    if contrast < 60:
        raise MazeError("the picture is all of one tone; a maze needs dark walls on a light floor")
    along = (palette - dark) @ (light - dark) / contrast**2
    in_tone = np.linalg.norm(palette - dark - along[:, None] * (light - dark), axis=1) < 48
    between = in_tone & (abs(along - 0.5) <= 0.25)
    flat_grey = between & (shares > max(0.03, 0.6 * shares[between].sum()))
    if shares[in_tone & ~between | flat_grey].sum() < 0.62:
        raise MazeError(
            "the picture looks like a photograph; a maze needs flat dark walls on a light floor"
        )
    return Tones(
        (in_tone & (along < 0.55))[code], (in_tone & (along > 0.45))[code], flat_grey[code]
    )


def run_lengths(ink: Bools) -> Ints:
    """The lengths of the runs of ink along some of the rows."""
    rows = np.pad(ink[:: max(1, len(ink) // 200) | 1], ((0, 0), (1, 1)))
    edges = np.flatnonzero(np.diff(rows.ravel()))
    return edges[1::2] - edges[::2]


def _span(profile: ArrayLike) -> slice:
    places = np.flatnonzero(profile)
    return slice(places[0], places[-1] + 1)


def all_ink(ink: Bools) -> Frame:
    return _span(ink.any(axis=1)), _span(ink.any(axis=0))


def long_lines(ink: Bools) -> Frame:
    """The box of the outermost long lines, which leaves out a title or arrows in the margin."""
    across, down = ink.sum(axis=1), ink.sum(axis=0)
    return _span(across >= across.max() * 0.45), _span(down >= down.max() * 0.45)


def colored_marks(colors: Pixels, is_cell: Bools | bool = True) -> Marks:
    """One green cell is the start and one red cell the goal. More of a colour are a route."""
    red, green, blue = np.moveaxis(colors.astype(np.int16), 2, 0)

    def only(found: Bools) -> list[tuple[int, int]]:
        cells = np.argwhere(found & is_cell)
        return [(x, y) for y, x in cells.tolist()] if len(cells) == 1 else []

    starts = only(green - np.maximum(red, blue) > 40)
    return Marks(starts[0] if starts else None, only(red - np.maximum(green, blue) > 80))
