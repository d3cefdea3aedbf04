"""Frames, and the launch."""

import os
import statistics
import tempfile
import time
from functools import partial

import numpy as np
import pygame
from helpers import hold, let_go, tap

from benchmarks.frames import frame_times
from benchmarks.table import (
    SIDE,
    best_times,
    generate,
    growth_row,
    limit_row,
    ms,
    python,
    ratio_row,
    row,
    timed,
)
from game import Actor, Game, Maze, Steer
from game.app.app import App
from game.app.lessons import open_lesson
from game.recipe.lessons import lesson_on

A_FRAME = 0.016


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


def first_person_times(maze):
    """Whole frames of the game, while the player walks and turns."""
    app = App(maze, None, (1280, 720))
    tap(app, "tab")
    times = []
    for frame in range(600):
        if frame % 30 == 0:
            for key in ("up", "left", "right"):
                let_go(key)
            hold(("up", "left", "up", "up", "right")[frame // 30 % 5])
        times.append(step_time(app))
    return times


def first_person():
    for shape, side in (("square", 12), ("square", SIDE), ("hex", SIDE), ("circle", 500)):
        maze = Maze.generate(width=side, height=side, shape=shape, seed=1, loops=0.5)
        slow = np.percentile(first_person_times(maze), 99)
        limit_row(f"a frame in first person, {shape}, {side}×{side}", slow, A_FRAME)


class Crowd(Game):
    """So many actors, spread over the maze, chase one that wanders."""

    def __init__(self, count):
        super().__init__(Maze.generate(width=100, height=100, seed=1, loops=0.5), size=(1280, 720))
        self.count = count

    def on_new_maze(self):
        target = self.add(Actor((50, 50), speed=6, steer=Steer.wander()))
        prey = pygame.sprite.Group(target)
        for vertex in np.random.default_rng(1).integers(100 * 100, size=self.count).tolist():
            self.add(Actor(self.maze.cells[vertex], steer=Steer.chase(target), touches=prey))


def crowd_times(count):
    game = Crowd(count)
    game.step(0)
    return [step_time(game) for _ in range(300)]


def actors():
    few, many = crowd_times(500), crowd_times(5000)
    limit_row("a frame with 500 chasing actors, 100×100", np.percentile(few, 99), A_FRAME)
    growth_row("the mean frame with 5,000 of them", "500 of them", np.mean(many), np.mean(few))


def step_time(game):
    started = time.perf_counter()
    game.step(1 / 60)
    return time.perf_counter() - started


def seeking():
    for shape in ("square", "hex"):
        app = App(Maze.generate(width=100, height=100, shape=shape, seed=1), None, (1280, 720))
        scene = open_lesson(app.table, app.maze, [lesson_on(app.maze, "kruskal")])
        times = []
        for count in np.random.default_rng(1).integers(scene.timeline.end, size=40).tolist():
            scene.timeline.seek(count)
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
