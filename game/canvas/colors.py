"""Colours as "#rrggbb" or RGB tuples."""

import re

from game.basics.errors import MazeError
from game.basics.numbers import is_whole

RGB = tuple[int, int, int]

BLACK: RGB = (0, 0, 0)
WHITE: RGB = (255, 255, 255)


def rgb(color: object) -> RGB:
    if isinstance(color, str) and re.fullmatch(r"#[0-9a-fA-F]{6}", color):
        color = tuple(bytes.fromhex(color[1:]))
    if (
        isinstance(color, tuple | list)
        and len(color) == 3
        and all(is_whole(part) and 0 <= part <= 255 for part in color)
    ):
        return int(color[0]), int(color[1]), int(color[2])
    raise MazeError(f'a colour is "#rrggbb" or three numbers from 0 to 255, not {color!r}')


def hex_color(color: RGB) -> str:
    return "#" + bytes(color).hex()


def mix(base: RGB, other: RGB, share: float) -> RGB:
    """The base with this share of the other colour."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
