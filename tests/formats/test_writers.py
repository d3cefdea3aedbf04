import errno
import os
import random
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pypdfium2
import pytest
import pytmx
from helpers import SHAPES, build, essence
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from game import Maze, MazeError, Play, Thing, load, main, measure, save
from game.formats.files import EXTENSIONS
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


def rendered(path):
    if path.endswith(".pdf"):
        return pypdfium2.PdfDocument(path)[0].render(scale=2).to_pil().convert("RGB")
    if path.endswith(".svg"):
        if not shutil.which("rsvg-convert"):
            pytest.skip("drawing an SVG needs rsvg-convert")
        subprocess.run(["rsvg-convert", "-z", "2", "-o", "drawn.png", path], check=True)
    return Image.open("drawn.png" if path.endswith(".svg") else path).convert("RGB")


def blob_center(picture, color):
    y, x = np.nonzero((abs(picture - color) < 12).all(axis=2))
    return np.array([x.min() + x.max() + 1, y.min() + y.max() + 1]) / 2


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


def page_texts(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def test_a_title_stays_text_or_is_reported():
    maze, title = build("4x4-kruskal-1"), 'Zoë & <Ωμέγα> "Жук" (1) \\'
    save(maze, "maze.svg", title=title + " 迷路")
    root = ElementTree.parse("maze.svg").getroot()
    assert root[-1].text == title + " 迷路" and {child.tag[-4:] for child in root} == {
        "path",
        "text",
    }
    assert "style" not in Path("maze.svg").read_text("utf-8")
    save(maze, "maze.pdf", title=title)
    assert title in page_texts("maze.pdf")[0]
    with pytest.raises(MazeError, match="cannot show 迷 路"):
        save(maze, "maze.pdf", title="迷路")


@pytest.mark.parametrize(
    ("per_page", "paper", "width"),
    [(1, "a4", 595), (2, "letter", 612), (4, "a4", 595), (6, "a4", 595)],
)
def test_a_booklet_rises_in_difficulty_and_has_answers(per_page, paper, width, capsys):
    options = f"--count 7 --size 5..14 --per-page {per_page} --paper {paper} --seed 1 --keys 1"
    assert main(["print", "-o", "book.pdf", "--title", "Rainy day", *options.split()]) == 0
    assert capsys.readouterr() == ("", "")
    texts, pages = page_texts("book.pdf"), -(-7 // per_page)
    assert round(pypdfium2.PdfDocument("book.pdf")[0].get_width()) == width
    assert all("Rainy day" in text and "Start" in text for text in texts[:pages])
    assert all("Answers" in text for text in texts[pages:])
    front, back = (
        re.findall(r"Maze (\d)\s+(\S+)", " ".join(part)) for part in (texts[:pages], texts[pages:])
    )
    assert front == back and [number for number, _ in front] == list("1234567")
    printed = [build(code) for _, code in front]
    ratings = [measure(maze, Play(maze).route()).difficulty for maze in printed]
    assert ratings == sorted(ratings) and {5, 14} <= {maze.width for maze in printed}


def test_narrow_corridors_are_warned_of(capsys):
    assert main(["print", "-o", "book.pdf", "--count", "1", "--size", "40", "--per-page", "6"]) == 0
    assert "too narrow for a pencil" in capsys.readouterr().err


def test_pytmx_loads_the_map_and_its_tiles_hold_the_same_route():
    maze = build("9x6-kruskal-3-keys2")
    maze.things = [*maze.things, Thing("coin", (1, 1), properties={"worth": 5})]
    save(maze, "level.tmx", maze.solve())
    level = pytmx.TiledMap("level.tmx")
    assert Image.open(level.tilesets[0].source).size == (32, 16)
    floor = nx.grid_2d_graph(level.width, level.height)
    floor.remove_nodes_from([t for t in list(floor) if level.get_tile_properties(*t, 0)["solid"]])
    tiles = {
        (each.type, each.properties.get("color")): (each.x // 16, each.y // 16)
        for each in level.objects
    }
    route = nx.shortest_path(floor, tiles["start", None], tiles["goal", None])
    assert [(x // 2, y // 2) for x, y in route[::2]] == maze.solve()
    assert tiles["door", "red"] in route and tiles["key", "blue"] in floor
    assert level.get_object_by_name("coin").properties["worth"] == 5


@pytest.mark.parametrize("extension", EXTENSIONS)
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
