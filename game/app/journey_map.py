"""The map of the journey."""

import math
from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.engine.keys import Press
from game.engine.panels import Panel, split
from game.engine.stage import Stage
from game.engine.widgets import Ui
from game.rules.journey import Level, journey, levels_open

_COLUMNS = 6


class JourneyMap(Panel):
    """A button for each level, with the stars earned on it."""

    def __init__(self, stage: Stage, stars: list[int], start: Callable[[Level], None]) -> None:
        super().__init__(stage)
        self._stars = stars
        self._start = start
        self._open_count = levels_open([earned > 0 for earned in stars])
        self._next = stars.index(0) if 0 in stars else 0

    def press(self, press: Press) -> bool:
        """Keys begin at the next level."""
        ui = self.stage.ui
        labels = [control.label for control in ui.controls]
        next_label = str(self._next + 1)
        if ui.focus is None and next_label in labels:
            ui.focus = labels.index(next_label)
        return False

    def draw(self, ui: Ui) -> None:
        levels = journey()
        rows = math.ceil(len(levels) / _COLUMNS)
        area = self.frame(ui, "Journey", 460, rows * 66 + 40)
        total = f"{sum(self._stars)} of {3 * len(levels)} stars"
        ui.text(total, (area.right - 34, area.y - 26), 14, ui.theme.muted, align=1)
        places = split(Rect(area.topleft, (area.width, area.height - 44)), _COLUMNS, rows, gap=10)
        pointed_at = self._next
        for number, rect in enumerate(places[: len(levels)]):
            if ui.points_at_next(rect):
                pointed_at = number
            self._draw_level(ui, number, rect)
        self._draw_caption(ui, pointed_at, area)

    def _draw_level(self, ui: Ui, number: int, rect: Rect) -> None:
        is_open = number < self._open_count
        click = self.closing(partial(self._start, journey()[number])) if is_open else None
        face = Rect(rect.topleft, (rect.width, rect.height - 18))
        ui.button(face, str(number + 1), click, strong=number == self._next)
        if is_open:
            ui.stars((rect.centerx, rect.bottom - 7), self._stars[number], 6.5)

    def _draw_caption(self, ui: Ui, number: int, area: Rect) -> None:
        level = journey()[number]
        tip = level.tip if number < self._open_count else "Solve earlier levels to open this one."
        ui.text(level.name, (area.centerx, area.bottom - 26), 15, bold=True, align=0.5)
        at = area.centerx, area.bottom - 5
        ui.text(tip, at, 13, ui.theme.muted, align=0.5, room=area.width)
