"""Digits and capitals made of lines, so that any canvas can write a label with no font."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from game.basics.arrays import Floats
from game.canvas.canvas import Pen
from game.canvas.colors import RGB

# Each stroke is a row of points, and each point two digits: x from 0 to 5, and y from 0 to 8.
_STROKES = {
    " ": (),
    "0": ("20 30 41 53 55 47 38 28 17 05 03 11 20",),
    "1": ("12 30 38",),
    "2": ("01 10 40 51 53 08 58",),
    "3": ("01 10 40 51 53 44 24", "44 55 57 48 18 07"),
    "4": ("48 40 06 56",),
    "5": ("50 10 04 13 43 54 57 48 18 07",),
    "6": ("40 20 02 07 18 48 57 55 44 04",),
    "7": ("00 50 28",),
    "8": ("14 03 01 10 40 51 53 44 14 05 07 18 48 57 55 44",),
    "9": ("18 38 56 51 40 10 01 03 14 54",),
    "A": ("08 20 30 58", "15 45"),
    "B": ("34 43 41 30 00 08 48 57 55 44 04",),
    "C": ("51 40 20 02 06 28 48 57",),
    "D": ("00 30 52 56 38 08 00",),
    "E": ("50 00 08 58", "04 44"),
    "F": ("50 00 08", "04 44"),
    "G": ("51 40 20 02 06 28 48 57 54 34",),
    "H": ("00 08", "50 58", "04 54"),
    "I": ("10 50", "30 38", "18 58"),
    "J": ("50 56 38 28 06",),
    "K": ("00 08", "50 05", "23 58"),
    "L": ("00 08 58",),
    "M": ("08 00 25 35 50 58",),
    "N": ("08 00 58 50",),
    "O": ("10 40 51 57 48 18 07 01 10",),
    "P": ("08 00 40 51 54 45 05",),
    "Q": ("10 40 51 56 38 18 07 01 10", "36 58"),
    "R": ("08 00 40 51 53 44 04", "34 58"),
    "S": ("51 40 10 01 03 14 44 55 57 48 18 07",),
    "T": ("00 60", "30 38"),
    "U": ("00 07 18 48 57 50",),
    "V": ("00 28 38 50",),
    "W": ("00 18 33 58 60",),
    "X": ("00 58", "50 08"),
    "Y": ("00 34 60", "34 38"),
    "Z": ("00 50 08 58",),
}
_HEIGHT = 8
_WIDTH = 5
_ADVANCE = 7.5
_STROKE_WIDTH = 0.17  # of the height


def label_width(text: str) -> float:
    """How many times as wide as it is high a label is."""
    return (_ADVANCE * (len(text) - 1) + _WIDTH) / _HEIGHT


def letters_for(number: int) -> str:
    """1 is A, 26 is Z and 27 is AA, like the columns of a spreadsheet."""
    earlier, last = divmod(number - 1, 26)
    letter = chr(ord("A") + last)
    return letters_for(earlier) + letter if earlier else letter


def draw_labels(pen: Pen, texts: Sequence[str], centers: Floats, height: float, color: RGB) -> None:
    """Write each text, of digits and capitals, around its centre."""
    lines = [np.empty((0, 4))]
    for text, (x, y) in zip(texts, centers.tolist(), strict=True):
        lines.append(_label_lines(text) * height + (x, y, x, y))
    pen.lines(np.vstack(lines), _STROKE_WIDTH * height, color)


def _label_lines(text: str) -> Floats:
    """The lines of a label that is 1 high, around (0, 0)."""
    glyphs = [_glyph(char) + np.tile((place * _ADVANCE, 0), 2) for place, char in enumerate(text)]
    middle = label_width(text) / 2, 0.5
    lines: Floats = np.vstack(glyphs) / _HEIGHT - np.tile(middle, 2)
    return lines


@cache
def _glyph(char: str) -> Floats:
    lines = [np.empty((0, 4))]
    for stroke in _STROKES[char]:
        points = np.array([(int(point[0]), int(point[1])) for point in stroke.split()])
        lines.append(np.hstack([points[:-1], points[1:]]))
    return np.vstack(lines)
