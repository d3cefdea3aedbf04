"""Building a level: a maze with doors, keys or the chaser that is proved winnable.

Maze codes depend on every roll of the dice here and in `placing`, and on their order.
"""

from collections.abc import Callable

from game.basics.arrays import Ints
from game.basics.errors import MazeError
from game.basics.progress import report
from game.basics.wording import counted, listed
from game.drawing.emblems import KEY_LOOKS
from game.maze.algorithms.dice import Dice, Stream
from game.maze.maze import Maze, parts_of
from game.rules.placing import MainRoute, choose_doors, place_chaser, place_keys, regions

MOST_KEYS = len(KEY_LOOKS)
MOST_CELLS_WITH_KEYS = 90_000
MOST_CELLS_WITH_CHASER = 62_500
MOST_CELLS_WITH_BOTH = 10_000

_TRIES = 40
_SEED_STRIDE = 1_000_003


def check_level_size(cells: int, keys: int, chaser: bool) -> None:
    """Refuse a level whose proof would take too long."""
    if keys and chaser and cells > MOST_CELLS_WITH_BOTH:
        raise _too_large("keys and a chaser", MOST_CELLS_WITH_BOTH)
    if chaser and cells > MOST_CELLS_WITH_CHASER:
        raise _too_large("a chaser", MOST_CELLS_WITH_CHASER)
    if keys and cells > MOST_CELLS_WITH_KEYS:
        raise _too_large("keys", MOST_CELLS_WITH_KEYS)


def furnish_level(
    carve: Callable[[int], Maze],
    seed: int,
    keys: int,
    chaser: bool,
    add_loops: Callable[[Maze, int, Ints], None],
    prune: Callable[[Maze], Maze],
) -> Maze:
    """Furnish the maze that `carve` makes of the seed or, where that fails, of further seeds.

    `add_loops(maze, seed, region)` must not join two regions, and `prune` must spare things.
    """
    too_easy = None
    for tries in range(_TRIES):
        report("Proving the level", tries / _TRIES)
        own_seed = seed + tries * _SEED_STRIDE
        maze = carve(own_seed)
        check_level_size(len(maze.cells), keys, chaser)
        parts_of(maze).seed = seed
        dice = Dice(own_seed, Stream.LEVEL)
        route = MainRoute.of(maze)
        if route is None:
            continue
        doors = choose_doors(route, keys, dice)
        if doors is None:
            continue
        region = regions(maze, doors)
        add_loops(maze, own_seed, region)
        if not place_keys(maze, route, doors, region, dice):
            continue
        # Before the chaser is placed, since the blind alleys are what traps it.
        maze = prune(maze)
        if not chaser:
            return maze
        detour = place_chaser(maze, dice)
        if detour is None:
            continue
        if detour > 0:
            return maze
        if too_easy is None:
            too_easy = maze
    if too_easy is None:
        raise _none_found(maze, keys, chaser)
    return too_easy


def _too_large(what: str, most_cells: int) -> MazeError:
    side = round(most_cells**0.5)
    return MazeError(
        f"a maze with {what} is proved winnable up to {most_cells:,} cells ({side}x{side}); "
        "choose a smaller size"
    )


def _none_found(maze: Maze, keys: int, chaser: bool) -> MazeError:
    wanted = []
    if keys:
        wanted.append(counted(keys, "key"))
    if chaser:
        wanted.append("a chaser")
    cure = "a larger size, fewer keys" if keys else "a larger size"
    return MazeError(
        f"{_TRIES} tries found no winnable {maze.width}x{maze.height} maze with "
        f"{listed(wanted)}; choose {cure} or another algorithm"
    )
