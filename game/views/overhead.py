"""The picture of an attempt: the maze with its trail, aids, things and figures."""

import math
from collections.abc import Callable

import numpy as np
import pygame

from game.basics.arrays import Ints
from game.basics.points import Point
from game.canvas.canvas import Pen
from game.canvas.colors import mix
from game.drawing.emblems import STAR, draw_chaser, draw_thing
from game.drawing.paper import outward
from game.engine.surface_canvas import packed
from game.engine.theme import Theme
from game.maze.maze import parts_of
from game.rules.game_in_hand import GameInHand
from game.rules.rules import NO_CHASER, State
from game.rules.steering import exit_directions
from game.views.glide import Glide
from game.views.minimap import Minimap
from game.views.painter import IN_SIGHT
from game.views.view import SharedView
from game.views.viewport import Viewport

_MARGIN = 16
_TRAIL_WIDTH = 0.2
_BUMP_TIME = 0.14


class Overhead:
    def __init__(self, attempt: GameInHand, area: pygame.Rect, theme: Theme) -> None:
        self._attempt, self._grid, self._theme = attempt, parts_of(attempt.maze).grid, theme
        self.viewport = Viewport(attempt.maze, area, theme, _MARGIN)
        self.view = SharedView(self.viewport)
        self.minimap = Minimap(self.viewport)
        self.solution: list[int] | None = None
        self.hint: list[int] = []
        self._shows_heat = False
        self._shown = attempt.play._state
        self.player = Glide(self._grid, self._shown.vertex)
        self._chaser = Glide(self._grid, self._shown.chaser)
        self._bump: tuple[Point, float] = (0, 0), 0
        self._drawn: dict[str, object] = {}
        self._trail_length = len(attempt.play._trail)
        self._is_backing = False
        self._choose_pitch()

    @property
    def is_moving(self) -> bool:
        return bool(self.player.moves_left or self._chaser.moves_left or self._bump[1])

    def set_area(self, area: pygame.Rect) -> None:
        """After the window is resized the camera chooses anew, unless the player has zoomed."""
        if area != self.view.area:
            is_untouched = self.view.pitch == self._chosen_pitch
            self.view.area = area
            if is_untouched:
                self._choose_pitch()

    def _choose_pitch(self) -> None:
        self.viewport.camera.make_playable(self.player.point)
        self._chosen_pitch = self.view.pitch

    def toggle_fit(self) -> None:
        camera = self.viewport.camera
        if camera.shows_all:
            camera.make_playable(self.player.point, closer=True)
        else:
            camera.fit()

    def toggle_heat(self) -> bool:
        self._shows_heat = not self._shows_heat
        return self._shows_heat

    def bump(self, direction: Point) -> None:
        self._bump = direction, _BUMP_TIME

    def catch_up(self, *, instantly: bool = False) -> None:
        """Set the figures on their way to where the rules now have them."""
        play = self._attempt.play
        old, new = self._shown, play._state
        if old == new:
            return
        self._shown = new
        self._is_backing, self._trail_length = (
            len(play._trail) < self._trail_length,
            len(play._trail),
        )
        is_one_move = (
            not instantly and parts_of(play._maze).store.number(old.vertex, new.vertex) is not None
        )
        if is_one_move:
            self.player.go(new.vertex)
        else:
            self.player.jump(new.vertex)
        chase = play._rules.chase(old.chaser, new.vertex, new.keys)
        if is_one_move and chase[-1] == new.chaser:
            for vertex in chase[1:]:
                self._chaser.go(vertex)
        else:
            self._chaser.jump(new.chaser)
        self.hint = self.hint[1:] if self.hint[:1] == [new.vertex] else []
        self._attempt.look_around()
        self.viewport.camera.follow(self.player.point)

    def pass_time(self, dt: float) -> None:
        was_moving = self.player.moves_left
        self.player.update(dt)
        self._chaser.update(dt)
        self._bump = self._bump[0], max(0, self._bump[1] - dt)
        if was_moving:
            self.viewport.camera.follow(self.player.point)

    def draw(
        self, surface: pygame.Surface, theme: Theme, draw_player: Callable[[Point, float], None]
    ) -> None:
        self._refresh(theme)
        self.view.draw(surface)
        pen, state = self.viewport.pen(surface), self._shown
        behind, ahead = self.player.leg()
        if self.player.moves_left and pen.pitch >= 5:
            pen.path(ahead if self._is_backing else behind, _TRAIL_WIDTH, self._trail_color)
        self._draw_marks(pen, state)
        (dx, dy), time_left = self._bump
        nudge = 0.09 * math.sin(math.pi * time_left / _BUMP_TIME) / (math.hypot(dx, dy) or 1)
        x, y = ahead[0]
        if pen.pitch < 12:  # a ring, so that a small player is easy to find
            ring = np.array([(11, 0, math.tau)])
            pen.canvas.arcs(self.view.to_screen((x, y)), ring, 2, theme.accent)
        draw_player(self.view.to_screen((x + dx * nudge, y + dy * nudge)), self._player_radius(pen))
        if not self._grid.is_square and not self.player.moves_left and pen.pitch >= 14:
            self._draw_exits(pen, state)
        light = self._attempt.light
        if state.chaser != NO_CHASER and (light is None or light[state.chaser] == IN_SIGHT):
            draw_chaser(pen, self._chaser.point)

    @property
    def _trail_color(self) -> tuple[int, int, int]:
        return mix(self._theme.floor, self._theme.accent, 0.35)

    def _player_radius(self, pen: Pen) -> float:
        return max(4, pen.pitch * (0.29 if self._grid.is_square else 0.24))

    def _changed(self, what: str, value: object) -> bool:
        is_new = self._drawn.get(what) != value
        self._drawn[what] = value
        return is_new

    def _refresh(self, theme: Theme) -> None:
        """Tell the view what has changed since it last drew."""
        attempt, viewport, play = self._attempt, self.viewport, self._attempt.play
        if theme != self._theme:
            self._theme = theme
            viewport.set_theme(theme)
        if attempt.light is not viewport.painter.light:
            viewport.set_light(attempt.light)
        if self._changed("heat", self._shows_heat and (theme, parts_of(attempt.maze).state())):
            viewport.set_tints(self._heat() if self._shows_heat else None)
        to_come = 0 if self._is_backing else self.player.moves_left
        if self._changed("trail", (theme, play.moves, self._shown, to_come)):
            trail = list(play._trail)
            viewport.set_path(
                "trail", trail[: max(0, len(trail) - to_come)], _TRAIL_WIDTH, self._trail_color
            )
        if self._changed("solution", (theme, self.solution)):
            viewport.set_path("solution", self.solution or [], 0.11, theme.goal)

    def _heat(self) -> Ints:
        """Stronger with every move from the start, so that it also reads without colour."""
        maze, theme = self._attempt.maze, self._theme
        distance = parts_of(maze).passages().distances([maze.cell_index(maze.start)])
        shades = [
            mix(theme.floor, mix(theme.goal, theme.alert, i / 255), 0.05 + i / 340)
            for i in range(256)
        ]
        palette = packed(np.array([*shades, theme.control]))
        shade = np.where(distance < 0, 256, distance * (255 / max(1, distance.max())))
        tints: Ints = palette[shade.astype(int)]
        return tints

    def _draw_marks(self, pen: Pen, state: State) -> None:
        maze, theme, light = self._attempt.maze, self._theme, self._attempt.light
        for gap in maze.openings[:4]:
            if gap[0] == maze.start:
                middle, away = outward(maze, gap)
                size = min(0.22, 7 / pen.pitch)
                tip, across = middle + away * size * 0.4, away[::-1] * (-size, size)
                pen.path(
                    [tip + away * size + across, tip, tip + away * size - across],
                    size / 3,
                    theme.muted,
                )
        star = STAR * max(0.36, 7 / pen.pitch)
        if len(maze.goals) > 12:  # a field of goals, as in Pac-Man
            centers = self._grid.centers([maze.cell_index(goal) for goal in maze.goals])
            pen.lines(np.hstack([centers, centers]), 0.3, theme.goal)
        else:
            for goal in maze.goals:
                if goal != self._attempt.play.cell or self.player.moves_left:
                    pen.polygon(star + maze.center(goal), theme.goal)
        held = self._attempt.play.keys
        large = self._magnified(pen)
        for thing in maze.things:
            is_known = (
                light is None
                or light[[maze.cell_index(c) for c in (thing.cell, thing.to or thing.cell)]].any()
            )
            if thing.kind in ("key", "door") and thing.color not in held and is_known:
                draw_thing(large(maze.center(thing.cell)), self._grid, thing)
        for place, vertex in enumerate(self.hint):
            pen.dot(self._grid.center(vertex), max(0.16 - 0.018 * place, 2 / pen.pitch), theme.goal)

    def _magnified(self, pen: Pen) -> Callable[[Point], Pen]:
        """Pens that draw around a point at a size that can still be made out."""
        pitch = max(pen.pitch, 16)

        def around(point: Point) -> Pen:
            x, y = self.view.to_screen(point)
            return Pen(pen.canvas, pitch, (x - point[0] * pitch, y - point[1] * pitch), pen.wall)

        return around

    def _draw_exits(self, pen: Pen, state: State) -> None:
        center = self._grid.center(state.vertex)
        if exits := self._attempt.play._exits():
            for way in exit_directions(self._grid, state.vertex, exits):
                base, across = center + way * 0.32, way[::-1] * (-0.1, 0.1)
                pen.polygon([base + across, base - across, base + way * 0.15], self._theme.accent)
