"""A maze on any surface, with a camera."""

from collections.abc import Iterable, Sequence

import numpy as np
import pygame

from game.basics.arrays import Ints, distinct
from game.basics.points import Cell, Point
from game.canvas.canvas import Pen
from game.canvas.colors import RGB
from game.drawing.routes import move_lines
from game.engine import fonts
from game.engine.surface_canvas import SurfaceCanvas
from game.engine.theme import Theme, as_theme
from game.graph.store import Color
from game.maze.maze import Maze, parts_of
from game.views.camera import Camera, wall_thickness
from game.views.painter import Painter, Path
from game.views.tile_cache import TileCache

_FEW_CHANGES = 300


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
        self._fills_surface, self._margin = area is None, margin
        # Until the first drawing, the window is the best guess at the surface.
        window = pygame.display.get_surface() or pygame.Surface((640, 480))
        self._show(maze, pygame.Rect(area or window.get_rect()), as_theme(theme))

    def _show(self, maze: Maze, area: pygame.Rect, theme: Theme) -> None:
        self._maze, self._camera = maze, Camera(parts_of(maze).grid.shape, area, self._margin)
        self._painter = Painter(maze, theme)
        self._cache = TileCache(self._painter)
        self._drawn = parts_of(maze).store.version, maze.openings

    @property
    def maze(self) -> Maze:
        return self._maze

    @maze.setter
    def maze(self, maze: Maze) -> None:
        self._show(maze, self.area, self._painter.theme)

    @property
    def area(self) -> pygame.Rect:
        """The part of the surface to draw on; the whole, if none was given."""
        return self._camera.rect.copy()

    @area.setter
    def area(self, area: pygame.Rect | tuple[int, int, int, int]) -> None:
        self._camera.rect, self._fills_surface = pygame.Rect(area), False

    @property
    def pitch(self) -> float:
        """Pixels from one cell to the next."""
        return self._camera.pitch

    def to_screen(self, point: Point) -> Point:
        return self._camera.to_screen(point)

    def to_maze(self, pixel: Point) -> Point:
        return self._camera.to_maze(pixel)

    def cell_to_screen(self, cell: Cell) -> Point:
        """The pixel in the middle of a cell."""
        return self.to_screen(self._maze.center(cell))

    def screen_to_cell(self, pixel: Point) -> Cell | None:
        return self._maze.cell_at(self.to_maze(pixel)) if self.area.collidepoint(pixel) else None

    def fit(self) -> None:
        """Show the whole maze."""
        self._camera.fit()

    def zoom(self, factor: float, about: Point | None = None) -> None:
        """Zoom in by a factor over 1, keeping the pixel `about`, or the middle, in place."""
        self._camera.zoom(factor, about or self.area.center)

    def pan(self, pixels: Point) -> None:
        self._camera.pan(pixels)

    def look_at(self, point: Point) -> None:
        """Put a point in the middle, as far as the maze's edges allow."""
        self._camera.look_at(point)

    def show_route(
        self, cells: Iterable[Cell] | None, color: Color | pygame.Color | None = None
    ) -> None:
        """Draw a line through these cells from now on; None takes it away."""
        ink = self._painter.theme.accent if color is None else _any_rgb(color)
        self._set_path("own", [self._maze.cell_index(cell) for cell in cells or ()], 0.16, ink)

    def draw(self, surface: pygame.Surface) -> None:
        if self._fills_surface:
            self._camera.rect = surface.get_rect()
        self._catch_up()
        if self._camera.rect.width > 0 and self._camera.rect.height > 0:
            surface.blit(self._cache.picture(self._camera), self._camera.rect)

    def draw_dot(
        self,
        surface: pygame.Surface,
        center: Point,
        radius: float,
        color: Color | pygame.Color,
        label: str = "",
    ) -> None:
        """Draw a smooth disc, in pixels, with a letter or number in it if one is given."""
        SurfaceCanvas(surface).lines(
            np.array([[*center, *center]], float), 2 * radius, _any_rgb(color)
        )
        if label and radius >= 5:
            image = fonts.rendered(label, round(radius * 1.25), self._painter.theme.floor, True)
            surface.blit(image, image.get_rect(center=(round(center[0]), round(center[1]))))

    def _pen(self, surface: pygame.Surface) -> Pen:
        return Pen(
            SurfaceCanvas(surface), self.pitch, self._camera.origin, wall_thickness(self.pitch)
        )

    def _is_outdated(self) -> bool:
        now = parts_of(self._maze).store.version, self._maze.openings
        return self._cache.is_behind or self._drawn != now

    def _catch_up(self) -> None:
        store = parts_of(self._maze).store
        changed = store.changed_since(self._drawn[0])
        if changed is None or self._drawn[1] != self._maze.openings:
            self._cache.forget_all()
        elif changed:
            self._repaint(parts_of(self._maze).grid.a[changed])
        self._drawn = store.version, self._maze.openings

    def _repaint(self, vertices: Ints) -> None:
        if len(vertices) > _FEW_CHANGES:
            self._cache.forget_all()
        elif len(vertices):
            self._cache.forget_around(parts_of(self._maze).grid.centers(vertices))

    def _set_theme(self, theme: Theme) -> None:
        self._painter.theme = theme
        self._cache.forget_all()

    def _set_tints(self, tints: Ints | None) -> None:
        self._painter.tints = tints
        self._cache.forget_all()

    def _set_light(self, light: Ints | None) -> None:
        old, self._painter.light = self._painter.light, light
        if old is not None and light is not None:
            self._repaint(np.flatnonzero(old != light))
        elif old is not light:
            self._cache.forget_all()

    def _set_path(self, name: str, vertices: Sequence[int], width: float, color: RGB) -> None:
        grid, cells = parts_of(self._maze).grid, np.asarray(vertices, dtype=np.int64)
        walls = grid.walls_between(cells[:-1], cells[1:])
        walls = distinct(walls[walls >= 0])
        old = self._painter.paths.get(name)
        lines = move_lines(grid, grid.a[walls], grid.b[walls])
        self._painter.paths[name] = Path(walls, lines, width, color)
        if old is not None:
            is_recolored = old.color != color
            walls = (
                np.append(old.walls, walls) if is_recolored else np.setxor1d(old.walls, walls, True)
            )
        self._repaint(grid.a[walls])
