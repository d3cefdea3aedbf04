"""What to build, and its code."""

from game.recipe.limits import most_rooms
from game.recipe.questions import (
    cell_count,
    code_of,
    exact_cell_count,
    generators_for,
    is_plain,
    recipe_like,
    size_text,
    usable_generators,
    wait_warning,
)
from game.recipe.recipe import CHASER_LOOPS, Recipe
from game.recipe.variants import SMALLEST_SIDE, in_next_shape, reseeded, reshaped, with_side

__all__ = [
    "CHASER_LOOPS",
    "SMALLEST_SIDE",
    "Recipe",
    "cell_count",
    "code_of",
    "exact_cell_count",
    "generators_for",
    "in_next_shape",
    "is_plain",
    "most_rooms",
    "recipe_like",
    "reseeded",
    "reshaped",
    "size_text",
    "usable_generators",
    "wait_warning",
    "with_side",
]
