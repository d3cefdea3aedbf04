"""The painted maze and the camera that looks at it."""

from collections.abc import Sequence

import numpy as np
import pygame

from game.basics.arrays import Ints, distinct
from game.canvas.canvas import Pen
from game.canvas.colors import RGB
from game.drawing.routes import move_lines
from game.engine.surface_canvas import SurfaceCanvas
from game.engine.theme import Theme
from game.maze.maze import Maze, parts_of
from game.views.camera import Camera, wall_thickness
from game.views.painter import Painter, Path
from game.views.tile_cache import TileCache

_FEW_CHANGES = 300  # cells; when more have changed, all is painted anew


class Viewport:
    """What a MazeView shares with the rest of the package: its camera, and what is painted.

    Change what is painted through the `set_` methods, which repaint only the cells concerned.
    """

    def __init__(self, maze: Maze, area: pygame.Rect, theme: Theme, margin: int) -> None:
        self._margin = margin
        self._start(maze, area, theme)

    def show(self, maze: Maze) -> None:
        """Show another maze, whole, in the same place."""
        self._start(maze, self.camera.rect, self.painter.theme)

    def _start(self, maze: Maze, area: pygame.Rect, theme: Theme) -> None:
        self.maze = maze
        self.camera = Camera(parts_of(maze).grid.shape, area, self._margin)
        self.painter = Painter(maze, theme)
        self._cache = TileCache(self.painter)
        self._drawn_version = parts_of(maze).store.version
        self._drawn_openings = maze.openings

    def draw(self, surface: pygame.Surface) -> None:
        self._catch_up()
        area = self.camera.rect
        if area.width > 0 and area.height > 0:
            surface.blit(self._cache.picture(self.camera), area)

    def pen(self, surface: pygame.Surface) -> Pen:
        """A pen that draws on the surface in maze units, as the camera stands."""
        pitch = self.camera.pitch
        return Pen(SurfaceCanvas(surface), pitch, self.camera.origin, wall_thickness(pitch))

    @property
    def is_outdated(self) -> bool:
        """Whether drawing again would give another picture, with the camera where it is."""
        return (
            self._cache.is_behind
            or self._drawn_version != parts_of(self.maze).store.version
            or self._drawn_openings != self.maze.openings
        )

    def set_theme(self, theme: Theme) -> None:
        self.painter.theme = theme
        self._cache.forget_all()

    def set_tints(self, tints: Ints | None) -> None:
        """Give each cell's floor a packed colour of its own."""
        self.painter.tints = tints
        self._cache.forget_all()

    def set_light(self, light: Ints | None) -> None:
        """Say how well each cell is known in the fog; None lifts the fog."""
        old = self.painter.light
        if light is old:
            return
        self.painter.light = light
        if old is None or light is None:
            self._cache.forget_all()
        else:
            self._repaint(np.flatnonzero(old != light))

    def set_path(self, name: str, vertices: Sequence[int], width: float, color: RGB) -> None:
        """Paint a line through these cells, in place of the last one of that name."""
        grid = parts_of(self.maze).grid
        cells = np.asarray(vertices, dtype=np.int64)
        walls = grid.walls_between(cells[:-1], cells[1:])
        walls = distinct(walls[walls >= 0])
        lines = move_lines(grid, grid.a[walls], grid.b[walls])
        old = self.painter.paths.get(name)
        self.painter.paths[name] = Path(walls, lines, width, color)
        if old is None:
            changed = walls
        elif old.color != color:
            changed = np.append(old.walls, walls)
        else:
            changed = np.setxor1d(old.walls, walls, assume_unique=True)
        self._repaint(grid.a[changed])

    def _catch_up(self) -> None:
        """Repaint around the walls that were opened or closed since the last drawing."""
        parts = parts_of(self.maze)
        changed = parts.store.changed_since(self._drawn_version)
        if changed is None or self._drawn_openings != self.maze.openings:
            self._cache.forget_all()
        elif changed:
            self._repaint(parts.grid.a[changed])
        self._drawn_version = parts.store.version
        self._drawn_openings = self.maze.openings

    def _repaint(self, vertices: Ints) -> None:
        if len(vertices) > _FEW_CHANGES:
            self._cache.forget_all()
        elif len(vertices):
            self._cache.forget_around(parts_of(self.maze).grid.centers(vertices))
