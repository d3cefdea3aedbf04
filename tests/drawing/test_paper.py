import networkx as nx
import numpy as np
import pytest
from support.helpers import SHAPES, build
from support.printed import BLACK, KINDS, ROUTE, WHITE, Printed

from game import MazeError, save
from game.maze.maze import parts_of


def check_walls(printed, maze, route, wall=BLACK, floor=WHITE, answer=ROUTE):
    grid = parts_of(maze).grid
    moves = set(map(frozenset, nx.utils.pairwise(route)))
    middles = grid.shape.midpoints(grid.wall_lines(np.arange(len(grid.a))))
    for a, b, middle in zip(grid.a.tolist(), grid.b.tolist(), middles, strict=True):
        if maze.graph.has_edge(a, b):
            assert printed.shows(middle, wall)
        elif frozenset(grid.cells([a, b])) in moves:
            assert printed.shows(middle, answer)
        else:
            assert printed.shows(middle, floor)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", KINDS)
def test_an_independent_renderer_shows_each_wall_and_the_route(shape, kind):
    maze = build(f"7x5-kruskal-2-{shape}")
    check_walls(Printed(maze, kind, maze.solve()), maze, maze.solve())


@pytest.mark.parametrize("kind", KINDS)
def test_the_chosen_colours_are_used(kind):
    maze = build("7x5-kruskal-2-hex")
    colors = {"wall_color": "white", "route_color": (0, 255, 0), "floor_color": "#000080"}
    printed = Printed(maze, kind, maze.solve(), background="black", **colors)
    check_walls(printed, maze, maze.solve(), wall=WHITE, floor=(0, 0, 128), answer=(0, 255, 0))
    assert tuple(printed.pixels[2, 2]) == BLACK


@pytest.mark.parametrize("share", [0.05, 0.3, 0.7])
@pytest.mark.parametrize("kind", KINDS)
def test_a_wall_takes_its_share_of_the_cell(kind, share):
    printed = Printed(build("7x5-kruskal-2"), kind, wall_width=share)
    beside_the_border = [printed.at((x, 2.5)).mean() for x in np.linspace(-0.45, 0.45, 91)]
    assert np.mean(np.less(beside_the_border, 128)) * 0.9 == pytest.approx(share, abs=0.04)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", KINDS)
def test_the_letters_of_a_word_are_shaded_and_the_gaps_between_them_are_not(shape, kind):
    maze = build(f"{'14x14' if shape == 'circle' else '30x16'}-kruskal-1-{shape}-word.ho")
    printed = Printed(maze, kind)
    whole = build(f"{maze.width}x{maze.height}-kruskal-1-{shape}")
    cells = set(maze.cells)
    gaps = [printed.at(whole.center(cell)).mean() for cell in whole.cells if cell not in cells]
    assert np.mean(np.equal(gaps, 255)) > 0.95  # but for the arrows and their words
    for cell in cells - {maze.start, *maze.goals, *printed.pins}:
        assert printed.shows(maze.center(cell), (232, 232, 232), within=4)


@pytest.mark.parametrize(
    ("path", "options", "message"),
    [
        ("a.png", {"wall_width": 0}, "share of the cell.* from 0.01 to 0.7"),
        ("a.png", {"wall_width": 3}, "share of the cell"),
        ("a.svg", {"wall_width": float("nan")}, "share of the cell"),
        ("a.svg", {"wall_color": "blurple"}, 'wall colour must be a name such as "black"'),
        ("a.pdf", {"background": "black"}, "walls and the floor have one colour"),
        ("a.txt", {"wall_color": "red"}, r"\.txt has no wall width or colours"),
        ("a.png", {"paper": "a4"}, "only a PDF"),
        ("a.pdf", {"paper": (6, 9)}, "paper must be text"),
        ("a.svg", {"title": 5}, "title must be text"),
        (5, {}, "a file's name"),
    ],
)
def test_a_look_that_cannot_be_had_is_refused(path, options, message, tmp_path):
    with pytest.raises(MazeError, match=message):
        save(build("3x3-kruskal-1"), path, **options)
    assert not list(tmp_path.iterdir())
