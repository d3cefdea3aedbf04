"""The stage that fills in blind alleys. A cell that is filled in leaves the grid."""

import numpy as np

from game.basics.arrays import Bools, Ints
from game.basics.progress import report
from game.maze.algorithms.dice import Stream, in_random_order
from game.maze.parts import Parts


def prune(parts: Parts, share: float, seed: int) -> Parts:
    """A maze without this share of the cells of blind alleys."""
    if not share:
        return parts
    is_spared = _spared(parts)
    blind = _blind_cells(parts, is_spared, seed)
    if parts.twins is not None:  # each goes with its image, when the first of them is due
        due = np.zeros(parts.grid.n, dtype=np.int64)
        due[blind] = np.arange(len(blind))
        blind = blind[np.argsort(np.minimum(due, due[parts.twins])[blind], kind="stable")]
    is_kept = np.ones(parts.grid.n, dtype=bool)
    is_kept[blind[: round(share * len(blind))]] = False
    if parts.twins is not None:
        is_kept &= is_kept[parts.twins]
    return _cut_down(parts, is_kept, is_spared)


def _spared(parts: Parts) -> Bools:
    """For each vertex, whether it or its mirror image holds the start, a goal or a thing."""
    cells = [parts.start, *parts.goals]
    cells += [cell for thing in parts.things for cell in (thing.cell, thing.to) if cell]
    is_spared = np.zeros(parts.grid.n, dtype=bool)
    is_spared[[parts.grid.index(cell) for cell in cells]] = True
    return is_spared if parts.twins is None else is_spared | is_spared[parts.twins]


def _blind_cells(parts: Parts, is_spared: Bools, seed: int) -> Ints:
    """The cells of blind alleys, an alley at a time from its dead end up to a fork."""
    passages = parts.passages()
    neighbors = passages.lookup()
    exits = passages.degree.tolist()
    spared = set(np.flatnonzero(is_spared).tolist())
    dead_ends = in_random_order(np.flatnonzero(passages.degree == 1), seed, Stream.PRUNE)
    blind = []
    for done, here in enumerate(dead_ends.tolist()):
        if done % 1024 == 0:
            report("Pruning", done / len(dead_ends))
        while exits[here] == 1 and here not in spared:
            blind.append(here)
            exits[here] = 0
            here = next(cell for cell in neighbors(here) if exits[cell])
            exits[here] -= 1
    return np.array(blind, dtype=np.int64)


def _cut_down(parts: Parts, is_kept: Bools, is_spared: Bools) -> Parts:
    """New parts of the cells kept. A tunnel whose bridge leads nowhere comes up to the surface."""
    grid = parts.grid
    store = parts.store
    is_open = ~store.present
    stays = is_kept[store.a] & is_kept[store.b]
    tunnels = parts.links().tunnels
    ends = np.append(store.a[is_open & stays], store.b[is_open & stays])
    is_crossed = np.bincount(ends, minlength=grid.n)[tunnels.bridge] == 2
    surfaces = stays[tunnels.number] & ~is_crossed & ~is_spared[tunnels.bridge]
    is_surfaced = np.zeros(grid.n, dtype=bool)
    is_surfaced[tunnels.bridge[surfaces]] = True
    is_open &= ~is_surfaced[store.a] & ~is_surfaced[store.b]
    is_open[tunnels.sides[surfaces]] = True
    is_kept = is_kept | is_surfaced
    stays = is_kept[store.a] & is_kept[store.b]
    stays[tunnels.number[surfaces]] = False
    return _with_edges(parts, is_kept, np.flatnonzero(stays), is_open)


def _with_edges(parts: Parts, is_kept: Bools, numbers: Ints, is_open: Bools) -> Parts:
    """New parts of these vertices and edges, with the same marks."""
    store = parts.store
    grid = parts.grid.only(is_kept)
    walls, links = numbers[: grid.wall_count], numbers[grid.wall_count :]
    pruned = Parts(grid, store.weight[walls], parts.seed)
    vertex = np.cumsum(is_kept) - 1
    kinds = parts.kinds[links - parts.grid.wall_count]
    pruned.add_links(vertex[store.a[links]], vertex[store.b[links]], kinds, store.weight[links])
    pruned.store.set_many(np.flatnonzero(is_open[numbers]), False)
    pruned.start = parts.start
    pruned.goals = parts.goals
    pruned.openings = parts.openings
    pruned.things = parts.things
    pruned.rooms = parts.rooms
    pruned.carving = parts.carving
    return pruned
