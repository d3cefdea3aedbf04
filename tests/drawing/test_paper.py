import networkx as nx
import numpy as np
import pytest
from helpers import SHAPES, build
from printed import blob_center, rendered

from game import Thing, save
from game.maze.maze import parts_of


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", ["svg", "pdf", "png"])
def test_an_independent_renderer_shows_each_wall_and_the_route(shape, kind):
    maze = build(f"7x5-kruskal-2-{shape}")
    # Two specks of known colours at known cells tell where the renderer put the maze.
    route = maze.solve()
    off_route = [cell for cell in maze.cells if cell not in route]
    pins = off_route[0], off_route[-1]
    maze.things = [Thing("pin", pins[0], color="#ff00ff"), Thing("pin", pins[1], color="#00ffff")]
    save(maze, f"maze.{kind}", route)
    picture = np.asarray(rendered(f"maze.{kind}")).astype(int)
    one, other = blob_center(picture, (255, 0, 255)), blob_center(picture, (0, 255, 255))
    a, b = (np.array(maze.center(pin)) for pin in pins)
    pitch = np.hypot(*(other - one)) / np.hypot(*(b - a))
    grid, moves = parts_of(maze).grid, set(map(frozenset, nx.utils.pairwise(route)))
    for number, middle in enumerate(grid.shape.midpoints(grid.wall_lines(np.arange(len(grid.a))))):
        x, y = (one + (middle - a) * pitch).astype(int)
        ends = int(grid.a[number]), int(grid.b[number])
        is_on_route = frozenset(grid.cells(ends)) in moves
        expected = (
            (0, 0, 0)
            if maze.graph.has_edge(*ends)
            else (240, 110, 80)
            if is_on_route
            else (255,) * 3
        )
        assert abs(picture[y, x] - expected).max() < 90
