"""Stages that take walls down: weighing, carving, and settling what rooms and bridges demand.

Weights say what those demand, so a minimum spanning tree meets it with no special case.
"""

import numpy as np

from game.basics.arrays import Bools, Ints
from game.graph.whole_array import lightest_forest, piece_labels
from game.maze.algorithms.carving import opened_edges
from game.maze.algorithms.dice import RANKS, Dice
from game.maze.algorithms.registry import generator_named
from game.maze.links import WRAP
from game.maze.parts import Parts

# The ranks that are set aside, from the first to open to the last.
_FORCED = 0
_DOORWAY = 1
_ROOM_SIDE = RANKS - 2
_BRIDGE_SIDE = RANKS - 1
_MOST_DOORWAYS = 4


def weigh(parts: Parts) -> Parts:
    """Make lightest the edges that must open, and heaviest those that should stand."""
    ranks = _ranks(parts).clip(_DOORWAY + 1, _ROOM_SIDE - 1)
    grid = parts.grid
    store = parts.store
    room = _room_numbers(parts)
    first_room, second_room = room[grid.a], room[grid.b]
    sides = np.flatnonzero(first_room != second_room)
    sides = sides[np.argsort(ranks[sides], kind="stable")]
    ranks[sides] = _ROOM_SIDE
    room_of_side = np.maximum(first_room, second_room)[sides]
    for number in range(len(parts.rooms)):
        own = sides[room_of_side == number]
        ranks[own[: min(2 + len(own) // 12, _MOST_DOORWAYS)]] = _DOORWAY
    ranks[_inside_rooms(parts)] = _FORCED
    tunnels = parts.crossings()
    is_bridge = np.zeros(grid.n, dtype=bool)
    is_bridge[tunnels.bridge] = True
    ranks[np.flatnonzero(is_bridge[grid.a] | is_bridge[grid.b])] = _FORCED
    ranks[tunnels.number] = _FORCED
    ranks[tunnels.sides] = _BRIDGE_SIDE
    store.weight[:] = ranks / RANKS
    return parts


def carve(parts: Parts, algorithm: str, seed: int) -> Parts:
    """Open the edges that the generator chooses."""
    generator = generator_named(algorithm, has_rows=parts.has_rows)
    n = parts.grid.n
    store = parts.store
    if generator.by_weight:
        opened = lightest_forest(n, store.a, store.b, _ranks(parts))
    else:
        opened = opened_edges(parts, algorithm, Dice(seed))
    store.set_many(opened, False)
    parts.carving = algorithm, seed
    return parts


def settle(parts: Parts) -> Parts:
    """Fit a tree that was carved heedless of the weights to its rooms and bridges."""
    store = parts.store
    _open_only(parts, lightest_forest(parts.grid.n, store.a, store.b, _carved_first(parts)))
    return parts


def reflect(parts: Parts) -> Parts:
    """Mend the left half into one piece, and make the right half its mirror image."""
    twins = parts.twins
    store = parts.store
    assert twins is not None, "the blank maze was made for a mirror"
    image = parts.edges_between(twins[store.a], twins[store.b])
    ranks = _carved_first(parts)
    # Folded along the middle, a vertex and its image are one, and so are an edge and its image.
    folded = np.minimum(np.arange(parts.grid.n), twins).astype(np.int32)
    a, b = folded[store.a], folded[store.b]
    left = np.flatnonzero((a != b) & (np.arange(store.size) <= image))
    tree = left[lightest_forest(parts.grid.n, a[left], b[left], ranks[left])]
    tree = np.append(tree, left[ranks[left] == _FORCED])
    _open_only(parts, np.append(tree, image[tree]))
    _join_halves(parts, ranks, is_across=a == b)
    return parts


def clear_rooms(parts: Parts) -> Parts:
    """Open every wall within a room."""
    parts.store.set_many(_inside_rooms(parts), False)
    return parts


def _join_halves(parts: Parts, ranks: Ints, is_across: Bools) -> None:
    """Open a way across the middle if there is none, and one round the sides if the maze wraps."""
    is_wrap = np.append(np.zeros(parts.grid.wall_count, dtype=bool), parts.kinds == WRAP)
    wanted = [is_across & is_wrap]
    if piece_labels(parts.grid.n, *parts.open_ends()).any():
        wanted.append(is_across & ~is_wrap)
    for is_choice in wanted:
        choices = np.flatnonzero(is_choice & (ranks != _BRIDGE_SIDE))
        parts.store.set_many(choices[np.argsort(ranks[choices], kind="stable")[:1]], False)
    parts.store.set_many(np.flatnonzero(is_across & (ranks == _FORCED)), False)


def _ranks(parts: Parts) -> Ints:
    """Each edge's weight as the whole number that it was made from."""
    ranks = np.empty(parts.store.size, dtype=np.uint32)
    np.multiply(parts.store.weight, RANKS, out=ranks, casting="unsafe")
    return ranks


def _carved_first(parts: Parts) -> Ints:
    """Ranks by which every open edge comes before every closed one, but for those set aside."""
    ranks = _ranks(parts).astype(np.int64)
    is_ordinary = (ranks > _DOORWAY) & (ranks < _ROOM_SIDE)
    tier = np.where(parts.store.present, np.int64(RANKS // 2), np.int64(RANKS // 4))
    return np.where(is_ordinary, tier + ranks // 4, ranks)


def _open_only(parts: Parts, numbers: Ints) -> None:
    parts.store.set_many(np.arange(parts.store.size), True)
    parts.store.set_many(numbers, False)


def _room_numbers(parts: Parts) -> Ints:
    """For each vertex, its room's place among the rooms, or -1."""
    room = np.full(parts.grid.n, -1, dtype=np.int32)
    for number, cells in enumerate(parts.rooms):
        room[parts.grid.vertices(*np.array(cells).T)] = number
    return room


def _inside_rooms(parts: Parts) -> Ints:
    """The numbers of the walls within rooms."""
    room = _room_numbers(parts)
    first, second = room[parts.grid.a], room[parts.grid.b]
    return np.flatnonzero((first == second) & (first >= 0))
