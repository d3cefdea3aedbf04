"""What can be told from a recipe without building it, and which recipe a maze is like."""

import numpy as np

from game.maze.algorithms.registry import generator_names, slowness_warning
from game.maze.masks import covered
from game.maze.maze import Maze, parts_of
from game.maze.shapes.table import DEFAULT_SHAPE, make_shape, shape_named
from game.maze.stages.blank import floor_plan
from game.recipe.limits import has_rows
from game.recipe.recipe import Recipe

_MOST_TO_BRIDGE = 250_000


def cell_count(recipe: Recipe) -> int:
    """The cells of all floors, before any mask is cut."""
    return make_shape(recipe.shape, recipe.width, recipe.height).slots * recipe.floors


def exact_cell_count(recipe: Recipe) -> int:
    """The cells of all floors after the mask is cut, and before any are pruned.

    Past 250,000 a floor, it leaves out those that join a mask's pieces, which are slow to find.
    """
    shape = make_shape(recipe.shape, recipe.width, recipe.height)
    keep = None if recipe.mask is None else covered(shape, recipe.mask)
    count = shape.slots if keep is None else int(np.count_nonzero(keep))
    if count <= _MOST_TO_BRIDGE:
        keep = floor_plan(shape, recipe.mask, recipe.mirror)
        count = shape.slots if keep is None else int(np.count_nonzero(keep))
    return count * recipe.floors


def size_text(sized: Maze | Recipe) -> str:
    """The size of a floor as the user reads it, such as 12×8 or 6 rings."""
    return shape_named(sized.shape).size_text(sized.width, sized.height)


def wait_warning(recipe: Recipe) -> str | None:
    """What to tell the user before a long wait for this maze, if there will be one."""
    is_round = shape_named(recipe.shape).is_round
    longest_side = recipe.height if is_round else max(recipe.width, recipe.height)
    return slowness_warning(recipe.algorithm, cell_count(recipe), longest_side)


def is_plain(recipe: Recipe) -> bool:
    """Whether it is a rectangle of the default shape, with nothing in it but walls."""
    is_rectangle = recipe.shape == DEFAULT_SHAPE and has_rows(recipe) and not recipe.prune
    return is_rectangle and not (recipe.rooms or recipe.mirror or recipe.keys or recipe.chaser)


def usable_generators(shape: str, mask: object) -> list[str]:
    """The generators for a maze of this shape and mask that has no links."""
    return generator_names(has_rows=shape_named(shape).is_square and mask is None)


def generators_for(recipe: Recipe) -> list[str]:
    """The generators that go with the recipe's other options."""
    return generator_names(has_rows=has_rows(recipe))


def recipe_like(maze: Maze) -> Recipe:
    """How the maze was made or, for one from a file, a plain one of its size, shape and floors."""
    parts = parts_of(maze)
    if isinstance(parts.recipe, Recipe):
        return parts.recipe
    algorithm_and_seed = parts.carving or ()
    return Recipe(
        maze.width,
        maze.height,
        *algorithm_and_seed,
        shape=maze.shape,
        floors=maze.floors,
        **parts.options,
    )


def code_of(maze: Maze) -> str | None:
    """The code that builds this very maze, if one does."""
    recipe = Recipe.of(maze)
    return recipe.code if recipe else None
