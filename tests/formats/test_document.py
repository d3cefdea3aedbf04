"""Our own formats, with links, floors and rooms, and when they are damaged."""

import json
import random
from pathlib import Path

import pytest
from support.helpers import build, essence
from support.maze_texts import posts, read

from game import MazeError, load, save
from game.formats import contents, document
from game.formats.writers import WRITERS

WITH_LINKS = [
    "floors3",
    "hex-floors2-keys1",
    "wrap",
    "weave70",
    "heart-floors2-wrap-weave50-rooms1",
]


def whole(maze):
    return essence(maze), maze.floors, maze.links(), maze.rooms, maze.solve()


@pytest.mark.parametrize("extension", ["json", "png", "svg"])
@pytest.mark.parametrize("options", [*WITH_LINKS, "rooms2", "mirror-prune60"])
def test_links_floors_and_rooms_open_again(options, extension):
    maze = build(f"16x14-kruskal-3-{options}")
    maze.link(maze.cells[1], maze.cells[-3])
    save(maze, f"maze.{extension}")
    again = load(f"maze.{extension}")
    assert whole(again) == whole(maze)
    if extension == "json":  # with the weights, and the links that the tree did not choose
        assert again.graph.to_tuples() == maze.graph.to_tuples()
        assert again.passage_graph().to_tuples() == maze.passage_graph().to_tuples()


@pytest.mark.parametrize(
    ("options", "version"),
    [*((options, 2) for options in [*WITH_LINKS, "rooms2"]), ("mirror-prune60-keys1", 1)],
)
def test_only_what_an_older_release_would_misread_is_version_2(options, version):
    saved = document.to_document(build(f"16x14-kruskal-3-{options}"))
    assert saved["version"] == version
    assert (version == 2) == ("links" in saved) == ("rooms" in saved)


def test_text_holds_rooms_in_a_last_line_of_version_2():
    maze = build("12x12-kruskal-3-rooms2")
    save(maze, "maze.txt")
    assert '\nspanning-maze {"version": 2' in Path("maze.txt").read_text()
    assert whole(load("maze.txt")) == whole(maze)


def test_text_refuses_a_portal_by_name():
    maze = build("5x5-kruskal-3")
    maze.link((0, 0), (4, 4))
    with pytest.raises(MazeError, match=r"\.txt cannot hold portals; .* \.json, \.png"):
        save(maze, "maze.txt")
    assert not Path("maze.txt").exists()


def test_any_damaged_field_gives_a_maze_or_a_clear_error():
    saved = json.loads(
        json.dumps(document.to_document(build("9x9-kruskal-1-floors2-rooms1-keys1")))
    )
    odd = [
        None,
        -1,
        0,
        10**400,
        1.5,
        "",
        "AAAA",
        "\ud800",
        [],
        [[]],
        [[0, 0]],
        [[[99, 0]]],
        {},
        True,
    ]
    odd += [{"ends": "AAAAAP////8=", "kinds": "AA=="}, {"ends": "AAAAAAUAAAA=", "kinds": "CQ=="}]
    dice, refused = random.Random(1), 0
    for field in saved:
        for value in odd:
            damaged = saved | {field: value}
            if dice.random() < 0.1:
                del damaged[field]
            try:
                read(json.dumps(damaged).encode()).solve()
            except MazeError:
                refused += 1
    assert refused > 0.8 * len(saved) * len(odd)


@pytest.mark.parametrize("depth", [900, 100_000])
def test_deeply_nested_json_is_refused_wherever_it_stands(depth):
    nested = "[" * depth + "]" * depth
    for lines in (
        [f'{{"format": "spanning-maze", "version": {nested}}}'],
        [*posts(), f'spanning-maze {{"version": 1, "start": {nested}}}'],
        [nested],
    ):
        with pytest.raises(MazeError) as refusal:
            read(lines)
        assert len(str(refusal.value)) < 300


@pytest.mark.parametrize("extension", ["json", "svg"])
def test_what_we_write_we_open_even_past_the_limit_for_other_files(extension, monkeypatch):
    monkeypatch.setattr(contents, "MOST_BYTES", 100)
    maze = build("9x9-kruskal-1-hex")
    save(maze, f"maze.{extension}")
    assert essence(load(f"maze.{extension}")) == essence(maze)


def test_a_file_too_large_to_open_is_not_written(monkeypatch):
    monkeypatch.setattr("game.formats.writers.MOST_OWN_BYTES", 100)
    for extension in WRITERS:
        with pytest.raises(MazeError, match="too much to open"):
            save(build("9x9-kruskal-1"), f"maze{extension}")
        assert not Path(f"maze{extension}").exists()
