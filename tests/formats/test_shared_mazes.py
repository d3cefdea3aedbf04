"""Other people's maze files, with known answers. SPANNING_MAZE_SAMPLES names their folder."""

import csv
import os
from pathlib import Path

import pytest

from game import Graph, load, minimum_spanning_tree

FOLDER = Path(os.environ.get("SPANNING_MAZE_SAMPLES", "missing"))
pytestmark = pytest.mark.skipif(
    not (FOLDER / "expected.tsv").is_file(), reason="SPANNING_MAZE_SAMPLES names no sample folder"
)


def rows():
    if not (FOLDER / "expected.tsv").is_file():
        return [{"file": "none"}]
    with (FOLDER / "expected.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def cell(text):
    return tuple(map(int, text.split(",")))


@pytest.mark.parametrize("row", rows(), ids=lambda row: row["file"])
def test_the_route_is_as_expected(row):
    maze = load(FOLDER / row["file"])
    start, goals = cell(row["start"]), {cell(goal) for goal in row["goals"].split(";")}
    assert (maze.width, maze.height) == (int(row["width"]), int(row["height"]))
    if row["ends"] == "given":
        maze.start, maze.goals = start, goals
    else:
        assert (maze.start, set(maze.goals), maze.note) == (start, goals, "")
    route = maze.solve()
    assert (str(len(route) - 1) if route else "none") == row["moves"]


@pytest.mark.parametrize("method", ["boruvka", "kruskal", "prim", "reverse-delete"])
def test_the_published_tree_weight(method):
    """The graph and its answer are from Sedgewick and Wayne's Algorithms, 4th edition."""
    count, _, *lines = (FOLDER / "graphs/tinyEWG.txt").read_text().strip().splitlines()
    graph = Graph(int(count))
    for a, b, weight in map(str.split, lines):
        graph.add_edge(int(a), int(b), float(weight))
    tree = minimum_spanning_tree(graph, method)
    assert sum(edge.weight for edge in tree.edges()) == pytest.approx(1.81)
