"""Actors on the screen: which frame shows, and which way it faces."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np
import pygame

from game.basics.errors import MazeError
from game.basics.points import Point
from game.canvas.colors import RGB
from game.views.images import picture_of, sized
from game.views.skin import listed
from game.views.viewport import Viewport

_WAYS = ("left", "right", "up", "down", "ahead")
_TURN_STEP = 5  # degrees


class Figure(Protocol):
    """What a view needs of an actor."""

    @property
    def position(self) -> Point: ...
    @property
    def radius(self) -> float: ...
    @property
    def image(self) -> Any: ...
    @property
    def heading(self) -> Point:
        """The way in which it last moved."""

    @property
    def travelled(self) -> float:
        """Its moves so far, with the share of the one under way."""


class Pose(NamedTuple):
    """A frame, and what to do to it so that it faces the right way."""

    picture: pygame.Surface
    degrees: int = 0
    mirrored: bool = False


def pose_of(image: Any, heading: Point, travelled: float, plain: RGB) -> Pose:
    """How an actor's image looks now. With no image it is a disc in the plain colour."""
    if not isinstance(image, Mapping):
        return Pose(_frame(plain if image is None else image, travelled))
    if not image or any(way not in _WAYS for way in image):
        raise MazeError(f"an actor's images go by {', '.join(map(repr, _WAYS))}, not {list(image)}")
    dx, dy = heading
    if "ahead" in image:
        degrees = round(math.degrees(math.atan2(dy, dx)) / _TURN_STEP) * _TURN_STEP % 360
        return Pose(_frame(image["ahead"], travelled), degrees)
    upright = "up" if dy < 0 else "down"
    side, other_side = ("left", "right") if dx < -1e-9 else ("right", "left")
    if abs(dy) > abs(dx) and upright in image:
        return Pose(_frame(image[upright], travelled))
    if side in image:
        return Pose(_frame(image[side], travelled))
    if other_side in image:
        return Pose(_frame(image[other_side], travelled), mirrored=True)
    return Pose(_frame(next(iter(image.values())), travelled))


def draw_figures(viewport: Viewport, surface: pygame.Surface, figures: Iterable[Figure]) -> None:
    """Draw those that the camera sees and no fog hides, the later ones on top."""
    everyone = list(figures)
    points = np.array([tuple(figure.position) for figure in everyone]).reshape(-1, 2)
    reach = max((figure.radius for figure in everyone), default=0)
    shown = np.flatnonzero(viewport.shows(points, reach))
    headings = np.array([tuple(everyone[place].heading) for place in shown]).reshape(-1, 2)
    is_under = viewport.are_under_bridges(points[shown], headings)
    _draw_layer(viewport, surface, [everyone[place] for place in shown[is_under]])
    viewport.draw_decks(surface, points[shown[is_under]])
    _draw_layer(viewport, surface, [everyone[place] for place in shown[~is_under]])


def _draw_layer(viewport: Viewport, surface: pygame.Surface, figures: list[Figure]) -> None:
    pitch = viewport.camera.pitch
    left, top = viewport.camera.origin
    plain = viewport.painter.theme.accent
    for figure in figures:
        pose = pose_of(figure.image, figure.heading, figure.travelled, plain)
        image = sized(pose.picture, max(3, 2 * figure.radius * pitch), pose.degrees, pose.mirrored)
        x, y = figure.position
        center = round(left + x * pitch), round(top + y * pitch)
        surface.blit(image, image.get_rect(center=center))


def _frame(frames: object, travelled: float) -> pygame.Surface:
    """All the frames show once in each move."""
    images = listed(frames) or [None]
    return picture_of(images[int(travelled % 1 * len(images))], "an actor's image")
