"""Is every maze equally likely? All 15 mazes of the 2×3 grid, with a live tally."""

import numpy as np
from pygame import Rect

from game.canvas.canvas import Pen
from game.engine.panels import Help, draw_hints, split
from game.engine.scene import Command, Scene
from game.engine.shell import Shell
from game.engine.widgets import Ui
from game.lesson.odds import Tally, Tree
from game.maze.maze import Maze, parts_of
from game.maze.strokes import draw_walls

_MOST_ROUNDS = 100_000
_MOST_IN_A_FRAME = 15
_BAR_SCALE = 0.14  # the share that fills a bar


class OddsScene(Scene):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.tally, self._due, self._is_counting = Tally(), 0.0, True
        self._mazes = {tree: self._maze_of(tree) for tree in self.tally.odds["kruskal"]}

    def commands(self) -> list[Command]:
        def show_help() -> None:
            self._shell.open(Help(self._shell, self.commands()))

        return [
            Command(("space", "enter"), "Pause or go on", self._toggle, hint="pause"),
            Command(("r",), "Count anew", self._restart, hint="count anew"),
            Command(("?", "f1"), "This list", show_help),
            Command(("escape", "o", "backspace"), "Back", self._shell.close, hint="back"),
        ]

    def title(self) -> str:
        return "2×3 · Odds"

    def update(self, dt: float) -> bool:
        if not self._is_counting or self.tally.rounds >= _MOST_ROUNDS:
            return False
        # Slowly at first, so that single mazes can be seen to land.
        self._due = min(_MOST_IN_A_FRAME, self._due + dt * (4 + self.tally.rounds / 2))
        while self._due >= 1 and self.tally.rounds < _MOST_ROUNDS:
            self._due -= 1
            self.tally.add_round()
        return True

    def draw(self, ui: Ui) -> None:
        theme, is_roomy = ui.theme, ui.width >= 860
        ui.button(Rect(14, 13, 32, 30), "back", self._shell.close)
        ui.text("Is every maze equally likely?", (58, 28), 22 if is_roomy else 17, bold=True)
        ui.text(
            f"{self.tally.rounds:,} from each",
            (ui.width - 16, 28),
            15 if is_roomy else 12,
            theme.muted,
            align=1,
        )
        odds = list(self.tally.odds["kruskal"].values())
        law = " and ".join(f"{odds.count(each)} at {each}" for each in dict.fromkeys(odds))
        answer = (
            f"Not with Kruskal (K): of these {len(odds)} mazes it makes {law}. "
            f"Wilson (W) makes each at 1/{len(odds)}. Bars are the tally; ticks, the exact odds."
        )
        size = 16 if is_roomy else 12
        lines = ui.wrapped(answer, ui.width - 32, size)
        for place, line in enumerate(lines):
            ui.text(line, (16, 62 + place * (size + 4)), size)
        top = 62 + len(lines) * (size + 4)
        places = split(
            Rect(16, top, ui.width - 32, ui.height - top - 36), 5, 3, 10 if is_roomy else 5
        )
        for tree, rect in zip(self._mazes, places, strict=True):
            self._draw_card(ui, tree, rect)
        draw_hints(ui, self.commands(), ui.height - 17)

    def _draw_card(self, ui: Ui, tree: Tree, rect: Rect) -> None:
        theme, tally, is_roomy = ui.theme, self.tally, rect.width > 190
        row = 26 if is_roomy else 25
        ui.box(rect, theme.panel)
        pitch = int(min((rect.width - 20) / 3, (rect.height - 2 * row - 22) / 2) * ui.scale)
        x, y = ui.pixels(rect).midtop
        pen = Pen(ui.pen((0, 0)).canvas, pitch, (x - pitch * 3 // 2, y + 10), 2 + 2 * is_roomy)
        draw_walls(pen, parts_of(self._mazes[tree]).layout(), theme.wall)
        for place, (name, color) in enumerate((("kruskal", theme.accent), ("wilson", theme.goal))):
            y = rect.bottom - 5 - row * (2 - place) + 8
            share, exact = tally.counts[name][tree] / max(1, tally.rounds), tally.odds[name][tree]
            size = 13 if is_roomy else 11
            ui.text(f"{name[0].upper()} {share:.1%}", (rect.x + 7, y), size, bold=is_roomy)
            if rect.width > 100:
                label = f"exactly {exact} = {float(exact):.1%}" if is_roomy else str(exact)
                ui.text(label, (rect.right - 7, y), size, theme.muted, align=1)
            track = Rect(rect.x + 7, y + 9, rect.width - 14, 5)
            ui.box(track, theme.control)
            ui.box(Rect(track.topleft, (track.width * min(1, share / _BAR_SCALE), 5)), color)
            tick = track.x + track.width * float(exact) / _BAR_SCALE
            ui.box(Rect(tick - 1, track.y - 2, 2, 9), theme.text, 0)

    def _maze_of(self, tree: Tree) -> Maze:
        maze = Maze.generate_raw(Tally.HEIGHT, Tally.WIDTH)
        parts_of(maze).store.set_many(np.array(sorted(tree)), False)
        maze.openings = ()
        return maze

    def _toggle(self) -> None:
        self._is_counting = not self._is_counting

    def _restart(self) -> None:
        self.tally, self._due, self._is_counting = Tally(), 0.0, True
