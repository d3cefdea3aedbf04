"""The game that `maze` opens: a Game with menus, sounds, the journey and saved progress."""

import contextlib
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.app import menus
from game.app.new_maze_panel import NewMazePanel
from game.basics.errors import MazeError
from game.basics.points import Cell, Point
from game.engine.scene import Command
from game.engine.sound import Sounds
from game.engine.theme import themes
from game.engine.widgets import Action
from game.engine.window import copy_text
from game.game import Game
from game.maze.maze import Maze
from game.recipe import Recipe, code_of
from game.rules.game_in_hand import GameInHand
from game.rules.journey import Level, daily, journey
from game.scenes.hud import moves_text
from game.storage.saves import Saves

if TYPE_CHECKING:  # the lesson is imported when it is opened, to keep the start quick
    from game.app.lesson.pane import Pane
    from game.app.lesson.scene import LessonScene

_SAVE_EVERY = 0.4  # seconds, at most, while something changes


def _progress(attempt: GameInHand) -> object:
    return attempt.play.moves, attempt.play._state, attempt.helped, attempt.light is None


class App(Game):
    """With no maze it takes up the saved game. With no folder it saves nothing."""

    def __init__(
        self, maze: Maze | None, folder: Path | None, size: tuple[int, int] = (600, 680)
    ) -> None:
        super().__init__(maze, size=size)
        shell = self._shell
        self._sounds = Sounds()
        self._saves = Saves(folder, partial(shell.say, keep=True)) if folder else None
        self._keys_held = 0
        self._tips_given: set[str] = set()
        self._scene.menu = self._open_menu
        self._scene.more_commands = [
            Command(("c",), "Choose a kind of maze", self._choose_maze),
            Command(("j",), "Journey", self._open_map),
            Command(("l",), "Watch it being built", self._watch, hint="lesson"),
            Command(("ctrl+c",), "Copy the code", self._copy_code),
            Command(("ctrl+v",), "Paste a code", lambda: self._enter_code().paste()),
            Command(("ctrl+s",), "Save or print", self._open_save),
            Command(("o",), "Sound on or off", self._toggle_sound),
            Command(("m",), "Menu (or Esc)", self._open_menu, hint="menu"),
        ]
        if self._saves:
            settings = self._saves.settings.data
            self.theme = themes().get(settings.get("theme", ""), self.theme)
            self._sounds.is_on = settings.get("sound", True)
            shell.reduced_motion = settings.get("reduced_motion", False)
            if maze is None:
                self._resume(self._saves)
        self.mark_saved()

    def mark_saved(self) -> None:
        """Only what changes from here on is saved."""
        self._saved_settings, self._since_save = self._settings(), 0.0
        self._saved_attempt = self._scene.attempt
        self._saved_progress = _progress(self._saved_attempt)

    def prepare(self, *, fog: bool) -> None:
        """Do the searching for the first maze now, rather than at the moment of winning."""
        self._scene.attempt.prepare(fog=fog)

    def open_lesson(self, maze: Maze, panes: "list[Pane]") -> "LessonScene":
        from game.app.lesson.scene import LessonScene

        def play(built: Maze) -> None:
            if built is not self.maze:
                self._scene.fetch(lambda: built)

        self._scene.announce()
        scene = LessonScene(self._shell, maze, panes, play)
        self._shell.open(scene)
        return scene

    def run(self) -> None:
        try:
            super().run()
        finally:
            self._save()

    def step(self, dt: float) -> None:
        super().step(dt)
        self._since_save += dt
        if self._since_save >= _SAVE_EVERY or self._saved_attempt is not self._scene.attempt:
            self._save()

    def on_new_maze(self) -> None:
        level, kinds = self._scene.attempt.level, {thing.kind for thing in self.maze.things}
        self._keys_held = len(self.play.keys)
        if self.play.moves:
            return
        if level and level.tip:
            self.say(level.tip)
        elif "chaser" in kinds:
            self._tip_once("The chaser answers a move with up to two steps at you.")
        elif "door" in kinds:
            self._tip_once("A key opens the door with the same sign.")
        elif self.maze.shape != "square":
            self._tip_once("Press two arrows at once to go diagonally.")

    def on_enter(self, cell: Cell) -> None:
        has_new_key, self._keys_held = len(self.play.keys) > self._keys_held, len(self.play.keys)
        if self.play.caught or has_new_key:
            self._sounds.play("caught" if self.play.caught else "key")
        elif self._scene.field.player.moves_left <= 2:  # not for each cell of a long dash
            self._sounds.play("move")

    def on_bump(self, direction: Point) -> None:
        self._sounds.play("bump")

    def on_win(self) -> None:
        super().on_win()
        self._sounds.play("win")
        scene, level = self._scene, self._scene.attempt.level
        if (outcome := scene.outcome) is None:
            return
        if self._saves and (key := level.key if level else code_of(self.maze)):
            if best := self._saves.results.data.get(key):
                outcome = outcome._replace(
                    detail=f"{outcome.detail} Your best was {best['moves']}."
                )
            if not (best and scene.attempt.helped):
                self._saves.record(key, self.play.moves, outcome.stars or 1, self.seconds)
        if level:
            keys = [each.key for each in journey()]
            later = journey()[keys.index(level.key) + 1 :] if level.key in keys else ()
            onward: tuple[str, Action] = ("Menu (Enter)", self._open_menu)
            if later:
                onward = "Next level (Enter)", partial(self._start_level, later[0])
            outcome = outcome._replace(buttons=[onward, *outcome.buttons[1:]])
        scene.outcome = outcome

    def _tip_once(self, tip: str) -> None:
        if tip not in self._tips_given:
            self._tips_given.add(tip)
            self.say(tip)

    def _is_animated(self) -> bool:
        return False

    def _settings(self) -> dict[str, object]:
        motion = self._shell.reduced_motion
        return {"theme": self.theme.name, "sound": self._sounds.is_on, "reduced_motion": motion}

    def _save(self) -> None:
        if saves := self._saves:
            if changed := dict(self._settings().items() - self._saved_settings.items()):
                saves.settings.update(lambda settings: settings.update(changed))
            last, now = self._saved_attempt, self._scene.attempt
            if _progress(last) != self._saved_progress:
                saves.keep(last)
            elif last is not now or not self._shell.running:
                saves.keep_clock(last)
            is_closing_on_it = not self._shell.running and self._shell.scenes[-1] is self._scene
            if now is not last or (is_closing_on_it and not now.play.moves):
                saves.keep(now)
        self.mark_saved()

    def _resume(self, saves: Saves) -> None:
        games = list(saves.games.data.items())
        for key in [key for key, game in games if game["plain"]][-1:]:
            with contextlib.suppress(MazeError):  # the store has told of it
                self._scene.begin(saves.restore(key))
        for key, game in games[-1:]:
            if not game["plain"]:
                resume = partial(self._continue, saves, key)
                self._shell.say(f"Unfinished: {game['name']}", ("Continue", resume))

    def _continue(self, saves: Saves, key: str) -> None:
        self._save()
        self._shell.work(partial(saves.restore, key), self._scene.begin)

    def _unfinished(self) -> list[tuple[str, Action]]:
        """The saved games other than that in hand."""
        if (saves := self._saves) is None:
            return []
        self._save()
        attempt = self._scene.attempt
        in_hand = saves.key_of(attempt) if attempt.is_half_played else None
        return [
            (
                f"{game['name']} · {moves_text(len(game['moves']))}",
                partial(self._continue, saves, key),
            )
            for key, game in saves.unfinished().items()
            if key != in_hand
        ]

    def _open_menu(self) -> None:
        entries: list[tuple[str, Action]] = [
            ("New maze…", self._choose_maze),
            ("Journey", self._open_map),
            ("Daily maze", lambda: self._start_level(daily(date.today()))),
            ("Watch it being built", self._watch),
            ("Play a code…", self._enter_code),
            ("Copy this code", self._copy_code),
            ("Save or print…", self._open_save),
            ("Settings", lambda: self._shell.open(menus.Settings(self._shell, self._sounds))),
            ("All keys", self._scene.show_help),
            ("Quit", self.quit),
        ]
        if self._scene.attempt.level:
            entries.insert(0, ("A plain maze", lambda: self._scene.build(Recipe())))
        if games := self._unfinished():
            entries.insert(
                0, ("Continue…", lambda: self._shell.open(menus.Unfinished(self._shell, games)))
            )
        self._shell.open(menus.Menu(self._shell, entries, code_of(self.maze) or ""))

    def _choose_maze(self) -> None:
        self._shell.open(NewMazePanel(self._shell, self._scene.sizer.wanted, self._scene.build))

    def _open_map(self) -> None:
        stars = [self._saves.stars(level.key) if self._saves else 0 for level in journey()]
        self._shell.open(menus.JourneyMap(self._shell, stars, self._start_level))

    def _start_level(self, level: Level) -> None:
        self._save()
        self._shell.work(
            lambda: GameInHand.prepared(Recipe.parse(level.code).build(), level), self._scene.begin
        )

    def _watch(self) -> None:
        from game.app.lesson.scene import first_algorithm, record

        maze = self.maze
        self._shell.work(
            partial(record, maze, [first_algorithm(maze)]),
            lambda panes: self.open_lesson(maze, panes).toggle(),
        )

    def _copy_code(self) -> None:
        if (code := code_of(self.maze)) is None:
            self.say("This maze has no code, since it comes from a file. Save it to share it.")
        else:
            self.say(f"Copied {code}" if copy_text(code) else f"The code is {code}")

    def _enter_code(self) -> menus.CodeEntry:
        entry = menus.CodeEntry(self._shell, self._scene.build)
        self._shell.open(entry)
        return entry

    def _open_save(self) -> None:
        self._shell.open(menus.SavePanel(self._shell, self.maze))

    def _toggle_sound(self) -> None:
        self._sounds.is_on = not self._sounds.is_on
        self.say("Sound is on." if self._sounds.is_on else "Sound is off.")
