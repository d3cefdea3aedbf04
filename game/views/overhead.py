"""A game in hand from above: the maze with its trail, aids, things and figures."""

import math
from collections.abc import Callable

import numpy as np
import pygame

from game.basics.points import Point
from game.canvas.canvas import Pen
from game.canvas.colors import RGB, mix
from game.drawing.emblems import draw_chaser
from game.engine.theme import Theme
from game.engine.widgets import Ui
from game.maze.maze import parts_of
from game.rules.chaser import NO_CHASER
from game.rules.fog import IN_SIGHT, REMEMBERED
from game.rules.game_in_hand import GameInHand
from game.rules.play import track_of
from game.rules.rules import State
from game.views.afar import Relief
from game.views.aids import chase, marks
from game.views.aids.floor_strip import FloorStrip, strip_height
from game.views.aids.heat import heat_tints
from game.views.aids.minimap import Minimap
from game.views.glide import Glide, Paces
from game.views.images import sized
from game.views.view import SharedView
from game.views.viewport import Viewport

DrawPlayer = Callable[[Point, float], None]  # gets the pixel and the radius

_MARGIN = 16
_TRAIL_WIDTH = 0.2
_SOLUTION_WIDTH = 0.11
_BUMP_TIME = 0.14
_BUMP_DEPTH = 0.09
_VEIL_OPACITY = 190  # over the floors beside the one in view


class Overhead:
    """Shows what the rules have decided, with figures that glide to where they are."""

    def __init__(self, in_hand: GameInHand, area: pygame.Rect, theme: Theme) -> None:
        maze = in_hand.maze
        self._in_hand = in_hand
        self._track = track_of(in_hand.play)
        self._grid = parts_of(maze).grid
        self._theme = theme
        self._area = area
        self.viewport = Viewport(maze, self._below_the_strip(area), theme, _MARGIN)
        if maze.goals:  # par has paid for these distances already
            self.viewport.painter.relief = Relief(self._grid, lambda: self._track.rules.to_goal)
        self.view = SharedView(self.viewport)
        self.minimap = Minimap(self.viewport)
        self._strip = FloorStrip(self.viewport)
        self.solution: list[int] | None = None
        self.hint: list[int] = []
        self.shows_forecasts = False  # where the chaser would go after each move
        self.shows_all_things = False  # also those that the rules and the skin do not know
        self._shows_heat = False
        self._shown = self._track.state
        self.player = Glide(maze, self._shown.vertex)
        self.chaser = Paces(maze, self._shown.chaser)
        self._bump_direction: Point = (0, 0)
        self._bump_time_left = 0.0
        self._trail_length = len(self._track.trail)
        self._is_backing = False  # whether the last move shortened the trail
        self._choose_pitch()

    @property
    def is_moving(self) -> bool:
        return bool(self.player.moves_left or self.chaser.moves_left or self._bump_time_left)

    @property
    def has_chaser(self) -> bool:
        return self._shown.chaser != NO_CHASER

    def set_area(self, area: pygame.Rect) -> None:
        """After the window is resized the camera chooses anew, unless the player has zoomed."""
        self._area = area
        if self._below_the_strip(area) != self.view.area:
            is_untouched = self.view.pitch == self._chosen_pitch
            self.view.area = self._below_the_strip(area)
            if is_untouched:
                self._choose_pitch()

    def toggle_fit(self) -> None:
        """From close by to the whole floor, then to all floors, and then back."""
        viewport, camera = self.viewport, self.viewport.camera
        if not camera.shows_all:
            camera.fit()
        elif self._grid.floors.count == 1:
            camera.make_playable(self.player.point, closer=True)
        elif viewport.floor is not None:
            self.view.fit()
        else:
            self._choose_pitch()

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
            self.chaser.jump(new.chaser)
        is_hint_followed = self.hint[:1] == [new.vertex]
        self.hint = self.hint[1:] if is_hint_followed else []
        self._in_hand.look_around()
        self._follow_player()

    def pass_time(self, dt: float) -> None:
        was_moving = self.player.moves_left > 0
        self.player.update(dt)
        self.chaser.update(dt)
        self._bump_time_left = max(0, self._bump_time_left - dt)
        if was_moving:
            self._follow_player()

    def bumped_point(self) -> Point:
        """Where the player is drawn: during a bump, a little toward the wall and back."""
        x, y = self.player.point
        dx, dy = self._bump_direction
        depth = _BUMP_DEPTH * math.sin(math.pi * self._bump_time_left / _BUMP_TIME)
        stretch = depth / (math.hypot(dx, dy) or 1)
        return x + dx * stretch, y + dy * stretch

    def draw(self, surface: pygame.Surface, theme: Theme, draw_player: DrawPlayer | None) -> None:
        """With no `draw_player` there is no turn-based player, nor its entrance."""
        self._refresh_paint(theme)
        self.viewport.draw(surface, self._in_hand.play.keys)
        pen = self.viewport.pen(surface)
        if draw_player:
            self._draw_end_of_trail(pen)
            marks.draw_entrance(pen, self._in_hand.maze, theme.muted)
        self._draw_goals(pen, draw_player is not None)
        self._draw_things(pen)
        marks.draw_hint(pen, self._grid, self.hint, theme.goal)
        if draw_player:
            self._draw_player(surface, pen, draw_player)
        if self._is_chaser_in_sight():
            self._draw_chaser(surface, pen)
        self._veil_other_floors(surface)

    def paint_paths(self, viewport: Viewport, theme: Theme) -> None:
        """Bring the trail and the solution up to date, in this or another view's viewport."""
        moves_to_come = 0 if self._is_backing else self.player.moves_left
        facts = theme, self._has_trail, self._track.moves, self._shown, moves_to_come
        if viewport.needs_painting("trail", facts):
            trail = list(self._track.trail) if self._has_trail else []
            walked = trail[: max(0, len(trail) - moves_to_come)]
            viewport.set_path("trail", walked, _TRAIL_WIDTH, _trail_color(theme))
        if viewport.needs_painting("solution", (theme, self.solution)):
            viewport.set_path("solution", self.solution or [], _SOLUTION_WIDTH, theme.goal)

    def draw_maps(self, ui: Ui, player: Point) -> None:
        """The strip of floors, and a minimap if only a part of a floor is in view."""
        if self._grid.floors.count > 1:
            strip = self._area.copy()
            strip.height = strip_height(self._area)
            self._strip.draw(ui, strip, player, self._far_ends())
        if not self.viewport.camera.shows_all:
            self.minimap.draw(ui, player)

    def _below_the_strip(self, area: pygame.Rect) -> pygame.Rect:
        taken = strip_height(area) if self._grid.floors.count > 1 else 0
        return pygame.Rect(area.x, area.y + taken, area.width, area.height - taken)

    def _choose_pitch(self) -> None:
        self.viewport.show_floor(self.viewport.floor_at(self.player.point))
        self.viewport.camera.make_playable(self.player.point)
        self._chosen_pitch = self.view.pitch

    def _follow_player(self) -> None:
        viewport, point = self.viewport, self.player.point
        if viewport.floor is not None:
            viewport.show_floor(viewport.floor_at(point), gliding=True)
        viewport.camera.follow(point)

    def _send_chaser(self, old: State, new: State) -> None:
        """Along its steps after a move; straight back after an undo."""
        if self.has_chaser and self._track.previous == old:
            for vertex in self._track.chaser_steps()[1:]:
                self.chaser.go(vertex)
        else:
            self.chaser.jump(new.chaser)

    def _is_chaser_in_sight(self) -> bool:
        light = self.viewport.painter.light
        return self.has_chaser and (light is None or light[self.chaser.vertex] == IN_SIGHT)

    def _far_ends(self) -> list[Point]:
        """Where the stairs and portals under the resting player lead."""
        if self.player.moves_left:
            return []
        links = parts_of(self._in_hand.maze).links()
        return [self._grid.center(to) for to in links.paired_with(self._shown.vertex)]

    def _refresh_paint(self, theme: Theme) -> None:
        """Tell the viewport what has changed since it last drew."""
        viewport, maze = self.viewport, self._in_hand.maze
        if theme != self._theme:
            self._theme = theme
            viewport.set_theme(theme)
        if not viewport.has_own_fog:
            viewport.set_light(self._in_hand.light)
        viewport.set_cell_lines(self.has_chaser or self._grid.shape.hides_its_cells)
        if viewport.needs_painting("heat", self._shows_heat and (theme, parts_of(maze).state())):
            viewport.set_tints(heat_tints(maze, theme) if self._shows_heat else None)
        self.paint_paths(viewport, theme)

    @property
    def _has_trail(self) -> bool:
        """A floor of a game's own tiles is left clean."""
        return not self.viewport.painter.art.floors

    def _draw_end_of_trail(self, pen: Pen) -> None:
        """The piece between the painted trail and the gliding player."""
        if self._has_trail and self.player.moves_left and pen.pitch >= 5:
            behind, ahead = self.player.leg()
            pen.path(ahead if self._is_backing else behind, _TRAIL_WIDTH, _trail_color(self._theme))

    def _draw_goals(self, pen: Pen, has_player: bool) -> None:
        """The rules' fog never hides a goal; a game's own does, until it has been seen."""
        viewport, count = self.viewport, len(self._in_hand.maze.goals)
        if viewport.painter.art.emblem("goal"):
            return
        goals = viewport.props.now()[1][:count]
        is_shown = viewport.shows(goals, 1, REMEMBERED if viewport.has_own_fog else 0)
        is_covered = (goals == self.player.point).all(axis=1) & has_player
        marks.draw_goals(pen, goals[is_shown & ~is_covered], self._theme.goal, count)

    def _draw_things(self, pen: Pen) -> None:
        """Those that the skin has no picture for."""
        maze, painter = self._in_hand.maze, self.viewport.painter
        held = self._in_hand.play.keys
        for thing in maze.things:
            if thing.kind in ("key", "door"):
                is_ours = thing.color not in held
            else:
                is_ours = self.shows_all_things and thing.kind != "chaser"
            is_plain = is_ours and not painter.art.emblem(thing.kind, thing.color)
            if is_plain and marks.is_known(maze, thing, painter.light):
                marks.draw_legibly(pen, maze, thing)

    def _draw_player(self, surface: pygame.Surface, pen: Pen, draw_player: DrawPlayer) -> None:
        accent, is_square = self._theme.accent, self._grid.is_square
        if pen.pitch < 12:  # a small player is hard to find
            marks.draw_ring(pen, self.player.point, 11, accent)
        far_ends = self._far_ends()
        for point in far_ends:
            marks.draw_ring(pen, point, max(8, 0.5 * pen.pitch), accent)
        radius = max(4, pen.pitch * (0.29 if is_square else 0.24))
        draw_player(self.view.to_screen(self.bumped_point()), radius * self.player.size)
        self._cover_if_in_a_tunnel(surface, self.player)
        if far_ends and not self.viewport.painter.art.emblems:
            marks.draw_signs_beside(pen, self._in_hand.maze, self._shown.vertex, self._theme)
        if not is_square and not self.player.moves_left and pen.pitch >= 14:
            exits = self._track.exits()
            marks.draw_exits(pen, self._in_hand.maze, self._shown.vertex, exits, accent)

    def _draw_chaser(self, surface: pygame.Surface, pen: Pen) -> None:
        point, size = self.chaser.point, max(0.05, self.chaser.size)
        if self.viewport.painter.light is None:
            chase.draw_footprints(pen, self._track, self._theme, self.chaser.moves_left)
        shows_forecasts = self.shows_forecasts and not self.is_moving
        if shows_forecasts:
            chase.draw_forecast_ways(pen, self._track, self._theme)
        if emblem := self.viewport.painter.art.emblem("chaser"):
            self.viewport.blit(
                surface, sized(emblem.picture, emblem.size * size * pen.pitch), point
            )
        else:
            draw_chaser(pen.scaled(size, point), point)
        self._cover_if_in_a_tunnel(surface, self.chaser)
        if shows_forecasts:
            chase.draw_forecasts(pen, self._track, self._theme)

    def _cover_if_in_a_tunnel(self, surface: pygame.Surface, figure: Glide) -> None:
        if figure.look == "tunnel":
            self.viewport.draw_decks(surface, np.array([figure.halfway]))

    def _veil_other_floors(self, surface: pygame.Surface) -> None:
        """In a wide window the floors above and below show at the sides, faintly."""
        floor, camera = self.viewport.floor, self.viewport.camera
        if floor is None or self._grid.floors.count == 1:
            return
        left, _, right, _ = self._grid.floors.box(floor)
        half_gap = (self._grid.floors.shift - (right - left)) / 2
        before, after = camera.rect.copy(), camera.rect.copy()
        before.right = round(camera.to_screen((left - half_gap, 0))[0])
        after.left = round(camera.to_screen((right + half_gap, 0))[0])
        for side in (before.clip(camera.rect), after.clip(camera.rect)):
            veil = pygame.Surface(side.size)
            veil.fill(self._theme.background)
            veil.set_alpha(_VEIL_OPACITY)
            surface.blit(veil, side)


def _trail_color(theme: Theme) -> RGB:
    return mix(theme.floor, theme.accent, 0.35)
