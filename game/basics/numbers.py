"""Telling what kind of number a caller has given."""

import numpy as np


def is_whole(value: object) -> bool:
    """Whether the value is an integer, Python's or NumPy's, and not a bool."""
    return isinstance(value, int | np.integer) and not isinstance(value, bool)
