"""Which actors meet: their discs overlap, with no wall between."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from game.basics.points import Point
from game.maze.maze import Maze
from game.scenes.actors.actor import Actor
from game.scenes.actors.motion import Motion

LONGEST_STRIDE = 0.25  # of a move, from one look to the next, so that it is nearly straight
_JUMP = 0.75  # maze units: an actor that got this far between two looks did not walk there
_FEW = 8  # in a group that is not worth sorting by place
_HAIR = 1e-9

Pair = tuple[Actor, Actor]


class _Sighting(NamedTuple):
    """An actor at one look, and where it was at the look before."""

    actor: Actor
    motion: Motion
    point: Point
    before: Point
    edge: tuple[int, int] | None  # the passage that it is in, the lower vertex first
    along: float  # how far along that, from 0 to 1
    along_before: float | None  # if it was in the same one


class Touches:
    """Looks at the actors from time to time, and sweeps their discs from look to look."""

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._last: dict[Actor, _Sighting] = {}
        self._touching: set[Pair] = set()

    def new_meetings(self, motions: Mapping[Actor, Motion]) -> Iterator[Pair]:
        """Each pair that has met since the last look. One counts as reported once it is yielded."""
        met: dict[Pair, bool] = {}  # and whether the two still touch
        for a, b in self._near_pairs(motions):
            if self._are_touching(a, b):
                met[a.actor, b.actor] = True
            elif self._have_passed(a, b):
                met[a.actor, b.actor] = False
        reported = self._touching
        self._touching = {pair for pair in reported if met.get(pair)}
        for pair, still_touches in met.items():
            if pair not in reported:
                if still_touches:
                    self._touching.add(pair)
                yield pair

    def _near_pairs(self, motions: Mapping[Actor, Motion]) -> Iterator[tuple[_Sighting, _Sighting]]:
        seekers: dict[Iterable[Actor], list[Actor]] = defaultdict(list)  # by the group they touch
        for actor in motions:
            if actor.touches is not None:
                seekers[actor.touches].append(actor)
        members = {group: [each for each in group if each in motions] for group in seekers}
        involved = {actor for some in (*seekers.values(), *members.values()) for actor in some}
        seen = {actor: self._sight(actor, motions[actor]) for actor in involved}
        self._last = seen
        reach = 2 * max(map(_reach, seen.values()), default=0) + _HAIR
        for group, actors in seekers.items():
            crowd = _Crowd([seen[each] for each in members[group]], reach)
            for actor in actors:
                a = seen[actor]
                for b in crowd.near(a):
                    if b is not a:
                        yield a, b

    def _sight(self, actor: Actor, motion: Motion) -> _Sighting:
        point = motion.point
        if not motion.is_moving:
            edge, along = None, 0.0
        elif motion.vertex < motion.to:
            edge, along = (motion.vertex, motion.to), motion.share
        else:
            edge, along = (motion.to, motion.vertex), 1 - motion.share
        last = self._last.get(actor)
        before = last.point if last and math.dist(last.point, point) < _JUMP else point
        along_before = last.along if last and edge and last.edge == edge else None
        return _Sighting(actor, motion, point, before, edge, along, along_before)

    def _are_touching(self, a: _Sighting, b: _Sighting) -> bool:
        reach = a.actor.radius + b.actor.radius + _HAIR
        gap = math.dist(a.point, b.point)
        if a.edge and a.edge == b.edge:
            is_across_a_link = gap > 2 * abs(a.along - b.along) + _HAIR  # no move is longer than 2
            return (abs(a.along - b.along) if is_across_a_link else gap) <= reach
        return gap <= reach and self._is_clear(a, b, a.point, b.point)

    def _have_passed(self, a: _Sighting, b: _Sighting) -> bool:
        """Whether two that do not touch now did so on their way here."""
        if a.edge == b.edge and a.along_before is not None and b.along_before is not None:
            has_order_changed = (a.along - b.along) * (a.along_before - b.along_before) < 0
            if has_order_changed:
                return True
        share = _share_when_closest(a, b)
        if not 0 < share < 1:
            return False
        a_then = _between(a.before, a.point, share)
        b_then = _between(b.before, b.point, share)
        reach = a.actor.radius + b.actor.radius + _HAIR
        return math.dist(a_then, b_then) <= reach and self._is_clear(a, b, a_then, b_then)

    def _is_clear(self, a: _Sighting, b: _Sighting, start: Point, end: Point) -> bool:
        """Whether no wall, and no bridge, is between two actors at these points."""
        if _nearest_vertex(a.motion) == _nearest_vertex(b.motion):
            return True
        if a.motion.is_under or b.motion.is_under:
            return False
        gap = math.dist(start, end)
        if gap < _HAIR:
            return True
        hit = self._maze.raycast(start, (end[0] - start[0], end[1] - start[1]))
        return hit is None or hit.distance > gap


class _Crowd:
    """Sightings sorted into squares as wide as the reach, and by the passage that they are in."""

    def __init__(self, members: list[_Sighting], reach: float) -> None:
        self._members = members
        self._reach = reach
        self._by_square: dict[tuple[int, int], list[_Sighting]] = defaultdict(list)
        self._by_edge: dict[object, list[_Sighting]] = defaultdict(list)
        for each in members:
            self._by_square[self._square_of(each)].append(each)
            if each.edge:
                self._by_edge[each.edge].append(each)

    def near(self, one: _Sighting) -> list[_Sighting]:
        """Those within reach, and those at the other end of the same link."""
        if len(self._members) <= _FEW:
            around = self._members
        else:
            x, y = self._square_of(one)
            squares = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
            around = [each for square in squares for each in self._by_square.get(square, ())]
        near = [each for each in around if math.dist(each.point, one.point) <= self._reach]
        for each in self._by_edge.get(one.edge, ()):
            if math.dist(each.point, one.point) > self._reach:
                near.append(each)
        return near

    def _square_of(self, one: _Sighting) -> tuple[int, int]:
        x, y = one.point
        return math.floor(x / self._reach), math.floor(y / self._reach)


def _reach(one: _Sighting) -> float:
    """How far from where it is now its disc has been since the last look."""
    return one.actor.radius + math.dist(one.point, one.before)


def _nearest_vertex(motion: Motion) -> int:
    return motion.vertex if motion.share < 0.5 else motion.to


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _share_when_closest(a: _Sighting, b: _Sighting) -> float:
    """From 0 at the last look to 1 at this one, if both went straight."""
    gap_x = b.before[0] - a.before[0]
    gap_y = b.before[1] - a.before[1]
    change_x = b.point[0] - a.point[0] - gap_x
    change_y = b.point[1] - a.point[1] - gap_y
    change_squared = change_x**2 + change_y**2
    return -(gap_x * change_x + gap_y * change_y) / change_squared if change_squared else 0
