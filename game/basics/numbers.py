"""Small questions about a number."""

from typing import TypeVar

import numpy as np

Number = TypeVar("Number", int, float)

_WHOLE = (int, np.integer)


def is_whole(value: object) -> bool:
    """Whether the value is an integer, Python's or NumPy's, and not a bool."""
    return isinstance(value, _WHOLE) and not isinstance(value, bool)


def clamped(value: Number, least: Number, most: Number) -> Number:
    """The value, or the limit that it lies beyond."""
    return max(least, min(most, value))
