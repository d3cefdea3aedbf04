"""Is every maze equally likely? Exact odds, and a tally to set against them."""

from collections import Counter, defaultdict
from fractions import Fraction

import numpy as np

from game.graph.whole_array import piece_labels
from game.maze.grid import Grid
from game.maze.maze import Maze, parts_of
from game.maze.shapes.table import make_shape

Tree = frozenset[int]  # the numbers of the open walls


def kruskal_odds(width: int, height: int) -> dict[Tree, Fraction]:
    """The exact chance of every maze of a small grid, under random weights.

    Of the edges that would join two pieces, each is as likely as any other to be the lightest. So
    the chance of each forest spreads evenly over the forests with one edge more.
    """
    grid = Grid(make_shape("square", width, height))
    odds: dict[Tree, Fraction] = {frozenset(): Fraction(1)}
    for _ in range(grid.n - 1):
        grown: dict[Tree, Fraction] = defaultdict(Fraction)
        for forest, chance in odds.items():
            piece = piece_labels(grid.n, grid.a[list(forest)], grid.b[list(forest)])
            joining = np.flatnonzero(piece[grid.a] != piece[grid.b]).tolist()
            for wall in joining:
                grown[forest | {wall}] += chance / len(joining)
        odds = grown
    return dict(sorted(odds.items(), key=lambda item: (-item[1], sorted(item[0]))))


class Tally:
    """Counts the mazes that Kruskal and Wilson really make on the grid of 2 rows of 3."""

    WIDTH, HEIGHT = 3, 2

    def __init__(self) -> None:
        kruskal = kruskal_odds(self.WIDTH, self.HEIGHT)
        self.odds = {
            "kruskal": kruskal,
            "wilson": dict.fromkeys(kruskal, Fraction(1, len(kruskal))),
        }
        self.counts: dict[str, Counter[Tree]] = {name: Counter() for name in self.odds}
        self.rounds = 0

    def add_round(self) -> None:
        for name, counts in self.counts.items():
            maze = Maze.generate(
                width=self.WIDTH, height=self.HEIGHT, algorithm=name, seed=self.rounds
            )
            counts[frozenset(np.flatnonzero(~parts_of(maze).store.present).tolist())] += 1
        self.rounds += 1
