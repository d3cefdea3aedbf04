"""The ways from the maze to the app's other screens: by key, and through the menu."""

from datetime import date
from functools import cached_property, partial
from typing import TYPE_CHECKING

from game.app.autosave import Autosave
from game.app.code_entry import CodeEntry
from game.app.journey_map import JourneyMap
from game.app.menus import MainMenu, Settings, Unfinished
from game.app.new_maze_panel import NewMazePanel
from game.app.save_panel import SavePanel
from game.engine.menu import Button
from game.engine.panels import show_help
from game.engine.screen import Command
from game.engine.sound import Sounds
from game.engine.window import copy_text
from game.recipe import Recipe, code_of
from game.rules.game_in_hand import GameInHand
from game.rules.journey import Level, daily, journey
from game.scenes.table import Table

if TYPE_CHECKING:
    from game.app.editor.workshop import Workshop


class Navigator:
    """A new screen joins the app with a method here, and a line in `commands` or `open_menu`."""

    def __init__(self, table: Table, sounds: Sounds, autosave: Autosave) -> None:
        self._table = table
        self._stage = table.stage
        self._push = table.stage.scenes.push
        self._say = table.stage.notices.say
        self._sounds = sounds
        self._autosave = autosave

    @cached_property
    def workshop(self) -> "Workshop":
        """The editor's. It is imported when wanted, to keep the start quick."""
        from game.app.editor.workshop import Workshop

        return Workshop(self._table, self._autosave.folder)

    def commands(self) -> list[Command]:
        """The keys that the app adds to those of any game."""
        forecast = Command(
            ("x",), "The chaser's answers", self._toggle_forecasts, hint="its answers"
        )
        return [
            *([forecast] if self._table.round.overhead.has_chaser else []),
            Command(("c",), "Choose a kind of maze", self._choose_maze),
            Command(("j",), "Journey", self._open_map),
            Command(("l",), "Watch it being built", self._watch, hint="lesson"),
            self._edit_command(),
            Command(("ctrl+c",), "Copy the code", self._copy_code),
            Command(("ctrl+v",), "Paste a code", self._paste_code),
            Command(("ctrl+s",), "Save or print", self._open_save),
            Command(("o",), "Sound on or off", self._toggle_sound),
            Command(("m",), "Menu (or Esc)", self.open_menu, hint="menu"),
        ]

    def open_menu(self) -> None:
        in_hand = self._table.in_hand
        entries: list[Button] = []
        if games := self._autosave.unfinished():
            entries.append(("Continue…", partial(self._push, Unfinished(self._stage, games))))
        if in_hand.level:
            entries.append(("A plain maze", partial(self._table.build, Recipe())))
        entries += [
            ("New maze…", self._choose_maze),
            ("Journey", self._open_map),
            ("Daily maze", self._start_daily),
            ("Watch it being built", self._watch),
            ("Level editor", self._edit),
            ("Play a code…", self._enter_code),
            ("Copy this code", self._copy_code),
            ("Save or print…", self._open_save),
            ("Settings", self._open_settings),
            ("All keys", partial(show_help, self._stage)),
            ("Quit", self._stage.quit),
        ]
        self._push(MainMenu(self._stage, entries, code_of(in_hand.maze) or ""))

    def start_level(self, level: Level) -> None:
        def prepare() -> GameInHand:
            return GameInHand.prepared(Recipe.parse(level.code).build(), level)

        self._autosave.save()
        self._stage.worker.start(prepare, self._table.begin)

    def _start_daily(self) -> None:
        self.start_level(daily(date.today()))

    def _choose_maze(self) -> None:
        self._push(NewMazePanel(self._stage, self._table.sizer.wanted, self._table.build))

    def _open_map(self) -> None:
        stars = [self._autosave.stars(level) for level in journey()]
        self._push(JourneyMap(self._stage, stars, self.start_level))

    def _watch(self) -> None:
        from game.app.lessons import watch  # imported when wanted, to keep the start quick

        watch(self._table)

    def _edit_command(self) -> Command:
        if self._table.in_hand.is_trial:
            return Command(("e",), "Back to the editor", self._edit, hint="editor")
        return Command(("e",), "Level editor", self._edit)

    def _edit(self) -> None:
        if self._table.in_hand.is_trial:
            self.workshop.go_back()
        else:
            self.workshop.choose_level()

    def _copy_code(self) -> None:
        code = code_of(self._table.in_hand.maze)
        if code is None:
            self._say("This maze has no code, since it comes from a file. Save it to share it.")
        elif copy_text(code):
            self._say(f"Copied {code}")
        else:
            self._say(f"The code is {code}")

    def _enter_code(self) -> CodeEntry:
        entry = CodeEntry(self._stage, self._table.build)
        self._push(entry)
        return entry

    def _paste_code(self) -> None:
        self._enter_code().paste()

    def _open_save(self) -> None:
        self._push(SavePanel(self._stage, self._table.in_hand.maze))

    def _open_settings(self) -> None:
        self._push(Settings(self._stage, self._sounds))

    def _toggle_forecasts(self) -> None:
        overhead = self._table.round.overhead
        overhead.shows_forecasts = not overhead.shows_forecasts

    def _toggle_sound(self) -> None:
        self._sounds.is_on = not self._sounds.is_on
        self._say("Sound is on." if self._sounds.is_on else "Sound is off.")
