"""What to build, and its code."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from game.basics.errors import MazeError
from game.basics.numbers import is_whole
from game.basics.points import Cell
from game.maze.algorithms.carving import checked_loops
from game.maze.algorithms.dice import checked_seed
from game.maze.algorithms.registry import generator_named, generator_names
from game.maze.figures import FIGURES
from game.maze.grid import as_cell
from game.maze.masks import WORD, mask_ink, mask_name
from game.maze.maze import Maze, parts_of
from game.maze.measures import farthest_cells
from game.maze.shapes.table import SHAPES, make_shape, shape_named
from game.rules.levels import MOST_KEYS, build_level, check_level_size

_CODE = re.compile(r"(\d{1,12})x(\d{1,12})-([a-z][a-z0-9-]*?)-(\d{1,100})((?:-[^-]+)*)", re.ASCII)
_VERSION = 1
CHASER_LOOPS = 0.5
SMALLEST_SIDE = 2  # that resizing goes down to


@dataclass(frozen=True, eq=False)
class Recipe:
    """All that decides a maze. `str(recipe)` is its code, such as 12x8-kruskal-48213.

    `mask` is a built-in figure, a word, or rows of true and false, which no code can hold.
    `loops` counts in hundredths. `far` puts start and goal at the ends of the longest route.
    """

    width: int = 12
    height: int = 12
    algorithm: str = "kruskal"
    seed: int = field(default_factory=lambda: checked_seed(None))
    shape: str = field(default="square", kw_only=True)
    mask: str | ArrayLike | None = field(default=None, kw_only=True)
    loops: float = field(default=0, kw_only=True)
    keys: int = field(default=0, kw_only=True)
    chaser: bool = field(default=False, kw_only=True)
    far: bool = field(default=False, kw_only=True)
    start: Cell | None = field(default=None, kw_only=True)
    goal: Cell | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        slots = make_shape(self.shape, self.width, self.height).slots
        generator_named(self.algorithm, has_rows=self.shape == "square" and self.mask is None)
        if not is_whole(self.keys) or not 0 <= self.keys <= MOST_KEYS:
            raise MazeError(f"a maze has from 0 to {MOST_KEYS} keys, not {self.keys!r}")
        if self.far and (self.start is not None or self.goal is not None):
            raise MazeError("far chooses the start and the goal itself; give one or the other")
        # A mask may leave few cells of many, which building finds out.
        check_level_size(slots if self.mask is None else slots // 8, self.keys, self.chaser)
        tidy: dict[str, object] = {
            "seed": checked_seed(self.seed),
            "loops": round(checked_loops(self.loops) * 100) / 100,
            "start": None if self.start is None else as_cell(self.start),
            "goal": None if self.goal is None else as_cell(self.goal),
        }
        if self.mask is not None:
            tidy["mask"] = (
                mask_name(self.mask) if isinstance(self.mask, str) else mask_ink(self.mask)
            )
        for name, value in tidy.items():
            object.__setattr__(self, name, value)

    @classmethod
    def parse(cls, code: str) -> "Recipe":
        """The recipe of a code, in any letter case."""
        match = _CODE.fullmatch(str(code).strip().lower().replace("×", "x"))
        if not match:
            raise MazeError(
                f"{str(code)[:60]!r} is no maze code; one looks like 12x8-kruskal-48213 "
                "(width x height, algorithm, seed)"
            )
        options: dict[str, Any] = {}
        for part in match[5].split("-")[1:]:
            name, value = _read_part(part)
            if name in options:
                raise MazeError(f"the code gives its {name} twice; leave one out")
            options[name] = value
        options.pop("version", None)
        return cls(int(match[1]), int(match[2]), match[3], int(match[4]), **options)

    @classmethod
    def of(cls, maze: Maze) -> "Recipe | None":
        """The recipe that builds this maze; None if it came from a file or has been changed."""
        if parts_of(maze).carving is None or parts_of(maze).sealed != parts_of(maze).state():
            return None
        recipe = recipe_like(maze)
        is_exact = (
            parts_of(maze).recipe or recipe.loops == parts_of(maze).options["loops"]
        )  # a recipe rounds them
        return recipe if is_exact else None

    @property
    def code(self) -> str | None:
        """The code; None with a mask of one's own."""
        return None if isinstance(self.mask, np.ndarray) else str(self)

    def build(self) -> Maze:
        if self.keys or self.chaser:
            loops = self.loops or (CHASER_LOOPS if self.chaser else 0)
            maze = build_level(self._carve, self.seed, loops, self.keys, self.chaser)
        else:
            maze = self._carve(self.seed, self.loops)
        parts_of(maze).recipe, parts_of(maze).sealed = self, parts_of(maze).state()
        return maze

    def _carve(self, seed: int, loops: float = 0) -> Maze:
        maze = Maze.generate(
            width=self.width,
            height=self.height,
            algorithm=self.algorithm,
            shape=self.shape,
            seed=seed,
            mask=self.mask,
            loops=loops,
        )
        start, goal = farthest_cells(maze) if self.far else (self.start, self.goal)
        if start is not None:
            maze.start = start
            parts_of(maze).open_entrance()
        if goal is not None:
            maze.goals = [goal]
        return maze

    def __str__(self) -> str:
        parts = [f"{self.width}x{self.height}", self.algorithm, str(self.seed)]
        if self.shape != "square":
            parts.append(self.shape)
        if self.mask is not None:
            parts.append(self.mask if isinstance(self.mask, str) else "(own mask)")
        if self.loops:
            parts.append(f"loops{round(self.loops * 100)}")
        if self.keys:
            parts.append(f"keys{self.keys}")
        parts += ["chaser"] * bool(self.chaser) + ["far"] * bool(self.far)
        for word, cell in (("from", self.start), ("to", self.goal)):
            if cell is not None:
                parts.append(f"{word}{cell[0]}.{cell[1]}")
        return "-".join(parts)

    def _identity(self) -> object:
        own = self.mask if isinstance(self.mask, np.ndarray) else np.empty(0)
        return str(self), own.shape, own.tobytes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Recipe) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())


def _read_part(part: str) -> tuple[str, object]:
    if part in SHAPES:
        return "shape", part
    if part in FIGURES or part.startswith(WORD):
        return "mask", part
    if part in ("chaser", "far"):
        return part, True
    if match := re.fullmatch(r"(loops|keys|v)([0-9]{1,3})", part):
        number = int(match[2])
        if match[1] != "v":
            return match[1], number / 100 if match[1] == "loops" else number
        if number != _VERSION:
            raise MazeError(
                f"this release reads codes of version {_VERSION}, not {number}; upgrade"
            )
        return "version", number
    if match := re.fullmatch(r"(from|to)([0-9]{1,9})\.([0-9]{1,9})", part):
        return "start" if match[1] == "from" else "goal", (int(match[2]), int(match[3]))
    raise MazeError(
        f"unknown part {part[:40]!r} in the code; after the seed come a shape, a figure, "
        "word.NAME, loops30, keys2, chaser, far, from0.0 or to5.5"
    )


def cell_count(recipe: Recipe) -> int:
    """Before any mask is cut."""
    return make_shape(recipe.shape, recipe.width, recipe.height).slots


def usable_generators(shape: str, mask: object) -> list[str]:
    return generator_names(has_rows=shape == "square" and mask is None)


def recipe_like(maze: Maze) -> Recipe:
    """How the maze was made or, for one from a file, a plain one of its size and shape."""
    recipe = parts_of(maze).recipe
    if isinstance(recipe, Recipe):
        return recipe
    return Recipe(
        maze.width,
        maze.height,
        *parts_of(maze).carving or (),
        shape=maze.shape,
        **parts_of(maze).options,
    )


def code_of(maze: Maze) -> str | None:
    recipe = Recipe.of(maze)
    return recipe.code if recipe else None


def reseeded(recipe: Recipe, **changes: Any) -> Recipe:
    """Another maze of this kind."""
    return replace(recipe, seed=checked_seed(None), **changes)


def size_text(sized: Maze | Recipe) -> str:
    """The size as the user reads it, such as 12×8 or 6 rings."""
    return shape_named(sized.shape).size_text(sized.width, sized.height)


def with_side(recipe: Recipe, side: int) -> Recipe:
    """The recipe with its longer side this long, in proportion."""
    scale = side / max(recipe.width, recipe.height)
    width = max(SMALLEST_SIDE, int(recipe.width * scale + 0.5))
    height = max(SMALLEST_SIDE, int(recipe.height * scale + 0.5))
    return replace(recipe, width=width, height=height, start=None, goal=None)


def reshaped(recipe: Recipe, shape: str) -> Recipe:
    """A recipe of about the same size and proportions, as they look, in another shape."""
    old, new = shape_named(recipe.shape), shape_named(shape)
    width, height = recipe.width, recipe.height
    if old.is_round:
        width = height = round(cell_count(recipe) ** 0.5)
    if new.is_round:
        width = height = round((width * height / 3) ** 0.5 + 0.3)  # r rings hold about 3r² cells
    else:
        stretch = round(new.columns_per_row**0.5, 2) / round(old.columns_per_row**0.5, 2)
        width, height = round(width * stretch), round(height / stretch)
    can_stay = recipe.algorithm in usable_generators(shape, recipe.mask)
    return replace(
        recipe,
        shape=shape,
        width=max(SMALLEST_SIDE, width),
        height=max(SMALLEST_SIDE, height),
        algorithm=recipe.algorithm if can_stay else "kruskal",
        start=None,
        goal=None,
    )
