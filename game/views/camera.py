"""Which part of a maze shows, and how large."""

import math

import pygame

from game.basics.points import Point
from game.maze.shapes.base import Shape
from game.maze.shapes.square import Square

_SMALLEST_PLAYABLE = 7  # pixels a cell
_PLAYING_PITCH = 20
_CLOSEST = 96
_FOLLOW_RATE = 9  # each second the way left shrinks by e to this power


def wall_thickness(pitch: float) -> int:
    return max(1, round(min(pitch * 0.125, 3.5 + pitch * 0.035)))


def fitting_pitch(shape: Shape, size: Point) -> float:
    """The most pixels a cell at which the maze fits, with its outer walls."""
    rough = min(room / length for room, length in zip(size, shape.extent, strict=True))
    wall = wall_thickness(rough)
    pitch = min((room - wall) / length for room, length in zip(size, shape.extent, strict=True))
    return snapped(shape, max(pitch, 1e-3))


def snapped(shape: Shape, pitch: float) -> float:
    """Square cells get whole pixels, so that all their walls come out equally thick."""
    return math.floor(pitch) if isinstance(shape, Square) and pitch >= 3 else pitch


class Camera:
    def __init__(self, shape: Shape, rect: pygame.Rect, margin: int) -> None:
        self._shape, self._margin = shape, margin
        self.rect = rect.copy()
        self._center = pygame.Vector2(shape.extent) / 2
        self._target: pygame.Vector2 | None = None
        self._zoom: float | None = None  # the pitch asked for; None to fit the maze

    @property
    def _fit(self) -> float:
        room = self.rect.inflate(-2 * self._margin, -2 * self._margin)
        return fitting_pitch(self._shape, room.size)

    @property
    def pitch(self) -> float:
        return self._fit if self._zoom is None else max(self._fit, snapped(self._shape, self._zoom))

    @property
    def shows_all(self) -> bool:
        return self.pitch <= self._fit

    @property
    def corner(self) -> tuple[int, int]:
        """The pixel of the maze's top-left corner."""
        center = self._clamped(self._center) * self.pitch
        return round(self.rect.centerx - center.x), round(self.rect.centery - center.y)

    @property
    def origin(self) -> Point:
        """Where the point (0, 0) is: in the middle of a pixel if walls are of odd thickness."""
        (x, y), half = self.corner, wall_thickness(self.pitch) % 2 / 2
        return x + half, y + half

    def to_screen(self, point: Point) -> Point:
        (x, y), pitch = self.origin, self.pitch
        return x + point[0] * pitch, y + point[1] * pitch

    def to_maze(self, pixel: Point) -> Point:
        (x, y), pitch = self.origin, self.pitch
        return (pixel[0] - x) / pitch, (pixel[1] - y) / pitch

    def fit(self) -> None:
        self._zoom = None

    def make_playable(self, point: Point, *, closer: bool = False) -> None:
        """Fit the maze, or look closely at the point if cells would be too small."""
        wanted = closer or self._fit < _SMALLEST_PLAYABLE
        self._zoom = max(_PLAYING_PITCH, 2 * self._fit * closer) if wanted else None
        self.look_at(point)

    def look_at(self, point: Point) -> None:
        self._center, self._target = pygame.Vector2(point), None

    def zoom(self, factor: float, about: Point) -> None:
        """Keep the point under the pixel `about` where it is."""
        fixed = pygame.Vector2(self.to_maze(about))
        wish = min(max(self._zoom or 0, self._fit) * factor, max(_CLOSEST, 2 * self._fit))
        self._zoom = wish if wish > self._fit else None
        offset = (pygame.Vector2(about) - self.rect.center) / self.pitch
        self._center, self._target = self._clamped(fixed - offset), None

    def pan(self, pixels: Point) -> None:
        moved = self._clamped(self._center) - pygame.Vector2(pixels) / self.pitch
        self._center, self._target = self._clamped(moved), None

    def follow(self, point: Point) -> None:
        self._target = pygame.Vector2(point)

    def update(self, dt: float) -> bool:
        """Glide toward what is followed; True if that moved the picture."""
        if self._target is None:
            return False
        goal = self._clamped(self._target)
        gap = self._clamped(self._center) - goal
        self._center = goal + gap * math.exp(-_FOLLOW_RATE * dt)
        if gap.length() * self.pitch < 0.5:
            self._center, self._target = goal, None
        return bool(gap)

    def _clamped(self, center: pygame.Vector2) -> pygame.Vector2:
        pitch, clamped = self.pitch, []
        for wish, length, room in zip(center, self._shape.extent, self.rect.size, strict=True):
            # Zoomed in, the edge may come well into view, and with it a player who stands there.
            half = (room / 2 - self._margin * (1 if length * pitch <= room else 4)) / pitch
            clamped.append(
                length / 2 if 2 * half >= length else min(max(wish, half), length - half)
            )
        return pygame.Vector2(clamped)
