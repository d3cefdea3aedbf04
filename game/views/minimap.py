"""A small map of the whole maze, for when the camera shows only a part."""

import numpy as np
import pygame

from game.basics.points import Point
from game.canvas.canvas import Pen
from game.canvas.colors import mix
from game.drawing.polygons import STAR
from game.engine.surface_canvas import SurfaceCanvas, packed, surface_of
from game.engine.widgets import Ui
from game.maze.maze import parts_of
from game.views.painter import cells_under
from game.views.view import SharedView
from game.views.viewport import Viewport

_MOST_DOTS = 1500


class Minimap:
    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._view = SharedView(viewport)
        self._outline: tuple[object, pygame.Surface] | None = None

    def draw(self, ui: Ui, player: Point) -> None:
        view, theme, maze = self._view, ui.theme, self._view.maze
        extent = parts_of(maze).grid.shape.extent
        side = min(150, min(ui.width, ui.height) / 5)
        width, height = (max(6, round(length * side / max(extent))) for length in extent)
        box = pygame.Rect(ui.width - width - 20, view.area.top / ui.scale + 14, width, height)
        if ui.pixels(box.inflate(90, 90)).collidepoint(view.to_screen(player)):
            box.x = 20  # out of the player's way
        ui.card(box.inflate(14, 14), radius=8)
        area = ui.pixels(box)
        pitch = min(area.width / extent[0], area.height / extent[1])
        if self._outline is None or self._outline[0] != (area.size, theme):
            inside = cells_under(parts_of(maze).grid, area.size, pitch, (0, 0)) >= 0
            pixels = np.where(inside, packed(theme.control), packed(theme.panel))
            self._outline = (area.size, theme), surface_of(pixels)
        ui.surface.blit(self._outline[1], area)
        pen = Pen(SurfaceCanvas(ui.surface), pitch, area.topleft, 1)
        for path in self._viewport.painter.paths.values():
            lines = path.lines[:: 1 + len(path.lines) // _MOST_DOTS]
            pen.lines(lines, 1.5 / pitch, mix(path.color, theme.text, 0.15))
        corners = pen.place([view.to_maze(view.area.topleft), view.to_maze(view.area.bottomright)])
        seen = pygame.Rect(*corners[0], *(corners[1] - corners[0]).clip(3)).clip(area)
        pygame.draw.rect(ui.surface, theme.text, seen, 1)
        for goal in maze.goals[:20]:
            pen.polygon(STAR * 6 * ui.scale / pitch + maze.center(goal), theme.goal)
        pen.dot(player, 3.5 * ui.scale / pitch, theme.accent)

        def look(pixel: Point) -> None:
            view.look_at(((pixel[0] - area.x) / pitch, (pixel[1] - area.y) / pitch))

        ui.draggable(box, look)
