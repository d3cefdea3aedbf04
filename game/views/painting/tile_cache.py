"""The painted maze, kept in squares, so that a frame paints only what is new in view."""

import math
import time
from typing import NamedTuple

import numpy as np
import pygame

from game.basics.arrays import Floats
from game.maze.maze import parts_of
from game.views.camera import Camera, half_pixel
from game.views.painting.painter import Painter

_SIDE = 192  # pixels
_SPARE_TILES = 100  # kept besides those in view
_BUDGET = 0.003  # seconds of painting in a frame, while the camera moves
_MOST_ENLARGED = 32  # beyond this, an old frame is no use as a stand-in

Place = tuple[int, int]  # a tile's column and row, from the maze's top-left corner


class _Frame(NamedTuple):
    """What the camera saw once."""

    surface: pygame.Surface
    pitch: float
    corner: tuple[int, int]  # of the maze, on that surface


class TileCache:
    """Puts frames together from tiles, and has the painter paint those that are missing."""

    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._tiles: dict[Place, pygame.Surface] = {}  # the longest unused first
        self._stale: set[Place] = set()
        self._pitch = 0.0
        self._last: _Frame | None = None
        self._spare: pygame.Surface | None = None
        self.is_behind = False  # whether some of the last frame was a stand-in

    def forget_all(self) -> None:
        self._tiles.clear()
        self._last = None

    def forget_around(self, points: Floats) -> None:
        """The cells at these points have changed."""
        if not self._tiles:
            return
        reach = 2 * self._pitch + 2
        pixels = points * self._pitch
        spans = np.hstack([pixels - reach, pixels + reach]) // _SIDE
        for x0, y0, x1, y1 in set(map(tuple, spans.astype(int).tolist())):
            self._stale |= {(x, y) for x, y in self._tiles if x0 <= x <= x1 and y0 <= y <= y1}

    def picture(self, camera: Camera) -> pygame.Surface:
        """What the camera sees. When it moves fast, the last frame stands in for what is late."""
        size = camera.rect.size
        pitch = camera.pitch
        corner = camera.corner[0] - camera.rect.x, camera.corner[1] - camera.rect.y
        last = self._last if self._last and self._last.surface.get_size() == size else None
        is_current = not (self._stale or self.is_behind)
        if last and is_current and last.pitch == pitch and last.corner == corner:
            return last.surface
        if pitch != self._pitch:
            self._tiles.clear()
            self._pitch = pitch
        places = _places_in_view(size, corner)
        # Slanted walls are smoothed a shade differently in a larger picture; square ones are not.
        if places and not last and not self._tiles and parts_of(self._painter.maze).grid.is_square:
            self._paint_together(places)
        self._paint_missing(places, _BUDGET if last else math.inf)
        frame = _Frame(self._spare_surface(size), pitch, corner)
        if last and self.is_behind:
            self._stand_in(last, frame)
        for x, y in places:
            if tile := self._tiles.get((x, y)):
                frame.surface.blit(tile, (corner[0] + x * _SIDE, corner[1] + y * _SIDE))
        for place in list(self._tiles)[: -len(places) - _SPARE_TILES]:
            del self._tiles[place]
        self._last = frame
        return frame.surface

    def _paint_missing(self, places: list[Place], budget: float) -> None:
        """Paint every changed tile, and as many new ones as the budget's seconds allow."""
        changed = self._stale & self._tiles.keys()
        for place in changed:
            del self._tiles[place]
        self._stale.clear()
        self.is_behind = False
        spent = 0.0
        painted = 0
        for place in places:
            usual_cost = spent / max(1, painted)
            if place in self._tiles:
                self._tiles[place] = self._tiles.pop(place)  # makes it the last to be dropped
            elif place in changed or spent + usual_cost < budget:
                started = time.perf_counter()
                self._tiles[place] = self._painted(place)
                spent += time.perf_counter() - started
                painted += 1
            else:
                self.is_behind = True

    def _spare_surface(self, size: tuple[int, int]) -> pygame.Surface:
        """Two surfaces take turns, since making one costs as much as filling it."""
        spare = self._spare if self._spare and self._spare.get_size() == size else None
        self._spare = self._last.surface if self._last else None
        return spare or pygame.Surface(size)

    def _paint_together(self, places: list[Place]) -> None:
        """Paint a whole view as one picture and cut it up, which is quicker than tile by tile."""
        left, top = min(places)
        right, bottom = max(places)
        whole = self._painted((left, top), right - left + 1, bottom - top + 1)
        for x, y in places:
            square = (x - left) * _SIDE, (y - top) * _SIDE, _SIDE, _SIDE
            self._tiles[x, y] = whole.subsurface(square)
        self._stale.clear()

    def _painted(self, place: Place, columns: int = 1, rows: int = 1) -> pygame.Surface:
        """The tile at this place, or a block of tiles with that one at its top left."""
        tile = pygame.Surface((columns * _SIDE, rows * _SIDE))
        shift = half_pixel(self._pitch)
        origin = shift - place[0] * _SIDE, shift - place[1] * _SIDE
        self._painter.paint(tile, self._pitch, origin)
        return tile

    def _stand_in(self, old: _Frame, new: _Frame) -> None:
        """Fill the new frame with the old one, moved and scaled, and with haze around that."""
        extent = pygame.Vector2(parts_of(self._painter.maze).grid.shape.extent)
        whole_maze = pygame.Rect(new.corner, extent * new.pitch)
        new.surface.fill(self._painter.theme.background)
        new.surface.fill(self._painter.haze, whole_maze.clip(new.surface.get_rect()))
        scale = new.pitch / old.pitch
        shift = pygame.Vector2(new.corner) - pygame.Vector2(old.corner) * scale
        wanted = pygame.Rect(-shift / scale, pygame.Vector2(new.surface.get_size()) / scale)
        part = wanted.inflate(2, 2).clip(old.surface.get_rect())
        if part and scale < _MOST_ENLARGED:
            source = old.surface.subsurface(part)
            if scale != 1:
                source = pygame.transform.scale(source, pygame.Vector2(part.size) * scale)
            new.surface.blit(source, shift + pygame.Vector2(part.topleft) * scale)


def _places_in_view(size: tuple[int, int], corner: tuple[int, int]) -> list[Place]:
    """The tiles that a frame needs, from its middle outward."""
    width, height = size
    left, top = corner
    columns = range(-left // _SIDE, (width - 1 - left) // _SIDE + 1)
    rows = range(-top // _SIDE, (height - 1 - top) // _SIDE + 1)
    middle = (width / 2 - left) / _SIDE - 0.5, (height / 2 - top) / _SIDE - 0.5
    places = [(x, y) for x in columns for y in rows]
    return sorted(places, key=lambda place: math.dist(place, middle))
