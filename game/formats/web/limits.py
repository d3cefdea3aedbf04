"""How much a web page holds at most."""

from collections.abc import Sequence

from game.basics.errors import MazeError
from game.maze.maze import Maze
from game.recipe import Recipe, cell_count, exact_cell_count

_MOST_CELLS = 40_000
_MOST_CELLS_IN_ALL = 100_000
_MOST_SIZES = 200
_MOST_LESSON_CELLS = 625
_MOST_TO_COUNT = 1_000_000  # cutting a mask out of more cells than these is slow


def check_playable(origin: Maze | Recipe) -> None:
    """Refuse a maze, built or not, that is too large for a page."""
    cells = _cells(origin)
    if cells > _MOST_CELLS:
        raise MazeError(
            f"a web page holds up to {_MOST_CELLS:,} cells (200x200), and this maze has "
            f"{cells:,}; choose a smaller size, or save it as .png or .json"
        )


def check_size_count(count: int) -> None:
    if count > _MOST_SIZES:
        raise MazeError(
            f"a web page's slider has up to {_MOST_SIZES} sizes, not {count:,}; narrow the range"
        )


def check_series(recipes: Sequence[Recipe]) -> None:
    """Refuse mazes that are too large for one page together."""
    cells = 0
    for recipe in recipes:
        cells += _cells(recipe)
        if cells > _MOST_CELLS_IN_ALL:
            raise MazeError(
                f"a web page's mazes hold up to {_MOST_CELLS_IN_ALL:,} cells in all (sizes 2..66), "
                "and these have more; narrow the range"
            )


def check_teachable(origin: Maze | Recipe) -> None:
    """Refuse a maze, built or not, whose lesson is too large for a page."""
    cells = _cells(origin)
    if cells > _MOST_LESSON_CELLS:
        raise MazeError(
            f"a lesson on a web page holds up to {_MOST_LESSON_CELLS:,} cells (25x25), and this "
            f"maze has {cells:,}; choose a smaller size, or write a .gif"
        )


def _cells(origin: Maze | Recipe) -> int:
    if isinstance(origin, Maze):
        return len(origin.cells)
    uncut = cell_count(origin)
    return uncut if uncut > _MOST_TO_COUNT else exact_cell_count(origin)
