"""maze learn"""

import argparse
from pathlib import Path

from game.basics.errors import MazeError
from game.cli import source, windows
from game.formats.atomic import check_output, write_atomically
from game.lesson.maze_lesson import check_recordable, first_algorithm
from game.maze.algorithms.registry import RAW, SOLVERS, generator_named, solver_named
from game.maze.shapes.table import DEFAULT_SHAPE, shape_named
from game.recipe import Recipe, cell_count

ABOUT = "watch a generator or a solver at work, step by step"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source.add_maze_arguments(parser)
    source.add_solver_argument(parser)
    add = parser.add_argument
    add("--compare", type=str.lower, metavar="NAME", help="run this algorithm beside the first")
    add("--graph", action="store_true", help="begin with the graph rather than the maze")
    add("--odds", action="store_true", help="begin with the odds of the 2x3 mazes")
    add("--step", type=int, default=0, metavar="N", help="begin after N steps")
    add("-o", "--output", type=Path, metavar="FILE.gif", help="write the animation and exit")
    windows.add_window_arguments(parser)


def run(options: argparse.Namespace) -> int:
    if options.step < 0:
        raise MazeError(f"steps count from 0, so --step {options.step} is none; give 0 or more")
    shown = options.solver
    if shown:
        solver_named(shown)
    elif options.algorithm in SOLVERS or (options.source and options.algorithm):
        shown, options.algorithm = options.algorithm, None
    for name in (shown, options.compare):
        if name and name not in SOLVERS:
            generator_named(name)
    origin = source.origin_of(options, shape_named(options.shape or DEFAULT_SHAPE).lesson_size)
    if isinstance(origin, Recipe) and origin.mask is None:
        check_recordable(cell_count(origin))
    if options.output:
        check_output(options.output, ".gif")
    to_file = bool(options.output or options.screenshot)
    windows.prepare(options, origin, to_file=to_file)

    from game.app.lesson.scene import record
    from game.app.lessons import open_lesson

    maze = source.finished(origin, options)
    names = [shown if shown not in (None, RAW) else first_algorithm(maze)]
    if options.compare:
        names.append(options.compare)
        if (names[0] in SOLVERS) != (names[1] in SOLVERS):
            raise MazeError(f"compare two generators or two solvers, not {' and '.join(names)}")
    panes = record(maze, names)
    app = windows.open_app(
        options, maze, (960, 540) if options.output else (1280, 720), to_file=to_file
    )
    scene = open_lesson(app.table, maze, panes)
    scene.as_graph = options.graph
    if options.output:
        from game.app.lesson.gif import lesson_gif

        write_atomically(options.output, lesson_gif(scene, app.screen.get_size(), app.theme))
        if not options.screenshot:
            return 0
    scene.seek(options.step)
    if options.odds:
        scene.show_odds()
    return windows.show(app, options.screenshot)
