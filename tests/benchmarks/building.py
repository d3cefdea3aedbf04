"""Building and solving, beside other libraries and beside a tenth of the size."""

import math
import random
import statistics
from functools import partial
from importlib import import_module

import networkx as nx
import numpy as np
import rustworkx
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import breadth_first_order, minimum_spanning_tree

from benchmarks.table import (
    SIDE,
    best_times,
    generate,
    growth_row,
    ms,
    python,
    ratio_row,
    row,
    timed,
)
from game import Maze

MAZELIB = {
    "backtracker": ("BacktrackingGenerator", 5),
    "simple-prim": ("Prims", 5),
    "hunt-and-kill": ("HuntAndKill", 5),
    "growing-tree": ("GrowingTree", 5),
    "wilson": ("Wilsons", None),
    "aldous-broder": ("AldousBroder", None),
    "eller": ("Ellers", None),
    "sidewinder": ("Sidewinder", 1),
    "binary-tree": ("BinaryTree", 1),
    "division": ("Division", 1),
}


def spanning_trees():
    edges = Maze.generate_raw(SIDE, SIDE, seed=1).graph.to_tuples()
    a, b, weights = map(np.array, zip(*edges, strict=True))
    matrix = csr_matrix((weights, (a, b)), shape=(SIDE**2, SIDE**2))
    graph = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(edges)
    total = sum(edge.weight for edge in generate(SIDE).passage_graph().edges())
    assert math.isclose(total, minimum_spanning_tree(matrix).sum()), "the trees differ"
    ours, scipy_time, rustworkx_time = best_times(
        lambda: generate(SIDE),
        lambda: minimum_spanning_tree(matrix),
        lambda: rustworkx.minimum_spanning_edges(graph, weight_fn=float),
    )
    ratio_row("`Maze.generate`, 1000×1000", "SciPy", ours, scipy_time, 2.5)
    ratio_row("`Maze.generate`, 1000×1000", "rustworkx", ours, rustworkx_time, 1)


def generator_row(algorithm, peer_name, target, side):
    peer = getattr(import_module(f"mazelib.generate.{peer_name}"), peer_name)
    work, ours, theirs = f"`{algorithm}`, {side}×{side}", [], []
    while len(theirs) < 5 and sum(theirs) < 8:
        seed = len(theirs)
        random.seed(seed)
        np.random.seed(seed)
        ours.append(timed(lambda seed=seed: generate(side, algorithm, seed)))
        try:
            theirs.append(timed(lambda: peer(side, side).generate()))
        except OverflowError:
            row(work, "mazelib", ms(ours[0]), "overflows", "", is_met=not target)
            return
    # The time of a random walk depends on its luck, which the best run would flatter.
    summary = statistics.median if algorithm in ("wilson", "aldous-broder") else min
    ratio_row(work, "mazelib", summary(ours), summary(theirs), target)


def generators():
    generator_row("kruskal", "Kruskal", 1000, 100)
    for algorithm, (peer_name, target) in MAZELIB.items():
        generator_row(algorithm, peer_name, target, 200)


def solving():
    unsolved = [generate(SIDE) for _ in range(8)]
    ends = [edge[:2] for edge in unsolved[0].passage_graph().to_tuples()]
    graph = nx.Graph(ends)
    matrix = csr_matrix((np.ones(len(ends)), np.transpose(ends)), shape=(SIDE**2, SIDE**2))
    ours, theirs, scipy_time = best_times(
        lambda: unsolved.pop().solve(),
        lambda: nx.shortest_path(graph, SIDE**2 - 1, 0),
        lambda: breadth_first_order(matrix, SIDE**2 - 1, directed=False),
    )
    assert len(unsolved[0].solve()) == len(nx.shortest_path(graph, SIDE**2 - 1, 0))
    ratio_row("first `solve()`, 1000×1000", "networkx", ours, theirs, 2)
    ratio_row("first `solve()`, 1000×1000", "SciPy's breadth-first search", ours, scipy_time)


def growth():
    program = """
import tracemalloc
from game import Maze
tracemalloc.start()
Maze.generate(width=1000, height=1000, seed=1)
print(tracemalloc.get_traced_memory()[1] / 1e6)"""
    peak = float(python(program))
    row("peak memory, 1000×1000", "", f"{peak:.0f} MB", "", "", "200 MB at most", peak <= 200)
    for algorithm, small, large in (
        ("kruskal", 316, 1000),
        ("kruskal", 1000, 3162),
        ("hunt-and-kill", 200, 632),
        ("growing-tree", 200, 632),
    ):
        less, more = best_times(
            *(partial(generate, side, algorithm) for side in (small, large)), runs=5
        )
        growth_row(f"`{algorithm}`, {large}×{large}", f"itself at {small}×{small}", more, less)
