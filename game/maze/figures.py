"""Built-in masks: figures, and words in a bitmap font.

Maze codes depend on every pixel here, so the figures use whole numbers only.
"""

from collections.abc import Callable

import numpy as np

from game.basics.arrays import Bools
from game.basics.errors import MazeError

OUTLINE = "figure."  # before the name of a plain outline, which alone would be a word to spell

_SIDE = 200


def _disc(cx: int, cy: int, radius: int) -> Bools:
    y, x = np.ogrid[:_SIDE, :_SIDE]
    inside: Bools = (2 * (x - cx) + 1) ** 2 + (2 * (y - cy) + 1) ** 2 <= 4 * radius**2
    return inside


def _polygon(*corners: tuple[int, int]) -> Bools:
    """The pixels that have an odd number of the polygon's sides to their right."""
    y, x = np.ogrid[:_SIDE, :_SIDE]
    inside = np.zeros((_SIDE, _SIDE), dtype=bool)
    for ends in zip(corners, corners[1:] + corners[:1], strict=True):
        (x0, y0), (x1, y1) = sorted(ends, key=lambda corner: corner[1])
        is_left = (2 * (x - x0) + 1) * (y1 - y0) < (2 * (y - y0) + 1) * (x1 - x0)
        inside ^= (y0 <= y) & (y < y1) & is_left
    return inside


def _mirrored(left: Bools) -> Bools:
    return left | left[:, ::-1]


FIGURES: dict[str, Callable[[], Bools]] = {
    "heart": lambda: _mirrored(_disc(54, 62, 54) | _polygon((14, 98), (100, 60), (100, 198))),
    "star": lambda: _mirrored(
        _polygon((100, 0), (70, 62), (0, 74), (48, 124), (36, 198), (100, 164))
    ),
    "diamond": lambda: _mirrored(_polygon((100, -4), (-4, 100), (100, 204))),
    "ring": lambda: _disc(100, 100, 100) & ~_disc(100, 100, 40),
    "moon": lambda: _disc(105, 100, 100) & ~_disc(170, 75, 75),
    "house": lambda: _mirrored(
        _polygon((100, 0), (0, 95), (25, 95), (25, 200), (82, 200), (82, 145), (100, 145))
    ),
    "tree": lambda: _mirrored(
        _polygon((100, 0), (40, 80), (65, 80), (5, 165), (80, 165), (80, 200), (100, 200))
    ),
    "cat": lambda: _mirrored(
        (_disc(88, 116, 84) | _polygon((12, 0), (8, 110), (90, 45))) & ~_disc(62, 108, 14)
    ),
    OUTLINE + "hexagon": lambda: _mirrored(
        _polygon((100, 13), (50, 13), (0, 100), (50, 187), (100, 187))
    ),
    OUTLINE + "triangle": lambda: _mirrored(_polygon((100, 13), (0, 187), (100, 187))),
    OUTLINE + "disc": lambda: _disc(100, 100, 100),
}

# Five columns a letter, each as two hex digits with the top pixel in the lowest bit. Every letter
# is joined up through the sides of its pixels, so that it needs no bridge within itself.
_LETTERS = {
    "A": "7e0b090b7e", "B": "7f49495f76", "C": "3e63414163", "D": "7f4141633e",
    "E": "7f49494941", "F": "7f09090901", "G": "3e6341497b", "H": "7f0808087f",
    "I": "41417f4141", "J": "306041613f", "K": "7f081c3663", "L": "7f40404040",
    "M": "7f061c067f", "N": "7f061c307f", "O": "3e6341633e", "P": "7f0909090f",
    "Q": "3f21317f40", "R": "7f0919396f", "S": "4f49494979", "T": "01017f0101",
    "U": "3f6040603f", "V": "0f3860380f", "W": "7f301c307f", "X": "63361c3663",
    "Y": "070c780c07", "Z": "71594d4743", "0": "7f4141417f", "1": "42437f4040",
    "2": "794949494f", "3": "414949497f", "4": "0f0808087f", "5": "4f49496939",
    "6": "7f49494979", "7": "0101790d07", "8": "7f4949497f", "9": "4f4949497f",
    " ": "0000",
}  # fmt: skip


def word_ink(word: str) -> Bools:
    """The word as seven rows of pixels, with one empty column between its letters."""
    if missing := sorted({letter for letter in word if letter.upper() not in _LETTERS}):
        raise MazeError(
            f"the mask font has no {' '.join(map(repr, missing))}; "
            "use A to Z, digits and spaces, or a picture of the word"
        )
    columns = bytes.fromhex("00".join(_LETTERS[letter.upper()] for letter in word))
    pixels = np.unpackbits(np.frombuffer(columns, np.uint8)[None], axis=0, bitorder="little")
    return pixels[:7].astype(bool)
