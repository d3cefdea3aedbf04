"""From one recipe to a similar one: another seed, size or shape."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from game.basics.errors import MazeError
from game.maze.algorithms.dice import checked_seed
from game.maze.algorithms.registry import DEFAULT_GENERATOR
from game.maze.shapes.table import SHAPES, make_shape, shape_named
from game.recipe.limits import most_rooms
from game.recipe.questions import usable_generators
from game.recipe.recipe import Recipe

SMALLEST_SIDE = 2  # that resizing goes down to

# What only some shapes can have, each at its default.
_OPTIONAL: dict[str, Any] = {"floors": 1, "wrap": False, "weave": 0, "rooms": 0, "mirror": False}


def reseeded(recipe: Recipe, **changes: Any) -> Recipe:
    """Another maze of this kind."""
    return replace(recipe, seed=checked_seed(None), **changes)


def with_side(recipe: Recipe, side: int) -> Recipe:
    """The recipe with its longer side this long, in proportion, and as many rooms as then fit."""
    scale = side / max(recipe.width, recipe.height)
    width = max(SMALLEST_SIDE, int(recipe.width * scale + 0.5))
    height = max(SMALLEST_SIDE, int(recipe.height * scale + 0.5))
    width = _fitting_width(recipe, recipe.shape, width, height)
    resized = replace(recipe, width=width, height=height, rooms=0, start=None, goal=None)
    if not recipe.rooms:
        return resized
    return replace(resized, rooms=min(recipe.rooms, max(1, most_rooms(resized))))


def reshaped(recipe: Recipe, shape: str) -> Recipe:
    """A recipe that looks about as large in another shape, less what that shape cannot have."""
    width, height = _size_in(recipe, shape)
    can_stay = recipe.algorithm in usable_generators(shape, recipe.mask)
    result = replace(
        recipe,
        shape=shape,
        width=_fitting_width(recipe, shape, width, height),
        height=height,
        algorithm=recipe.algorithm if can_stay else DEFAULT_GENERATOR,
        start=None,
        goal=None,
        **_OPTIONAL,
    )
    for name in _OPTIONAL:
        with suppress(MazeError):
            result = replace(result, **{name: getattr(recipe, name)})
    return result


def in_next_shape(recipe: Recipe, way: int) -> Recipe:
    """The recipe in the shape after (1) or before (-1) its own, round and round."""
    names = list(SHAPES)
    place = names.index(recipe.shape) + way
    return reshaped(recipe, names[place % len(names)])


def _size_in(recipe: Recipe, shape: str) -> tuple[int, int]:
    old, new = shape_named(recipe.shape), shape_named(shape)
    width, height = recipe.width, recipe.height
    if old.is_round:
        width = height = round(old(width, height).slots ** 0.5)
    if new.is_round:
        width = height = round((width * height / 3) ** 0.5 + 0.3)  # r rings hold about 3r² cells
    else:
        stretch = round(new.columns_per_row**0.5, 2) / round(old.columns_per_row**0.5, 2)
        width, height = round(width * stretch), round(height / stretch)
    return max(SMALLEST_SIDE, width), max(SMALLEST_SIDE, height)


def _fitting_width(recipe: Recipe, shape: str, width: int, height: int) -> int:
    """The width, or one more where only that lets the recipe's mirror work."""
    if recipe.mirror and not make_shape(shape, width, height).can_mirror:
        return width + 1 if make_shape(shape, width + 1, height).can_mirror else width
    return width
