"""The sizes that + and - step through, and the control that shows them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.basics.errors import MazeError
from game.engine.shell import Shell
from game.engine.widgets import Ui
from game.maze.algorithms.registry import generator_named
from game.maze.maze import Maze
from game.recipe import Recipe, cell_count, reseeded, usable_generators

SMALLEST = 2
LADDER = (
    *range(SMALLEST, 21),
    *(22, 25, 28, 32, 36, 40, 45, 50, 60, 70, 80, 90, 100),
    *(120, 150, 200, 250, 300, 400, 500, 600, 800, 1000),
)
_QUICK_CELLS = 2500


def size_text(sized: Maze | Recipe) -> str:
    return f"{sized.height} rings" if sized.shape == "circle" else f"{sized.width}×{sized.height}"


def next_side(recipe: Recipe, sides: Iterable[int], way: int) -> int | None:
    """Of these rising sides, the next one up or down from the recipe's longer side."""
    beyond = [side for side in sides if (side - max(recipe.width, recipe.height)) * way > 0]
    return beyond[0 if way > 0 else -1] if beyond else None


class Sizer:
    """Makes mazes of one kind and proportion in other sizes.

    While a key or the slider is held, quick sizes are built as they pass; of the slow ones, only
    that where it stops.
    """

    def __init__(
        self, shell: Shell, recipe: Recipe, build: Callable[[Recipe], None], most_cells: int
    ) -> None:
        self._shell, self._build, self._most_cells = shell, build, most_cells
        self._is_waiting = False
        self.adopt(recipe)

    def adopt(self, recipe: Recipe) -> None:
        """Take the kind and the proportions from this recipe."""
        self._model = self.wanted = self._in_hand = recipe
        self._is_waiting = False
        options = (self._sized(side) for side in LADDER)
        self._rungs = {max(each.width, each.height): each for each in options if each}

    def built(self, recipe: Recipe) -> None:
        """This maze is now in hand."""
        if recipe == self.wanted:
            self._in_hand = recipe
        else:
            self.adopt(recipe)

    def next_size(self, way: int) -> Recipe | None:
        side = next_side(self.wanted, self._rungs, way)
        return None if side is None else self._rungs[side]

    def step(self, way: int) -> None:
        if recipe := self.next_size(way):
            self._want(recipe)

    def again(self) -> None:
        self._want(self.wanted)

    def update(self) -> None:
        if self._is_waiting and not self._shell.is_adjusting:
            self._is_waiting = False
            self._build(self.wanted)
        elif not (self._is_waiting or self._shell.job or self._shell.is_adjusting):
            self.wanted = self._in_hand  # the work failed or was cancelled

    def draw(self, ui: Ui, area: Rect) -> None:
        sides, now = list(self._rungs), max(self.wanted.width, self.wanted.height)

        def slide(share: float) -> None:
            side = sides[round(share * (len(sides) - 1))] if sides else now
            if side != max(self.wanted.width, self.wanted.height):
                self._want(self._rungs[side])

        label = size_text(self.wanted)
        track = Rect(area.x + 32, area.y, area.width - 64 - 88, area.height)
        share = sum(side < now for side in sides) / max(1, len(sides) - 1)
        ui.slider(track, "size", min(1, share), slide)
        for icon, x, way in (("minus", area.x, -1), ("plus", track.right + 2, 1)):
            click = partial(self.step, way) if self.next_size(way) else None
            ui.button(Rect(x, area.y, 30, area.height), icon, click, repeats=True)
        ui.text(label, (track.right + 42, area.centery), 15, bold=True, room=80)

    def _want(self, recipe: Recipe) -> None:
        self._shell.cancel_work()
        self.wanted = reseeded(recipe)
        is_plain = not recipe.chaser and not generator_named(recipe.algorithm).slow_from
        is_quick = cell_count(recipe) <= (_QUICK_CELLS if is_plain else 100)
        self._is_waiting = self._shell.is_adjusting and not is_quick
        if not self._is_waiting:
            self._build(self.wanted)

    def _sized(self, side: int) -> Recipe | None:
        try:
            recipe = with_side(self._model, side)
        except MazeError:
            return None
        return recipe if cell_count(recipe) <= self._most_cells else None


def reshaped(recipe: Recipe, shape: str) -> Recipe:
    """A recipe of about the same size and proportions, as they look, in another shape."""
    width, height = recipe.width, recipe.height
    if recipe.shape == "circle":
        width = height = round(cell_count(recipe) ** 0.5)
    if shape == "circle":
        height = round((width * height / 3) ** 0.5 + 0.3)
    narrowing = 1.32 ** ((shape == "triangle") - (recipe.shape == "triangle"))  # of its cells
    if shape != "circle":
        width, height = round(width * narrowing), round(height / narrowing)
    width, height = max(SMALLEST, width), max(SMALLEST, height)
    can_stay = recipe.algorithm in usable_generators(shape, recipe.mask)
    return replace(
        recipe,
        shape=shape,
        width=height if shape == "circle" else width,
        height=height,
        algorithm=recipe.algorithm if can_stay else "kruskal",
        start=None,
        goal=None,
    )


def with_side(recipe: Recipe, side: int) -> Recipe:
    """The recipe with its longer side this long, in proportion."""
    scale = side / max(recipe.width, recipe.height)
    width, height = (max(SMALLEST, int(n * scale + 0.5)) for n in (recipe.width, recipe.height))
    return replace(recipe, width=width, height=height, start=None, goal=None)
