"""Names for the NumPy arrays that graphs are made of, and helpers on them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]

_BATCH = 2**16


def ranges(starts: Ints, counts: Ints) -> Ints:
    """Join range(start, start + count) for every start and count."""
    ends = counts.cumsum()
    joined: Ints = (starts - ends + counts).repeat(counts)
    return joined + np.arange(len(joined))


def distinct(values: Ints) -> Ints:
    """As np.unique, whose first call imports numpy.ma and would slow the start."""
    ordered = np.sort(values)
    is_new = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    once: Ints = ordered.compress(is_new)
    return once


def pair_keys(a: Ints, b: Ints, n: int) -> Ints:
    """One number for each pair of vertices below n, whichever of the two comes first."""
    keys: Ints = np.minimum(a, b).astype(np.int64) * n + np.maximum(a, b)
    return keys


def roots(parent: Ints) -> Ints:
    """Follow every parent pointer to its root, doubling the stride each time."""
    while True:
        grandparent = parent.take(parent)
        if np.array_equal(grandparent, parent):
            return parent
        parent = grandparent


def floored(values: Floats) -> Ints:
    """Each value rounded down to a whole number."""
    return np.floor(values).astype(np.int32)


def batches(count: int) -> Iterator[Ints]:
    """range(count), in portions small enough for their geometry to fit in memory."""
    for first in range(0, count, _BATCH):
        yield np.arange(first, min(first + _BATCH, count))
