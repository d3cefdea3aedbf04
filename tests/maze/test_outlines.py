"""The plain outlines, whose edges run along the cells of a matching shape."""

import math
from collections import Counter

import networkx as nx
import pytest
from support.helpers import SHAPES, build, passage_network

from game import Recipe


def row_lengths(maze):
    return [count for _, count in sorted(Counter(y for _, y in maze.cells).items())]


def is_symmetric(maze):
    across = sorted(maze.center(cell)[0] for cell in maze.cells)
    return all(
        math.isclose(a + b, across[0] + across[-1])
        for a, b in zip(across, across[::-1], strict=True)
    )


@pytest.mark.parametrize(
    ("size", "shape", "figure", "rows"),
    [
        ("5x5", "hex", "hexagon", [3, 4, 5, 4, 3]),
        ("7x7", "hex", "hexagon", [4, 5, 6, 7, 6, 5, 4]),
        ("10x8", "hex", "hexagon", [4, 5, 6, 7, 6, 5, 4]),
        ("4x4", "hex", "triangle", [1, 2, 3, 4]),
        ("5x9", "hex", "triangle", [1, 2, 3, 4, 5]),
        ("9x5", "triangle", "triangle", [1, 3, 5, 7, 9]),
        ("8x4", "triangle", "triangle", [1, 3, 5, 7]),
        ("11x6", "triangle", "hexagon", [7, 9, 11, 11, 9, 7]),
        ("9x4", "triangle", "hexagon", [5, 7, 7, 5]),
    ],
)
def test_an_outline_is_exact_on_its_shape(size, shape, figure, rows):
    maze = build(f"{size}-kruskal-1-{shape}-figure.{figure}")
    assert row_lengths(maze) == rows and is_symmetric(maze)


def test_a_disc_of_rings_is_whole():
    assert build("6x6-kruskal-1-circle-figure.disc").cells == build("6x6-kruskal-1-circle").cells


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("figure", ["hexagon", "triangle", "disc"])
def test_every_outline_is_a_tree_in_every_shape(shape, figure):
    for side in range(3, 10):
        assert nx.is_tree(
            passage_network(build(f"{side}x{side}-kruskal-1-{shape}-figure.{figure}"))
        )


def test_a_bare_word_spells_itself():
    assert Recipe(60, 12, mask="hexagon").mask == "word.hexagon"
    assert Recipe(mask="Figure.Heart").mask == "heart"
