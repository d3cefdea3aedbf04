"""The one move function, and the search that proves a level winnable."""

import math
from collections import deque
from functools import cached_property
from typing import NamedTuple

from game.basics.arrays import Ints
from game.basics.errors import MazeError
from game.basics.points import Cell, Point
from game.basics.progress import report
from game.maze.maze import Maze, parts_of
from game.rules.steering import exit_toward

CHASER_STEPS = 2
_MOST_STATES = 2_000_000
NO_CHASER = -1


class State(NamedTuple):
    """Where the player and the chaser are, as vertices, and the keys held, as bits."""

    vertex: int
    keys: int = 0
    chaser: int = NO_CHASER


class Rules:
    """What a maze's things mean.

    Entering a key's cell picks it up, and a door lets through whoever holds its key. After each
    move of the player the chaser takes up to two steps, each to the cell next to it that is
    closest to the player as the crow flies, but only if that is closer than where it stands.
    """

    def __init__(self, maze: Maze, key_bits: dict[str | None, int] | None = None) -> None:
        self.maze = maze
        self.goals = frozenset(map(maze.cell_index, maze.goals))
        self.key_bits = dict(key_bits or {})
        self._keys: dict[int, int] = {}
        self._doors: dict[tuple[int, int], int] = {}
        self._board = parts_of(maze).carved_board()
        self._gaps: dict[tuple[int, int], float] = {}
        chaser = NO_CHASER
        for thing in maze.things:
            at = maze.cell_index(thing.cell)
            if thing.kind == "chaser":
                chaser = at
            elif thing.kind in ("key", "door"):
                bit = self.key_bits.setdefault(thing.color, 1 << len(self.key_bits))
                if thing.kind == "key":
                    self._keys[at] = self._keys.get(at, 0) | bit
                elif thing.to is not None:
                    to = maze.cell_index(thing.to)
                    self._doors[at, to] = self._doors[to, at] = self._doors.get((at, to), 0) | bit
        start = maze.cell_index(maze.start)
        self.first = State(start, self._keys.get(start, 0), chaser)
        self.walls_only = not self._doors and chaser == NO_CHASER

    def won(self, state: State) -> bool:
        return state.vertex in self.goals and state.vertex != state.chaser

    def caught(self, state: State) -> bool:
        return state.vertex == state.chaser

    def exits(self, vertex: int, keys: int) -> list[int]:
        """The cells one move away for the holder of these keys."""
        exits = parts_of(self.maze).exits(vertex)
        if self._doors:
            return [to for to in exits if not self._doors.get((vertex, to), 0) & ~keys]
        return exits

    def toward(self, vertex: int, keys: int, direction: Point) -> int | None:
        """The exit that lies in a direction on the screen, if one does."""
        return exit_toward(parts_of(self.maze).grid, vertex, self.exits(vertex, keys), direction)

    def move(self, state: State, to: int) -> State | None:
        """The state after the player moves to this cell; None if that is no legal move."""
        if self.caught(state) or to not in self.exits(state.vertex, state.keys):
            return None
        return self.arrive(state, to)

    def arrive(self, state: State, to: int) -> State:
        keys = state.keys | self._keys.get(to, 0)
        return State(to, keys, self.chase(state.chaser, to, keys)[-1])

    def chase(self, chaser: int, player: int, keys: int) -> list[int]:
        """The cells that the chaser stands in, one after the other, as it answers a move."""
        path = [chaser]
        if chaser == NO_CHASER or player in self.goals:
            return path
        for _ in range(CHASER_STEPS):
            # Of equally close cells the first wins: its own, then the upper, then the left.
            here = path[-1]
            best = min([here, *self.exits(here, keys)], key=lambda to: self._gap(to, player))
            if best == here:
                break
            path.append(best)
        return path

    def _gap(self, a: int, b: int) -> float:
        if (gap := self._gaps.get((a, b))) is None:
            gap = round(math.dist(self._board.center(a), self._board.center(b)), 4)
            self._gaps[a, b] = gap
        return gap

    @cached_property
    def par(self) -> int | None:
        """The fewest moves that win from the start; None if none do."""
        route = self.best_route(self.first)
        return None if route is None else len(route) - 1

    @cached_property
    def _to_goal(self) -> Ints:
        return parts_of(self.maze).passages().distances(self.goals)

    def best_route(self, state: State) -> list[int] | None:
        """The fewest moves from this state to a win, as cells; None if it cannot be won."""
        links = parts_of(self.maze).passages()
        if not self._doors and state.chaser == NO_CHASER:
            return links.descend(self._to_goal, state.vertex)
        came_from: dict[State, State | None] = {state: None}
        queue = deque([state])
        searched = 0
        while queue and not self.won(queue[0]):
            here = queue.popleft()
            for to in links(here.vertex):
                after = self.move(here, to)
                if after is not None and after not in came_from:
                    came_from[after] = here
                    queue.append(after)
            searched += 1
            if searched % 1024 == 0:
                report("Solving", searched / (searched + links.n))
                if searched > _MOST_STATES:
                    raise MazeError(
                        f"this maze has over {_MOST_STATES:,} states to search; "
                        "use a smaller one, or fewer keys"
                    )
        route, last = [], queue[0] if queue else None
        while last is not None:
            route.append(last.vertex)
            last = came_from[last]
        return route[::-1] or None


def best_route(maze: Maze) -> list[Cell] | None:
    """The fewest moves that win, minding keys, doors and the chaser; None if none do."""
    rules = Rules(maze)
    route = rules.best_route(rules.first)
    return parts_of(maze).grid.cells(route) if route else None
