"""One algorithm on the lesson's screen: its picture, caption, pseudocode and counters."""

from pygame import Rect

from game.app.lesson.picture import CUT, LessonPicture, done_color, undecided_color, visited_color
from game.canvas.colors import mix
from game.engine.widgets import Ui
from game.graph.script import Shows
from game.lesson.explain import conclusion, explain, weight_text
from game.lesson.maze_lesson import MazeLesson
from game.lesson.scripts import in_maze_words

_SIDEBAR = 350


class Pane:
    """One lesson at one step."""

    def __init__(self, lesson: MazeLesson) -> None:
        self.lesson = lesson
        self.script = lesson.script
        self._count, self.told = 0, explain(lesson, 0)
        self._conclusion = conclusion(lesson)
        self._keeps_walls = len(lesson.recording.steps_that("keep")) > 0
        self._picture: tuple[object, LessonPicture] | None = None
        self._drawn: object = None

    @property
    def is_over(self) -> bool:
        """One place past the last step, the screen shows the result."""
        return self._count > len(self.lesson.recording)

    @property
    def caption(self) -> str:
        return self._conclusion if self.is_over else self.told.caption

    def seek(self, count: int) -> None:
        count = min(count, len(self.lesson.recording) + 1)
        if count != self._count:
            self._count, self.told = count, explain(self.lesson, count)

    def draw_wide(self, ui: Ui, area: Rect, as_graph: bool) -> None:
        """The picture, with all else in a column at its right, and the caption below both."""
        side = Rect(area.right - _SIDEBAR, area.y + 4, _SIDEBAR, area.height - 50)
        self._draw_picture(
            ui, Rect(area.x, area.y, side.x - area.x - 16, area.height - 46), as_graph
        )
        ui.text(self.caption, (area.centerx, area.bottom - 20), 21, align=0.5, room=area.width)
        y = self._draw_code(ui, Rect(side.topleft, (side.width, 27)), 16) + 24
        for name, value in self.told.counters.items():
            ui.text(name, (side.x + 12, y), 16, ui.theme.muted)
            ui.text(value, (side.right - 12, y), 17, bold=True, align=1)
            y += 26
        y = self._draw_queue(ui, Rect(side.x + 12, y + 10, side.width - 24, side.bottom - y))
        if side.bottom - y > 70:
            self._draw_legend(
                ui, Rect(side.x + 12, side.bottom - 60, side.width - 24, 60), as_graph
            )

    def draw_narrow(self, ui: Ui, area: Rect, as_graph: bool) -> None:
        """All in one column; the pseudocode shrinks to its lit line where room is short."""
        lines = 5 if area.height > 470 else 1
        size = 16 if area.width > 560 else 13
        counters = [f"{name} {value}" for name, value in self.told.counters.items()]
        # In a narrow pane each counter has its own line, and the caption two more.
        is_tight = area.width < 400
        facts = counters if is_tight else ["    ".join(counters)]
        if self.script.shows & (Shows.LIGHTEST_FIRST | Shows.DELETING) and not is_tight:
            grid, queue = self.lesson.grid, self.told.queue[:3].tolist()
            edges = (f"{grid.a[w]}–{grid.b[w]} ({weight_text(self.lesson, w)})" for w in queue)
            facts.append("next: " * bool(queue) + ",  ".join(edges))
        y = area.bottom - 21 * lines - 18 * (len(facts) + 2 + 2 * is_tight) - 16
        self._draw_picture(ui, Rect(area.x, area.y, area.width, y - area.y), as_graph)
        for fact in facts:
            y += 18
            ui.text(
                fact, (area.centerx, y - 8), size - 2, ui.theme.muted, align=0.5, room=area.width
            )
        for place, line in enumerate(
            ui.wrapped(self.caption, area.width, size)[: 2 + 2 * is_tight]
        ):
            ui.text(line, (area.centerx, y + 14 + 18 * place), size, align=0.5)
        code = Rect(0, area.bottom - 21 * lines - 8, min(340, area.width), 21)
        code.centerx = area.centerx
        if lines > 1:
            self._draw_code(ui, code, 14)
        elif self.told.line is not None and not self.is_over:
            line = in_maze_words(self.script.code[self.told.line]).strip()
            ui.text(line, code.center, 13, ui.theme.accent, bold=True, align=0.5, room=area.width)

    def _draw_picture(self, ui: Ui, area: Rect, as_graph: bool) -> None:
        place = ui.pixels(area)
        size = max(16, place.width), max(16, place.height)
        if self._picture is None or self._picture[0] != (size, ui.theme):
            self._picture = (size, ui.theme), LessonPicture(self.lesson, size, ui.theme)
        picture = self._picture[1]
        if self._drawn != (picture, self._count, as_graph):
            self._drawn = picture, self._count, as_graph
            picture.draw(self.told, as_graph=as_graph, is_over=self.is_over)
        ui.surface.blit(picture.surface, place)

    def _draw_code(self, ui: Ui, row: Rect, size: int) -> int:
        theme = ui.theme
        if self.script.code:
            ui.box(
                Rect(row.topleft, (row.width, row.height * len(self.script.code) + 8)), theme.panel
            )
        row = row.move(0, 4)
        for number, line in enumerate(map(in_maze_words, self.script.code)):
            is_lit = number == self.told.line and not self.is_over
            if is_lit:
                ui.box(row.inflate(-8, 0), mix(theme.panel, theme.accent, 0.2), 5)
            indent = 12 + 8 * (len(line) - len(line.lstrip()))
            color = theme.text if is_lit else theme.muted
            at, room = (row.x + indent, row.centery), row.width - indent - 8
            ui.text(line.strip(), at, size, color, bold=is_lit, room=room)
            row = row.move(0, row.height)
        return row.y + 4

    def _draw_queue(self, ui: Ui, area: Rect) -> int:
        lesson, grid, theme = self.lesson, self.lesson.grid, ui.theme
        queue = self.told.queue[: max(0, (area.height - 30) // 23)].tolist()
        if not queue:
            return area.y
        heading = "Next, lightest first"
        if Shows.CUT in self.script.shows:
            heading = "Across the cut, lightest first"
        elif Shows.DELETING in self.script.shows:
            heading = "Next, heaviest first"
        ui.text(heading, area.topleft, 15, bold=True)
        for place, wall in enumerate(queue, start=1):
            y, is_lit = area.y + 3 + 23 * place, wall in self.told.considered
            if is_lit:
                ui.box(
                    Rect(area.x - 8, y - 11, area.width + 16, 22),
                    mix(theme.background, theme.goal, 0.3),
                    5,
                )
            ui.text(f"edge {grid.a[wall]}–{grid.b[wall]}", (area.x, y), 15, bold=is_lit)
            ui.text(weight_text(lesson, wall), (area.right, y), 15, bold=is_lit, align=1)
        return area.y + 23 * len(queue) + 10

    def _draw_legend(self, ui: Ui, area: Rect, as_graph: bool) -> None:
        theme = ui.theme
        entries = [("undecided", undecided_color(theme), 2)]
        entries += [("looked at", theme.goal, 7)] * self.lesson.uses_weights
        entries += [("just taken", theme.accent, 5)] + [("the cut", CUT, 5)] * (
            Shows.CUT in self.script.shows
        )
        if self._keeps_walls:
            entries += [("a cycle" if self.lesson.uses_weights else "just kept", theme.alert, 5)]
        entries += [("in the tree" if as_graph else "wall that stays", theme.wall, 5)]
        if self.lesson.solves:
            entries = [
                ("visited", visited_color(theme), 12),
                ("the route", theme.goal, 5),
            ]
            entries += [("done with", done_color(theme), 12)]
        for place, (label, color, width) in enumerate(entries):
            x, y = area.x + place % 2 * 180, area.y + 8 + place // 2 * 21
            ui.pen((x, y)).lines([(3, 0, 19, 0)], width, color)
            ui.text(label, (x + 30, y), 13, theme.muted)
