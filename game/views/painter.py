"""Painting any part of a maze at any scale: floor, fog, paths and walls."""

from typing import NamedTuple

import numpy as np
import pygame

from game.basics.arrays import Floats, Ints
from game.basics.points import Box, Point
from game.canvas.canvas import Pen
from game.canvas.colors import RGB, mix
from game.engine.surface_canvas import SurfaceCanvas, packed, surface_of
from game.engine.theme import Theme
from game.maze.grid import Grid
from game.maze.maze import Maze, parts_of
from game.maze.strokes import draw_walls
from game.views.camera import wall_thickness

REMEMBERED, IN_SIGHT = 1, 2  # and 0 for a cell never seen


class Path(NamedTuple):
    walls: Ints  # the passages it runs through
    lines: Floats
    width: float
    color: RGB


def cells_under(grid: Grid, size: tuple[int, int], pitch: float, origin: Point) -> Ints:
    """Rows of pixels, each with its vertex or -1."""
    x, y = ((np.arange(n) + 0.5 - start) / pitch for n, start in zip(size, origin, strict=True))
    return grid.under(x.astype(np.float32)[None, :], y.astype(np.float32)[:, None])


class Painter:
    def __init__(self, maze: Maze, theme: Theme) -> None:
        self.maze, self.theme = maze, theme
        self.tints: Ints | None = None  # a packed colour for each cell
        self.light: Ints | None = None  # how well each cell is known, in fog
        self.paths: dict[str, Path] = {}

    @property
    def haze(self) -> RGB:
        """What walls and floor blend into from afar."""
        return mix(self.theme.floor, self.theme.wall, 0.3)

    def paint(self, surface: pygame.Surface, pitch: float, origin: Point) -> None:
        grid, (width, height) = parts_of(self.maze).grid, surface.get_size()
        left, top = -origin[0] / pitch, -origin[1] / pitch
        box = left, top, left + width / pitch, top + height / pitch
        pen = Pen(SurfaceCanvas(surface), pitch, origin, wall_thickness(pitch))
        surface.fill(self.theme.background)
        if pitch < (3 if grid.is_square else 5):
            self._paint_from_afar(surface, pen)
            self._paint_paths(pen, box)
            return
        vertices = grid.near(box)
        is_plain = self.tints is None and self.light is None
        if is_plain and len(vertices) and not len(grid.border(vertices).vertex):
            surface.fill(self.theme.floor)
        else:
            under = cells_under(grid, (width, height), pitch, origin)
            self._blit(surface, under, self._floor(under), pen)
        self._paint_paths(pen, box)
        if self.light is None:
            draw_walls(pen, parts_of(self.maze).layout(), self.theme.wall, vertices)
        else:
            self._paint_known_walls(pen, vertices, self.light)

    def _floor(self, under: Ints) -> Ints:
        theme = self.theme
        floor = packed(theme.floor) if self.tints is None else self.tints[under]
        if self.light is None:
            return floor
        light = self.light[under]
        dimmed = packed(np.array([mix(theme.floor, theme.wall, share) for share in (0.2, 0.08)]))
        return np.where(light == IN_SIGHT, floor, dimmed.take(light, mode="clip"))

    def _blit(self, surface: pygame.Surface, under: Ints, pixels: Ints, pen: Pen) -> None:
        """Lay the pixels where there are cells."""
        if parts_of(self.maze).layout().is_of_tiles:
            whole = [*pen.origin, *np.multiply(parts_of(self.maze).grid.shape.extent, pen.pitch)]
            fogged = mix(self.theme.floor, self.theme.wall, 0.2)
            pen.canvas.rects(np.array([whole]), self.theme.wall if self.light is None else fogged)
        surface.blit(surface_of(np.where(under < 0, np.uint32(0), pixels)), (0, 0))

    def _paint_from_afar(self, surface: pygame.Surface, pen: Pen) -> None:
        """Walls thinner than a pixel would beat against the pixels, so cells get a tone instead:
        darker with fewer exits, and the more even the more cells share a pixel."""
        under = cells_under(parts_of(self.maze).grid, surface.get_size(), pen.pitch, pen.origin)
        if (
            self.tints is not None
            or self.light is not None
            or parts_of(self.maze).layout().is_of_tiles
        ):
            self._blit(surface, under, self._floor(under), pen)
            return
        contrast, theme = min(0.11, 0.05 * pen.pitch), self.theme
        shares = [max(0, 0.3 + contrast * (2 - exits)) for exits in range(7)]
        tones = packed(np.array([mix(theme.floor, theme.wall, share) for share in shares]))
        self._blit(
            surface, under, tones.take(parts_of(self.maze).passages().degree.take(under)), pen
        )

    def _paint_paths(self, pen: Pen, box: Box) -> None:
        for name, path in self.paths.items():
            # Among walls this close, the trail's pale colour would be lost.
            color = self.theme.accent if name == "trail" and pen.pitch < 7 else path.color
            x, y, reach = path.lines[:, 0], path.lines[:, 1], 2 + 2 / pen.pitch
            across = (x > box[0] - reach) & (x < box[2] + reach)
            lines = path.lines[across & (y > box[1] - reach) & (y < box[3] + reach)]
            pen.lines(lines[:: max(1, int(1 / pen.pitch))], max(path.width, 2 / pen.pitch), color)

    def _paint_known_walls(self, pen: Pen, vertices: Ints, light: Ints) -> None:
        grid, layout, theme = parts_of(self.maze).grid, parts_of(self.maze).layout(), self.theme
        walls = layout.standing(vertices)
        wall_light = np.maximum(light[grid.a[walls]], light[grid.b[walls]])
        dim = mix(theme.floor, theme.wall, 0.45)
        pen.walls(grid.shape, layout.border(vertices), dim)
        pen.walls(grid.shape, grid.wall_lines(walls[wall_light == REMEMBERED]), dim)
        pen.walls(grid.shape, grid.wall_lines(walls[wall_light == IN_SIGHT]), theme.wall)
        pen.walls(grid.shape, layout.border(vertices[light[vertices] == IN_SIGHT]), theme.wall)
