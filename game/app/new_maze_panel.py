"""Choosing the kind of maze, with a live preview."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.app.menus import on_or_off, turned
from game.basics.errors import MazeError
from game.drawing.emblems import draw_thing
from game.engine.keys import Press
from game.engine.notices import sentence
from game.engine.panels import Panel, split
from game.engine.stage import Stage
from game.engine.theme import Theme
from game.engine.widgets import Ui
from game.maze.algorithms.registry import GENERATORS
from game.maze.figures import FIGURES
from game.maze.maze import parts_of
from game.maze.shapes.table import SHAPES
from game.recipe import (
    CHASER_LOOPS,
    Recipe,
    cell_count,
    reseeded,
    reshaped,
    size_text,
    usable_generators,
    with_side,
)
from game.rules.levels import MOST_KEYS
from game.scenes.sizes import LADDER, longer_side, next_side
from game.scenes.table import MOST_CELLS
from game.views.viewport import Viewport

_LOOPS = (0, 0.1, 0.25, 0.5, 0.75, 1)
_PREVIEW_CELLS = 1000  # larger mazes are previewed smaller
_PREVIEW_CELLS_WITH_CHASER = 200
_FEWEST_CELLS_FOR_A_FIGURE = 300
_SIDE_FOR_A_FIGURE = 20


def _turn_shape(recipe: Recipe, way: int) -> Recipe:
    return reshaped(recipe, turned(list(SHAPES), recipe.shape, way))


def _turn_size(recipe: Recipe, way: int) -> Recipe:
    resized = with_side(recipe, next_side(recipe, LADDER, way) or longer_side(recipe))
    return resized if cell_count(resized) <= MOST_CELLS else recipe


def _turn_algorithm(recipe: Recipe, way: int) -> Recipe:
    names = usable_generators(recipe.shape, recipe.mask)
    return replace(recipe, algorithm=turned(names, recipe.algorithm, way))


def _loops_text(recipe: Recipe) -> str:
    loops = CHASER_LOOPS if recipe.chaser and not recipe.loops else recipe.loops
    return f"{loops:.0%}"


def _turn_loops(recipe: Recipe, way: int) -> Recipe:
    return replace(recipe, loops=turned(_LOOPS, recipe.loops, way))


def _figure_text(recipe: Recipe) -> str:
    if recipe.mask is None:
        return "none"
    return recipe.mask if isinstance(recipe.mask, str) else "own"


def _turn_figure(recipe: Recipe, way: int) -> Recipe:
    figure = turned(["none", *FIGURES], _figure_text(recipe), way)
    if figure == "none":
        return replace(recipe, mask=None)
    if GENERATORS[recipe.algorithm].needs_rows:
        recipe = replace(recipe, algorithm="kruskal")
    if cell_count(recipe) < _FEWEST_CELLS_FOR_A_FIGURE and not recipe.chaser:
        recipe = with_side(recipe, _SIDE_FOR_A_FIGURE)
    return replace(recipe, mask=figure)


def _turn_keys(recipe: Recipe, way: int) -> Recipe:
    return replace(recipe, keys=turned(range(MOST_KEYS + 1), recipe.keys, way))


def _turn_chaser(recipe: Recipe, way: int) -> Recipe:
    return replace(recipe, chaser=not recipe.chaser)


class _Row(NamedTuple):
    """One option of a recipe: its name, its value in words, and the way to the next value."""

    name: str
    text: Callable[[Recipe], str]
    turn: Callable[[Recipe, int], Recipe]


_ROWS = (
    _Row("Shape", lambda recipe: recipe.shape, _turn_shape),
    _Row("Size", size_text, _turn_size),
    _Row("Algorithm", lambda recipe: recipe.algorithm, _turn_algorithm),
    _Row("Loops", _loops_text, _turn_loops),
    _Row("Figure", _figure_text, _turn_figure),
    _Row("Keys", lambda recipe: str(recipe.keys), _turn_keys),
    _Row("Chaser", lambda recipe: on_or_off(recipe.chaser), _turn_chaser),
)


class NewMazePanel(Panel):
    """A chooser for each option of a recipe, beside a picture of its maze."""

    def __init__(self, stage: Stage, recipe: Recipe, build: Callable[[Recipe], None]) -> None:
        super().__init__(stage)
        self.recipe = reseeded(recipe, start=None, goal=None)
        self._build = build
        self._problem = ""
        self._preview = pygame.Surface((1, 1))
        self._preview_of: object = None

    def draw(self, ui: Ui) -> None:
        area = self.frame(ui, "New maze", 520, 356)
        foot = area.bottom - 38
        ui.button(Rect(area.right - 200, foot, 200, 38), "Play (Enter)", self._play, strong=True)
        places = split(Rect(area.right - 172, area.y, 172, 262), 1, len(_ROWS))
        for row, rect in zip(_ROWS, places, strict=True):
            ui.text(row.name, (rect.x - 10, rect.centery), 13, ui.theme.muted, align=1)
            ui.chooser(rect, row.text(self.recipe), partial(self._turn, row))
        ui.button(Rect(area.x, foot, 140, 38), "Shuffle", self._shuffle)
        self._draw_preview(ui, Rect(area.x - 4, area.y, area.width - 246, 262))
        note = self._problem or GENERATORS[self.recipe.algorithm].about
        color = ui.theme.alert if self._problem else ui.theme.muted
        for place, line in enumerate(ui.wrapped(note, area.width, 13)[:2]):
            ui.text(line, (area.x, area.y + 282 + 17 * place), 13, color)

    def press(self, press: Press) -> bool:
        """Enter plays from any chooser, so that a gamepad need not travel to the button."""
        ui = self.stage.ui
        if press.name == "enter" and ui.focus is not None and ui.controls[ui.focus].nudge:
            self._play()
            return True
        return False

    def _play(self) -> None:
        self.close()
        self._build(self.recipe)

    def _shuffle(self) -> None:
        self.recipe = reseeded(self.recipe)
        self._problem = ""

    def _turn(self, row: _Row, way: int) -> None:
        self._problem = ""
        try:
            self.recipe = row.turn(self.recipe, way)
        except MazeError as error:
            self._problem = sentence(error)

    def _draw_preview(self, ui: Ui, rect: Rect) -> None:
        area = ui.pixels(rect)
        wanted = self.recipe, area.size, ui.theme
        if self._preview_of != wanted:
            self._preview_of = wanted
            self._preview = pygame.Surface([max(1, side) for side in area.size])
            self._preview.fill(ui.theme.panel)
            try:
                _draw_small(self._preview, self.recipe, ui.theme)
            except MazeError as error:
                self._problem = sentence(error)
        ui.surface.blit(self._preview, area)


def _draw_small(surface: pygame.Surface, recipe: Recipe, theme: Theme) -> None:
    """Draw the recipe's maze or, if that is slow to build, a smaller one of its kind."""
    excess = cell_count(recipe) / (_PREVIEW_CELLS_WITH_CHASER if recipe.chaser else _PREVIEW_CELLS)
    if excess > 1:
        recipe = with_side(recipe, int(longer_side(recipe) / excess**0.5))
    maze = recipe.build()
    viewport = Viewport(maze, surface.get_rect(), replace(theme, background=theme.panel), 4)
    viewport.draw(surface)
    for thing in maze.things:
        draw_thing(viewport.pen(surface), parts_of(maze).grid, thing)
