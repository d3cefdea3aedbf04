"""Painting a maze's floor and walls with a skin's tiles."""

import math
from dataclasses import replace

import numpy as np
import pygame

from game.basics.arrays import Floats, Ints, floored
from game.canvas.canvas import Pen
from game.canvas.colors import BLACK, RGB, WHITE, mix
from game.engine.surface_canvas import SurfaceCanvas, packed, surface_of
from game.engine.theme import Theme
from game.maze.layout import Layout
from game.maze.link_strokes import without_bridge_sides
from game.maze.shapes.base import Lines
from game.maze.strokes import stroke_walls
from game.rules.fog import IN_SIGHT, REMEMBERED
from game.views.images import stretched
from game.views.skin import Art

_VEIL = np.array([255, 150, 0], dtype=np.uint32)  # how opaque the fog is, by a cell's light
_SHADOW_OPACITY = 70
_SHADOW_FALL = 0.03, 0.07  # cells


def texels_of(tile: pygame.Surface, side: int) -> Ints:
    """The tile as `side` rows of as many opaque, packed pixels."""
    colors = pygame.surfarray.array3d(stretched(tile, (side, side)))
    return packed(colors.transpose(1, 0, 2))


def scattered(vertices: Ints, count: int) -> Ints:
    """For each vertex a number below the count, always the same and in no visible pattern."""
    mixed = vertices.astype(np.uint32) * np.uint32(2654435761)
    mixed = (mixed ^ (mixed >> 15)) * np.uint32(2246822519)
    numbers: Ints = (mixed >> 16) % count
    return numbers


class SkinPainter:
    """Paints at one pitch, for which it has scaled the tiles."""

    def __init__(self, art: Art, theme: Theme, pitch: float) -> None:
        self.pitch = pitch
        self._art = art
        self._theme = theme
        self._side = max(1, math.ceil(pitch))
        self._floors = np.array([self._texels(tile, theme.floor) for tile in art.floors or [None]])
        self._wall = self._texels(art.wall, theme.wall)
        self._edge_width = 0 if art.edge is None else max(1, round(pitch / 16))

    @property
    def wall_thickness(self) -> int:
        return max(1, round(self._art.wall_width * self.pitch))

    @property
    def wall_color(self) -> RGB:
        """One colour that stands for the walls."""
        return self._art.edge or _average(self._wall)

    @property
    def floor_color(self) -> RGB:
        return _average(self._floors[0])

    def paint_floor(
        self, surface: pygame.Surface, pen: Pen, layout: Layout, under: Ints, light: Ints | None
    ) -> None:
        """A tile in the middle of each cell. In a maze of tiles, rock where there is no cell."""
        x, y = _points_of_pixels(surface, pen)
        vertices, places = np.unique(under.clip(0), return_inverse=True)
        places = places.reshape(under.shape)
        center_x, center_y = layout.grid.centers(vertices).T
        variants = scattered(vertices, len(self._floors))[places]
        rows = self._texel_at(y - center_y[places] + 0.5)
        columns = self._texel_at(x - center_x[places] + 0.5)
        pixels = np.where(under < 0, np.uint32(0), self._floors[variants, rows, columns])
        if layout.is_of_tiles:
            width, height = layout.grid.shape.extent
            is_rock = (under < 0) & (x >= 0) & (x < width) & (y >= 0) & (y < height)
            pixels = np.where(is_rock, self._wall[self._texel_at(y), self._texel_at(x)], pixels)
        surface.blit(surface_of(pixels), (0, 0))
        if light is not None:
            known = np.where(under < 0, 0, light[under])
            if layout.is_of_tiles:
                known = np.where(under < 0, _light_around(layout, light, x, y), known)
            background = packed(self._theme.background) & np.uint32(0xFFFFFF)
            surface.blit(surface_of(_VEIL[known] << 24 | background), (0, 0))

    def paint_walls(
        self, surface: pygame.Surface, pen: Pen, layout: Layout, vertices: Ints, light: Ints | None
    ) -> None:
        """Thick walls cut from the wall's tile, with a shadow and perhaps an outline."""
        if layout.is_of_tiles:
            return
        grid = layout.grid
        walls = without_bridge_sides(layout.standing(vertices), layout.links)
        if light is None:
            lines = [grid.wall_lines(walls), layout.border(vertices)]
            self._paint_lines(surface, pen, layout, lines, IN_SIGHT)
            return
        wall_light = np.maximum(light[grid.a[walls]], light[grid.b[walls]])
        for level in (REMEMBERED, IN_SIGHT):
            border = layout.border(vertices[light[vertices] == level])
            lines = [grid.wall_lines(walls[wall_light == level]), border]
            self._paint_lines(surface, pen, layout, lines, level)

    def _paint_lines(
        self, surface: pygame.Surface, pen: Pen, layout: Layout, lines: list[Lines], level: int
    ) -> None:
        if not any(len(each.ends) for each in lines):
            return

        def stroked(pen: Pen, color: RGB) -> pygame.Surface:
            layer = pygame.Surface(surface.get_size(), pygame.SRCALPHA)
            for each in lines:
                stroke_walls(replace(pen, canvas=SurfaceCanvas(layer)), layout.grid, each, color)
            return layer

        veil = int(_VEIL[level]) / 255
        shadow = stroked(pen.moved(_SHADOW_FALL), BLACK)
        shadow.set_alpha(round(_SHADOW_OPACITY * (1 - veil)))
        surface.blit(shadow, (0, 0))
        if self._art.edge:
            surface.blit(stroked(pen, mix(self._art.edge, self._theme.background, veil)), (0, 0))
        x, y = _points_of_pixels(surface, pen)
        texture = surface_of(self._wall[self._texel_at(y), self._texel_at(x)]).copy()
        fog = pygame.Surface(surface.get_size(), pygame.SRCALPHA)
        fog.fill((*self._theme.background, int(_VEIL[level])))
        texture.blit(fog, (0, 0))
        body = stroked(replace(pen, wall=max(0, pen.wall - 2 * self._edge_width)), WHITE)
        body.blit(texture, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        surface.blit(body, (0, 0))

    def _texels(self, tile: pygame.Surface | None, otherwise: RGB) -> Ints:
        if tile is None:
            return np.full((self._side, self._side), packed(otherwise))
        return texels_of(tile, self._side)

    def _texel_at(self, length: Floats) -> Ints:
        return floored(length * self._side) % self._side


def _points_of_pixels(surface: pygame.Surface, pen: Pen) -> tuple[Floats, Floats]:
    """The x of each column as a row, and the y of each row as a column."""
    x = (np.arange(surface.get_width()) + 0.5 - pen.origin[0]) / pen.pitch
    y = (np.arange(surface.get_height()) + 0.5 - pen.origin[1]) / pen.pitch
    return x[None, :], y[:, None]


def _light_around(layout: Layout, light: Ints, x: Floats, y: Floats) -> Ints:
    """For each pixel, the most light in the nine squares around it: rock is seen from beside."""
    columns, column_of = np.unique(floored(x[0]), return_inverse=True)
    rows, row_of = np.unique(floored(y[:, 0]), return_inverse=True)
    most = np.zeros((len(rows), len(columns)), dtype=np.uint8)
    for dx in (-1, 0, 1):
        for dy in (-1, 0, 1):
            beside = layout.grid.vertices(columns[None, :] + dx, rows[:, None] + dy)
            most = np.maximum(most, np.where(beside < 0, 0, light[beside]))
    by_pixel: Ints = most[np.ix_(row_of, column_of)]
    return by_pixel


def _average(texels: Ints) -> RGB:
    red, green, blue = (round(float((texels >> shift & 255).mean())) for shift in (16, 8, 0))
    return red, green, blue
