"""A skin's tiles, ready in every shade, so that painting a pixel is one look-up."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

from game.basics.arrays import Floats, Ints
from game.canvas.colors import RGB
from game.views.first_person.eye import Eye
from game.views.first_person.palette import channels, faded
from game.views.painting.skin_painter import texels_of

_HAZES = 32
_BRIGHTNESSES = np.linspace(0.64, 1, 5)
_MOST_TEXELS = 64  # a side
_MOST_PIXELS = 250_000  # that are looked up for one frame


class Texture:
    """`texels` is flat, and runs by shade, then tile, then row, then column."""

    def __init__(self, tiles: Sequence[pygame.Surface], haze: RGB) -> None:
        self.count = len(tiles)
        self.side = min(_MOST_TEXELS, max(max(tile.get_size()) for tile in tiles))
        colors = channels(np.array([texels_of(tile, self.side) for tile in tiles]).ravel())
        shades = [
            faded(colors * brightness, haze, np.array(share))
            for share in np.linspace(0, 1, _HAZES)
            for brightness in _BRIGHTNESSES
        ]
        self.texels: Ints = np.concatenate(shades)

    def shade_of(self, haze: Floats, brightness: Floats | float = 1) -> Ints:
        """Where in `texels` the tiles begin that have this much haze and light."""
        hazes = (haze * (_HAZES - 1)).round()
        lights = np.interp(brightness, _BRIGHTNESSES, range(len(_BRIGHTNESSES))).round()
        shades = hazes * len(_BRIGHTNESSES) + lights
        starts: Ints = (shades * self.count * self.side**2).astype(np.int32)
        return starts


def coarseness(eye: Eye) -> int:
    """How many pixels a side share one look-up, for a frame to cost the same in any window."""
    return math.ceil(math.sqrt(eye.width * eye.height / _MOST_PIXELS))


def enlarged(pixels: Ints, size: tuple[int, int]) -> pygame.Surface:
    """Rows of packed pixels as an opaque surface of this size."""
    small = pygame.Surface(pixels.shape[::-1], depth=32)
    pygame.surfarray.pixels2d(small).T[:] = pixels
    return pygame.transform.scale(small, size)
