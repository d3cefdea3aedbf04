"""Everyday questions about any graph."""

from heapq import heappop, heappush
from itertools import count

from game.graph.adjacency import Adjacency
from game.graph.disjoint_sets import DisjointSets
from game.graph.graph import Graph, checked_vertex, store_of
from game.graph.whole_array import piece_labels


def shortest_path(graph: Graph, start: int, goal: int) -> list[int] | None:
    """The vertices of a path of least total weight, or None. Dijkstra's, O(m log m)."""
    start = checked_vertex(graph, start)
    goal = checked_vertex(graph, goal)
    edges_at: list[list[tuple[int, float]]] = [[] for _ in range(graph.n)]
    for a, b, weight in graph.to_tuples():
        if weight < 0:
            raise ValueError(f"edge ({a}, {b}) weighs {weight}; a shortest path needs 0 or more")
        edges_at[a].append((b, weight))
        edges_at[b].append((a, weight))
    came_from: dict[int, int] = {}
    # Counting edges as well makes the path sensible where every weight is infinite.
    heap = [(0.0, 0, start, start)]
    while heap and goal not in came_from:
        total, hops, vertex, previous = heappop(heap)
        if vertex not in came_from:
            came_from[vertex] = previous
            for other, weight in edges_at[vertex]:
                heappush(heap, (total + weight, hops + 1, other, vertex))
    if goal not in came_from:
        return None
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]


def reachable(graph: Graph, start: int) -> set[int]:
    """The vertices that a path leads to from the start, itself included."""
    label = piece_labels(graph.n, *store_of(graph).ends())
    return set((label == label[checked_vertex(graph, start)]).nonzero()[0].tolist())


def connected_components(graph: Graph) -> list[set[int]]:
    """The graph's pieces, in the order of their lowest vertices."""
    pieces: dict[int, set[int]] = {}
    for vertex, label in enumerate(piece_labels(graph.n, *store_of(graph).ends()).tolist()):
        pieces.setdefault(label, set()).add(vertex)
    return list(pieces.values())


def is_tree(graph: Graph) -> bool:
    """Whether the graph is in one piece and has no cycle."""
    return (
        graph.edge_count == graph.n - 1 and not piece_labels(graph.n, *store_of(graph).ends()).any()
    )


def find_cycle(graph: Graph) -> list[int] | None:
    """The vertices of a cycle, each once and in order, or None. A self-loop is a cycle of one."""
    sets = DisjointSets(graph.n)
    firsts, seconds = store_of(graph).ends()
    for place, (a, b) in enumerate(zip(firsts.tolist(), seconds.tolist(), strict=True)):
        if not sets.join(a, b):
            return Adjacency(graph.n, firsts[:place], seconds[:place]).path(a, [b])
    return None


def greedy_coloring(graph: Graph) -> list[int]:
    """A colour from 0 for each vertex, unlike its neighbours'. Few colours, not the fewest."""
    neighbors = Adjacency(graph.n, *store_of(graph).ends())
    color = [-1] * graph.n
    for vertex in sorted(range(graph.n), key=lambda vertex: -neighbors.degree[vertex]):
        if vertex in neighbors(vertex):
            raise ValueError(f"vertex {vertex} has a self-loop, so no colouring exists; remove it")
        taken = {color[other] for other in neighbors(vertex)}
        color[vertex] = next(free for free in count() if free not in taken)
    return color
