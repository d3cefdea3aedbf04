"""A maze on any surface, with a camera."""

from collections.abc import Iterable

import numpy as np
import pygame

from game.basics.points import Cell, Point
from game.canvas.colors import RGB
from game.engine import fonts
from game.engine.surface_canvas import SurfaceCanvas
from game.engine.theme import Theme, as_theme
from game.graph.store import Color
from game.maze.maze import Maze
from game.views.viewport import Viewport


def _any_rgb(color: Color | pygame.Color) -> RGB:
    """Takes pygame's colours and their names too."""
    found = pygame.Color(color)
    return found.r, found.g, found.b


class MazeView:
    """Draws a maze's floor and walls, and keeps up with changes to them.

    It fits the maze into its area until told to zoom. Points are in maze units, in which a square
    cell is 1 wide; pixels are those of the surface last drawn on.
    """

    def __init__(
        self,
        maze: Maze,
        area: pygame.Rect | tuple[int, int, int, int] | None = None,
        theme: Theme | str = "light",
        margin: int = 8,
    ) -> None:
        self._fills_surface = area is None
        # Until the first drawing, the window is the best guess at the surface.
        window = pygame.display.get_surface() or pygame.Surface((640, 480))
        rect = pygame.Rect(area or window.get_rect())
        self._viewport = Viewport(maze, rect, as_theme(theme), margin)

    @property
    def maze(self) -> Maze:
        return self._viewport.maze

    @maze.setter
    def maze(self, maze: Maze) -> None:
        self._viewport.show(maze)

    @property
    def area(self) -> pygame.Rect:
        """The part of the surface to draw on; the whole, if none was given."""
        return self._viewport.camera.rect.copy()

    @area.setter
    def area(self, area: pygame.Rect | tuple[int, int, int, int]) -> None:
        self._viewport.camera.rect = pygame.Rect(area)
        self._fills_surface = False

    @property
    def pitch(self) -> float:
        """Pixels from one cell to the next."""
        return self._viewport.camera.pitch

    def to_screen(self, point: Point) -> Point:
        return self._viewport.camera.to_screen(point)

    def to_maze(self, pixel: Point) -> Point:
        return self._viewport.camera.to_maze(pixel)

    def cell_to_screen(self, cell: Cell) -> Point:
        """The pixel in the middle of a cell."""
        return self.to_screen(self.maze.center(cell))

    def screen_to_cell(self, pixel: Point) -> Cell | None:
        return self.maze.cell_at(self.to_maze(pixel)) if self.area.collidepoint(pixel) else None

    def fit(self) -> None:
        """Show the whole maze."""
        self._viewport.camera.fit()

    def zoom(self, factor: float, about: Point | None = None) -> None:
        """Zoom in by a factor over 1, keeping the pixel `about`, or the middle, in place."""
        self._viewport.camera.zoom(factor, about or self.area.center)

    def pan(self, pixels: Point) -> None:
        self._viewport.camera.pan(pixels)

    def look_at(self, point: Point) -> None:
        """Put a point in the middle, as far as the maze's edges allow."""
        self._viewport.camera.look_at(point)

    def show_route(
        self, cells: Iterable[Cell] | None, color: Color | pygame.Color | None = None
    ) -> None:
        """Draw a line through these cells from now on; None takes it away."""
        ink = self._viewport.painter.theme.accent if color is None else _any_rgb(color)
        self._viewport.set_path(
            "own", [self.maze.cell_index(cell) for cell in cells or ()], 0.16, ink
        )

    def draw(self, surface: pygame.Surface) -> None:
        if self._fills_surface:
            self._viewport.camera.rect = surface.get_rect()
        self._viewport.draw(surface)

    def draw_dot(
        self,
        surface: pygame.Surface,
        center: Point,
        radius: float,
        color: Color | pygame.Color,
        label: str = "",
    ) -> None:
        """Draw a smooth disc, in pixels, with a letter or number in it if one is given."""
        dot = np.array([[*center, *center]], float)
        SurfaceCanvas(surface).lines(dot, 2 * radius, _any_rgb(color))
        if label and radius >= 5:
            image = fonts.rendered(
                label, round(radius * 1.25), self._viewport.painter.theme.floor, True
            )
            surface.blit(image, image.get_rect(center=(round(center[0]), round(center[1]))))


class SharedView(MazeView):
    """The public face of a viewport that a scene also holds."""

    def __init__(self, viewport: Viewport) -> None:
        self._fills_surface = False
        self._viewport = viewport
