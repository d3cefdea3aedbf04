"""Speed, as ratios to peers in the same run: uv run --group bench python tests/benchmark.py

Exits with status 1 if a target is missed. docs/performance.md has the method.
"""

import gc
import math
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from importlib import import_module

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import networkx as nx
import numpy as np
import pygame
import rustworkx
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import minimum_spanning_tree

from game import Game, Maze
from game.app.app import App
from game.app.lesson.scene import record

SIDE = 1000
MAZELIB = {
    "backtracker": ("BacktrackingGenerator", 5),
    "simple-prim": ("Prims", 5),
    "hunt-and-kill": ("HuntAndKill", 5),
    "growing-tree": ("GrowingTree", 5),
    "wilson": ("Wilsons", None),
    "aldous-broder": ("AldousBroder", None),
    "eller": ("Ellers", None),
    "sidewinder": ("Sidewinder", None),
    "binary-tree": ("BinaryTree", None),
    "division": ("Division", None),
}

missed = []


def timed(work):
    gc.collect()
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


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


def python(program, **options):
    command = [sys.executable, "-c", program]
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def generate(side, algorithm="kruskal", seed=1):
    return Maze.generate(width=side, height=side, algorithm=algorithm, seed=seed)


def spanning_trees():
    edges = Maze.generate_raw(SIDE, SIDE, seed=1).graph.to_tuples()
    a, b, weights = map(np.array, zip(*edges, strict=True))
    matrix = csr_matrix((weights, (a, b)), shape=(SIDE**2, SIDE**2))
    graph = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(edges)
    total = sum(edge.weight for edge in generate(SIDE).passage_graph().edges())
    assert math.isclose(total, minimum_spanning_tree(matrix).sum()), "the trees differ"
    ours, scipy_time, rustworkx_time = best_times(
        lambda: generate(SIDE),
        lambda: minimum_spanning_tree(matrix),
        lambda: rustworkx.minimum_spanning_edges(graph, weight_fn=float),
    )
    ratio_row("`Maze.generate`, 1000×1000", "SciPy", ours, scipy_time, 2.5)
    ratio_row("`Maze.generate`, 1000×1000", "rustworkx", ours, rustworkx_time, 1)


def generator_row(algorithm, peer_name, target, side):
    peer = getattr(import_module(f"mazelib.generate.{peer_name}"), peer_name)
    work, ours, theirs = f"`{algorithm}`, {side}×{side}", [], []
    while len(theirs) < 5 and sum(theirs) < 15:
        seed = len(theirs)
        random.seed(seed)
        np.random.seed(seed)
        ours.append(timed(lambda seed=seed: generate(side, algorithm, seed)))
        try:
            theirs.append(timed(lambda: peer(side, side).generate()))
        except OverflowError:
            row(work, "mazelib", ms(ours[0]), "overflows", "", is_met=not target)
            return
    # The time of a random walk depends on its luck, which the best run would flatter.
    summary = statistics.median if algorithm in ("wilson", "aldous-broder") else min
    ratio_row(work, "mazelib", summary(ours), summary(theirs), target)


def generators():
    generator_row("kruskal", "Kruskal", 1000, 100)
    for algorithm, (peer_name, target) in MAZELIB.items():
        generator_row(algorithm, peer_name, target, 200)


def solving():
    unsolved = [generate(SIDE) for _ in range(8)]
    graph = nx.Graph(edge[:2] for edge in unsolved[0].passage_graph().to_tuples())
    ours, theirs = best_times(
        lambda: unsolved.pop().solve(), lambda: nx.shortest_path(graph, SIDE**2 - 1, 0)
    )
    assert len(unsolved[0].solve()) == len(nx.shortest_path(graph, SIDE**2 - 1, 0))
    ratio_row("first `solve()`, 1000×1000", "networkx", ours, theirs, 2)


def frame_times(game):
    """Whole frames, while the mouse drags without a pause and the wheel goes out, in and out."""
    game.play.route()  # as the window does when it builds a maze
    game.step(0)
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=3, pos=(640, 360)))
    times, x, y = [], 640, 360
    for frame in range(900):
        x, y = x + 14 * math.cos(frame / 70), y + 11 * math.cos(frame / 50)
        pygame.event.post(pygame.event.Event(pygame.MOUSEMOTION, pos=(round(x), round(y))))
        if frame % 10 == 0:
            pygame.event.post(
                pygame.event.Event(pygame.MOUSEWHEEL, y=1 if 220 <= frame < 520 else -1)
            )
        started = time.perf_counter()
        game.step(1 / 60)
        times.append(time.perf_counter() - started)
    return times


def frames():
    maze = generate(SIDE)
    game = Game(maze, size=(1280, 720))
    ours = np.percentile(frame_times(game), 99)
    walls = [
        (edge.b % SIDE * 23, edge.b // SIDE * 23, *((3, 26) if edge.b == edge.a + 1 else (26, 3)))
        for edge in maze.graph.edges()
    ]

    def fill_each():
        fill = game.screen.fill
        for wall in walls:
            fill(0, wall)

    work = "a frame, 1000×1000, 99th percentile"
    ratio_row(work, "a rectangle for each wall", ours, best_times(fill_each)[0], 20)
    for shape, side in (("hex", 1000), ("triangle", 1000), ("circle", 500)):
        game.maze = Maze.generate(width=side, height=side, shape=shape, seed=1)
        slow = np.percentile(frame_times(game), 99)
        row(f"the same, {shape}, {side}×{side}", "", ms(slow), "", "")


def seeking():
    for shape in ("square", "hex"):
        app = App(Maze.generate(width=100, height=100, shape=shape, seed=1), None, (1280, 720))
        scene, times = app.open_lesson(app.maze, record(app.maze, ["kruskal"])), []
        for count in np.random.default_rng(1).integers(scene.end, size=40).tolist():
            scene.seek(count)
            times.append(timed(lambda app=app: app.step(0)))
        row(f"a seek in the lesson, {shape}, 100×100", "", ms(statistics.median(times)), "", "")


def launch():
    stop_at_first_frame = "import os, pygame; pygame.display.flip = lambda: os._exit(0); "
    ours = stop_at_first_frame + "from game import main; main([])"
    theirs = stop_at_first_frame + (
        "import numpy; pygame.display.init(); pygame.display.set_mode((600, 680)); "
        "pygame.display.flip()"
    )
    with tempfile.TemporaryDirectory() as home:
        # Both start from compiled bytecode, as an installed program does.
        env = os.environ | {"SPANNING_MAZE_HOME": home, "PYTHONPYCACHEPREFIX": home}
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        ours, theirs = best_times(
            *(partial(python, each, env=env) for each in (ours, theirs)), runs=15
        )
    result, is_met = f"{ours / theirs:.2f}× its time", ours <= 2 * theirs
    row(
        "launch to first frame",
        "an empty window",
        ms(ours),
        ms(theirs),
        result,
        "2× at most",
        is_met,
    )


def growth():
    program = """
import tracemalloc
from game import Maze
tracemalloc.start()
Maze.generate(width=1000, height=1000, seed=1)
print(tracemalloc.get_traced_memory()[1] / 1e6)"""
    peak = float(python(program))
    row("peak memory, 1000×1000", "", f"{peak:.0f} MB", "", "", "200 MB at most", peak <= 200)
    for algorithm, small, large in (
        ("kruskal", 316, 1000),
        ("kruskal", 1000, 3162),
        ("hunt-and-kill", 200, 632),
        ("growing-tree", 200, 632),
    ):
        less, more = best_times(
            *(partial(generate, side, algorithm) for side in (small, large)), runs=5
        )
        work, peer = f"`{algorithm}`, {large}×{large}", f"itself at {small}×{small}"
        result = f"{more / less:.1f}× its time"
        row(work, peer, ms(more), ms(less), result, "15× at most", more <= 15 * less)


if __name__ == "__main__":
    parts = (spanning_trees, generators, solving, frames, seeking, launch, growth)
    print(
        f"Python {platform.python_version()}, NumPy {np.__version__}, pygame {pygame.__version__}\n"
    )
    print("| work | peer | ours | the peer | as fast | target |\n|---|---|--:|--:|--:|---|")
    for part in parts:
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
    sys.exit(bool(missed))
