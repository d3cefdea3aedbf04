"""A game in hand from above: the maze with its trail, aids, things and figures."""

import math
from collections.abc import Callable

import pygame

from game.basics.points import Point
from game.canvas.canvas import Pen
from game.canvas.colors import RGB, mix
from game.drawing.emblems import draw_chaser
from game.engine.theme import Theme
from game.maze.maze import parts_of
from game.rules.fog import IN_SIGHT
from game.rules.game_in_hand import GameInHand
from game.rules.play import track_of
from game.rules.rules import NO_CHASER, State
from game.views import marks
from game.views.glide import Glide
from game.views.heat import heat_tints
from game.views.minimap import Minimap
from game.views.view import SharedView
from game.views.viewport import Viewport

DrawPlayer = Callable[[Point, float], None]  # gets the pixel and the radius

_MARGIN = 16
_TRAIL_WIDTH = 0.2
_SOLUTION_WIDTH = 0.11
_BUMP_TIME = 0.14
_BUMP_DEPTH = 0.09


class Overhead:
    """Shows what the rules have decided, with figures that glide to where they are."""

    def __init__(self, in_hand: GameInHand, area: pygame.Rect, theme: Theme) -> None:
        self._in_hand = in_hand
        self._track = track_of(in_hand.play)
        self._grid = parts_of(in_hand.maze).grid
        self._theme = theme
        self.viewport = Viewport(in_hand.maze, area, theme, _MARGIN)
        self.view = SharedView(self.viewport)
        self.minimap = Minimap(self.viewport)
        self.solution: list[int] | None = None
        self.hint: list[int] = []
        self._shows_heat = False
        self._shown = self._track.state
        self.player = Glide(self._grid, self._shown.vertex)
        self._chaser = Glide(self._grid, self._shown.chaser)
        self._bump_direction: Point = (0, 0)
        self._bump_time_left = 0.0
        self._painted: dict[str, object] = {}  # what each layer of paint was made from
        self._trail_length = len(self._track.trail)
        self._is_backing = False  # whether the last move shortened the trail
        self._choose_pitch()

    @property
    def is_moving(self) -> bool:
        return bool(self.player.moves_left or self._chaser.moves_left or self._bump_time_left)

    def set_area(self, area: pygame.Rect) -> None:
        """After the window is resized the camera chooses anew, unless the player has zoomed."""
        if area != self.view.area:
            is_untouched = self.view.pitch == self._chosen_pitch
            self.view.area = area
            if is_untouched:
                self._choose_pitch()

    def toggle_fit(self) -> None:
        camera = self.viewport.camera
        if camera.shows_all:
            camera.make_playable(self.player.point, closer=True)
        else:
            camera.fit()

    def toggle_heat(self) -> bool:
        """Show or hide the heat map, and say whether it shows."""
        self._shows_heat = not self._shows_heat
        return self._shows_heat

    def bump(self, direction: Point) -> None:
        """Let the player knock against a wall that way."""
        self._bump_direction = direction
        self._bump_time_left = _BUMP_TIME

    def catch_up(self, *, instantly: bool = False) -> None:
        """Set the figures on their way to where the rules have them."""
        old, new = self._shown, self._track.state
        if old == new:
            return
        self._shown = new
        self._is_backing = len(self._track.trail) < self._trail_length
        self._trail_length = len(self._track.trail)
        is_one_move = parts_of(self._in_hand.maze).store.number(old.vertex, new.vertex) is not None
        if is_one_move and not instantly:
            self.player.go(new.vertex)
            self._send_chaser(old, new)
        else:
            self.player.jump(new.vertex)
            self._chaser.jump(new.chaser)
        is_hint_followed = self.hint[:1] == [new.vertex]
        self.hint = self.hint[1:] if is_hint_followed else []
        self._in_hand.look_around()
        self.viewport.camera.follow(self.player.point)

    def pass_time(self, dt: float) -> None:
        was_moving = self.player.moves_left > 0
        self.player.update(dt)
        self._chaser.update(dt)
        self._bump_time_left = max(0, self._bump_time_left - dt)
        if was_moving:
            self.viewport.camera.follow(self.player.point)

    def draw(self, surface: pygame.Surface, theme: Theme, draw_player: DrawPlayer) -> None:
        self._refresh_paint(theme)
        self.view.draw(surface)
        pen = self.viewport.pen(surface)
        self._draw_end_of_trail(pen)
        self._draw_marks(pen)
        self._draw_player(pen, draw_player)
        if self._is_chaser_in_sight():
            draw_chaser(pen, self._chaser.point)

    @property
    def _trail_color(self) -> RGB:
        return mix(self._theme.floor, self._theme.accent, 0.35)

    def _choose_pitch(self) -> None:
        self.viewport.camera.make_playable(self.player.point)
        self._chosen_pitch = self.view.pitch

    def _send_chaser(self, old: State, new: State) -> None:
        """Along its steps after a move; straight back after an undo."""
        chase = self._track.rules.chase(old.chaser, new.vertex, new.keys)
        if chase[-1] == new.chaser:
            for vertex in chase[1:]:
                self._chaser.go(vertex)
        else:
            self._chaser.jump(new.chaser)

    def _is_chaser_in_sight(self) -> bool:
        chaser, light = self._shown.chaser, self._in_hand.light
        return chaser != NO_CHASER and (light is None or light[chaser] == IN_SIGHT)

    def _needs_painting(self, layer: str, made_from: object) -> bool:
        """True once for each change in what a layer is made from."""
        has_changed = self._painted.get(layer) != made_from
        self._painted[layer] = made_from
        return has_changed

    def _refresh_paint(self, theme: Theme) -> None:
        """Tell the viewport what has changed since it last drew."""
        viewport, maze = self.viewport, self._in_hand.maze
        if theme != self._theme:
            self._theme = theme
            viewport.set_theme(theme)
        viewport.set_light(self._in_hand.light)
        if self._needs_painting("heat", self._shows_heat and (theme, parts_of(maze).state())):
            viewport.set_tints(heat_tints(maze, theme) if self._shows_heat else None)
        moves_to_come = 0 if self._is_backing else self.player.moves_left
        if self._needs_painting("trail", (theme, self._track.moves, self._shown, moves_to_come)):
            trail = list(self._track.trail)
            walked = trail[: max(0, len(trail) - moves_to_come)]
            viewport.set_path("trail", walked, _TRAIL_WIDTH, self._trail_color)
        if self._needs_painting("solution", (theme, self.solution)):
            viewport.set_path("solution", self.solution or [], _SOLUTION_WIDTH, theme.goal)

    def _draw_end_of_trail(self, pen: Pen) -> None:
        """The piece between the painted trail and the gliding player."""
        if self.player.moves_left and pen.pitch >= 5:
            behind, ahead = self.player.leg()
            pen.path(ahead if self._is_backing else behind, _TRAIL_WIDTH, self._trail_color)

    def _draw_marks(self, pen: Pen) -> None:
        maze, play, theme = self._in_hand.maze, self._in_hand.play, self._theme
        marks.draw_entrance(pen, maze, theme.muted)
        marks.draw_goals(pen, maze, theme.goal, None if self.player.moves_left else play.cell)
        held = play.keys
        for thing in maze.things:
            is_in_play = thing.kind in ("key", "door") and thing.color not in held
            if is_in_play and marks.is_known(maze, thing, self._in_hand.light):
                marks.draw_legibly(pen, maze, thing)
        marks.draw_hint(pen, self._grid, self.hint, theme.goal)

    def _draw_player(self, pen: Pen, draw_player: DrawPlayer) -> None:
        accent, is_square = self._theme.accent, self._grid.is_square
        if pen.pitch < 12:
            marks.draw_ring(pen, self.view.to_screen(self.player.point), accent)
        radius = 0.29 if is_square else 0.24
        draw_player(self.view.to_screen(self._bumped_point()), max(4, pen.pitch * radius))
        if not is_square and not self.player.moves_left and pen.pitch >= 14:
            marks.draw_exits(pen, self._grid, self._shown.vertex, self._track.exits(), accent)

    def _bumped_point(self) -> Point:
        """Where the player is drawn: during a bump, a little toward the wall and back."""
        x, y = self.player.point
        dx, dy = self._bump_direction
        depth = _BUMP_DEPTH * math.sin(math.pi * self._bump_time_left / _BUMP_TIME)
        stretch = depth / (math.hypot(dx, dy) or 1)
        return x + dx * stretch, y + dy * stretch
