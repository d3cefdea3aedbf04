import errno
import os
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.helpers import SHAPES, build, essence

from game import Maze, MazeError, Thing, load, save
from game.formats.writers import WRITERS
from game.maze.maze import parts_of


@st.composite
def mazes(draw, shapes):
    shape, mask = draw(st.sampled_from(shapes)), draw(st.sampled_from([None, None, "ring"]))
    least = 5 if mask else 2 if shape == "triangle" else 1
    width, height = draw(st.integers(least, 8)), draw(st.integers(least, 7))
    dice = random.Random(seed := draw(st.integers(0, 10**6)))
    algorithm, loops = dice.choice(["kruskal", "wilson", "none"]), dice.choice([0, 1])
    maze = Maze.generate(
        width=width,
        height=height,
        shape=shape,
        mask=mask,
        seed=seed,
        algorithm=algorithm,
        loops=loops,
    )
    if draw(st.booleans()):
        maze.start, maze.goals = (
            dice.choice(maze.cells),
            dice.choices(maze.cells, k=dice.randrange(4)),
        )
    if draw(st.booleans()):
        gaps = [(cell, out) for cell in maze.cells for out in parts_of(maze).grid.outside(cell)]
        maze.openings = dice.sample(gaps, dice.randrange(min(9, len(gaps))))
    if draw(st.booleans()):
        maze.things = [
            Thing("coin é", dice.choice(maze.cells), properties={"worth": 2.5, "name": "<&>\n"}),
            *(Thing("door", a, b, "red") for a, b in maze.passages()[:1]),
            Thing("key", dice.choice(maze.cells), color="red"),
        ]
    return maze


@given(maze=mazes(SHAPES), kind=st.sampled_from(["json", "png"]), solved=st.booleans())
def test_json_and_png_keep_the_maze(maze, kind, solved):
    for edge in list(maze.graph.edges())[:1]:
        maze.graph.remove_edge(edge.a, edge.b)
        maze.graph.add_edge(edge.a, edge.b, -7.5 if solved else edge.weight)
        maze.graph.set_color(edge.a, edge.b, "#aB0102" if solved else (1, 2, 3))
    save(maze, f"maze.{kind}", maze.solve() if solved else None)
    again = load(f"maze.{kind}")
    assert essence(again) == essence(maze) and again.seed == maze.seed
    if kind == "json":
        assert list(again.graph.edges()) == list(maze.graph.edges())
        assert again.passage_graph().to_tuples() == maze.passage_graph().to_tuples()


@given(maze=mazes(["square"]), solved=st.booleans())
def test_text_keeps_the_maze(maze, solved):
    save(maze, "maze.txt", maze.solve() if solved else None)
    assert essence(load("maze.txt")) == essence(maze)


def test_json_takes_under_twelve_bytes_a_cell():
    save(build("300x300-kruskal-1"), "maze.json")
    assert Path("maze.json").stat().st_size < 12 * 300**2


@pytest.mark.parametrize("extension", WRITERS)
def test_a_failed_write_leaves_the_old_file(extension, monkeypatch, tmp_path):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    old = Path(f"maze{extension}")
    old.write_text("precious")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(MazeError, match="No space left"):
        save(build("3x3-kruskal-1"), old)
    assert old.read_text() == "precious" and list(tmp_path.iterdir()) == [tmp_path / old]


@pytest.mark.parametrize(
    ("code", "path", "route", "message"),
    [
        ("3x3-kruskal-1", "maze.doc", None, r"\.json"),
        ("3x3-kruskal-1", "nowhere/maze.txt", None, "no folder"),
        ("3x3-kruskal-1-hex", "maze.txt", None, "only a square"),
        ("3x3-kruskal-1-hex", "maze.tmx", None, "only a square"),
        ("3x3-kruskal-1", "maze.png", [(0, 0), (2, 2)], "jumps"),
    ],
)
def test_what_cannot_be_saved_is_refused_and_leaves_nothing(code, path, route, message, tmp_path):
    with pytest.raises(MazeError, match=message):
        save(build(code), path, route)
    assert not list(tmp_path.iterdir())
