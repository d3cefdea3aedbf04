"""A game's own look for a maze."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pygame

from game.basics.checks import checked_instance, checked_number, checked_text
from game.canvas.colors import RGB, rgb
from game.views.images import Image, our_frames, picture_of, picture_or_color

_DOT_SIZE = 0.25  # in cells, of a thing that has only a colour
_PICTURE_SIZE = 0.8


class Emblem(NamedTuple):
    """The picture of a kind of thing, and its size in cells."""

    picture: pygame.Surface
    size: float


class Art(NamedTuple):
    """A skin as the views use it, with every file read. A colour is a tile of one pixel."""

    floors: tuple[pygame.Surface, ...] = ()
    wall: pygame.Surface | None = None
    emblems: Mapping[str, Emblem] = {}
    wall_width: float = 0.25
    edge: RGB | None = None

    @property
    def has_tiles(self) -> bool:
        return bool(self.floors) or self.wall is not None

    def emblem(self, kind: str, color: str | None = None) -> Emblem | None:
        """The picture for "red key", say, or else that for any "key"."""
        return self.emblems.get(f"{color} {kind}") or self.emblems.get(kind)


class Skin:
    """Tiles and pictures for a MazeView or a FirstPersonView. What it lacks, the theme supplies.

    Each image is a Surface, a picture file or a colour. `floor` may be a list, which the cells
    share out. Walls are `wall_width` cells thick, with an outline in the colour `edge`. `things`
    maps a kind such as "coin", "red key", "goal", "stairs" or "portal" to its image, or to
    None to hide it.
    """

    def __init__(
        self,
        floor: Image | Sequence[Image] | None = None,
        wall: Image | None = None,
        things: Mapping[str, Image | None] | None = None,
        *,
        wall_width: float = 0.25,
        edge: str | pygame.Color | Sequence[int] | None = None,
    ) -> None:
        if things is not None:
            checked_instance(things, Mapping, "things", 'a dict such as {"coin": "coin.png"}')  # type: ignore[type-abstract]
        self._art = Art(
            tuple(_tile(image, "floor") for image in listed(floor)),
            None if wall is None else _tile(wall, "wall"),
            {kind: _emblem(kind, image) for kind, image in (things or {}).items()},
            checked_number(wall_width, "wall_width", 0.02, 0.7),
            None if edge is None else rgb(edge, "edge"),
        )


def art_of(skin: Skin | None) -> Art:
    """The one way from a skin to its pictures."""
    if skin is None:
        return Art()
    checked_instance(skin, Skin, "skin", 'a Skin, such as Skin(floor="grass.png"), or None')
    return skin._art  # noqa: SLF001 - keeps the pictures out of Skin's public face


def listed(images: object) -> Sequence[object]:
    """None, one image or several, as a list. Three numbers are one colour."""
    if images is None:
        return []
    if isinstance(images, str):
        return our_frames(images) or [images]
    if isinstance(images, list | tuple) and images and not isinstance(images[0], int | float):
        return images
    return [images]


def _tile(image: object, name: str) -> pygame.Surface:
    found = picture_or_color(image, name)
    if isinstance(found, pygame.Surface):
        return found
    tile = pygame.Surface((1, 1))
    tile.fill(found)
    return tile


def _emblem(kind: str, image: Image | None) -> Emblem:
    name = f"the image for {checked_text(kind, 'a kind of thing')!r}"
    if image is None:
        return Emblem(pygame.Surface((1, 1), pygame.SRCALPHA), _DOT_SIZE)
    is_picture = isinstance(picture_or_color(image, name), pygame.Surface)
    return Emblem(picture_of(image), _PICTURE_SIZE if is_picture else _DOT_SIZE)
