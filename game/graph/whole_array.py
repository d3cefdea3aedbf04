"""The fast path: Borůvka's algorithm on whole arrays."""

import numpy as np

from game.graph.arrays import Ints, roots
from game.graph.progress import report

_PLACE_BITS = 31
_PLACE = 2**_PLACE_BITS - 1
_NO_EDGE = np.iinfo(np.int64).max


def lightest_forest(n: int, a: Ints, b: Ints, rank: Ints) -> Ints:
    """The numbers of the minimum spanning forest's edges, in no order. O(m log n).

    Edge i joins a[i] != b[i], and rank[i] < 2**32 orders the edges. The lower number wins a tie.
    """
    taken: list[Ints] = [np.empty(0, dtype=np.int32)]
    number: Ints = np.arange(len(a), dtype=np.int32)
    counting = number
    while len(a):
        report("Building", 1 - 0.6 ** (len(taken) - 1))
        edge, lonely = _lightest_edges(n, a, b, rank, counting[: len(a)])
        piece = np.arange(n, dtype=np.int32)
        parent = a.take(edge) ^ b.take(edge) ^ piece  # the edge's other end
        parent[lonely] = lonely
        # Two pieces that chose each other chose the same edge. The lower becomes the root.
        is_root = (parent.take(parent) == piece) & (piece <= parent)
        root = np.flatnonzero(is_root)
        parent[root] = root
        taken.append(number.take(edge.compress(~is_root)))

        n = len(root)
        piece[root] = np.arange(n, dtype=np.int32)
        merged = piece.take(roots(parent))
        a, b = merged.take(a), merged.take(b)
        between = np.flatnonzero(a != b)
        a, b = a.take(between), b.take(between)
        rank, number = rank.take(between), number.take(between)
    return np.concatenate(taken)


def _lightest_edges(n: int, a: Ints, b: Ints, rank: Ints, place: Ints) -> tuple[Ints, Ints]:
    """The place of each piece's lightest edge, and the pieces that have no edge."""
    key = rank.astype(np.int64)
    key <<= _PLACE_BITS
    key |= place
    best = np.full(n, _NO_EDGE)
    np.minimum.at(best, a, key)
    np.minimum.at(best, b, key)
    lonely = np.flatnonzero(best == _NO_EDGE)
    best[lonely] = 0
    best &= _PLACE
    return best, lonely


def piece_labels(n: int, a: Ints, b: Ints) -> Ints:
    """For each vertex, the lowest vertex that the edges connect it to."""
    label: Ints = np.arange(n, dtype=np.int32)
    while len(a):
        np.minimum.at(label, np.maximum(a, b), np.minimum(a, b))
        label = roots(label)
        a, b = label.take(a), label.take(b)
        between = a != b
        a, b = a[between], b[between]
    return label
