"""Choosing the kind of maze, with a live preview."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from game.basics.errors import MazeError
from game.drawing.emblems import draw_thing
from game.engine.keys import Press
from game.engine.notices import sentence
from game.engine.panels import Panel, split
from game.engine.shell import Shell
from game.engine.widgets import Ui
from game.maze.algorithms.registry import GENERATORS
from game.maze.figures import FIGURES
from game.maze.maze import parts_of
from game.maze.shapes.table import SHAPES
from game.recipe import CHASER_LOOPS, Recipe, cell_count, reseeded, usable_generators
from game.rules.levels import MOST_KEYS
from game.scenes.sizes import LADDER, next_side, reshaped, size_text, with_side
from game.views.view import MazeView

_LOOPS = (0, 0.1, 0.25, 0.5, 0.75, 1)
_PREVIEW_CELLS, _PREVIEW_CELLS_WITH_CHASER = 1000, 200  # larger mazes are previewed smaller
_LEAST_SIDE_FOR_A_FIGURE = 20


def _turned(options: Sequence[Any], current: object, way: int) -> Any:
    place = options.index(current) if current in options else 0
    return options[(place + way) % len(options)]


class NewMazePanel(Panel):
    def __init__(self, shell: Shell, recipe: Recipe, build: Callable[[Recipe], None]) -> None:
        super().__init__(shell)
        self._build = build
        self.recipe = reseeded(recipe, start=None, goal=None)
        self._problem = ""
        self._preview: tuple[object, pygame.Surface] | None = None

    def draw(self, ui: Ui) -> None:
        area, recipe = self.frame(ui, "New maze", 520, 356), self.recipe
        play = self.closing(partial(self._build, recipe))
        ui.button(
            Rect(area.right - 200, area.bottom - 38, 200, 38), "Play (Enter)", play, strong=True
        )
        mask = (
            recipe.mask
            if isinstance(recipe.mask, str)
            else "none"
            if recipe.mask is None
            else "own"
        )
        rows: list[tuple[str, str, Callable[[int], Recipe]]] = [
            (
                "Shape",
                recipe.shape,
                lambda way: reshaped(recipe, _turned(list(SHAPES), recipe.shape, way)),
            ),
            ("Size", size_text(recipe), self._resized),
            ("Algorithm", recipe.algorithm, self._with_algorithm),
            (
                "Loops",
                f"{recipe.loops or CHASER_LOOPS * recipe.chaser:.0%}",
                lambda way: replace(recipe, loops=_turned(_LOOPS, recipe.loops, way)),
            ),
            ("Figure", mask, partial(self._with_figure, mask)),
            (
                "Keys",
                str(recipe.keys),
                lambda way: replace(recipe, keys=(recipe.keys + way) % (MOST_KEYS + 1)),
            ),
            (
                "Chaser",
                "on" if recipe.chaser else "off",
                lambda _: replace(recipe, chaser=not recipe.chaser),
            ),
        ]
        places = split(Rect(area.right - 172, area.y, 172, 262), 1, len(rows))
        for (name, value, change), rect in zip(rows, places, strict=True):
            ui.text(name, (rect.x - 10, rect.centery), 13, ui.theme.muted, align=1)
            ui.chooser(rect, value, partial(self._change, change))
        ui.button(
            Rect(area.x, area.bottom - 38, 140, 38),
            "Shuffle",
            partial(self._change, lambda _: reseeded(recipe), 0),
        )
        self._draw_preview(ui, Rect(area.x - 4, area.y, area.width - 246, 262))
        note = self._problem or GENERATORS[recipe.algorithm].about
        for place, line in enumerate(ui.wrapped(note, area.width, 13)[:2]):
            color = ui.theme.alert if self._problem else ui.theme.muted
            ui.text(line, (area.x, area.y + 282 + 17 * place), 13, color)

    def press(self, press: Press) -> bool:
        """Enter plays from any chooser, so that a gamepad need not travel to the button."""
        ui = self.shell.ui
        if press.name == "enter" and ui.focus is not None and ui.controls[ui.focus].nudge:
            self.closing(partial(self._build, self.recipe))()
            return True
        return False

    def _change(self, change: Callable[[int], Recipe], way: int) -> None:
        try:
            self.recipe, self._problem = change(way), ""
        except MazeError as error:
            self._problem = sentence(error)

    def _resized(self, way: int) -> Recipe:
        side = next_side(self.recipe, LADDER, way) or max(self.recipe.width, self.recipe.height)
        recipe = with_side(self.recipe, side)
        return recipe if cell_count(recipe) <= LADDER[-1] ** 2 else self.recipe

    def _with_algorithm(self, way: int) -> Recipe:
        recipe = self.recipe
        names = usable_generators(recipe.shape, recipe.mask)
        return replace(recipe, algorithm=_turned(names, recipe.algorithm, way))

    def _with_figure(self, current: str, way: int) -> Recipe:
        recipe, figure = self.recipe, _turned(["none", *FIGURES], current, way)
        if figure == "none":
            return replace(recipe, mask=None)
        if GENERATORS[recipe.algorithm].needs_rows:
            recipe = replace(recipe, algorithm="kruskal")
        if cell_count(recipe) < 300 and not recipe.chaser:
            recipe = with_side(recipe, _LEAST_SIDE_FOR_A_FIGURE)
        return replace(recipe, mask=figure)

    def _draw_preview(self, ui: Ui, rect: Rect) -> None:
        place, recipe = ui.pixels(rect), self.recipe
        if self._preview is None or self._preview[0] != (recipe, place.size, ui.theme):
            surface = pygame.Surface([max(1, side) for side in place.size])
            surface.fill(ui.theme.panel)
            self._preview = (recipe, place.size, ui.theme), surface
            most = _PREVIEW_CELLS_WITH_CHASER if recipe.chaser else _PREVIEW_CELLS
            if (excess := cell_count(recipe) / most) > 1:
                recipe = with_side(recipe, int(max(recipe.width, recipe.height) / excess**0.5))
            try:
                maze = recipe.build()
                view = MazeView(maze, theme=replace(ui.theme, background=ui.theme.panel), margin=4)
                view.draw(surface)
                for thing in maze.things:
                    draw_thing(view._pen(surface), parts_of(maze).grid, thing)
            except MazeError as error:
                self._problem = sentence(error)
        ui.surface.blit(self._preview[1], place)
