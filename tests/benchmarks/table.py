"""Timing, and the rows of the table."""

import gc
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from game import Maze

SIDE = 1000
SCRATCH = tempfile.TemporaryDirectory()

missed = []


def timed(work):
    """In CPU seconds, which leave out the turns of other processes."""
    gc.collect()
    started = time.process_time()
    work()
    return time.process_time() - started


def best_times(*works, runs=7):
    """They take turns, so that a slow spell of the machine falls on all alike."""
    return np.min([[timed(work) for work in works] for _ in range(runs)], axis=0)


def row(work, peer, ours, theirs, result, target="", is_met=True):
    if not is_met:
        missed.append(work)
    verdict = f"{target}: {'met' if is_met else 'MISSED'}" if target else ""
    print(f"| {work} | {peer} | {ours} | {theirs} | {result} | {verdict} |", flush=True)


def ms(seconds):
    return f"{seconds * 1000:,.{0 if seconds >= 0.02 else 1}f} ms"


def ratio_row(work, peer, ours, theirs, target=None):
    ratio = theirs / ours
    result = f"{ratio:,.{0 if ratio >= 20 else 1}f}×"
    wanted = f"{target:,}×" if target else ""
    row(work, peer, ms(ours), ms(theirs), result, wanted, ratio >= (target or 0))


def python(program, **variables):
    """What a program prints. It keeps its bytecode, as an installed program does."""
    env = os.environ | {"PYTHONPYCACHEPREFIX": str(Path(SCRATCH.name, "bytecode"))} | variables
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-c", program]
    return subprocess.check_output(command, text=True, cwd=SCRATCH.name, env=env)


def least_of_each(frame_times, runs=3):
    """Each frame's best time in several runs of one scene, which sheds the machine's hiccups."""
    return np.min([frame_times() for _ in range(runs)], axis=0)


def generate(side, algorithm="kruskal", seed=1):
    return Maze.generate(width=side, height=side, algorithm=algorithm, seed=seed)


def limit_row(work, ours, most):
    row(work, "", ms(ours), "", "", f"{ms(most)} at most", ours <= most)


def growth_row(work, peer, more, less):
    """For ten times the size."""
    result = f"{more / less:.1f}× its time"
    row(work, peer, ms(more), ms(less), result, "15× at most", more <= 15 * less)
