"""The same work in today's code and in the first release, each time in a process of its own."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.table import SCRATCH, growth_row, python, ratio_row, row

RELEASE = "9f04e15"
PEER = f"`{RELEASE}`"
PROJECT = Path(__file__).resolve().parents[2]
NO_SLOWER = 0.9  # two runs of the same code differ by up to a tenth

PROGRAM = """
import time
from game import Game, Maze, Play, Recipe, save
from benchmarks.frames import frame_times
{setup}
started = time.process_time()
{work}
seconds = time.process_time() - started
peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
print(seconds, int(peak) * 1024 / 1e6)
"""


@cache
def installed_release():
    folder = Path(SCRATCH.name, "release")
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder]
    subprocess.run([*install, f"git+{PROJECT.as_uri()}@{RELEASE}"], check=True)
    return folder


def run_in(home, program):
    """What a program prints, with the package `game` from this folder."""
    check = f"import game; assert game.__file__.startswith({str(home)!r}), game.__file__\n"
    return python(check + program, PYTHONPATH=os.pathsep.join([str(home), str(PROJECT / "tests")]))


def cost(home, setup, work):
    """The CPU seconds of the work, and the process's peak memory in MB."""
    return [
        float(figure) for figure in run_in(home, PROGRAM.format(setup=setup, work=work)).split()
    ]


def both_costs(setup, work, runs):
    """Ours and the release's. They take turns, and the best run of each counts."""
    homes = PROJECT, installed_release()
    return np.min([[cost(home, setup, work) for home in homes] for _ in range(runs)], axis=0)


def levels():
    for code, count, target in (
        ("30x30-kruskal-{}-keys4-chaser", 3, 5),
        ("12x12-kruskal-{}-chaser", 30, 3),
        ("300x300-kruskal-{}-keys4", 3, 4),
    ):
        codes = [code.format(seed) for seed in range(1, count + 1)]
        work = f"for code in {codes}: assert Play(Recipe.parse(code).build()).par"
        (ours, _), (theirs, _) = both_costs("", work, runs=2)
        name = f"`{code.format('N')}` with par, the mean of {count}"
        ratio_row(name, PEER, ours / count, theirs / count, target)


def exports():
    for kind, shape in (("png", "square"), ("svg", "square"), ("pdf", "square"), ("pdf", "hex")):
        setup = f"maze = Maze.generate(width={{0}}, height={{0}}, shape={shape!r}, seed=1)"
        work = f"save(maze, 'maze.{kind}')"
        name = f"a million cells to {kind.upper()}, {shape}"
        cost(PROJECT, setup.format(10), work)  # compiles the writer's modules
        (ours, our_memory), (theirs, their_memory) = both_costs(setup.format(1000), work, runs=1)
        ours = min(ours, *(cost(PROJECT, setup.format(1000), work)[0] for _ in range(2)))
        ratio_row(name, PEER, ours, theirs, 4)
        if kind == "png":
            memories = f"{our_memory:.0f} MB", f"{their_memory:.0f} MB"
            share = our_memory / their_memory
            row("its peak memory", PEER, *memories, f"{share:.0%} of it", "half", share <= 0.5)
        tenth = min(cost(PROJECT, setup.format(316), work)[0] for _ in range(2))
        growth_row("the same", "itself at 316×316", ours, tenth)


def no_slower_row(name, pairs):
    """The pair of runs with the median ratio counts. A best run would only find a fast spell."""
    ours, theirs = sorted(pairs, key=lambda pair: pair[1] / pair[0])[len(pairs) // 2]
    ratio_row(name, PEER, ours, theirs, NO_SLOWER)


def no_slower():
    homes = PROJECT, installed_release()
    large = "Maze.generate(width=1000, height=1000, seed=1)"
    for name, setup, work in (
        ("first `solve()`, 1000×1000", f"maze = {large}", "maze.solve()"),
        ("900 frames, 1000×1000", f"shown = Game({large}, size=(1280, 720))", "frame_times(shown)"),
    ):
        no_slower_row(name, [[cost(home, setup, work)[0] for home in homes] for _ in range(5)])


def calls():
    program = "import json, benchmarks.calls as calls; print(json.dumps(calls.seconds_of_each()))"
    homes = PROJECT, installed_release()
    runs = [[json.loads(run_in(home, program)) for home in homes] for _ in range(7)]
    for name in runs[0][0]:
        no_slower_row(name, [[times[name] for times in run] for run in runs])
