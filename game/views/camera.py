"""Which part of a maze shows, and how large."""

import math

import pygame

from game.basics.points import Point
from game.maze.shapes.base import Shape

_SMALLEST_PLAYABLE = 7  # pixels a cell
_PLAYING_PITCH = 20
_CLOSEST = 96
_FOLLOW_RATE = 9  # each second the way left shrinks by e to this power


def wall_thickness(pitch: float) -> int:
    """In pixels: an eighth of a small cell, and less of a large one."""
    return max(1, round(min(pitch * 0.125, 3.5 + pitch * 0.035)))


def half_pixel(pitch: float) -> float:
    """Walls of odd thickness are sharp only if they run through the middle of pixels."""
    return 0.5 if wall_thickness(pitch) % 2 else 0.0


def fitting_pitch(shape: Shape, size: Point) -> float:
    """The most pixels a cell at which the maze fits, with its outer walls."""
    rough = min(room / length for room, length in zip(size, shape.extent, strict=True))
    wall = wall_thickness(rough)
    pitch = min((room - wall) / length for room, length in zip(size, shape.extent, strict=True))
    return snapped(shape, max(pitch, 1e-3))


def snapped(shape: Shape, pitch: float) -> float:
    """Square cells get whole pixels, so that all their walls come out equally thick."""
    return math.floor(pitch) if shape.is_square and pitch >= 3 else pitch


class Camera:
    """Fits a maze into a rectangle of pixels, or shows a part of it larger."""

    def __init__(self, shape: Shape, rect: pygame.Rect, margin: int) -> None:
        self._shape = shape
        self._margin = margin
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
        """Pixels from one cell to the next."""
        if self._zoom is None:
            return self._fit
        return max(self._fit, snapped(self._shape, self._zoom))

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
        """Where on the surface the point (0, 0) is."""
        x, y = self.corner
        shift = half_pixel(self.pitch)
        return x + shift, y + shift

    def to_screen(self, point: Point) -> Point:
        x, y = self.origin
        pitch = self.pitch
        return x + point[0] * pitch, y + point[1] * pitch

    def to_maze(self, pixel: Point) -> Point:
        x, y = self.origin
        pitch = self.pitch
        return (pixel[0] - x) / pitch, (pixel[1] - y) / pitch

    def fit(self) -> None:
        self._zoom = None

    def make_playable(self, point: Point, *, closer: bool = False) -> None:
        """Fit the maze, or look closely at the point if cells would be too small."""
        if closer:
            self._zoom = max(_PLAYING_PITCH, 2 * self._fit)
        elif self._fit < _SMALLEST_PLAYABLE:
            self._zoom = _PLAYING_PITCH
        else:
            self._zoom = None
        self.look_at(point)

    def look_at(self, point: Point) -> None:
        """Put a point in the middle, and stop following."""
        self._center = pygame.Vector2(point)
        self._target = None

    def zoom(self, factor: float, about: Point) -> None:
        """Keep the point under the pixel `about` where it is."""
        fixed = pygame.Vector2(self.to_maze(about))
        now = max(self._zoom or 0, self._fit)
        closest = max(_CLOSEST, 2 * self._fit)
        wish = min(now * factor, closest)
        self._zoom = wish if wish > self._fit else None
        offset = (pygame.Vector2(about) - self.rect.center) / self.pitch
        self._rest_at(fixed - offset)

    def pan(self, pixels: Point) -> None:
        moved = self._clamped(self._center) - pygame.Vector2(pixels) / self.pitch
        self._rest_at(moved)

    def follow(self, point: Point) -> None:
        """Glide to this point from the next update on."""
        self._target = pygame.Vector2(point)

    def update(self, dt: float) -> bool:
        """Glide toward what is followed; True if that moved the picture."""
        if self._target is None:
            return False
        goal = self._clamped(self._target)
        gap = self._clamped(self._center) - goal
        self._center = goal + gap * math.exp(-_FOLLOW_RATE * dt)
        if gap.length() * self.pitch < 0.5:
            self._rest_at(goal)
        return bool(gap)

    def _rest_at(self, center: pygame.Vector2) -> None:
        self._center = self._clamped(center)
        self._target = None

    def _clamped(self, center: pygame.Vector2) -> pygame.Vector2:
        """The nearest centre from which the maze fills the view, as far as it can."""
        pitch = self.pitch
        clamped = []
        for wish, length, room in zip(center, self._shape.extent, self.rect.size, strict=True):
            # Zoomed in, the edge may come well into view, and with it a player who stands there.
            margin = self._margin if length * pitch <= room else 4 * self._margin
            half_in_view = (room / 2 - margin) / pitch
            if 2 * half_in_view >= length:
                clamped.append(length / 2)
            else:
                clamped.append(min(max(wish, half_in_view), length - half_in_view))
        return pygame.Vector2(clamped)
