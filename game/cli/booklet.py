"""maze print"""

import argparse
from dataclasses import replace
from pathlib import Path

from game.basics.arrays import Bools
from game.basics.errors import MazeError
from game.basics.progress import report, unwatched
from game.cli import source
from game.cli.export import add_title_arguments
from game.cli.terminal import tell
from game.formats.atomic import write_atomically
from game.maze.algorithms.dice import checked_seed
from game.maze.masks import WORD
from game.maze.maze import Maze
from game.maze.measures import measure
from game.maze.shapes.table import DEFAULT_SHAPE, shape_named
from game.recipe import Recipe, cell_count
from game.rules.rules import best_route

ABOUT = "make a PDF booklet, from easy to hard, with answers"

_MOST_MAZES = 1000
_MOST_CELLS = 4_000_000
_PENCIL = 3.0  # millimetres of corridor


def _parse_sizes(text: str) -> tuple[source.Size, source.Size]:
    first, dots, last = text.partition("..")
    return source.parse_size(first), source.parse_size(last if dots else first)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, metavar="FILE.pdf", required=True, help="the file to write")
    add("--count", type=int, metavar="N", help="how many mazes (default 10)")
    add("--size", type=_parse_sizes, metavar="A..B", help="one size, or a range (default 8..20)")
    add("--per-page", type=int, choices=(1, 2, 4, 6), default=1, help="mazes on a page")
    add("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default a4")
    add_title_arguments(parser)
    source.add_maze_arguments(parser, size_range=True)


def run(options: argparse.Namespace) -> int:
    from game.formats import files
    from game.formats.export import pdf, pdf_canvas
    from game.formats.export.pages import Puzzle

    files.checked_extension(options.output, (".pdf",))
    title = files.checked_title(options.title)
    pdf_canvas.font_for(title or "", options.font)
    if options.source and options.count not in (None, 1):
        raise MazeError(f"{options.source} is one maze; leave out --count")
    mazes = [source.maze_from(options)] if options.source else _build_all(options)
    puzzles = [Puzzle(maze, best_route(maze)) for maze in mazes]
    puzzles.sort(key=lambda puzzle: measure(puzzle.maze, puzzle.route).difficulty or 0)
    data, corridors = pdf.booklet(puzzles, options.per_page, options.paper, title, options.font)
    write_atomically(options.output, data)
    if narrow := sum(width < _PENCIL for width in corridors):
        cure = "fewer to a page or a smaller size" if options.per_page > 1 else "a smaller size"
        tell(
            f"warning: in {narrow} of {len(corridors)} mazes the corridors are too narrow for a "
            f"pencil (down to {min(corridors):.1f} mm); choose {cure}"
        )
    if unsolved := sum(puzzle.route is None for puzzle in puzzles):
        tell(f"{unsolved} of {len(puzzles)} mazes have no route, so no answer")
    return 1 if unsolved else 0


def _build_all(options: argparse.Namespace) -> list[Maze]:
    recipes = _recipes(options)
    if sum(map(cell_count, recipes)) > _MOST_CELLS:
        raise MazeError(
            f"a booklet holds up to {_MOST_CELLS:,} cells; choose fewer or smaller mazes"
        )
    mazes: list[Maze] = []
    for recipe in recipes:
        report("Building", len(mazes) / len(recipes))
        with unwatched():  # one bar for the whole booklet
            mazes.append(source.finished(recipe, options))
    return mazes


def _recipes(options: argparse.Namespace) -> list[Recipe]:
    """One for each maze, evenly from the first size to the last, with seeds that count up."""
    count = 10 if options.count is None else options.count
    if not 1 <= count <= _MOST_MAZES:
        raise MazeError(f"a booklet has from 1 to {_MOST_MAZES} mazes, not {count}")
    mask = source.mask_from(options)
    seed = checked_seed(options.seed)
    ends = options.size or [(side, None) for side in _default_sides(options, mask)]
    first, last = (source.recipe_from(options, mask, size) for size in ends)
    recipes = []
    for number in range(count):
        share = number / max(1, count - 1)
        width = round(first.width + share * (last.width - first.width))
        height = round(first.height + share * (last.height - first.height))
        recipes.append(replace(first, width=width, height=height, seed=seed + number))
    return recipes


def _default_sides(options: argparse.Namespace, mask: str | Bools | None) -> tuple[int, int]:
    """The sizes of the easiest maze and of the hardest."""
    if mask is not None:
        side = source.natural_side(mask, options.shape)
        if isinstance(mask, str) and mask.startswith(WORD):  # it already fills the page's length
            return side * 2 // 3, side
        return side, side * 3 // 2
    if shape_named(options.shape or DEFAULT_SHAPE).is_round:
        return (4, 6) if options.chaser else (4, 11)
    return (5, 9) if options.chaser else (8, 20)
