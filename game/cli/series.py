"""Several mazes from one command: as many as --count says, in the sizes of --size A..B."""

import argparse
from dataclasses import replace

from game.basics.arrays import Bools
from game.basics.errors import MazeError
from game.cli import source
from game.cli.terminal import tell
from game.maze.algorithms.dice import checked_seed
from game.recipe import Recipe

_MOST_MAZES = 1000

Sizes = tuple[source.Size | None, source.Size | None]  # None for the default size


def parse_sizes(text: str) -> Sizes:
    """The first size and the last, from "8..20" or from one size alone."""
    first, dots, last = text.partition("..")
    return source.parse_size(first), source.parse_size(last if dots else first)


def checked_count(options: argparse.Namespace, default: int) -> int:
    """How many mazes the options ask for."""
    if options.source:
        if options.count not in (None, 1):
            raise MazeError(f"{options.source} is one maze; leave out --count")
        return 1
    count: int = default if options.count is None else options.count
    if not 1 <= count <= _MOST_MAZES:
        raise MazeError(f"--count is from 1 to {_MOST_MAZES} mazes, not {count}")
    return count


def status_after(unsolved: int, count: int) -> int:
    """The exit status, after telling the user of any mazes that got no answer."""
    if not unsolved:
        return 0
    tell(f"{unsolved} of {count} mazes have no route, so no answer")
    return 1


def recipes(
    options: argparse.Namespace, mask: str | Bools | None, sizes: Sizes, count: int
) -> list[Recipe]:
    """Recipes that go evenly from the first size to the last, with seeds that count up."""
    first_size, last_size = sizes
    first = source.recipe_from(options, mask, first_size)
    last = first if last_size == first_size else source.recipe_from(options, mask, last_size)
    return between(replace(first, seed=checked_seed(options.seed)), last, count)


def between(first: Recipe, last: Recipe, count: int) -> list[Recipe]:
    """Recipes like the first that go evenly to the size of the last, with seeds that count up."""
    series = []
    for number in range(count):
        share = number / max(1, count - 1)
        width = round(first.width + share * (last.width - first.width))
        height = round(first.height + share * (last.height - first.height))
        series.append(replace(first, width=width, height=height, seed=first.seed + number))
    return series
