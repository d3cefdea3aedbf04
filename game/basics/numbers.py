"""Telling what kind of number a caller has given."""

import numpy as np

_WHOLE = (int, np.integer)


def is_whole(value: object) -> bool:
    """Whether the value is an integer, Python's or NumPy's, and not a bool."""
    return isinstance(value, _WHOLE) and not isinstance(value, bool)
