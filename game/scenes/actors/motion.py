"""Where one actor is, at any instant."""

import math

from game.basics.points import Cell, Point
from game.scenes.actors.agenda import Entry, Task
from game.scenes.actors.ground import Ground
from game.views.glide import point_along

_FIRST_STRETCH = 0.1  # of a move, which gives the heading
_UNDER_THE_BRIDGE = 0.25  # of a tunnel: this far from its middle


class Motion:
    """An actor's place, as a move from `vertex` to `to`. At rest the two are the same.

    The share of the move done follows from the time, so no error grows from frame to frame.
    """

    def __init__(self, ground: Ground, vertex: int) -> None:
        self.ground = ground
        self.heading: Point = (1, 0)
        self.speed = 0.0
        self._travelled = 0.0  # up to the time `_since`
        self._share = 0.0
        self._since = ground.now
        self._booked: Entry | None = None
        self.vertex = self.to = vertex
        self.cell: Cell = ground.parts.grid.cell(vertex)
        self.put(vertex)

    @property
    def is_moving(self) -> bool:
        return self.to != self.vertex

    @property
    def is_taking_turn(self) -> bool:
        """Whether it counts as being in the cell that it still glides to."""
        return self.cell != self.ground.parts.grid.cell(self.reached)

    @property
    def share(self) -> float:
        """How much of the move is done, from 0 to 1."""
        if self.to == self.vertex:
            return 0.0
        return min(1.0, self._share + max(0.0, self.ground.now - self._since) * self.speed)

    @property
    def travelled(self) -> float:
        return self._travelled + self.share - self._share

    @property
    def point(self) -> Point:
        if self.to == self.vertex:
            return self.ground.center(self.vertex)
        return point_along(self.ground.maze, self.vertex, self.to, self.share)

    @property
    def is_under(self) -> bool:
        """Whether it is in a tunnel, below the bridge."""
        is_midway = abs(self.share - 0.5) < _UNDER_THE_BRIDGE
        return is_midway and self.ground.parts.links().look(self.vertex, self.to) == "tunnel"

    def put(self, vertex: int) -> None:
        """Rest in a vertex, as if it had never moved."""
        self._rest_in(vertex)
        self.came_from: int | None = None
        self.ground.look_now()

    def leave_for(self, to: int, speed: float) -> None:
        self._note_progress()
        self.to = to
        self._set_off(speed)

    def take_turn(self, to: int, speed: float) -> None:
        """Count as being in `to` from now on. A turn before that still glides is over at once."""
        if self.is_taking_turn:
            self.arrive()
        else:
            self._rest_in(self.reached)
        self.leave_for(to, speed)
        self.cell = self.ground.parts.grid.cell(to)

    def turn_back(self, speed: float) -> None:
        """In the middle of a move, head for where it began."""
        self._note_progress()
        self.vertex, self.to = self.to, self.vertex
        self.cell = self.ground.parts.grid.cell(self.reached)
        self._share = 1 - self._share
        self._set_off(speed)

    def change_speed(self, speed: float) -> None:
        self._note_progress()
        self._set_off(speed)

    def arrive(self) -> None:
        self.came_from = self.vertex
        self._rest_in(self.to)
        self.ground.agenda.book(self.ground.now, Task.REPORT, (self, self.to))

    def ask_now(self) -> None:
        """At rest, have the next cell chosen at this instant."""
        if not self.is_moving:
            self._book(self.ground.now, Task.ASK)

    def stop(self) -> None:
        """Stay at this very point."""
        self.change_speed(0)

    def _rest_in(self, vertex: int) -> None:
        self._note_progress()
        self.vertex = self.to = vertex
        self.reached = vertex  # stays when it turns back
        self.cell = self.ground.parts.grid.cell(vertex)
        self._share = 0.0
        self.ask_now()

    def _set_off(self, speed: float) -> None:
        self.speed = speed
        self._cancel()
        if self.is_moving:
            self._face_the_way()
        if self.is_moving and speed:
            self._book(self._since + (1 - self._share) / speed, Task.ARRIVE)

    def _book(self, time: float, task: Task) -> None:
        self._cancel()
        self._booked = self.ground.agenda.book(time, task, self)

    def _cancel(self) -> None:
        if self._booked:
            self._booked.is_cancelled = True

    def _note_progress(self) -> None:
        self._travelled = self.travelled
        self._share = self.share
        self._since = self.ground.now

    def _face_the_way(self) -> None:
        """Stairs and portals have no direction, and leave the heading as it was."""
        x, y = point_along(self.ground.maze, self.vertex, self.to, 0)
        ahead_x, ahead_y = point_along(self.ground.maze, self.vertex, self.to, _FIRST_STRETCH)
        if length := math.hypot(ahead_x - x, ahead_y - y):
            self.heading = round((ahead_x - x) / length, 6), round((ahead_y - y) / length, 6)
