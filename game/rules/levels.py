"""Placing doors, keys and the chaser so that a level is provably winnable.

Maze codes depend on every roll of the dice here, and on their order.
"""

from collections.abc import Callable

import numpy as np

from game.basics.arrays import Ints, roots
from game.basics.errors import MazeError
from game.basics.progress import report
from game.drawing.emblems import KEY_LOOKS
from game.graph.whole_array import piece_labels
from game.maze.algorithms.carving import open_loops
from game.maze.algorithms.dice import Dice, Stream
from game.maze.maze import Maze, parts_of
from game.maze.things import Thing
from game.rules.rules import Rules, State, remember_par

MOST_KEYS = len(KEY_LOOKS)
MOST_CELLS_WITH_KEYS = 90_000
MOST_CELLS_WITH_CHASER = 900

_TRIES = 40
_CHASER_PLACES = 12
_SEED_STRIDE = 1_000_003


def check_level_size(cells: int, keys: int, chaser: bool) -> None:
    if chaser and cells > MOST_CELLS_WITH_CHASER:
        what, limit = "a chaser", f"{MOST_CELLS_WITH_CHASER} cells (30x30)"
    elif keys and cells > MOST_CELLS_WITH_KEYS:
        what, limit = "keys", f"{MOST_CELLS_WITH_KEYS:,} cells (300x300)"
    else:
        return
    raise MazeError(f"a maze with {what} is proved winnable up to {limit}; choose a smaller size")


def build_level(
    carve: Callable[[int], Maze], seed: int, loops: float, keys: int, chaser: bool
) -> Maze:
    """Furnish the tree that `carve` makes of the seed or, where that fails, of further seeds."""
    too_easy = None
    for attempt in range(_TRIES):
        report("Proving the level", attempt / _TRIES)
        own_seed = seed + attempt * _SEED_STRIDE
        maze, dice = carve(own_seed), Dice(own_seed, Stream.LEVEL)
        check_level_size(len(maze.cells), keys, chaser)
        parts_of(maze).seed = seed
        route = [maze.cell_index(cell) for cell in maze.solve() or ()]
        doors = _choose_doors(maze, route, keys, dice) if route else None
        if doors is None:
            continue
        region = _regions(maze, doors)
        if loops:
            open_loops(parts_of(maze).grid, maze.graph, loops, own_seed, region)
        if not _place_keys(maze, doors, region, dice):
            continue
        if not chaser:
            return maze
        detour = _place_chaser(maze, dice)
        if detour:
            return maze
        if detour == 0 and too_easy is None:
            too_easy = maze
    if too_easy is not None:
        return too_easy
    wanted = [f"{keys} key{'s' * (keys > 1)}"] * bool(keys) + ["a chaser"] * chaser
    cure = "a larger size, fewer keys" if keys else "a larger size"
    raise MazeError(
        f"{_TRIES} tries found no winnable {maze.width}x{maze.height} maze with "
        f"{' and '.join(wanted)}; choose {cure} or another algorithm"
    )


def _choose_doors(
    maze: Maze, route: list[int], count: int, dice: Dice
) -> list[tuple[int, int]] | None:
    """Passages spread along the route, each after enough side turnings to hide the keys in."""
    links = parts_of(maze).passages()
    depth = links.distances(route)
    joins_at = roots(links.parents(depth))
    hiding_places = np.bincount(joins_at[(depth > 0) & (links.degree == 1)], minlength=links.n)
    places_so_far = hiding_places[route[:-1]].cumsum()
    moves, last, doors = len(route) - 1, -1, []
    for door in range(count):
        wish = int(moves * (door + 0.75 + 0.5 * dice.random()) / (count + 0.6))
        earliest = max(last + 1, int(np.searchsorted(places_so_far, door + 1)))
        last = max(earliest, min(wish, moves - (count - door)))
        if last >= moves:
            return None
        doors.append((route[last], route[last + 1]))
    return doors


def _regions(maze: Maze, doors: list[tuple[int, int]]) -> Ints:
    """For each cell of the tree, how many doors lie between it and the start."""
    grid, passable = parts_of(maze).grid, ~parts_of(maze).store.present
    for door in doors:
        passable[parts_of(maze).store.number(*door)] = False
    piece = piece_labels(grid.n, grid.a[passable], grid.b[passable])
    region = np.zeros(grid.n, dtype=np.int32)
    for number, (_, behind) in enumerate(doors, start=1):
        region[piece == piece[behind]] = number
    return region


def _place_keys(maze: Maze, doors: list[tuple[int, int]], region: Ints, dice: Dice) -> bool:
    """Hide each key before its door and off every shortest route. Doors never shut again, and
    every passage leads back, so no order of play can strand the player."""
    links, cells = parts_of(maze).passages(), maze.cells
    from_start = links.distances([maze.cell_index(maze.start)])
    through = from_start + links.distances(map(maze.cell_index, maze.goals))
    detour = through - through.min()
    free = detour > 0
    things = []
    for number, ((before, behind), color) in enumerate(zip(doors, KEY_LOOKS, strict=False)):
        own = free & (region == number)
        choices = np.flatnonzero(own if own.any() else free & (region <= number))
        if not len(choices):
            return False
        if len(dead_ends := choices[links.degree[choices] == 1]):
            choices = dead_ends
        choices = choices[np.argsort(detour[choices], kind="stable")]
        key = dice.choice(choices[len(choices) // 2 :].tolist())
        free[key] = False
        things += [
            Thing("key", cells[key], color=color),
            Thing("door", cells[before], cells[behind], color),
        ]
    maze.things = things
    return True


def _place_chaser(maze: Maze, dice: Dice) -> int | None:
    """Put it where it forces the longest detour, and return that; None if nowhere suits."""
    rules, furniture = Rules(maze), maze.things
    direct = rules.best_route(rules.first) or []
    from_start = parts_of(maze).passages().distances([rules.first.vertex])
    taken = rules.goals | {maze.cell_index(thing.cell) for thing in furniture}
    places = [at for at in np.flatnonzero(from_start >= 3).tolist() if at not in taken]
    harmless, best, tried = None, None, 0
    for place in dice.shuffled(places):
        state = rules.first._replace(chaser=place)
        if _survives(rules, state, direct):
            harmless = (0, place)
            continue
        if (par := rules.fewest_moves(state)) is not None:
            best = max(best or (-1, 0), (par + 1 - len(direct), place))
        if (tried := tried + 1) == _CHASER_PLACES:
            break
    if chosen := best or harmless:
        maze.things = (*furniture, Thing("chaser", maze.cells[chosen[1]]))
        remember_par(maze, len(direct) - 1 + chosen[0])
    return chosen[0] if chosen else None


def _survives(rules: Rules, state: State, route: list[int]) -> bool:
    for to in route[1:]:
        after = rules.move(state, to)
        if after is None:
            return False
        state = after
    return rules.won(state)
