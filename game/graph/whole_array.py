"""The fast path: Borůvka's algorithm on whole arrays."""

from collections.abc import Iterator

import numpy as np

from game.basics.arrays import Ints, roots
from game.basics.progress import report

_PLACE_BITS = 31
_PLACE = 2**_PLACE_BITS - 1
_NO_EDGE = np.iinfo(np.int64).max
# Arrays are worked through in portions that fit the processor's cache, which keeps the time for
# each edge nearly the same at any size.
_PORTION = 2**16


def _portions(length: int) -> Iterator[slice]:
    return (slice(first, min(first + _PORTION, length)) for first in range(0, length, _PORTION))


def _counting(part: slice) -> Ints:
    return np.arange(part.start, part.stop, dtype=np.int32)


def lightest_forest(n: int, a: Ints, b: Ints, rank: Ints) -> Ints:
    """The numbers of the minimum spanning forest's edges, in no order. O(m log n).

    Edge i joins a[i] != b[i], and rank[i] < 2**32 orders the edges. The lower number wins a tie.
    """
    taken: list[Ints] = [np.empty(0, dtype=np.int32)]
    number: Ints | None = None  # of each edge left; at first, its place
    rounds = 0
    while len(a):
        report("Building", 1 - 0.5**rounds)
        rounds += 1
        edge, parent = _lightest_edges(n, a, b, rank)
        root = _break_pairs(parent)
        edge[root] = -1
        edge = edge.compress(edge >= 0)
        taken.append(edge if number is None else number.take(edge))
        n = len(root)
        a, b, rank, number = _between_pieces(_merged(parent, root), a, b, rank, number)
    return np.concatenate(taken)


def _lightest_edges(n: int, a: Ints, b: Ints, rank: Ints) -> tuple[Ints, Ints]:
    """The place of each piece's lightest edge, and the piece beyond; itself if it has no edge."""
    best = np.full(n, _NO_EDGE)
    for part in _portions(len(a)):
        key = rank[part].astype(np.int64)  # the rank, and below it the place, which breaks ties
        key <<= _PLACE_BITS
        key |= _counting(part)
        np.minimum.at(best, a[part], key)
        np.minimum.at(best, b[part], key)
    edge, beyond = np.empty(n, dtype=np.int32), np.empty(n, dtype=np.int32)
    for part in _portions(n):
        edge[part] = place = best[part] & _PLACE
        piece = _counting(part)
        # One of the edge's ends is this piece, which cancels out and leaves the other.
        beyond[part] = a.take(place, mode="clip") ^ b.take(place, mode="clip") ^ piece
        np.copyto(beyond[part], piece, where=best[part] == _NO_EDGE)
    return edge, beyond


def _break_pairs(parent: Ints) -> Ints:
    """Two pieces that chose each other chose the same edge. Make the lower a root; return all."""
    found = []
    for part in _portions(len(parent)):
        piece = _counting(part)
        chosen = parent[part]
        found.append(piece.compress((parent.take(chosen) == piece) & (piece <= chosen)))
    root = np.concatenate(found)
    parent[root] = root
    return root


def _merged(parent: Ints, root: Ints) -> Ints:
    """For each piece, the place of its root among the roots."""
    merged = np.empty_like(parent)
    merged[root] = np.arange(len(root), dtype=np.int32)
    for part in _portions(len(parent)):
        while not np.array_equal(further := parent.take(parent[part]), parent[part]):
            parent[part] = further
        merged[part] = merged.take(further)
    return merged


def _between_pieces(
    merged: Ints, a: Ints, b: Ints, rank: Ints, number: Ints | None
) -> tuple[Ints, Ints, Ints, Ints]:
    """The edges that still join two pieces. From the second round on, in the same memory."""
    kept = (a, b, rank, number) if number is not None else _room_for_edges(len(a))
    count = 0
    for part in _portions(len(a)):
        # Nothing is out of range here, and clipping is quicker than checking that.
        new_a = merged.take(a[part], mode="clip")
        new_b = merged.take(b[part], mode="clip")
        between = np.flatnonzero(new_a != new_b)
        numbers = _counting(part) if number is None else number[part]
        for column, values in zip(kept, (new_a, new_b, rank[part], numbers), strict=True):
            column[count : count + len(between)] = values.take(between, mode="clip")
        count += len(between)
    return kept[0][:count], kept[1][:count], kept[2][:count], kept[3][:count]


def _room_for_edges(count: int) -> tuple[Ints, Ints, Ints, Ints]:
    a, b, number = np.empty((3, count), dtype=np.int32)
    return a, b, np.empty(count, dtype=np.uint32), number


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
