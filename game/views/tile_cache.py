"""The painted maze, kept in squares, so that a frame paints only what is new in view."""

import math
import time
from typing import NamedTuple

import numpy as np
import pygame

from game.basics.arrays import Floats
from game.maze.maze import parts_of
from game.views.camera import Camera, wall_thickness
from game.views.painter import Painter

_SIDE = 192
_SPARE_TILES = 100  # kept besides those in view
_BUDGET = 0.003  # seconds of painting in a frame, while the camera moves


class _Frame(NamedTuple):
    surface: pygame.Surface
    pitch: float
    corner: tuple[int, int]  # of the maze, on that surface


class TileCache:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._tiles: dict[tuple[int, int], pygame.Surface] = {}
        self._stale: set[tuple[int, int]] = set()
        self._pitch = 0.0
        self._last: _Frame | None = None
        self._spare: pygame.Surface | None = None
        self.is_behind = False  # whether some of the last frame was a stand-in

    def forget_all(self) -> None:
        self._tiles.clear()
        self._last = None

    def forget_around(self, points: Floats) -> None:
        """The cells at these points have changed."""
        reach = 2 * self._pitch + 2
        low, high = (points * self._pitch - reach) // _SIDE, (points * self._pitch + reach) // _SIDE
        for x0, y0, x1, y1 in np.unique(np.hstack([low, high]).astype(int), axis=0).tolist():
            self._stale |= {(x, y) for x, y in self._tiles if x0 <= x <= x1 and y0 <= y <= y1}

    def picture(self, camera: Camera) -> pygame.Surface:
        """What the camera sees. When it moves fast, the last frame stands in for what is late."""
        (width, height), pitch = camera.rect.size, camera.pitch
        left, top = camera.corner[0] - camera.rect.x, camera.corner[1] - camera.rect.y
        last = (
            self._last if self._last and self._last.surface.get_size() == (width, height) else None
        )
        if last and last[1:] == (pitch, (left, top)) and not (self._stale or self.is_behind):
            return last.surface
        if pitch != self._pitch:
            self._tiles.clear()
            self._pitch = pitch
        changed = {place for place in self._stale if self._tiles.pop(place, None)}
        self._stale.clear()
        places = [
            (x, y)
            for x in range(-left // _SIDE, (width - 1 - left) // _SIDE + 1)
            for y in range(-top // _SIDE, (height - 1 - top) // _SIDE + 1)
        ]
        middle = (width / 2 - left) / _SIDE - 0.5, (height / 2 - top) / _SIDE - 0.5
        budget, spent, painted = _BUDGET if last else math.inf, 0.0, 0
        self.is_behind = False
        for place in sorted(places, key=lambda place: math.dist(place, middle)):
            if place in self._tiles:
                self._tiles[place] = self._tiles.pop(place)  # now the last to be dropped
            elif place in changed or spent + spent / max(1, painted) < budget:  # time for one more
                started = time.perf_counter()
                self._tiles[place] = self._painted(place)
                spent, painted = spent + time.perf_counter() - started, painted + 1
            else:
                self.is_behind = True
        frame = _Frame(self._spare_surface((width, height)), pitch, (left, top))
        if last and self.is_behind:
            self._stand_in(last, frame)
        for x, y in places:
            if tile := self._tiles.get((x, y)):
                frame.surface.blit(tile, (left + x * _SIDE, top + y * _SIDE))
        for place in list(self._tiles)[: -len(places) - _SPARE_TILES]:
            del self._tiles[place]
        self._last = frame
        return frame.surface

    def _spare_surface(self, size: tuple[int, int]) -> pygame.Surface:
        """Two surfaces take turns, since making one costs as much as filling it."""
        spare = self._spare if self._spare and self._spare.get_size() == size else None
        self._spare = self._last.surface if self._last else None
        return spare or pygame.Surface(size)

    def _painted(self, place: tuple[int, int]) -> pygame.Surface:
        tile, half = pygame.Surface((_SIDE, _SIDE)), wall_thickness(self._pitch) % 2 / 2
        self._painter.paint(tile, self._pitch, (half - place[0] * _SIDE, half - place[1] * _SIDE))
        return tile

    def _stand_in(self, old: _Frame, new: _Frame) -> None:
        scale = new.pitch / old.pitch
        shift = pygame.Vector2(new.corner) - pygame.Vector2(old.corner) * scale
        wanted = pygame.Rect(-shift / scale, pygame.Vector2(new.surface.get_size()) / scale)
        part = wanted.inflate(2, 2).clip(old.surface.get_rect())
        extent = pygame.Vector2(parts_of(self._painter.maze).grid.shape.extent) * new.pitch
        new.surface.fill(self._painter.theme.background)
        new.surface.fill(
            self._painter.haze, pygame.Rect(new.corner, extent).clip(new.surface.get_rect())
        )
        if part and scale < 32:
            source = old.surface.subsurface(part)
            if scale != 1:
                source = pygame.transform.scale(source, pygame.Vector2(part.size) * scale)
            new.surface.blit(source, shift + pygame.Vector2(part.topleft) * scale)
