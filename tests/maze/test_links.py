"""Links made by hand, and what the rest of a maze makes of them."""

import networkx as nx
import numpy as np
import pytest
from support.helpers import build, essence, passage_network

from game import Maze, MazeError, Recipe, Thing, is_tree, measure, solvers
from game.maze.links import PORTAL
from game.maze.maze import parts_of


def test_a_portal_is_one_move_both_ways_for_everything():
    maze = build("9x9-kruskal-1")
    maze.link((8, 8), (1, 0))
    assert maze.links() == [((1, 0), (8, 8), "portal")]
    assert (1, 0) in maze.neighbors((8, 8)) and (8, 8) in maze.neighbors((1, 0))
    assert maze.distances()[1, 0] == 1 and ((1, 0), (8, 8)) in maze.passages()
    assert maze.passage_graph().has_edge(1, 80) and not is_tree(maze.passage_graph())
    assert measure(maze).loops == 1 and Recipe.of(maze) is None
    best = nx.shortest_path_length(passage_network(maze), (8, 8), (0, 0))
    for solver in (None, "breadth-first", "a-star", "dead-end-filling"):
        assert len(maze.solve(solver=solver)) - 1 == best < 16


@pytest.mark.parametrize("solver", solvers())
def test_every_solver_follows_links_that_lie_in_one_direction(solver):
    maze = Maze.generate_raw(1, 7)
    maze.start, maze.goals = (0, 0), [(4, 0)]
    maze.remove_wall((0, 0), (1, 0))
    for x in (2, 4, 6):
        maze.link((0, 0), (x, 0))
    assert maze.solve(solver=solver) == [(0, 0), (4, 0)]


def test_unlinking_leaves_the_maze_as_it_was_and_copies_apart():
    maze, plain = build("6x6-kruskal-1"), build("6x6-kruskal-1")
    maze.link((0, 0), (5, 5))
    twin = maze.copy()
    twin.link((0, 5), (5, 0))
    maze.link((1, 1), (4, 4))
    maze.unlink((5, 5), (0, 0))
    assert maze.links() == [((1, 1), (4, 4), "portal")]
    assert [link[:2] for link in twin.links()] == [((0, 0), (5, 5)), ((5, 0), (0, 5))]
    maze.unlink((1, 1), (4, 4))
    assert essence(maze) == essence(plain) and maze.graph.to_tuples() == plain.graph.to_tuples()
    assert np.array_equal(maze.to_array(), plain.to_array())


@pytest.mark.parametrize(
    ("a", "b", "kind", "look"),
    [
        ((0, 1), (2, 1), "tunnel", "tunnel"),
        ((0, 0), (1, 1), "tunnel", "portal"),
        ((0, 1), (3, 1), "wrap", "wrap"),
        ((1, 1), (3, 1), "wrap", "portal"),
        ((1, 1), (7, 1), "stairs", "stairs"),
        ((0, 0), (3, 3), "stairs", "portal"),
    ],
)
def test_a_link_keeps_its_kind_and_looks_like_it_where_it_can(a, b, kind, look):
    maze = Recipe(4, 4, "none", 1, floors=2).build()
    maze.link(a, b, kind)
    assert maze.links() == [(a, b, kind)]
    assert parts_of(maze).links().look(maze.cell_index(a), maze.cell_index(b)) == look


def test_stairs_and_portals_each_count_from_one():
    maze = build("10x10-kruskal-1-floors3")
    maze.link((0, 0), (5, 5))
    pairs = parts_of(maze).links().pairs
    assert sorted(pairs.label[pairs.is_stairs]) == list(range(1, len(maze.links())))
    assert pairs.label[~pairs.is_stairs].tolist() == [1]


def test_distances_count_from_the_nearest_of_several_cells():
    maze, sources = build("8x8-kruskal-1-floors2"), [(0, 0), (12, 3), (7, 7)]
    expected = nx.multi_source_dijkstra_path_length(passage_network(maze), sources)
    assert maze.distances(*sources) == expected


def add_links(maze, a, b, kind=PORTAL):
    parts_of(maze).add_links(np.array(a), np.array(b), kind)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda maze: maze.link((0, 0), (0, 1)), "remove_wall"),
        (lambda maze: maze.link((1, 1), (1, 1)), "both of these"),
        (lambda maze: maze.link((0, 0), (9, 9)), "outside"),
        (lambda maze: maze.link((0, 0), (2, 0), "stair"), "did you mean stairs"),
        (lambda maze: maze.unlink((0, 0), (2, 0)), "no link"),
        (lambda maze: maze.unlink((0, 0), (1, 0)), "add_wall"),
        (lambda maze: maze.add_wall((0, 0), (2, 2)), "unlink"),
        (lambda maze: setattr(maze, "things", [Thing("door", (0, 0), (2, 2))]), "do not touch"),
        (lambda maze: maze.to_array(), "cannot hold portals; save this maze as .json"),
        (lambda maze: add_links(maze, [0], [99]), "two cells of the maze"),
        (lambda maze: add_links(maze, [0], [2], 7), "one of tunnel"),
        (lambda maze: add_links(maze, [0, 2], [2, 0]), "another link"),
        (lambda maze: add_links(maze, [0], [1]), "neither touch"),
    ],
)
def test_a_bad_link_names_its_cause_and_changes_nothing(mistake, message):
    maze = build("3x3-kruskal-1")
    maze.link((0, 0), (2, 2))
    with pytest.raises(MazeError, match=message):
        mistake(maze)
    assert maze.links() == [((0, 0), (2, 2), "portal")]
