"""The menu, and the small panels behind it: settings, the journey's map, codes and saving."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from pygame import Rect

from game.basics.errors import MazeError
from game.engine.keys import Press
from game.engine.notices import sentence
from game.engine.panels import Panel, split
from game.engine.scene import Command
from game.engine.shell import Shell
from game.engine.sound import Sounds
from game.engine.widgets import Action, Ui
from game.engine.window import pasted_text
from game.maze.maze import Maze
from game.recipe import Recipe, code_of
from game.rules.journey import Level, journey, levels_open
from game.rules.rules import best_route

_LONGEST_CODE = 120


class Menu(Panel):
    def __init__(self, shell: Shell, entries: Sequence[tuple[str, Action]], footer: str) -> None:
        super().__init__(shell)
        self._entries, self._footer = entries, footer

    def commands(self) -> list[Command]:
        return [Command(("escape", "backspace", "m"), "Close", self.shell.close)]

    def draw(self, ui: Ui) -> None:
        rows = (len(self._entries) + 1) // 2
        area = self.frame(ui, "Menu", 380, rows * 46 + 42)
        places = split(Rect(area.topleft, (area.width, area.height - 50)), 2, rows)
        for (label, action), rect in zip(self._entries, places, strict=False):
            ui.button(rect, label, self.closing(action))
        lines = self._footer, "To open a maze file, drop it on the window."
        for line, y in zip(lines, (area.bottom - 26, area.bottom - 6), strict=True):
            ui.text(line, (area.centerx, y), 13, ui.theme.muted, align=0.5, room=area.width)


class Unfinished(Panel):
    def __init__(self, shell: Shell, games: Sequence[tuple[str, Action]]) -> None:
        super().__init__(shell)
        self._games = games

    def draw(self, ui: Ui) -> None:
        area = self.frame(ui, "Continue", 340, 44 * len(self._games) - 8)
        for (label, action), rect in zip(
            self._games, split(area, 1, len(self._games)), strict=True
        ):
            ui.button(rect, label, self.closing(action))


class Settings(Panel):
    def __init__(self, shell: Shell, sounds: Sounds) -> None:
        super().__init__(shell)
        self._sounds = sounds

    def draw(self, ui: Ui) -> None:
        shell, sounds = self.shell, self._sounds

        def switch(owner: object, name: str) -> tuple[str, Callable[[int], object]]:
            is_on = getattr(owner, name)
            return "on" if is_on else "off", lambda _: setattr(owner, name, not is_on)

        rows = {
            "Theme": (shell.theme.name, shell.next_theme),
            "Sound": switch(sounds, "is_on"),
            "Reduced motion": switch(shell, "reduced_motion"),
            "Full screen": (
                "on" if shell.window.is_full else "off",
                lambda _: shell.window.toggle_full_screen(),
            ),
        }
        area = self.frame(ui, "Settings", 300, 42 * len(rows) - 8)
        for (name, (value, turn)), rect in zip(
            rows.items(), split(area, 1, len(rows)), strict=True
        ):
            ui.text(name, rect.midleft)
            ui.chooser(Rect(rect.right - 150, rect.y, 150, rect.height), value, turn)


class JourneyMap(Panel):
    def __init__(self, shell: Shell, stars: list[int], start: Callable[[Level], None]) -> None:
        super().__init__(shell)
        self._stars, self._start = stars, start
        self._open = levels_open([bool(earned) for earned in stars])
        self._next = stars.index(0) if 0 in stars else 0

    def press(self, press: Press) -> bool:
        ui = self.shell.ui
        if ui.focus is None:  # keys begin at the next level
            ui.focus = [control.label for control in ui.controls].index(str(self._next + 1))
        return False

    def draw(self, ui: Ui) -> None:
        levels, rows = journey(), (len(self._stars) + 5) // 6
        area = self.frame(ui, "Journey", 460, rows * 66 + 40)
        total = f"{sum(self._stars)} of {3 * len(levels)} stars"
        ui.text(total, (area.right - 34, area.y - 26), 14, ui.theme.muted, align=1)
        places = split(Rect(area.topleft, (area.width, area.height - 44)), 6, rows, gap=10)
        shown = self._next
        for number, (level, rect) in enumerate(zip(levels, places, strict=False)):
            face = Rect(rect.topleft, (rect.width, rect.height - 18))
            if ui.points_at_next(rect):
                shown = number
            click = self.closing(partial(self._start, level)) if number < self._open else None
            ui.button(face, str(number + 1), click, strong=number == self._next)
            if click:
                ui.stars((rect.centerx, rect.bottom - 7), self._stars[number], 6.5)
        tip = levels[shown].tip if shown < self._open else "Solve earlier levels to open this one."
        ui.text(levels[shown].name, (area.centerx, area.bottom - 26), 15, bold=True, align=0.5)
        ui.text(
            tip, (area.centerx, area.bottom - 5), 13, ui.theme.muted, align=0.5, room=area.width
        )


class CodeEntry(Panel):
    def __init__(self, shell: Shell, build: Callable[[Recipe], None]) -> None:
        super().__init__(shell)
        self._build = build
        self._text = self._problem = ""

    def commands(self) -> list[Command]:
        return [
            Command(("escape",), "Close", self.shell.close),
            Command(("enter",), "Play", self._submit),
            Command(("backspace",), "Delete", self._delete, repeats=True),
            Command(("ctrl+v",), "Paste", self.paste),
        ]

    def press(self, press: Press) -> bool:
        if press.text and press.text.isprintable():
            self._text, self._problem = (self._text + press.text)[:_LONGEST_CODE], ""
            return True
        return False

    def paste(self) -> None:
        self._text = " ".join(pasted_text().split())[:_LONGEST_CODE]
        self._problem = "" if self._text else "There is no text on the clipboard."

    def draw(self, ui: Ui) -> None:
        area, theme = self.frame(ui, "Play a code", 400, 146), ui.theme
        field = Rect(area.topleft, (area.width, 40))
        ui.box(field, theme.accent)
        ui.box(field.inflate(-4, -4), theme.floor, 6)
        shown = self._text
        while ui.measure(shown, 16) > field.width - 28:
            shown = shown[1:]
        width = ui.text(shown, (field.x + 12, field.centery), 16) if shown else 0
        ui.box(Rect(field.x + 13 + width, field.y + 10, 2, 20), theme.accent, 0)
        note = self._problem or "Type or paste a code, such as 12x8-kruskal-48213."
        for place, line in enumerate(ui.wrapped(note, area.width, 13)[:3]):
            ui.text(
                line,
                (area.x, field.bottom + 16 + 17 * place),
                13,
                theme.alert if self._problem else theme.muted,
            )
        paste, play = split(Rect(area.x, area.bottom - 36, area.width, 36), 2, 1)
        ui.button(paste, "Paste (Ctrl+V)", self.paste)
        ui.button(play, "Play (Enter)", self._submit, strong=True)

    def _delete(self) -> None:
        self._text, self._problem = self._text[:-1], ""

    def _submit(self) -> None:
        try:
            recipe = Recipe.parse(self._text)
        except MazeError as error:
            self._problem = sentence(error)
            return
        self.shell.close()
        self._build(recipe)


class SavePanel(Panel):
    """Saves into the folder that the game was started in, and never over another file."""

    def __init__(self, shell: Shell, maze: Maze) -> None:
        super().__init__(shell)
        self._maze, self._with_solution = maze, False
        here = Path.cwd()
        self._folder = here if os.access(here, os.W_OK) and here != here.parent else Path.home()

    def draw(self, ui: Ui) -> None:
        area = self.frame(ui, "Save this maze", 380, 204)
        kinds = {
            ".pdf": "PDF, to print",
            ".png": "PNG picture",
            ".svg": "SVG drawing",
            ".json": "JSON, to open again",
            ".txt": "Text",
            ".tmx": "Tiled map",
        }
        places = split(Rect(area.topleft, (area.width, 172)), 2, 4)
        for (kind, label), rect in zip(kinds.items(), places, strict=False):
            fits = self._maze.shape == "square" or kind not in (".txt", ".tmx")
            ui.button(rect, label, self.closing(partial(self._save, kind)) if fits else None)
        ui.text("With the solution", (places[6].right, places[6].centery), align=1)
        ui.chooser(places[7], "yes" if self._with_solution else "no", self._toggle)
        at = area.centerx, area.bottom - 8
        ui.text(f"Into {self._folder}", at, 13, ui.theme.muted, align=0.5, room=area.width)

    def _toggle(self, way: int) -> None:
        self._with_solution = not self._with_solution

    def _save(self, kind: str) -> None:
        from game.formats.files import save

        stem = f"maze-{code_of(self._maze) or 'saved'}" + "-solved" * self._with_solution
        paths = (self._folder / f"{stem}{f'-{n}' * (n > 1)}{kind}" for n in count(1))
        path = next(path for path in paths if not path.exists())
        self.shell.work(
            lambda: save(self._maze, path, best_route(self._maze) if self._with_solution else None),
            lambda _: self.shell.say(f"Saved {path.name} in {path.parent}"),
        )
