"""The mouse in the maze: leading the player, panning and zooming."""

import math
from collections.abc import Callable
from enum import Enum, auto

import pygame

from game.basics.points import Point
from game.rules.track import Track
from game.views.overhead import Overhead

_LEAD = 6  # the most moves to a cell round a corner: the mouse leads, but does not solve
_LEAD_IN_SIGHT = 40
_WHEEL_STEP = 1.2
_MOST_NOTCHES = 5  # of the wheel, in one event
_SLOP = 5  # pixels that a click may slide


class _Drag(Enum):
    """What the mouse does while its button is down."""

    LEAD = auto()
    PAN = auto()
    UNDECIDED = auto()  # a click if it stays in place, and else a pan


class Pointer:
    """`move` makes a move to a vertex and says if more may follow."""

    def __init__(self, overhead: Overhead, track: Track, move: Callable[[int], bool]) -> None:
        self._view = overhead.view
        self._camera = overhead.viewport.camera
        self._track = track
        self._move = move
        self._drag: _Drag | None = None
        self._last: Point = (0, 0)

    def stop(self) -> None:
        self._drag = None

    def handle(self, event: pygame.event.Event, mouse: Point) -> bool:
        """True if the event was used. A click that moves nobody is left for a game's own use."""
        if event.type == pygame.MOUSEWHEEL:
            self._zoom(event.y, mouse)
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._drag = self._drag_from(event.pos, event.button)
            self._last = event.pos
            return self._drag is _Drag.LEAD and self._lead(event.pos)
        if event.type == pygame.MOUSEMOTION and self._drag:
            self._drag_to(event.pos)
            return True
        if event.type == pygame.MOUSEBUTTONUP and self._drag:
            was_click = self._drag is _Drag.UNDECIDED
            self.stop()
            return was_click and self._lead(event.pos)
        return False

    def _zoom(self, notches: int, mouse: Point) -> None:
        about = mouse if self._view.area.collidepoint(mouse) else None
        notches = max(-_MOST_NOTCHES, min(_MOST_NOTCHES, notches))
        self._view.zoom(_WHEEL_STEP**notches, about)

    def _drag_from(self, pixel: Point, button: int) -> _Drag:
        if button != pygame.BUTTON_LEFT:
            return _Drag.PAN
        player = self._view.cell_to_screen(self._track.maze.cells[self._track.state.vertex])
        is_on_player = math.dist(pixel, player) < max(16, 1.5 * self._view.pitch)
        return _Drag.LEAD if self._camera.shows_all or is_on_player else _Drag.UNDECIDED

    def _drag_to(self, pixel: Point) -> None:
        if self._drag is _Drag.LEAD:
            self._lead(pixel)
        elif self._drag is _Drag.PAN or math.dist(pixel, self._last) > _SLOP:
            self._view.pan((pixel[0] - self._last[0], pixel[1] - self._last[1]))
            self._drag = _Drag.PAN
            self._last = pixel

    def _lead(self, pixel: Point) -> bool:
        """Walk to the cell under the pixel; False if it is out of reach."""
        maze = self._track.maze
        here = maze.cells[self._track.state.vertex]
        cell = self._view.screen_to_cell(pixel)
        if cell is None or cell == here:
            return False
        most_moves = _LEAD_IN_SIGHT if maze.can_see(here, cell) else _LEAD
        route = self._route_to(maze.cell_index(cell), most_moves)
        for vertex in route:
            if not self._move(vertex):
                break
        return bool(route)

    def _route_to(self, target: int, most_moves: int) -> list[int]:
        """The vertices of the fewest moves to the target; none if it takes too many."""
        rules = self._track.rules
        state = self._track.state
        routes: dict[int, list[int]] = {state.vertex: []}
        frontier = [state.vertex]
        for _ in range(most_moves):
            moves = [(at, to) for at in frontier for to in rules.exits(at, state.keys)]
            fresh = {to: [*routes[at], to] for at, to in moves if to not in routes}
            if target in fresh:
                return fresh[target]
            routes |= fresh
            frontier = list(fresh)
        return []
