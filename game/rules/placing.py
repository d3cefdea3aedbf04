"""Where a level's doors, keys and chaser go.

Maze codes depend on every roll of the dice here, and on their order.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.basics.arrays import Ints, roots
from game.drawing.emblems import KEY_LOOKS
from game.graph.whole_array import piece_labels
from game.maze.algorithms.dice import Dice
from game.maze.maze import Maze, parts_of
from game.maze.things import Thing
from game.rules.rules import Rules, remember_par

_CHASER_PLACES = 12  # how many are searched, of those from which it stops the direct route
_HEAD_START = 3  # the chaser begins at least this many moves from the player


class Door(NamedTuple):
    """The vertices on its two sides, as seen from the start."""

    before: int
    behind: int


def choose_doors(maze: Maze, count: int, dice: Dice) -> list[Door] | None:
    """Passages spread along the route, each after enough side turnings to hide the keys in.

    None if there is no route, or no room on it.
    """
    passages = parts_of(maze).passages()
    route = passages.path(maze.cell_index(maze.start), list(map(maze.cell_index, maze.goals)))
    if route is None:
        return None
    if not count:
        return []
    depth = passages.distances(route)
    joins_route_at = roots(passages.parents(depth))
    is_hiding_place = (depth > 0) & (passages.degree == 1)
    hiding_places = np.bincount(joins_route_at[is_hiding_place], minlength=passages.n)
    places_so_far = hiding_places[route[:-1]].cumsum()
    moves = len(route) - 1
    doors = []
    move = -1  # the one that passes the latest door
    for number in range(count):
        wish = int(moves * (number + 0.75 + 0.5 * dice.random()) / (count + 0.6))
        earliest = max(move + 1, int(np.searchsorted(places_so_far, number + 1)))
        latest = moves - (count - number)
        move = max(earliest, min(wish, latest))
        if move >= moves:
            return None
        doors.append(Door(route[move], route[move + 1]))
    return doors


def regions(maze: Maze, doors: list[Door]) -> Ints:
    """For each vertex, how many doors lie between it and the start."""
    parts = parts_of(maze)
    store = parts.store
    region = np.zeros(parts.grid.n, dtype=np.int32)
    if not doors:
        return region
    is_passable = ~store.present
    for door in doors:
        is_passable[store.number(*door)] = False
    piece = piece_labels(parts.grid.n, store.a[is_passable], store.b[is_passable])
    for number, door in enumerate(doors, start=1):
        region[piece == piece[door.behind]] = number
    return region


def place_keys(maze: Maze, doors: list[Door], region: Ints, dice: Dice) -> bool:
    """Hide each key before its door and off every shortest route; False if there is no room.

    Doors never shut again, and every passage leads back, so no order of play strands the player.
    """
    if not doors:
        return True
    passages = parts_of(maze).passages()
    from_start = passages.distances([maze.cell_index(maze.start)])
    from_goal = passages.distances(map(maze.cell_index, maze.goals))
    route_through = from_start + from_goal
    detour = route_through - route_through.min()
    is_free = detour > 0
    things = []
    for number, (door, color) in enumerate(zip(doors, KEY_LOOKS, strict=False)):
        choices = np.flatnonzero(is_free & (region == number))
        if not len(choices):
            choices = np.flatnonzero(is_free & (region < number))
        if not len(choices):
            return False
        if len(dead_ends := choices[passages.degree[choices] == 1]):
            choices = dead_ends
        nearest_first = choices[np.argsort(detour[choices], kind="stable")]
        key = dice.choice(nearest_first[len(choices) // 2 :].tolist())
        is_free[key] = False
        things.append(Thing("key", maze.cells[key], color=color))
        things.append(Thing("door", maze.cells[door.before], maze.cells[door.behind], color))
    maze.things = things
    return True


def place_chaser(maze: Maze, dice: Dice) -> int | None:
    """Put it where it forces the longest detour, and return that; None if nowhere suits."""
    rules = Rules(maze)
    direct = rules.best_route(rules.first)
    if direct is None:
        return None
    direct_moves = len(direct) - 1
    harmless = None
    pars = []  # each with its place
    searched = 0
    for place, stops_direct in _tried_against(rules, direct, _chaser_places(maze, rules, dice)):
        if not stops_direct:
            harmless = place
            continue
        par = rules.fewest_moves(rules.first._replace(chaser=place))
        if par is not None:
            pars.append((par, place))
        searched += 1
        if searched == _CHASER_PLACES:
            break
    if pars:
        par, place = max(pars)
    elif harmless is not None:
        par, place = direct_moves, harmless
    else:
        return None
    maze.things = (*maze.things, Thing("chaser", maze.cells[place]))
    remember_par(maze, par)
    return par - direct_moves


def _chaser_places(maze: Maze, rules: Rules, dice: Dice) -> list[int]:
    """The vertices where the chaser may begin, in random order."""
    from_start = parts_of(maze).passages().distances([rules.first.vertex])
    taken = rules.goals | {maze.cell_index(thing.cell) for thing in maze.things}
    far_enough = np.flatnonzero(from_start >= _HEAD_START).tolist()
    return dice.shuffled(place for place in far_enough if place not in taken)


def _tried_against(rules: Rules, route: list[int], places: list[int]) -> Iterator[tuple[int, bool]]:
    """Each place, with whether a chaser that begins there catches a player on this route."""
    states = [rules.first]
    for to in route[1:]:
        states.append(rules.arrive(states[-1], to))
    # Chasers from different places soon fall into step, and from there share their outcome.
    outcomes: dict[tuple[int, int], bool] = {}
    for place in places:
        chaser = place
        history = []
        catches = False
        for move in range(1, len(states)):
            if (move, chaser) in outcomes:
                catches = outcomes[move, chaser]
                break
            history.append((move, chaser))
            player, keys, _ = states[move]
            chaser = rules.chase(chaser, player, keys)[-1]
            if chaser == player:
                catches = True
                break
        outcomes.update(dict.fromkeys(history, catches))
        yield place, catches
