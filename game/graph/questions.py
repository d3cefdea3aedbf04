"""Everyday questions about any graph."""

from game.basics.arrays import Ints
from game.basics.checks import checked_instance
from game.graph.adjacency import Adjacency
from game.graph.disjoint_sets import DisjointSets
from game.graph.graph import Graph, checked_vertex, store_of
from game.graph.searches import coloring, dijkstra
from game.graph.whole_array import piece_labels


def _checked(graph: Graph) -> Graph:
    return checked_instance(graph, Graph, "the graph", "a Graph, such as maze.passage_graph()")


def _piece_labels(graph: Graph) -> Ints:
    return piece_labels(_checked(graph).n, *store_of(graph).ends())


def shortest_path(graph: Graph, start: int, goal: int) -> list[int] | None:
    """The vertices of a path of least total weight, or None. Dijkstra's, O(m log m)."""
    start = checked_vertex(_checked(graph), start)
    goal = checked_vertex(graph, goal)
    path = [step.a for step in dijkstra(graph, start, goal) if step.action == "route"]
    return path or None


def reachable(graph: Graph, start: int) -> set[int]:
    """The vertices that a path leads to from the start, itself included."""
    label = _piece_labels(graph)
    is_with_start = label == label[checked_vertex(graph, start)]
    return set(is_with_start.nonzero()[0].tolist())


def connected_components(graph: Graph) -> list[set[int]]:
    """The graph's pieces, in the order of their lowest vertices."""
    pieces: dict[int, set[int]] = {}
    for vertex, label in enumerate(_piece_labels(graph).tolist()):
        pieces.setdefault(label, set()).add(vertex)
    return list(pieces.values())


def is_tree(graph: Graph) -> bool:
    """Whether the graph is in one piece and has no cycle."""
    return _checked(graph).edge_count == graph.n - 1 and not _piece_labels(graph).any()


def find_cycle(graph: Graph) -> list[int] | None:
    """The vertices of a cycle, each once and in order, or None. A self-loop is a cycle of one."""
    sets = DisjointSets(_checked(graph).n)
    firsts, seconds = store_of(graph).ends()
    for place, (a, b) in enumerate(zip(firsts.tolist(), seconds.tolist(), strict=True)):
        if not sets.join(a, b):
            return Adjacency(graph.n, firsts[:place], seconds[:place]).path(a, [b])
    return None


def greedy_coloring(graph: Graph) -> list[int]:
    """A colour from 0 for each vertex, unlike its neighbours'. Few colours, not the fewest."""
    colors = [0] * _checked(graph).n
    for step in coloring(graph):
        colors[step.a] = int(step.value) - 1
    return colors
