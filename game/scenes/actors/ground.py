"""What all the actors in a maze share: its passages, the searches through it, and the time."""

import random
from collections import OrderedDict
from collections.abc import Callable
from functools import cache, lru_cache

from game.basics.points import Point
from game.maze.maze import parts_of
from game.rules.track import Track
from game.scenes.actors.agenda import Agenda, Task
from game.scenes.actors.arrows import Arrows
from game.scenes.walker import next_paired
from game.views.glide import Course, course_of

_MOST_REMEMBERED = 1_000_000  # distances, in all the searches kept
_FEWEST_SEARCHES = 4
_MOST_CELLS = 50_000  # whose names and middles are kept

Exits = Callable[[int], list[int]]


class Distances:
    """A breadth-first search from one vertex, which goes only as far as it is asked to."""

    def __init__(self, exits: Exits, source: int) -> None:
        self._exits = exits
        self._known = {source: 0}
        self._frontier = [source]
        self._depth = 0

    def to(self, vertex: int, most: float) -> int | None:
        """The moves to the vertex; None if no route is as short as `most`."""
        while vertex not in self._known and self._frontier and self._depth < most:
            self._spread()
        moves = self._known.get(vertex)
        return moves if moves is not None and moves <= most else None

    def _spread(self) -> None:
        known = self._known
        self._depth += 1
        frontier = []
        for vertex in self._frontier:
            for other in self._exits(vertex):
                if other not in known:
                    known[other] = self._depth
                    frontier.append(other)
        self._frontier = frontier


class Ground:
    """Actors pass the doors that the player has the keys to, as the rules' own chaser does."""

    def __init__(self, track: Track) -> None:
        self.maze = track.maze
        self.parts = parts_of(track.maze)
        self.now = 0.0  # seconds of play since the first actor was added
        self.agenda = Agenda()
        self.is_look_booked = False
        self.arrows = Arrows()
        self.dice = random.Random(track.maze.seed)
        self.cell = lru_cache(_MOST_CELLS)(self.parts.grid.cell)
        self.center = lru_cache(_MOST_CELLS)(self.parts.grid.center)
        self._track = track
        self._read_for: object = None
        self._exits: Exits = self.parts.exits
        self._searches: OrderedDict[int, Distances] = OrderedDict()  # the last used at the end
        self._most_searches = max(_FEWEST_SEARCHES, _MOST_REMEMBERED // self.parts.grid.n)

    def exits(self, vertex: int) -> list[int]:
        """The vertices one move away."""
        self._follow_changes()
        return self._exits(vertex)

    def course(self, vertex: int, to: int, link: str | None) -> Course:
        """The points of a move. Among squares they are plain to see, which spares a crowd time."""
        if link or not self.parts.grid.shape.is_square:
            return course_of(self.maze, vertex, to)
        middles = [(x + 0.5, y + 0.5) for x, y in (self.cell(vertex), self.cell(to))]
        return Course(middles, [0, 1])

    def toward(self, vertex: int, direction: Point, running_from: int | None = None) -> int | None:
        """The exit that lies in a direction on the screen, if one does."""
        return self._track.rules.toward(vertex, self._track.state.keys, direction, running_from)

    def paired_exit(self, vertex: int, came_from: int | None) -> int | None:
        """Where the stairs or the portal in a cell lead."""
        return next_paired(
            self._track.rules.paired_exits(vertex, self._track.state.keys), came_from
        )

    def look_now(self) -> None:
        """An actor has appeared somewhere, so look for touches at once, but once for all."""
        if not self.is_look_booked:
            self.is_look_booked = True
            self.agenda.book(self.now, Task.LOOK)

    def distances(self, target: int) -> Distances:
        """The search from a vertex. All who head for it, or away from it, get the same one."""
        self._follow_changes()
        if target not in self._searches:
            self.parts.passages()  # once they are listed, each cell's exits are quick to find
            self._searches[target] = Distances(self._exits, target)
            if len(self._searches) > self._most_searches:
                self._searches.popitem(last=False)
        self._searches.move_to_end(target)
        return self._searches[target]

    def _follow_changes(self) -> None:
        rules = self._track.rules
        keys = self._track.state.keys
        if self._read_for != (rules, keys):
            self._read_for = rules, keys
            self._exits = cache(lambda vertex: rules.exits(vertex, keys))
            self._searches.clear()
