"""The picture of one step of a lesson, as a maze or as its graph."""

import numpy as np
import pygame

from game.basics.arrays import Bools, Ints
from game.canvas.canvas import Pen
from game.canvas.colors import RGB, mix
from game.drawing.polygons import STAR
from game.drawing.routes import move_lines, route_lines
from game.engine import fonts
from game.engine.surface_canvas import SurfaceCanvas, packed, surface_of
from game.engine.theme import Theme
from game.lesson.explain import Explanation, weight_text
from game.lesson.maze_lesson import MazeLesson
from game.maze.maze import parts_of
from game.maze.strokes import stroke_walls
from game.views.camera import fitting_pitch, wall_thickness
from game.views.painter import cells_under

CUT: RGB = (150, 84, 214)
_LABELS_FROM = 25  # pixels a cell
_HUES = 23


def undecided_color(theme: Theme) -> RGB:
    return mix(theme.floor, theme.wall, 0.42)


def visited_color(theme: Theme) -> RGB:
    return mix(theme.floor, theme.accent, 0.22)


def done_color(theme: Theme) -> RGB:
    return mix(theme.floor, theme.wall, 0.2)


class LessonPicture:
    """Draws any step of one lesson on a surface of its own."""

    def __init__(self, lesson: MazeLesson, size: tuple[int, int], theme: Theme) -> None:
        self._lesson, self._grid, self._theme = lesson, lesson.grid, theme
        self.surface = pygame.Surface(size)
        shape = self._grid.shape
        pitch = min(170, fitting_pitch(shape, (size[0] - 8, size[1] - 8)))
        wall = wall_thickness(pitch)
        x, y = (
            round((room - length * pitch) / 2) + wall % 2 / 2
            for room, length in zip(size, shape.extent, strict=True)
        )
        self._pen = Pen(SurfaceCanvas(self.surface), pitch, (x, y), wall)
        self._under = cells_under(self._grid, size, pitch, (x, y))
        self._lines = self._grid.wall_lines(np.arange(len(self._grid.a)))
        hue = pygame.Color(0)
        self._palette = []
        for place in range(_HUES):
            # No red, which marks cycles.
            hue.hsva = (165 + place * 9 * 260 / _HUES) % 260 + 35, 75, 95, 100
            self._palette.append(mix(theme.floor, (hue.r, hue.g, hue.b), 0.3))
        self._palette += [theme.floor, visited_color(theme), done_color(theme)]

    def draw(self, told: Explanation, *, as_graph: bool, is_over: bool) -> None:
        if as_graph:
            self._draw_graph(told, is_over)
        else:
            self._draw_maze(told, is_over)
        if self._pen.pitch >= _LABELS_FROM:
            self._draw_labels(told, as_graph, is_over)

    def _shades(self, told: Explanation) -> Ints:
        """For each cell, its place in the palette: a hue for each piece of several cells."""
        moment, plain = told.moment, _HUES
        if self._lesson.solves:
            return np.where(moment.left, plain + 2, plain + moment.reached)
        if not np.ptp(moment.piece) and not moment.left.any():  # one maze, one look
            return moment.piece * 0
        is_joined = np.bincount(moment.piece, minlength=self._grid.n)[moment.piece] > 1
        shades = np.where(is_joined | moment.reached, moment.piece % _HUES, plain)
        return np.where(moment.left, plain + 2, shades)

    def _latest(self, told: Explanation) -> tuple[Ints, RGB]:
        """The wall that this step took down or kept, and its colour."""
        if told.step is None or told.step.action not in ("open", "keep"):
            return np.empty(0, dtype=np.int64), self._theme.accent
        wall = self._grid.walls_between(np.array([told.step.a]), np.array([told.step.b]))
        return wall, self._theme.accent if told.step.action == "open" else self._theme.alert

    def _walls(self, chosen: Ints | Bools, color: RGB, weight: float = 1) -> None:
        pen, (ends, bent) = self._pen, self._lines
        thickness = pen.wall + 2 * round((weight - 1) * max(2, pen.wall) / 2)
        bold = Pen(pen.canvas, pen.pitch, pen.origin, max(1, thickness))
        stroke_walls(
            bold, self._grid, self._lines._replace(ends=ends[chosen], bent=bent[chosen]), color
        )

    def _edges(self, chosen: Ints | Bools, width: float, color: RGB) -> None:
        lines = move_lines(self._grid, self._grid.a[chosen], self._grid.b[chosen])
        self._pen.lines(lines, max(width, 1 / self._pen.pitch), color)

    def _draw_maze(self, told: Explanation, is_over: bool) -> None:
        theme, pen, moment = self._theme, self._pen, told.moment
        colors = np.append(
            packed(np.array(self._palette))[self._shades(told)], packed(theme.background)
        )
        self.surface.blit(surface_of(colors.take(self._under)), (0, 0))
        is_settled = is_over or self._lesson.solves
        if not is_settled:
            self._walls(~moment.opened & ~moment.kept, undecided_color(theme), 0.6)
        self._walls(~moment.opened if is_settled else moment.kept, theme.wall)
        layout = parts_of(self._lesson.stage).layout()
        stroke_walls(pen, self._grid, layout.border(np.arange(self._grid.n)), theme.wall)
        self._walls(told.cut, CUT)
        self._draw_paths(told, is_over)
        self._walls(told.considered, theme.goal, 1.8)
        wall, color = self._latest(told)
        if not is_over and color == theme.alert:
            self._walls(wall, color, 1.8)
        elif not is_over:
            self._edges(wall, 0.1, color)
        self._draw_head(told, is_over)

    def _draw_graph(self, told: Explanation, is_over: bool) -> None:
        theme, pen, moment = self._theme, self._pen, told.moment
        self.surface.fill(theme.background)
        is_out = ~moment.opened if is_over or self._lesson.solves else moment.kept
        self._edges(is_out, 0.012, mix(theme.background, theme.wall, 0.16))
        self._edges(~moment.opened & ~is_out, 0.028, undecided_color(theme))
        self._edges(told.cut, 0.045, CUT)
        self._edges(moment.opened, 0.08, theme.wall)
        self._draw_paths(told, is_over)
        self._edges(told.considered, 0.11, theme.goal)
        if not is_over:
            wall, color = self._latest(told)
            self._edges(wall, 0.11, color)
        dots, shades = np.tile(self._grid.centers(np.arange(self._grid.n)), 2), self._shades(told)
        pen.lines(dots, 0.42, theme.wall)
        for shade in np.unique(shades).tolist() if pen.pitch >= 10 else ():
            pen.lines(dots[shades == shade], 0.42 - max(0.04, 2 / pen.pitch), self._palette[shade])
        self._draw_head(told, is_over)

    def _draw_paths(self, told: Explanation, is_over: bool) -> None:
        theme, least = self._theme, 1.5 / self._pen.pitch
        cycle = [] if is_over else told.cycle + told.cycle[:1]
        for cells, color in (
            (cycle, theme.alert),
            (told.walk, theme.accent),
            (told.moment.route, theme.goal),
        ):
            self._pen.lines(route_lines(self._grid, cells), max(0.09, least), color)

    def _draw_head(self, told: Explanation, is_over: bool) -> None:
        """The solver's start and goals, and the cell where the algorithm stands."""
        pen, theme, step, stage = self._pen, self._theme, told.step, self._lesson.stage
        has_labels = pen.pitch >= _LABELS_FROM
        if step and not is_over and (not self._lesson.uses_weights or step.action == "visit"):
            head = step.b if step.action in ("open", "walk") else step.a
            pen.dot(self._grid.center(head), max(0.27, 3 / pen.pitch), theme.accent)
        if self._lesson.solves:
            aside = np.array((0.27, -0.27)) * has_labels
            pen.dot(aside + stage.center(stage.start), 0.11 if has_labels else 0.3, theme.accent)
            for goal in stage.goals[:50]:
                pen.polygon(
                    STAR * (0.17 if has_labels else 0.42) + aside + stage.center(goal), theme.goal
                )

    def _write(self, text: str, at: list[float], size: float, color: RGB, bold: bool) -> None:
        image = fonts.rendered(text, size, color, bold)
        self.surface.blit(image, image.get_rect(center=(round(at[0]), round(at[1]))))

    def _draw_labels(self, told: Explanation, as_graph: bool, is_over: bool) -> None:
        pen, grid, theme, moment = self._pen, self._grid, self._theme, told.moment
        size = round(min(22, max(10, pen.pitch * 0.17)))
        centers = grid.centers(np.arange(grid.n))
        named = {told.step.a, told.step.b} if told.step and not is_over else set()
        under_lines = [*named, *told.cycle, *told.walk, *moment.route.tolist()]
        if not as_graph:
            pen.lines(np.tile(centers[under_lines], 2), 0.38, theme.floor)
        elif not self._lesson.uses_weights:
            pen.lines(np.tile(centers[list(named)], 2), 0.38, theme.floor)
        for vertex, at in enumerate(pen.place(centers).tolist()):
            self._write(str(vertex), at, size, theme.text, True)
        if not self._lesson.uses_weights or pen.pitch < 44:
            return
        latest, color = self._latest(told)
        shown = np.ones(len(grid.a), bool) if as_graph else ~moment.opened
        shown[latest] |= not is_over
        if is_over and as_graph:
            shown = moment.opened
        fills = dict.fromkeys(told.considered.tolist(), theme.goal)
        fills |= dict.fromkeys([] if is_over else latest.tolist(), color)
        middles = grid.shape.midpoints(self._lines)
        pills = np.tile(middles, 2) + np.array((-1, 0, 1, 0)) * 0.55 * size / pen.pitch
        pen.lines(pills[shown], 1.2 * size / pen.pitch, theme.floor)
        for wall in np.flatnonzero(shown).tolist():
            if wall in fills:
                pen.lines(pills[wall], 1.45 * size / pen.pitch, fills[wall])
            ink = theme.floor if wall in fills else theme.muted
            text = weight_text(self._lesson, wall)[:4]
            self._write(
                text, pen.place(middles[wall])[0].tolist(), max(10, size - 2), ink, wall in fills
            )
