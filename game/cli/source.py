"""Where a command's maze comes from: a file, standard input, a code, or the maze options."""

import argparse
import os
import re
import sys
from dataclasses import replace
from difflib import get_close_matches

from numpy.typing import ArrayLike

from game.basics.arrays import Bools
from game.basics.errors import MazeError
from game.basics.points import Cell
from game.cli.terminal import tell
from game.maze.algorithms.registry import GENERATORS, SOLVERS, slowness_warning, solver_named
from game.maze.figures import FIGURES
from game.maze.masks import WORD, mask_ink, mask_name
from game.maze.maze import Maze
from game.maze.shapes.table import SHAPES
from game.recipe import Recipe, cell_count
from game.rules.rules import best_route

Size = tuple[int, int | None]  # with no height, the longer side

_BUILDING = ("size", "algorithm", "shape", "seed", "mask", "loops", "keys", "chaser", "far")


def parse_size(text: str) -> Size:
    match = re.fullmatch(r"\s*([0-9]{1,30})\s*(?:[xX×]\s*([0-9]{1,30})\s*)?", text)
    if not match or 0 in (int(match[1]), int(match[2] or 1)):
        raise argparse.ArgumentTypeError(f"{text!r} is no size: give 1 or more, as in 12 or 12x8")
    return int(match[1]), int(match[2]) if match[2] else None


def _parse_cell(text: str) -> Cell:
    if not (match := re.fullmatch(r"[\s(]*(-?[0-9]{1,12})\s*,\s*(-?[0-9]{1,12})[\s)]*", text)):
        raise argparse.ArgumentTypeError(
            f"{text!r} is no cell: give X,Y from the top left, as in 3,0"
        )
    return int(match[1]), int(match[2])


def add_maze_arguments(parser: argparse.ArgumentParser, *, size_range: bool = False) -> None:
    parser.add_argument(
        "source", nargs="?", metavar="SOURCE", help="a maze file, - for standard input, or a code"
    )
    add = parser.add_argument_group("maze options").add_argument
    if not size_range:
        add("--size", type=parse_size, metavar="N|WxH", help="in cells; for a circle, rings")
    add("--algorithm", type=str.lower, metavar="NAME", help=", ".join(GENERATORS))
    add("--shape", type=str.lower, metavar="NAME", help=", ".join(SHAPES))
    add("--seed", type=int, metavar="N", help="the same seed gives the same maze")
    add("--mask", help=f"a picture or text file, a word, or one of {', '.join(FIGURES)}")
    add("--loops", type=float, metavar="0..1", help="open this share of the dead ends")
    add("--keys", type=int, metavar="N", help="up to 4 keys and doors")
    add("--chaser", action="store_true", default=None, help="add a chaser to outwit")
    add("--far", action="store_true", default=None, help="start and goal as far apart as can be")
    add("--start", type=_parse_cell, metavar="X,Y", help="start here")
    add(
        "--goal", type=_parse_cell, metavar="X,Y", action="append", help="end here; may be repeated"
    )


def add_solver_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--solver", type=str.lower, metavar="NAME", help=", ".join(SOLVERS))


def names_a_maze(options: argparse.Namespace) -> bool:
    return any(
        getattr(options, name) is not None for name in ("source", "start", "goal", *_BUILDING)
    )


def maze_from(options: argparse.Namespace) -> Maze:
    return finished(origin_of(options), options)


def origin_of(options: argparse.Namespace, default_size: Size | None = None) -> Maze | Recipe:
    """The maze of a file, or else a recipe that is checked but not yet built."""
    source = options.source
    if source is None:
        return recipe_from(options, mask_from(options), options.size, default_size)
    if os.path.lexists(source) or source == "-":
        _refuse_building_options(options)
        return _read(source)
    if re.match(r"\s*\d+[x×X]\d+", source) and not re.search(
        r"\.(json|txt|png|svg|pdf|map|num)$", source
    ):
        _refuse_building_options(options)
        return Recipe.parse(source)
    commands = get_close_matches(source, ("play", "learn", "solve", "info", "export", "print"), 1)
    cure = f"for the command, begin with maze {commands[0]}" if commands else "check the name"
    raise MazeError(f"{source!r} is neither a file nor a code such as 12x8-kruskal-48213; {cure}")


def finished(origin: Maze | Recipe, options: argparse.Namespace) -> Maze:
    """Build a recipe, and put start and goals where the options say."""
    start, goals = options.start, options.goal
    if isinstance(origin, Recipe):
        if warning := slowness_warning(origin.algorithm, cell_count(origin)):
            tell(warning)
        # Doors and the chaser are placed to suit the ends, so a code's level must keep its own.
        is_fixed = options.source and (origin.keys or origin.chaser or origin.far)
        if not is_fixed and len(goals or ()) <= 1:
            goal = goals[0] if goals else origin.goal
            return replace(origin, start=start or origin.start, goal=goal).build()
        origin = origin.build()
    if origin.note and not (start or goals):
        tell(f"{origin.note}; --start and --goal choose others")
    elif origin.note and not (start and goals):
        name, (x, y) = ("goal", origin.goals[0]) if start else ("start", origin.start)
        tell(f"the {name} is {x},{y}; --{name} chooses another")
    if start or goals:
        origin.start, origin.goals, origin.note = start or origin.start, goals or origin.goals, ""
    return origin


def route_of(maze: Maze, solver: str | None) -> list[Cell] | None:
    if solver is None:
        return best_route(maze)
    solver_named(solver)
    if any(thing.kind in ("door", "chaser") for thing in maze.things):
        raise MazeError(f"{solver} knows walls only, not doors or a chaser; leave out --solver")
    return maze.solve(solver=solver)


def mask_from(options: argparse.Namespace) -> str | Bools | None:
    mask = options.mask
    if mask is None:
        return None
    is_path = re.search(r"[./\\]", mask) and not mask.lower().startswith(WORD)
    if is_path or (mask not in FIGURES and os.path.isfile(mask)):  # noqa: PTH113
        from game.formats.files import load_mask

        return load_mask(mask)
    return mask_name(mask)


def natural_side(mask: str | ArrayLike | None, shape: str | None) -> int:
    """A size at which the mask can be made out."""
    if mask is None:
        return 12
    pixels = max(mask_ink(mask).shape)
    if isinstance(mask, str):
        side = 24 if mask in FIGURES else 3 * pixels
    else:
        side = pixels * -(-16 // pixels) if pixels <= 64 else 32
    return int(side * {"circle": 0.6, "triangle": 1.5}.get(shape or "", 1))


def recipe_from(
    options: argparse.Namespace,
    mask: str | Bools | None,
    size: Size | None,
    default_size: Size | None = None,
) -> Recipe:
    shape = options.shape or "square"
    width, height = size or (mask is None and default_size) or (natural_side(mask, shape), None)
    if height is None and mask is not None and shape != "circle":
        rows, columns = mask_ink(mask).shape
        aspect = columns / rows * (1.73 if shape == "triangle" else 1)
        width, height = (max(1, round(width * min(1, ratio))) for ratio in (aspect, 1 / aspect))
    if isinstance(mask, str) and mask.startswith(WORD) and width < mask_ink(mask).shape[1]:
        tell(f"the word is hard to read at this size; try --size {natural_side(mask, shape)}")
    given = {
        name: getattr(options, name)
        for name in ("algorithm", "seed", "loops", "keys", "chaser", "far")
    }
    given = {name: value for name, value in given.items() if value is not None}
    return Recipe(width, height or width, shape=shape, mask=mask, **given)


def _refuse_building_options(options: argparse.Namespace) -> None:
    for name in _BUILDING:
        if getattr(options, name) is not None:
            raise MazeError(f"{options.source} is already a whole maze; leave out --{name}")


def _read(source: str) -> Maze:
    from game.formats import files

    if source != "-":
        return files.load(source)
    if sys.stdin is None or sys.stdin.isatty():
        raise MazeError("- reads a maze from standard input; pipe one in, or name a file")
    return files.load_stream(sys.stdin.buffer, "standard input")
