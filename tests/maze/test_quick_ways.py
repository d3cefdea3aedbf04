"""Short cuts give what the long way gives."""

from itertools import product

import networkx as nx
import numpy as np
import pytest

from game import Actor, Game, Maze, Steer
from game.maze.maze import parts_of


@pytest.mark.parametrize(("width", "height"), [(1, 4), (4, 1), (2, 2), (5, 3), (3, 5)])
def test_the_wall_between_two_squares_is_the_one_that_the_grid_lists(width, height):
    grid = parts_of(Maze.generate(width=width, height=height, seed=1)).grid
    numbers = {frozenset(ends): n for n, ends in enumerate(zip(grid.a, grid.b, strict=True))}
    pairs = list(product(range(-2, grid.n + width + 1), repeat=2))
    found = grid.walls_between(*np.array(pairs).T)
    assert found.tolist() == [numbers.get(frozenset(pair), -1) for pair in pairs]


def test_distances_asked_for_again_heed_new_passages_and_not_the_callers_changes():
    maze = Maze.generate(width=6, height=6, seed=1)
    maze.distances((0, 0)).clear()
    for _ in range(2):
        for source in (0, 0), (0, 0), (3, 3):
            assert maze.distances(source) == nx.shortest_path_length(
                nx.Graph(maze.passages()), source
            )
        maze.link((0, 0), (5, 5))


def test_chasers_near_and_far_take_shortest_routes():
    maze = Maze.generate(width=30, height=30, seed=1, loops=0.5)
    moves = nx.shortest_path_length(nx.Graph(maze.passages()), (15, 15))
    game = Game(maze)
    chase = Steer.chase((15, 15))
    actors = {cell: game.add(Actor(cell, speed=4, steer=chase)) for cell in maze.cells[::7]}
    game.step(1)
    assert all(moves[actor.cell] == max(0, moves[cell] - 4) for cell, actor in actors.items())
