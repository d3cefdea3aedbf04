import re
from collections import Counter
from dataclasses import astuple
from fractions import Fraction
from functools import cache

import networkx as nx
import numpy as np
import pytest
from helpers import SHAPES, build, click, control, notices, pixels, tap, title, top_scene, wait
from hypothesis import given
from hypothesis import strategies as st

from game import Maze, MazeError, generators, solvers
from game.app import lessons
from game.app.app import App
from game.lesson import recording as recording_module
from game.lesson import summaries
from game.lesson.frames import frame_at
from game.lesson.maze_lesson import maze_lesson
from game.lesson.odds import Tally, kruskal_odds
from game.lesson.words import MAZE_WORDS

ALGORITHMS = [*generators(), *solvers()]


def explain(lesson, count):
    return frame_at(lesson, count, MAZE_WORDS, looks_ahead=True)


def conclusion(lesson):
    return summaries.conclusion(lesson, MAZE_WORDS)


def comparison(first, second):
    return summaries.comparison(first, second, MAZE_WORDS)


@cache
def recorded(algorithm, shape="square"):
    return maze_lesson(build(f"5x4-kruskal-7-{shape}-loops30"), algorithm)


def replay(lesson, count):
    """The state from running straight to that step."""
    opened, kept, left, route = nx.empty_graph(lesson.grid.n), set(), set(), []
    for action, a, b, *_ in map(astuple, map(lesson.recording.step, range(count))):
        if action == "open":
            opened.add_edge(a, b)
        kept |= {frozenset((a, b))} if action == "keep" else set()
        left |= {a} if action == "leave" else set()
        route += [a] if action == "route" else []
    return opened, kept, left, route


def pairs(lesson, walls):
    ends = lesson.grid.a[walls].tolist(), lesson.grid.b[walls].tolist()
    return set(map(frozenset, zip(*ends, strict=True)))


@given(st.sampled_from(ALGORITHMS), st.lists(st.integers(-40, 60), max_size=12))
def test_any_walk_along_the_timeline_ends_where_a_straight_run_does(algorithm, jumps):
    lesson, count = recorded(algorithm), 0
    for jump in jumps:
        count = max(0, min(len(lesson.recording), count + jump))
        moment = explain(lesson, count).moment
        opened, kept, left, route = replay(lesson, count)
        if algorithm not in solvers():
            assert pairs(lesson, moment.opened) == set(map(frozenset, opened.edges))
        assert pairs(lesson, moment.kept) == kept
        assert set(np.flatnonzero(moment.left)) == left and moment.route.tolist() == route
        for piece in nx.connected_components(opened):
            assert set(np.flatnonzero(moment.piece == moment.piece[min(piece)])) == piece


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("algorithm", ["kruskal", "prim", "boruvka", "reverse-delete"])
def test_captions_and_counters_are_true(algorithm, shape):
    lesson = recorded(algorithm, shape)
    raw = Maze.generate(width=5, height=4, shape=shape, seed=7, algorithm="none")
    weight = {
        frozenset(edge[:2]): rank
        for rank, edge in enumerate(
            sorted(raw.graph.to_tuples(), key=lambda edge: edge[2]), start=1
        )
    }
    for count in range(1, len(lesson.recording) + 1):
        told, (opened, kept, _, _) = explain(lesson, count), replay(lesson, count)
        action, a, b, *_ = astuple(told.step)
        edge, taken = frozenset((a, b)), set(map(frozenset, opened.edges))
        expected = {
            "pieces left": str(nx.number_connected_components(opened)),
            "edges taken": f"{len(taken)} of {len(opened) - 1}",
            "total weight": str(sum(map(weight.get, taken))),
        }
        if algorithm == "reverse-delete":
            expected = {
                "edges deleted": str(len(kept)),
                "edges left": f"{len(weight) - len(kept)} of {len(weight)}",
                "total weight": str(sum(map(weight.get, weight.keys() - kept))),
            }
        assert told.counters == expected
        listed = [frozenset(row.vertices) for row in told.rows]
        if action == "visit":
            continue
        assert re.search(rf"weighs {weight[edge]},|\({weight[edge]}\)", told.caption)
        untried = sorted(weight.keys() - taken - kept, key=weight.get)
        if action == "keep":
            ring = list(map(frozenset, nx.utils.pairwise(told.cycle, cyclic=True)))
            usable = taken if algorithm == "kruskal" else weight.keys() - kept
            assert len(set(told.cycle)) == len(ring) >= 3 and set(ring) - usable == {edge}
            assert max(ring, key=weight.get) == edge and f"{len(ring)} cells" in told.caption
        elif action == "consider" and algorithm in ("prim", "boruvka"):
            piece = nx.node_connected_component(opened, a)
            cut = sorted((each for each in weight if len(each & piece) == 1), key=weight.get)
            assert cut[0] == edge
            if algorithm == "prim":
                assert (
                    pairs(lesson, told.cut) == set(cut) and f"the {len(cut)} across" in told.caption
                )
                assert listed == cut[:8]
        elif action == "consider":
            order = untried if algorithm == "kruskal" else untried[::-1]
            assert order[0] == edge and f"of the {len(order)} not yet" in told.caption
            assert listed == order[:8]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_step_has_a_caption_and_a_line_of_its_own_script(algorithm):
    lesson = recorded(algorithm)
    for count in range(1, len(lesson.recording) + 1):
        told = explain(lesson, count)
        assert told.line in range(len(lesson.script.code)) and "{" not in told.caption
        if told.step.action == "walk" and algorithm in ("wilson", "wall-follower"):
            assert told.walk[-1] == told.step.b
        assert len(set(told.walk)) == len(told.walk)


def test_the_wall_follower_says_when_it_circles():
    maze = Maze.generate_raw(5, 5)
    for edge in maze.graph.edges():
        maze.graph.remove_edge(edge.a, edge.b)
    maze.goals = [(2, 2)]
    lesson = maze_lesson(maze, "wall-follower")
    assert "circles" in explain(lesson, len(lesson.recording)).caption


def test_the_end_tells_of_the_loops_that_the_game_opens_afterwards():
    loops = len(recorded("a-star").stage.passages()) - 19
    assert loops > 1 and f"open {loops} more walls" in conclusion(recorded("prim"))
    assert "Loops" not in conclusion(recorded("wilson"))


def test_the_verdict_on_two_runs_is_checked():
    assert "the same maze" in comparison(recorded("kruskal"), recorded("prim"))
    assert "differ" in comparison(recorded("kruskal"), recorded("simple-prim"))


def test_long_walks_are_cut_short_and_large_mazes_refused(monkeypatch):
    monkeypatch.setattr(recording_module, "MOST_WALKS", 50)
    maze = build("12x12-aldous-broder-1")
    lesson = maze_lesson(maze, "aldous-broder")
    assert len(lesson.recording) == 50 + 144 and lesson.result().passages() == maze.passages()
    assert "Walking is shown" in conclusion(lesson)
    with pytest.raises(MazeError, match="40,000 cells"):
        maze_lesson(build("201x200-kruskal-1"), "kruskal")


def test_the_exact_odds():
    assert len(kruskal_odds(2, 2)) == 4
    assert Counter(kruskal_odds(3, 2).values()) == {Fraction(1, 14): 9, Fraction(5, 84): 6}
    odds = kruskal_odds(3, 3).values()
    assert (len(odds), sum(odds)) == (192, 1)
    assert (min(odds), max(odds)) == (Fraction(167, 47520), Fraction(23, 3360))
    tally = Tally()
    for _ in range(200):
        tally.add_round()
    assert all(set(tally.counts[name]) == set(tally.odds[name]) for name in ("kruskal", "wilson"))


def open_lesson(code, *algorithms, size=(1280, 720)):
    app = App(build(code), None, size)
    scene = lessons.open_lesson(
        app.table, app.maze, [maze_lesson(app.maze, name) for name in algorithms]
    )
    app.step(0)
    return app, scene


@pytest.mark.parametrize("shape", SHAPES)
def test_the_screen_is_the_same_whichever_way_a_step_is_reached(shape):
    for algorithm in ("kruskal", "wilson", "a-star"):
        app, _ = open_lesson(f"4x3-kruskal-1-{shape}", algorithm, size=(900, 520))
        tap(app, "right", "right", "right")
        straight = pixels(app.screen)
        tap(app, "end", "g")
        assert not np.array_equal(pixels(app.screen), straight)
        tap(app, "g", "home", *["right"] * 4)
        tap(app, "left")
        assert np.array_equal(pixels(app.screen), straight)


def test_playing_seeking_resizing_comparing_and_playing_the_result():
    app, scene = open_lesson("6x4-kruskal-1", "kruskal")
    tap(app, "up", "space")
    wait(app, 2.1, rate=10)
    assert scene.timeline.count == 4
    click(app, control(app, "timeline").center)
    assert abs(scene.timeline.count - scene.timeline.end / 2) <= 1 and not scene.timeline.is_playing
    tap(app, "+", "c", "x")
    assert "7×5 · Kruskal and Prim · step 0" in title()
    tap(app, "o")
    wait(app, 1, rate=10)
    assert top_scene(app).tally.rounds >= 4
    tap(app, "escape", "p")
    assert app.maze.shape == "hex"
    assert app.maze.passages() == scene.panes[1].lesson.result().passages()


def test_one_key_shows_how_this_very_maze_was_built():
    app = App(build("7x5-backtracker-3-hex"), None)
    tap(app, "l")
    assert top_scene(app).panes[0].lesson.result().passages() == app.maze.passages()
    tap(app, "escape")
    app.maze = build("300x300-kruskal-1")
    tap(app, "l")
    assert "40,000" in notices(app)
