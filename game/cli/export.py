"""maze export"""

import argparse
from pathlib import Path

from game.cli import source
from game.cli.terminal import show_result, tell

ABOUT = "write the maze as .json, .txt, .png, .svg, .pdf or .tmx"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source.add_maze_arguments(parser)
    add = parser.add_argument
    add(
        "-o", "--output", type=Path, metavar="FILE", help="without it, text goes to standard output"
    )
    add("--solution", action="store_true", help="draw the route in")
    source.add_solver_argument(parser)
    add_title_arguments(parser)


def add_title_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--title", metavar="TEXT", help="a heading for a PDF or SVG")
    add(
        "--font",
        type=Path,
        metavar="FILE.ttf",
        help="for a PDF's title, in a script that Inter lacks",
    )


def run(options: argparse.Namespace) -> int:
    from game.formats import files
    from game.formats.text import posts

    to_file = options.output not in (None, Path("-"))
    if to_file:
        files.checked_extension(options.output)
    maze = source.maze_from(options)
    wants_route = options.solution or options.solver
    route = source.route_of(maze, options.solver) if wants_route else None
    if to_file:
        files.save(maze, options.output, route, title=options.title, font=options.font)
    else:
        show_result(posts.write(maze, route).decode().rstrip("\n"))
    if wants_route and not route:
        tell("no route was found from the start to a goal, so none is drawn")
        return 1
    return 0
