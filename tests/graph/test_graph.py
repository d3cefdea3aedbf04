import dataclasses
import math
import random
import sys
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game import Edge, Graph, minimum_spanning_tree
from game.graph import whole_array

METHODS = ["boruvka", "kruskal", "prim", "reverse-delete"]
ANY_WEIGHT = st.sampled_from([-math.inf, -2.5, -1, -0.0, 0, 1, 1, 2, math.inf]) | st.floats(-9, 9)


@st.composite
def graphs(draw, weights=ANY_WEIGHT):
    n = draw(st.integers(1, 14))
    vertex = st.integers(0, n - 1)
    graph = Graph.from_tuples(draw(st.lists(st.tuples(vertex, vertex, weights), max_size=40)), n)
    for a, b in draw(st.lists(st.tuples(vertex, vertex), max_size=5)):
        graph.remove_edge(a, b)
    return graph


def network(graph):
    judge = nx.empty_graph(graph.n)
    judge.add_weighted_edges_from(graph.to_tuples())
    return judge


@given(graphs())
def test_all_methods_give_one_tree_with_the_weights_of_networkx(graph):
    before = graph.to_tuples()
    trees = [minimum_spanning_tree(graph, method).to_tuples() for method in METHODS]
    assert all(tree == trees[0] for tree in trees)
    expected = nx.minimum_spanning_tree(network(graph)).edges(data="weight")
    assert sorted(edge[2] for edge in trees[0]) == sorted(edge[2] for edge in expected)
    assert nx.is_forest(network(Graph.from_tuples(trees[0], graph.n)))
    assert graph.to_tuples() == before


def test_the_fast_path_is_right_across_the_edges_of_its_portions(monkeypatch):
    monkeypatch.setattr(whole_array, "_PORTION", 7)
    dice = random.Random(1)
    edges = [(dice.randrange(300), dice.randrange(300), dice.randrange(9)) for _ in range(450)]
    graph = Graph.from_tuples(edges, 300)
    fast, plain = (minimum_spanning_tree(graph, method) for method in ("boruvka", "kruskal"))
    assert fast.to_tuples() == plain.to_tuples()


@pytest.mark.parametrize("method", METHODS)
def test_the_edge_added_first_wins_a_tie_even_when_added_back(method):
    graph = Graph(3).add_edge(2, 1, 1).add_edge(0, 2, 1).add_edge(0, 1, 1)
    graph.remove_edge(1, 2)
    graph.add_edge(1, 2, 1)
    assert minimum_spanning_tree(graph, method).to_tuples() == [(1, 2, 1), (0, 2, 1)]
    assert minimum_spanning_tree(Graph(0), method).edge_count == 0


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5), st.integers(0, 5), st.integers(0, 9))))
def test_a_graph_behaves_like_a_dict_that_remembers_order(changes):
    graph, model = Graph(6), {}
    for adds, a, b, weight in changes:
        pair = min(a, b), max(a, b)
        if adds:
            graph.add_edge(a, b, weight)
            model[pair] = weight if model.get(pair) is None else model[pair]
        else:
            graph.remove_edge(a, b)
            model |= {pair: None} if pair in model else {}
        assert graph.has_edge(b, a) == (model.get(pair) is not None)
    expected = [(*pair, weight) for pair, weight in model.items() if weight is not None]
    assert (graph.to_tuples(), graph.edge_count) == (expected, len(expected))


def test_edges_are_frozen_and_carry_colours():
    graph = Graph(3).add_edge(2, 0)
    graph.set_color(0, 2, "#ff0000")
    edge = graph.find_edge(2, 0)
    assert edge == Edge(0, 2, math.inf, "#ff0000") == next(minimum_spanning_tree(graph).edges())
    assert graph.find_edge(0, 1) is None
    with pytest.raises(dataclasses.FrozenInstanceError):
        edge.weight = 1


def test_edges_may_be_removed_while_they_are_listed():
    graph, seen = Graph.from_tuples([(0, 1, 1), (1, 2, 1), (2, 3, 1)]), []
    graph.each_edge(lambda edge: (seen.append(edge.a), graph.remove_edge(edge.a + 1, edge.b + 1)))
    assert seen == [0, 2]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Graph(-1),
        lambda: Graph(2.5),
        lambda: Graph(2).add_edge(0, 2),
        lambda: Graph(2).add_edge(-1, 0),
        lambda: Graph(2).add_edge(0, 1, math.nan),
        lambda: Graph(2).add_edge(0, 1, "3"),
        lambda: Graph(2).set_color(0, 1, "#000000"),
        lambda: minimum_spanning_tree(Graph(1), "dijkstra"),
        lambda: game.shortest_path(Graph(2).add_edge(0, 1, -1), 0, 1),
        lambda: game.greedy_coloring(Graph(1).add_edge(0, 0)),
    ],
)
def test_bad_input_is_a_value_error(mistake):
    with pytest.raises(ValueError, match=r"\w+ \w+"):
        mistake()


@given(graphs(st.integers(0, 9)))
def test_everyday_questions_agree_with_networkx(graph):
    judge, last = network(graph), graph.n - 1
    assert game.reachable(graph, last) == nx.node_connected_component(judge, last)
    assert game.connected_components(graph) == sorted(nx.connected_components(judge), key=min)
    assert game.is_tree(graph) == nx.is_tree(judge)
    if path := game.shortest_path(graph, 0, last):
        assert (path[0], path[-1]) == (0, last)
        assert nx.path_weight(judge, path, "weight") == nx.dijkstra_path_length(judge, 0, last)
    else:
        assert not nx.has_path(judge, 0, last)
    if cycle := game.find_cycle(graph):
        assert len(set(cycle)) == len(cycle) != 2
        assert all(judge.has_edge(a, b) for a, b in pairwise([*cycle, cycle[0]]))
    else:
        assert nx.is_forest(judge)
    if not nx.number_of_selfloops(judge):
        color = game.greedy_coloring(graph)
        assert all(color[a] != color[b] for a, b in judge.edges)
        assert max(color) <= max(degree for _, degree in judge.degree)


def lines_run(work):
    """A measure of effort that, unlike time, is the same on any machine."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(before)
    return count


def test_reverse_delete_is_linear_on_a_star():
    def effort(n):
        star = Graph.from_tuples((0, leaf, leaf) for leaf in range(1, n))
        return lines_run(lambda: minimum_spanning_tree(star, "reverse-delete"))

    assert effort(400) < 2.2 * effort(200)


@pytest.mark.parametrize(
    "ask", [game.is_tree, game.find_cycle, game.greedy_coloring, minimum_spanning_tree]
)
def test_what_is_no_graph_is_told_what_to_give(ask):
    with pytest.raises(ValueError, match="must be a Graph"):
        ask([(0, 1, 2)])
