"""The lesson: a timeline over one algorithm's run, or two side by side."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.app.lesson.odds_scene import OddsScene
from game.app.lesson.pane import Pane
from game.engine.panels import Help, Panel, draw_hints, split
from game.engine.screen import Command, Screen
from game.engine.stage import Stage
from game.engine.widgets import Action, Ui
from game.lesson.explain import comparison
from game.lesson.maze_lesson import MOST_CELLS, MazeLesson
from game.maze.algorithms.registry import GENERATORS, RAW, SOLVERS, generator_names
from game.maze.maze import Maze, parts_of
from game.maze.shapes.table import SHAPES
from game.recipe import Recipe, recipe_like, reshaped, usable_generators
from game.scenes.sizes import Sizer

_SPEEDS = tuple(2.0**power for power in range(-1, 14))  # steps a second
_LONGEST_SHOW = 75  # seconds, at the speed that a lesson starts with


def record(maze: Maze, algorithms: list[str]) -> list[Pane]:
    return [Pane(MazeLesson(maze, name)) for name in algorithms]


class LessonScene(Screen):
    """Steps through one lesson, or two side by side."""

    def __init__(
        self, stage: Stage, maze: Maze, panes: list[Pane], play: Callable[[Maze], None]
    ) -> None:
        super().__init__(stage)
        self._play = play
        self._sizer = Sizer(stage, recipe_like(maze), self._build, MOST_CELLS)
        self.as_graph = self.is_playing = False
        self.shows_controls = True
        self._show(maze, panes)

    def commands(self) -> list[Command]:
        return [
            Command(("space", "enter"), "Play or pause", self.toggle, hint="play"),
            Command(("left", "page up"), "One step back", partial(self.step, -1), True, "back"),
            Command(("right", "page down"), "One step on", partial(self.step, 1), True, "on"),
            Command(("home", "r"), "To the start", partial(self.seek, 0)),
            Command(("end",), "To the end", partial(self.seek, self.end)),
            Command(("up",), "Faster", partial(self._change_speed, 1)),
            Command(("down",), "Slower", partial(self._change_speed, -1)),
            Command(("tab", "h"), "Choose the algorithm", partial(self._pick, 0), hint="algorithm"),
            Command(("g",), "Maze or graph", self._toggle_graph, hint="graph"),
            Command(("c",), "Compare two", self._toggle_comparison, hint="compare"),
            Command(("k",), "Choose the second", partial(self._pick, 1)),
            Command(("o",), "The odds of each maze", self.show_odds, hint="odds"),
            Command(("+",), "Larger maze", partial(self._sizer.step, 1), True),
            Command(("-",), "Smaller maze", partial(self._sizer.step, -1), True),
            Command(("n",), "New weights", self._sizer.again, hint="new"),
            Command(("x",), "Next shape", self._next_shape, hint="shape"),
            Command(("p",), "Play this maze", self._play_result, hint="play this maze"),
            Command(("escape", "l", "backspace"), "Back to the game", self._leave),
            Command(("?", "f1"), "This list", self._show_help, hint="all keys"),
        ]

    def title(self) -> str:
        names = " and ".join(pane.script.title for pane in self.panes)
        place = "done" if self.count == self.end else f"step {self.count}"
        return f"{self._maze.width}×{self._maze.height} · {names} · {place}"

    @property
    def count(self) -> int:
        return int(self._position)

    @property
    def end(self) -> int:
        return max(len(pane.lesson.recording) for pane in self.panes) + 1

    def seek(self, count: int) -> None:
        self._position, self.is_playing = float(max(0, min(count, self.end))), False

    def step(self, way: int) -> None:
        self.seek(self.count + way)

    def toggle(self) -> None:
        if self.count == self.end:
            self.seek(0)
        self.is_playing = not self.is_playing

    def show_odds(self) -> None:
        self.stage.scenes.push(OddsScene(self.stage))

    def update(self, dt: float) -> bool:
        self._sizer.update()
        before = self.count
        if self.is_playing:
            self._position = min(self.end, self._position + dt * self._speed)
            self.is_playing = self.count < self.end
        return self.count != before

    def draw(self, ui: Ui) -> None:
        top, foot = (56, 76) if self.shows_controls else (44, 4)
        area = Rect(16, top, ui.width - 32, ui.height - top - foot)
        for pane in self.panes:
            pane.seek(self.count)
        if len(self.panes) == 2:
            self._draw_pair(ui, area)
        elif ui.width >= 860:
            self.panes[0].draw_wide(ui, area, self.as_graph)
        else:
            self.panes[0].draw_narrow(ui, area, self.as_graph)
        if self.shows_controls:
            self._draw_bar(ui)
            self._draw_timeline(ui, Rect(16, ui.height - 68, ui.width - 32, 32))
            draw_hints(ui, self.commands(), ui.height - 17)
        else:
            names = " and ".join(pane.script.title for pane in self.panes)
            ui.text(names, (20, 24), 20, bold=True)
            ui.text(self._progress(), (ui.width - 20, 24), 15, ui.theme.muted, align=1)

    def _progress(self) -> str:
        return f"step {min(self.count, self.end - 1):,} of {self.end - 1:,}"

    def _draw_pair(self, ui: Ui, area: Rect) -> None:
        halves = split(Rect(area.topleft, (area.width, area.height - 30)), 2, 1, gap=16)
        for pane, half in zip(self.panes, halves, strict=True):
            ui.text(pane.script.title, (half.centerx, half.y + 10), 16, bold=True, align=0.5)
            pane.draw_narrow(
                ui, Rect(half.x, half.y + 22, half.width, half.height - 22), self.as_graph
            )
        is_done = self.count == self.end
        same = "maze" if self.panes[0].lesson.solves else "grid and the same weights"
        text = self._verdict if is_done else f"Both work on the same {same}."
        color = ui.theme.accent if is_done else ui.theme.muted
        ui.text(
            text,
            (area.centerx, area.bottom - 12),
            18,
            color,
            bold=is_done,
            align=0.5,
            room=area.width,
        )

    def _draw_bar(self, ui: Ui) -> None:
        ui.button(Rect(14, 13, 32, 30), "back", self._leave)
        is_roomy = ui.width >= 1100
        buttons: list[tuple[str, Action, int]] = [
            (self.panes[0].script.title + "…", partial(self._pick, 0), 170 if is_roomy else 140)
        ]
        if is_roomy:
            if len(self.panes) == 2:
                buttons += [(self.panes[1].script.title + "…", partial(self._pick, 1), 170)]
            buttons += [
                ("Just one" if len(self.panes) == 2 else "Compare", self._toggle_comparison, 92),
                ("Maze" if self.as_graph else "Graph", self._toggle_graph, 76),
                ("Odds", self.show_odds, 68),
            ]
        x = 54
        for label, action, width in buttons:
            ui.button(Rect(x, 13, width, 30), label, action)
            x += width + 8
        width = min(334, ui.width - x - 16)
        self._sizer.draw(ui, Rect(ui.width - width - 8, 13, width, 30))

    def _draw_timeline(self, ui: Ui, area: Rect) -> None:
        ui.button(Rect(area.x, area.y, 32, 32), "back", partial(self.step, -1), repeats=True)
        icon = "pause" if self.is_playing else "play"
        ui.button(Rect(area.x + 36, area.y, 44, 32), icon, self.toggle, strong=True)
        ui.button(Rect(area.x + 84, area.y, 32, 32), "on", partial(self.step, 1), repeats=True)
        speed = Rect(area.right - 108, area.y, 108, 32)
        ui.chooser(speed, f"{self._speed:g}/s", self._change_speed)
        right = speed.x - 12 - ui.measure(f"step {self.end:,} of {self.end:,}", 13)
        ui.text(self._progress(), (speed.x - 10, area.centery), 13, ui.theme.muted, align=1)
        track = Rect(area.x + 122, area.y, right - area.x - 128, 32)
        ui.slider(
            track,
            "timeline",
            self.count / self.end,
            lambda share: self.seek(round(share * self.end)),
        )

    def _show(self, maze: Maze, panes: list[Pane]) -> None:
        self._maze, self.panes, self._position = maze, panes, 0.0
        self._sizer.built(recipe_like(maze))
        fast_enough = (speed for speed in _SPEEDS[1:] if self.end / speed <= _LONGEST_SHOW)
        self._speed = next(fast_enough, _SPEEDS[-1])
        self._verdict = comparison(*(pane.lesson for pane in panes)) if len(panes) == 2 else ""

    def _names(self) -> list[str]:
        return [pane.lesson.recording.algorithm for pane in self.panes]

    def _load(self, make: Callable[[], Maze], algorithms: list[str]) -> None:
        def prepare() -> tuple[Maze, list[Pane]]:
            maze = make()
            return maze, record(maze, algorithms)

        self.stage.worker.start(prepare, lambda made: self._show(*made))

    def _build(self, recipe: Recipe) -> None:
        usable = [*SOLVERS, *usable_generators(recipe.shape, recipe.mask)]
        self._load(recipe.build, [name if name in usable else "kruskal" for name in self._names()])

    def _choose(self, algorithms: list[str]) -> None:
        recipe, maze = Recipe.of(self._maze), self._maze
        if recipe and algorithms[0] in GENERATORS and algorithms[0] != recipe.algorithm:
            self._load(replace(recipe, algorithm=algorithms[0]).build, algorithms)
        else:
            self._load(lambda: maze, algorithms)

    def _partner(self, name: str) -> str:
        pair = ("breadth-first", "a-star") if name in SOLVERS else ("kruskal", "prim")
        return pair[name == pair[0]]

    def _pick(self, place: int) -> None:
        names, grid = self._names(), parts_of(self._maze).grid

        def picked(name: str) -> None:
            chosen = [name, *names[1:]] if place == 0 else [names[0], name]
            if len(chosen) == 2 and (chosen[0] in SOLVERS) != (chosen[1] in SOLVERS):
                chosen[1 - place] = self._partner(name)
            self._choose(chosen)

        usable = generator_names(has_rows=grid.has_rows)
        self.stage.scenes.push(
            _Picker(self.stage, usable, names[min(place, len(names) - 1)], picked)
        )

    def _toggle_comparison(self) -> None:
        first, *second = self._names()
        self._choose([first] if second else [first, self._partner(first)])

    def _toggle_graph(self) -> None:
        self.as_graph = not self.as_graph

    def _change_speed(self, way: int) -> None:
        self._speed = _SPEEDS[max(0, min(len(_SPEEDS) - 1, _SPEEDS.index(self._speed) + way))]

    def _next_shape(self) -> None:
        names = list(SHAPES)
        shape = names[(names.index(self._maze.shape) + 1) % len(names)]
        self._build(reshaped(recipe_like(self._maze), shape))

    def _play_result(self) -> None:
        lesson = self.panes[0].lesson
        carving = parts_of(self._maze).carving
        is_source = lesson.solves or (carving and carving[0] == lesson.recording.algorithm)
        self._leave()
        self._play(self._maze if is_source else lesson.result())

    def _leave(self) -> None:
        self.stage.worker.cancel()
        self.stage.scenes.pop()

    def _show_help(self) -> None:
        self.stage.scenes.push(Help(self.stage, self.commands()))


class _Picker(Panel):
    def __init__(
        self, stage: Stage, usable: list[str], current: str, picked: Callable[[str], None]
    ) -> None:
        super().__init__(stage)
        self._usable, self._current, self._picked = [*usable, *SOLVERS], current, picked

    def draw(self, ui: Ui) -> None:
        groups = {"Build": {k: v.about for k, v in GENERATORS.items() if k != RAW}}
        groups["Solve"] = {name: entry.about for name, entry in SOLVERS.items()}
        rows = [(len(group) + 2) // 3 for group in groups.values()]
        area = self.frame(ui, "Algorithm", 440, 38 * sum(rows) + 74)
        y, about, pitch = area.y, "", (area.height - 74) // sum(rows)
        for (heading, group), count in zip(groups.items(), rows, strict=True):
            ui.text(heading, (area.x, y + 8), 13, ui.theme.muted)
            places = split(Rect(area.x, y + 22, area.width, pitch * count - 6), 3, count, gap=6)
            for name, rect in zip(group, places, strict=False):
                if ui.points_at_next(rect) or (name == self._current and not about):
                    about = group[name] if name in self._usable else "Needs a full square grid."
                click = self.closing(partial(self._picked, name)) if name in self._usable else None
                ui.button(rect, name, click, strong=name == self._current)
            y += 26 + pitch * count
        ui.text(about, (area.centerx, area.bottom - 8), 14, align=0.5, room=area.width)
