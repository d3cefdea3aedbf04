"""Painting the walls, a column of pixels for each ray."""

import numpy as np
import pygame

from game.basics.arrays import Bools, Floats, Ints
from game.views.first_person.eye import EYE_HEIGHT, Eye
from game.views.first_person.faces import Faces
from game.views.first_person.palette import Palette, channels, faded
from game.views.first_person.texture import Texture, coarseness, enlarged

_BODY = 0.92  # the share of a wall's height between its trims


def paint_walls(
    frame: pygame.Surface, eye: Eye, faces: Faces, palette: Palette, texture: Texture | None
) -> None:
    pixels = pygame.surfarray.pixels2d(frame).T
    half_heights = np.minimum(EYE_HEIGHT * eye.focal / faces.depth, 2 * eye.height)
    haze = eye.haze(faces.depth)
    brightness = faces.brightness[:, None]
    trim = faded(np.array(palette.trim) * brightness, palette.haze, haze)
    body = faded(faces.color * brightness, palette.haze, haze)
    _fill_columns(pixels, eye.horizon, half_heights, trim)
    if texture is None:
        _fill_columns(pixels, eye.horizon, half_heights * _BODY, body)
        return
    if not faces.is_wall.all():
        _fill_columns(pixels, eye.horizon, half_heights * _BODY * ~faces.is_wall, body)
    textured = _textured(eye, faces, texture, half_heights)
    rows, is_covered = _covered(len(pixels), eye.horizon, half_heights * faces.is_wall)
    np.copyto(pixels[rows], pygame.surfarray.pixels2d(textured).T[rows], where=is_covered)


def _covered(height: int, horizon: int, half_heights: Floats) -> tuple[slice, Bools]:
    """The rows that any column reaches, and in them the pixels that are wholly covered."""
    whole = half_heights.astype(np.int16)
    tallest = int(whole.max())
    rows = slice(max(0, horizon - tallest), min(height, horizon + tallest))
    from_horizon = abs(np.arange(rows.start, rows.stop) + 0.5 - horizon).astype(np.int16)
    return rows, from_horizon[:, None] < whole


def _fill_columns(pixels: Ints, horizon: int, half_heights: Floats, colors: Ints) -> None:
    """Give each column its colour this far above and below the horizon, with smooth ends."""
    rows, is_covered = _covered(len(pixels), horizon, half_heights)
    np.copyto(pixels[rows], colors, where=is_covered)
    whole = half_heights.astype(np.int64)
    for end in (horizon - 1 - whole, horizon + whole):
        columns = np.flatnonzero((end >= 0) & (end < len(pixels)))
        behind = channels(pixels[end[columns], columns])
        cover = half_heights[columns] % 1
        pixels[end[columns], columns] = faded(behind, channels(colors[columns]), cover)


def _textured(eye: Eye, faces: Faces, texture: Texture, half_heights: Floats) -> pygame.Surface:
    """The wall's tile stretched over every column, beyond its ends too."""
    step = coarseness(eye)
    side = texture.side
    across = (faces.share[::step] * side).astype(np.int32).clip(0, side - 1)
    shades = texture.shade_of(eye.haze(faces.depth[::step]), faces.brightness[::step])
    rows = (np.arange(0, eye.height, step) + step / 2 - eye.horizon).astype(np.float32)
    texels_a_pixel = (side / 2 / np.maximum(half_heights[::step], 1)).astype(np.float32)
    down = (rows[:, None] * texels_a_pixel + side / 2).astype(np.int32).clip(0, side - 1)
    return enlarged(texture.texels.take(down * side + (shades + across)), (eye.width, eye.height))
