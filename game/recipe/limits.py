"""What a recipe may ask for. Each refusal names the option, and what would work."""

from typing import TYPE_CHECKING

import numpy as np

from game.basics.checks import checked_whole, wrong_type
from game.basics.errors import MazeError
from game.basics.numbers import is_whole
from game.basics.wording import counted
from game.maze.algorithms.dice import checked_seed
from game.maze.algorithms.registry import generator_named
from game.maze.floors import MOST_FLOORS, Floors
from game.maze.grid import as_cell
from game.maze.masks import mask_ink, own_mask
from game.maze.shapes.base import Shape
from game.maze.shapes.table import make_shape, shape_named, shapes_that
from game.maze.stages.loops import checked_loops, checked_share
from game.rules.levels import MOST_KEYS, check_level_size

if TYPE_CHECKING:
    from game.recipe.recipe import Recipe

MOST_ROOMS = 999
_LEAST_KEPT = 8  # a mask is taken to keep one cell in this many, until building finds out
_LOPSIDED = 0.02  # the share of a mask that may lack its mirror image


def tidied(recipe: "Recipe") -> dict[str, object]:
    """The options that have several spellings, each checked and in its one spelling."""
    if not is_whole(recipe.keys) or not 0 <= recipe.keys <= MOST_KEYS:
        raise MazeError(f"a maze has from 0 to {MOST_KEYS} keys, not {recipe.keys!r}")
    return {
        "seed": checked_seed(recipe.seed),
        "mask": None if recipe.mask is None else own_mask(recipe.mask),
        "loops": _in_percent(checked_loops(recipe.loops)),
        "weave": _in_percent(checked_share(recipe.weave, "weave", "the possible crossings")),
        "prune": _in_percent(checked_share(recipe.prune, "prune", "the blind alleys' cells")),
        "floors": checked_whole(recipe.floors, "floors", 1, MOST_FLOORS),
        "rooms": checked_whole(recipe.rooms, "rooms", 0, MOST_ROOMS),
        "chaser": _checked_switch(recipe.chaser, "chaser"),
        "far": _checked_switch(recipe.far, "far"),
        "wrap": _checked_switch(recipe.wrap, "wrap"),
        "mirror": _checked_switch(recipe.mirror, "mirror"),
        "start": None if recipe.start is None else as_cell(recipe.start),
        "goal": None if recipe.goal is None else as_cell(recipe.goal),
    }


def check_limits(recipe: "Recipe") -> None:
    """Refuse options that do not go together, before anything is built."""
    shape = Floors(recipe.shape, recipe.width, recipe.height, recipe.floors).one
    generator_named(recipe.algorithm, has_rows=has_rows(recipe))
    if recipe.far and (recipe.start is not None or recipe.goal is not None):
        raise MazeError("far chooses the start and the goal itself; give one or the other")
    if recipe.weave:
        _check_square(shape, "weave")
        if min(shape.width, shape.height) < 3:
            raise MazeError("weave needs space for a crossing; choose a size from 3x3")
    if recipe.wrap:
        _check_square(shape, "wrap")
        if max(shape.width, shape.height) < 3:
            raise MazeError("wrap needs sides that do not touch; choose a width or height from 3")
    if recipe.floors > 2 and shape.slots < 4:
        raise MazeError("floors need space for stairs up and down; choose a size from 2x2")
    if recipe.rooms > most_rooms(recipe):
        raise MazeError(
            f"this size has space for {counted(most_rooms(recipe), 'room')}, not {recipe.rooms}; "
            "choose fewer rooms or a larger size"
        )
    if recipe.mirror:
        _check_mirror(recipe, shape)
    cells = shape.slots * recipe.floors
    if recipe.mask is not None:
        cells //= _LEAST_KEPT
    check_level_size(cells, recipe.keys, recipe.chaser)


def has_rows(recipe: "Recipe") -> bool:
    """Whether the maze is a full rectangle of squares and no more, as some generators need."""
    has_links = recipe.floors > 1 or recipe.wrap or recipe.weave > 0
    return shape_named(recipe.shape).is_square and recipe.mask is None and not has_links


def most_rooms(recipe: "Recipe") -> int:
    """How many rooms a maze of this size may have. A mask may leave space for fewer."""
    shape = make_shape(recipe.shape, recipe.width, recipe.height)
    on_a_floor = shape.room_capacity()
    if recipe.mirror:  # rooms in pairs pack less tightly
        on_a_floor = 0 if shape.width < 3 else (on_a_floor + 1) // 2
    return min(on_a_floor * recipe.floors, MOST_ROOMS)


def _in_percent(share: float) -> float:
    return round(share * 100) / 100


def _checked_switch(value: object, name: str) -> bool:
    if value is not None and not isinstance(value, int | np.integer | np.bool_):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def _check_square(shape: Shape, option: str) -> None:
    if not shape.is_square:
        others = shapes_that(lambda shape: shape.is_square)
        raise MazeError(f"the shape {shape.name} cannot {option}; use the shape {others}")


def _check_mirror(recipe: "Recipe", shape: Shape) -> None:
    if not shape.can_mirror:
        wider = shape.width + 1
        if make_shape(shape.name, wider, 1).can_mirror:
            cure = f"choose a width of {wider}"
        else:
            cure = f"use the shape {shapes_that(lambda shape: shape.can_mirror)}"
        size = shape.size_text(shape.width, shape.height)
        raise MazeError(
            f"mirror needs two sides alike, which the shape {shape.name} lacks at {size}; {cure}"
        )
    if recipe.mask is not None:
        ink = mask_ink(recipe.mask)
        if np.count_nonzero(ink & ~ink[:, ::-1]) > _LOPSIDED * np.count_nonzero(ink):
            raise MazeError(
                "mirror needs a mask that is alike on the left and the right, such as heart; "
                "choose another mask, or leave out mirror"
            )
