"""The mouse in the maze: leading the player, panning and zooming."""

import math
from collections.abc import Callable

import pygame

from game.basics.points import Point
from game.rules.play import Play
from game.views.view import MazeView

_LEAD = 6  # the most moves to a cell round a corner: the mouse leads, but does not solve
_LEAD_IN_SIGHT = 40
_WHEEL_STEP = 1.2
_SLOP = 5  # pixels that a click may slide


class Pointer:
    def __init__(self, view: MazeView, play: Play, move: Callable[[int], bool]) -> None:
        self._view, self._play, self._move = view, play, move
        self._mode = ""  # "lead", "pan", or "click" while it may still become either
        self._last: Point = (0, 0)

    def stop(self) -> None:
        self._mode = ""

    def handle(self, event: pygame.event.Event, mouse: Point) -> bool:
        view = self._view
        if event.type == pygame.MOUSEWHEEL:
            about = mouse if view.area.collidepoint(mouse) else None
            view.zoom(_WHEEL_STEP ** max(-5, min(5, event.y)), about)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            is_left = event.button == pygame.BUTTON_LEFT
            gap = math.dist(event.pos, view.cell_to_screen(self._play.cell))
            leads = view._camera.shows_all or gap < max(16, 1.5 * view.pitch)
            self._mode, self._last = (
                "pan" if not is_left else "lead" if leads else "click",
                event.pos,
            )
            # A click that moves nobody is left for a game's own use.
            return self._mode == "lead" and self._lead(event.pos)
        elif event.type == pygame.MOUSEMOTION and self._mode == "lead":
            self._lead(event.pos)
        elif event.type == pygame.MOUSEMOTION and self._mode:
            if self._mode == "pan" or math.dist(event.pos, self._last) > _SLOP:
                view.pan((event.pos[0] - self._last[0], event.pos[1] - self._last[1]))
                self._mode, self._last = "pan", event.pos
        elif event.type == pygame.MOUSEBUTTONUP and self._mode:
            mode, self._mode = self._mode, ""
            return mode == "click" and self._lead(event.pos)
        else:
            return False
        return True

    def _lead(self, pixel: Point) -> bool:
        play, maze, cell = self._play, self._play._maze, self._view.screen_to_cell(pixel)
        if cell is None or cell == play.cell:
            return False
        target, state = maze.cell_index(cell), play._state
        ways: dict[int, list[int]] = {state.vertex: []}
        frontier = [state.vertex]
        for _ in range(_LEAD_IN_SIGHT if maze.can_see(play.cell, cell) else _LEAD):
            steps = [(at, to) for at in frontier for to in play._rules.exits(at, state.keys)]
            fresh = {to: [*ways[at], to] for at, to in steps if to not in ways}
            if target in fresh:
                all(map(self._move, fresh[target]))
                return True
            ways |= fresh
            frontier = list(fresh)
        return False
