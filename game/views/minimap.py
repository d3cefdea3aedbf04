"""A small map of the whole maze, for when the camera shows only a part."""

import numpy as np
import pygame

from game.basics.points import Point
from game.canvas.canvas import Pen
from game.canvas.colors import mix
from game.drawing.polygons import STAR
from game.engine.surface_canvas import SurfaceCanvas, packed, surface_of
from game.engine.theme import Theme
from game.engine.widgets import Ui
from game.maze.maze import parts_of
from game.views.painter import cells_under
from game.views.viewport import Viewport

_LONGEST_SIDE = 150  # layout units
_MOST_LINES = 1500  # of one path
_MOST_GOALS = 20


class Minimap:
    """A card in a corner of the viewport. Dragging on it moves the camera."""

    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._picture: pygame.Surface | None = None
        self._pictured: object = None  # what the picture was made from

    def draw(self, ui: Ui, player: Point) -> None:
        maze, theme = self._viewport.maze, ui.theme
        box = self._box(ui, player)
        ui.card(box.inflate(14, 14), radius=8)
        area = ui.pixels(box)
        width, height = parts_of(maze).grid.shape.extent
        pitch = min(area.width / width, area.height / height)
        ui.surface.blit(self._picture_of_maze(area.size, pitch, theme), area)
        pen = Pen(SurfaceCanvas(ui.surface), pitch, area.topleft, 1)
        for path in self._viewport.painter.paths.values():
            lines = path.lines[:: 1 + len(path.lines) // _MOST_LINES]
            pen.lines(lines, 1.5 / pitch, mix(path.color, theme.text, 0.15))
        pygame.draw.rect(ui.surface, theme.text, self._part_in_view(pen).clip(area), 1)
        for goal in maze.goals[:_MOST_GOALS]:
            pen.polygon(STAR * 6 * ui.scale / pitch + maze.center(goal), theme.goal)
        pen.dot(player, 3.5 * ui.scale / pitch, theme.accent)

        def look(pixel: Point) -> None:
            point = (pixel[0] - area.x) / pitch, (pixel[1] - area.y) / pitch
            self._viewport.camera.look_at(point)

        ui.draggable(box, look)

    def _box(self, ui: Ui, player: Point) -> pygame.Rect:
        """At the top right or, if the player is there, at the top left."""
        camera = self._viewport.camera
        extent = parts_of(self._viewport.maze).grid.shape.extent
        side = min(_LONGEST_SIDE, min(ui.width, ui.height) / 5)
        width, height = (max(6, round(length * side / max(extent))) for length in extent)
        box = pygame.Rect(ui.width - width - 20, camera.rect.top / ui.scale + 14, width, height)
        if ui.pixels(box.inflate(90, 90)).collidepoint(camera.to_screen(player)):
            box.x = 20
        return box

    def _picture_of_maze(self, size: tuple[int, int], pitch: float, theme: Theme) -> pygame.Surface:
        if self._picture is None or self._pictured != (size, theme):
            inside = cells_under(parts_of(self._viewport.maze).grid, size, pitch, (0, 0)) >= 0
            self._picture = surface_of(np.where(inside, packed(theme.control), packed(theme.panel)))
            self._pictured = size, theme
        return self._picture

    def _part_in_view(self, pen: Pen) -> pygame.Rect:
        """What the camera shows, in the map's pixels, and never too small to see."""
        camera = self._viewport.camera
        corners = [camera.to_maze(camera.rect.topleft), camera.to_maze(camera.rect.bottomright)]
        top_left, bottom_right = pen.place(corners)
        return pygame.Rect(*top_left, *(bottom_right - top_left).clip(3))
