"""The viewpoint from inside the maze."""

import pygame

from game.engine.screen import Command
from game.engine.widgets import Ui
from game.rules.fog import SIGHT
from game.scenes.referee import Referee
from game.scenes.striding import Striding
from game.scenes.table import Table
from game.scenes.viewpoint import DrawingHooks, Viewpoint
from game.views.first_person.gaze import Gaze
from game.views.first_person.scenery import CLEAR_REACH, Moment, Scenery

_STEP_BACK = 0.24  # from the middle of a cell, so that the passages to either side show
_LINK_FADE = 0.4  # the share of a move through a link, either side of halfway, that is dimmed


def first_person(table: Table, referee: Referee, hooks: DrawingHooks) -> Viewpoint:
    """The view and its controls. A game's drawing hooks are for the view from above."""
    gaze = Gaze()
    return Viewpoint(FromInside(table, gaze), Striding(table, referee, gaze))


class FromInside:
    """The `View` through the player's eyes. The round's Overhead moves the figures for it."""

    def __init__(self, table: Table, gaze: Gaze) -> None:
        self._look = table.stage.look
        self._round = table.round
        self._overhead = table.round.overhead
        self._gaze = gaze
        art = self._overhead.viewport.painter.art
        self._scenery = Scenery(table.in_hand.maze, self._look.theme, art)

    @property
    def is_moving(self) -> bool:
        return self._overhead.is_moving or self._gaze.is_turning

    def commands(self) -> list[Command]:
        return []

    def pass_time(self, dt: float) -> None:
        self._overhead.pass_time(dt)
        self._gaze.update(dt)
        if self._look.reduced_motion:
            self._gaze.snap_to(self._gaze.aim)

    def update(self, dt: float) -> bool:
        return self._scenery.map.viewport.is_outdated

    def draw(self, ui: Ui, area: pygame.Rect) -> None:
        overhead, in_hand = self._overhead, self._round.in_hand
        self._scenery.dress(ui.theme, overhead.viewport.painter.art)
        overhead.paint_paths(self._scenery.map.viewport, ui.theme)
        moment = Moment(
            overhead.pieces.bumped_point(),
            self._gaze.angle,
            step_back=_STEP_BACK,
            reach=CLEAR_REACH if in_hand.light is None else SIGHT,
            held=in_hand.play.keys,
            chaser=overhead.pieces.chaser.point if overhead.has_chaser else None,
            hint=overhead.hint,
            shows_all_things=overhead.shows_all_things,
            blink=self._blink(),
        )
        self._scenery.draw(ui.surface, area, moment)

    def player_height(self, ui: Ui) -> float:
        return 0.4 * ui.height

    def _blink(self) -> float:
        """Halfway through a link the picture changes at once, so it fades out and in again."""
        player = self._overhead.player
        if player.look is None:
            return 0
        return min(1, max(0, 1.6 * (1 - abs(player.share - 0.5) / _LINK_FADE)))
