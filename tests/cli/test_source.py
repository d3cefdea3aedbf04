"""Which maze the options and SOURCE give, and what the commands say of its links."""

import json
from itertools import pairwise

import networkx as nx
import pytest
from support.helpers import build, passage_network

from game import load

LAYOUT = "--size 14 --seed 2 --weave 0.6 --floors 2 --wrap --rooms 2 --prune 0.3"
CODE = "14x14-kruskal-2-floors2-wrap-weave60-rooms2-prune30"


def test_the_layout_options_mean_the_same_in_every_command(maze):
    built = build(CODE)
    facts = json.loads(maze(f"info {LAYOUT} --json")[1])
    assert (facts["code"], facts["floors"], facts["rooms"]) == (CODE, 2, len(built.rooms))
    assert facts["links"] == len(built.links())
    assert maze(f"export {LAYOUT} -o maze.json")[0] == 0
    assert load("maze.json").passages() == built.passages()
    assert maze("info --size 8 --seed 1 --mirror")[1].split()[1] == "8x8-kruskal-1-mirror"
    for command in ("--screenshot a.png", "learn --screenshot b.png", "print --count 1 -o c.pdf"):
        assert maze(f"{command} --size 6 --floors 2 --wrap --mirror")[0] == 0


def test_solve_names_the_links_that_its_route_takes(maze):
    built = build(CODE)
    report = json.loads(maze(f"solve {CODE} --json")[1])
    shortest = nx.shortest_path_length(passage_network(built), built.start, built.goals[0])
    assert (report["moves"], len(report["links"])) == (shortest, len(built.links()))
    jumps = [
        (a, b) for a, b in pairwise(report["route"]) if abs(a[0] - b[0]) + abs(a[1] - b[1]) > 1
    ]
    lines = maze(f"solve {CODE}")[1].splitlines()[2:]
    assert [line.split(" ", 1)[1] for line in lines] == [
        "from {},{} to {},{}".format(*a, *b) for a, b in jumps
    ]
    assert any(line.startswith("stairs") for line in lines)


def test_a_pruned_code_keeps_its_walls_when_the_ends_move(maze):
    built = build("9x9-kruskal-1-prune50")
    x, y = built.cells[5]
    assert maze(f"export 9x9-kruskal-1-prune50 --start {x},{y} -o maze.json")[0] == 0
    assert load("maze.json").passages() == built.passages()


def test_a_code_may_end_like_a_file_name(maze):
    for code in ("51x21-kruskal-1-word.map", "51x21-kruskal-1-word.png", "9x9-prim-1-figure.disc"):
        assert json.loads(maze(f"info {code} --json")[1])["code"] == code
    assert "neither a file nor a code" in maze("info 12x8-kruskal-1.maz")[2]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("export --size 4096 --shape hex -o a.txt", "only a square maze"),
        ("export --size 4096 --shape hex -o a.tmx", "only a square maze"),
        (
            "export --size 4000 --weave 1",
            ".txt cannot hold the tunnels of a weave; save this maze as",
        ),
        ("export --size 900 --floors 3 --wrap -o a.txt", "cannot hold floors or wrap-arounds"),
        ("solve --shape hex --weave 1", "square"),
        ("solve 5x5-kruskal-1 --wrap", "leave out --wrap"),
        ("solve --wall X", "--wall says how to read a file"),
    ],
)
def test_what_cannot_work_is_refused_before_building(maze, line, message, monkeypatch):
    monkeypatch.setattr("game.Recipe.build", lambda recipe: pytest.fail("it was built"))
    status, out, err = maze(line)
    assert (status, out) == (2, "") and message in err
