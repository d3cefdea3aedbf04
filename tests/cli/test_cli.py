import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest
from PIL import Image
from support.helpers import build, essence, passage_network

from game import Play, load


def process(*arguments, **options):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "PYGAME_HIDE_SUPPORT_PROMPT")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    return subprocess.run(
        [sys.executable, *arguments], env=env, capture_output=True, timeout=60, **options
    )


@pytest.mark.parametrize("size", ["12x8", "12X8", "12×8"])
def test_solve_as_json(maze, size):
    status, out, err = maze(f"solve --size {size} --seed 48213 --json")
    report, expected = json.loads(out), build("12x8-kruskal-48213")
    route = nx.shortest_path(passage_network(expected), (11, 7), (0, 0))
    assert (status, err) == (0, "")
    assert report == {
        "width": 12,
        "height": 8,
        "shape": "square",
        "start": [11, 7],
        "goals": [[0, 0]],
        "moves": len(route) - 1,
        "route": [list(cell) for cell in route],
        "code": "12x8-kruskal-48213",
    }


def test_solve_respects_keys_and_the_chaser(maze):
    report = json.loads(maze("solve --size 7 --seed 6 --keys 1 --chaser --json")[1])
    play = Play(build(report["code"]))
    assert all(map(play.move, report["route"][1:])) and play.won
    assert report["keys"][0]["cell"] in report["route"]
    assert report["doors"][0]["color"] == "red" and len(report["doors"][0]["between"]) == 2


def test_no_route_is_an_answer(maze):
    status, out, _ = maze("solve --algorithm none --json")
    assert (status, json.loads(out)["moves"], json.loads(out)["route"]) == (1, None, None)
    assert maze("export --algorithm none --solution")[0] == 1
    assert json.loads(maze("info --algorithm none --json")[1])["pieces"] == 144


def test_the_options_mean_the_same_in_every_command(maze):
    options = "--size 20 --algorithm wilson --shape hex --seed 3 --mask heart --loops 0.3 --keys 2"
    code = json.loads(maze(f"info {options} --json")[1])["code"]
    assert code == "20x20-wilson-3-hex-heart-loops30-keys2" and code in maze(f"solve {options}")[1]
    assert maze(f"export {options} -o maze.json") == (0, "", "")
    assert essence(load("maze.json")) == essence(build(code))
    assert "code" not in json.loads(maze("solve maze.json --json")[1])


def test_a_mask_from_a_file_has_no_code(maze):
    Path("mask.txt").write_text("##..\n####\n")
    report = json.loads(maze("info --mask mask.txt --size 8 --json")[1])
    assert (report["width"], report["height"], report["cells"]) == (
        8,
        4,
        24,
    ) and "code" not in report


def test_default_ends_are_told_and_can_be_chosen(maze):
    Path("plain.txt").write_text("#####\n#   #\n#####\n")
    assert "the start is 3,1 and the goal is 1,1" in maze("solve plain.txt")[2]
    assert maze("solve plain.txt --start 1,1 --goal 2,1") == (
        0,
        "1 move from 1,1 to 2,1\n1,1 2,1\n",
        "",
    )
    assert "in a wall" in maze("solve plain.txt --start 0,0 --goal 2,1")[2]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        *((f"--size {size}", "no size") for size in ("0", "-3", "abc", "3x", "3x0")),
        ("--size 99999999", "16,777,216"),
        ("--size 1", "smallest size is 2"),
        ("--algorithm magic", "choose from kruskal"),
        ("--shape blob", "choose from square"),
        ("--theme neon", "choose from light"),
        ("--window 5x5", "320"),
        ("--screenshot shot.bmp", ".png"),
        ("--frobnicate", "--help"),
        ("slove", "maze solve"),
        ("solve missing.txt", "neither a file nor a code"),
        ("solve .", "cannot read"),
        ("solve 5x5-kruskal-1 --size 9", "leave out --size"),
        ("solve --seed -1", "seed"),
        ("solve --loops 2", "loops"),
        ("solve --start 99,0", "outside"),
        ("solve --mask missing.png", "cannot read"),
        ("solve --size 2 --keys 4", "larger size"),
        ("solve --size 251 --chaser", "62,500"),
        ("solve --keys 1 --solver a-star", "walls only"),
        ("export --shape hex", "only a square"),
        ("learn --size 1000", "40,000"),
        ("learn --step -1", "0 or more"),
        ("learn --compare a-star", "two generators"),
        ("learn -o lesson.mp4", ".gif"),
        ("print", "-o"),
        ("print -o book.pdf --count 0", "from 1"),
        ("print -o book.pdf --per-page 3", "choose from"),
        ("print -o book.pdf --size 8..", "no size"),
    ],
)
def test_bad_input_is_one_line_and_status_2(maze, line, message):
    status, out, err = maze(line)
    assert (status, out, err.count("\n")) == (2, "", 1) and message in err


def test_a_slow_algorithm_is_announced_before_the_wait(maze, monkeypatch):
    def stop(recipe):
        raise KeyboardInterrupt

    monkeypatch.setattr("game.Recipe.build", stop)
    status, _, err = maze("solve --algorithm aldous-broder --size 500")
    assert status == 130 and "will be slow" in err


def test_a_step_past_the_end_is_the_end_and_the_gif_moves(maze):
    for step in (0, 5000, 9000):
        assert maze(f"learn 3x2-prim-1 --step {step} --screenshot {step}.png") == (0, "", "")
    first, late, later = (Path(f"{step}.png").read_bytes() for step in (0, 5000, 9000))
    assert first != late == later
    assert maze("learn 3x2-prim-1 -o lesson.gif") == (0, "", "")
    assert Image.open("lesson.gif").n_frames == 13  # the start, eleven steps, and the result


def test_a_screenshot_needs_no_display_prints_nothing_and_stores_nothing(home):
    result = process("-m", "game", "--screenshot", "shot.png", "--window", "480x500")
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")
    assert Image.open("shot.png").size == (480, 500) and not home.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_no_display_is_an_error_and_not_a_hang():
    result = process("-m", "game")
    assert (result.returncode, result.stdout, result.stderr.count(b"\n")) == (2, b"", 1)
    assert b"no display" in result.stderr


def test_standard_input_help_and_version():
    text = process("-m", "game", "export", "6x4-kruskal-1").stdout
    report = json.loads(process("-m", "game", "solve", "-", "--json", input=text).stdout)
    assert report["moves"] == len(build("6x4-kruskal-1").solve()) - 1
    assert process("-m", "game", "--version").stdout.startswith(b"spanning-maze 1.")
    assert b"exit status" in process("-m", "game", "--help").stdout


def test_only_the_window_loads_pygame():
    program = """
import sys
from game import Graph, Maze, MazeError, Play, Recipe, load, main, minimum_spanning_tree, save
main(["export", "-o", "maze.json"]); main(["solve", "maze.json"])
sys.exit(", ".join({"pygame", "PIL", "reportlab", "tqdm"} & set(sys.modules)) or 0)"""
    assert process("-c", program).stderr == b""


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_ends_cleanly():
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    line = "-m game export --size 2000 --algorithm aldous-broder -o maze.json"
    # A test run started in the background inherits an ignored Ctrl+C.
    hear = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    child, shown = (
        subprocess.Popen([sys.executable, *line.split()], stderr=theirs, preexec_fn=hear),
        b"",
    )
    try:
        while b"%" not in shown and select.select([ours], [], [], 30)[0]:
            shown += os.read(ours, 1000)
        child.send_signal(signal.SIGINT)
        assert child.wait(30) == 130
        shown += os.read(ours, 10_000)
    finally:
        child.kill()
    assert b"Building" in shown and b"Traceback" not in shown and not Path("maze.json").exists()
