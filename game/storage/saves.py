"""What is kept between runs: settings, best results and games in hand. See docs/playing.md."""

import base64
import contextlib
import hashlib
import math
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np

from game.basics.errors import MazeError
from game.basics.numbers import is_whole
from game.formats import document
from game.formats.atomic import write_atomically
from game.maze.algorithms.registry import BUILT_IN, RAW
from game.maze.maze import Maze, parts_of
from game.recipe import Recipe, recipe_like, reseeded
from game.rules.game_in_hand import GameInHand
from game.rules.journey import Level
from game.scenes.sizes import size_text
from game.storage.stores import Data, Store

MOST_UNFINISHED = 8
_UNBEGUN = "unbegun"  # the key of a plain maze that is only kept for its kind and size
_MAZE_FILE = re.compile(r"maze-[0-9a-f]{16}\.json")
_MOST_QUICK_CELLS = 2500
_SETTINGS = {"theme": str, "sound": bool, "reduced_motion": bool}
_RESULT = {"moves": int, "stars": int, "seconds": int | float}
_GAME = {"moves": list, "seconds": int | float, "helped": bool, "name": str, "plain": bool}


def _has_fields(entry: Data, fields: Data) -> bool:
    has_all = all(isinstance(entry[name], kind) for name, kind in fields.items())
    return has_all and math.isfinite(entry["seconds"])


def _is_plain(attempt: GameInHand) -> bool:
    """A plain small maze resumes by itself; any other is offered."""
    recipe = Recipe.of(attempt.maze)
    return (
        recipe is not None
        and (recipe.shape, recipe.keys, recipe.chaser) == ("square", 0, False)
        and recipe.mask is None
        and recipe.algorithm in BUILT_IN - {RAW}
        and recipe.width * recipe.height <= _MOST_QUICK_CELLS
        and attempt.level is None
        and attempt.light is None
    )


def _name_of(attempt: GameInHand) -> str:
    if attempt.level:
        return attempt.level.name
    maze, kinds = attempt.maze, {thing.kind for thing in attempt.maze.things}
    extras = {
        maze.shape: maze.shape != "square",
        "keys": "key" in kinds,
        "chaser": "chaser" in kinds,
    }
    extras["fog"] = attempt.light is not None
    return ", ".join([size_text(maze), *(word for word, has in extras.items() if has)])


class Saves:
    def __init__(self, folder: Path, tell: Callable[[str], None]) -> None:
        self._folder = folder
        self.settings = Store(
            folder / "settings.json",
            lambda data: all(
                isinstance(data.get(name, kind()), kind) for name, kind in _SETTINGS.items()
            ),
            tell,
        )
        self.results = Store(
            folder / "results.json",
            lambda data: all(_has_fields(entry, _RESULT) for entry in data.values()),
            tell,
        )
        self.games = Store(
            folder / "games.json",
            lambda data: all(_has_fields(entry, _GAME) for entry in data.values()),
            tell,
        )
        self._filed: tuple[Maze, object, str] | None = None

    def record(self, key: str, moves: int, stars: int, seconds: float) -> None:
        def keep_best(results: Data) -> None:
            old = results.get(key, {})
            results[key] = {
                "moves": min(moves, old.get("moves", moves)),
                "stars": max(stars, old.get("stars", stars)),
                "seconds": min(round(seconds, 1), old.get("seconds", math.inf)),
            }

        self.results.update(keep_best)

    def stars(self, key: str) -> int:
        return int(self.results.data.get(key, {}).get("stars", 0))

    def key_of(self, attempt: GameInHand) -> str | None:
        """What its game is kept under: the maze's code, or the name of a file that holds it."""
        recipe = Recipe.of(attempt.maze)
        code = recipe.code if recipe and recipe.algorithm in BUILT_IN else None
        return code or self._file_for(attempt.maze)

    def unfinished(self) -> dict[str, Data]:
        """The games that were begun and not won, the latest first."""
        return {key: game for key, game in reversed(self.games.data.items()) if game["moves"]}

    def keep(self, attempt: GameInHand) -> None:
        """Save the game in hand. It replaces only an earlier state of the same maze."""
        play, light, is_plain = attempt.play, attempt.light, _is_plain(attempt)
        is_begun = attempt.is_half_played
        is_over = play.won or (not play.moves and attempt.seconds > 0)  # or undone to its start
        if not (is_begun or is_over or is_plain) or (key := self.key_of(attempt)) is None:
            return
        entry = {
            "name": _name_of(attempt),
            "plain": is_plain,
            "maze": str(reseeded(recipe_like(attempt.maze))) if play.won else key,
            "level": attempt.level._asdict() if attempt.level else None,
            "moves": [state.vertex for state in play._states[1:]] if is_begun else [],
            "seconds": round(attempt.seconds, 2) if is_begun else 0,
            "helped": attempt.helped and not play.won,
            "seen": None
            if light is None
            else base64.b64encode(np.packbits(light).tobytes()).decode(),
        }

        def put_last(games: Data) -> None:
            if is_begun or is_over:
                games.pop(key, None)
            if is_plain:
                games.pop(_UNBEGUN, None)
            if is_begun or is_plain:
                games[key if is_begun else _UNBEGUN] = entry
            for oldest in [each for each in games if each != _UNBEGUN][:-MOST_UNFINISHED]:
                del games[oldest]

        before = {key, *self.games.data}
        self.games.update(put_last)
        for name in before - self.games.data.keys() if self.games.is_saved else ():
            if _MAZE_FILE.fullmatch(name):
                self._filed = None
                with contextlib.suppress(OSError):
                    (self._folder / name).unlink()

    def keep_clock(self, attempt: GameInHand) -> None:
        """Save only the time, so as not to undo moves that another window has made meanwhile."""
        if attempt.is_half_played and (key := self.key_of(attempt)):
            seconds = round(attempt.seconds, 2)
            self.games.update(lambda games: games.get(key, {}).update(seconds=seconds))

    def restore(self, key: str) -> GameInHand:
        """Replay a game. If that fails, the store is set aside and begun anew with the others."""
        if key not in self.games.data:
            raise MazeError("that game has been finished meanwhile")
        try:
            return self._replay(self.games.data[key])
        except (OSError, ValueError, TypeError, KeyError) as error:
            others = {name: game for name, game in self.games.data.items() if name != key}
            self.games.set_aside()
            self.games.update(lambda games: games.update(others))
            raise MazeError("the saved game cannot be played again") from error

    def _replay(self, entry: Data) -> GameInHand:
        if _MAZE_FILE.fullmatch(entry["maze"]):
            text = (self._folder / entry["maze"]).read_text("utf-8")
            maze = document.from_document(document.parse(text))
        else:
            maze = Recipe.parse(entry["maze"]).build()
        attempt = GameInHand.prepared(maze, Level(**entry["level"]) if entry["level"] else None)
        attempt.seconds, attempt.helped = entry["seconds"], entry["helped"]
        for vertex in entry["moves"]:
            is_cell = is_whole(vertex) and 0 <= vertex < len(maze.cells)
            if not is_cell or not attempt.play.move(maze.cells[vertex]):
                raise MazeError("a saved move goes through a wall")
        attempt.light = None
        if entry["seen"] is not None:
            seen = np.frombuffer(base64.b64decode(entry["seen"]), dtype=np.uint8)
            attempt.light = np.unpackbits(seen, count=len(maze.cells))
            attempt.look_around()
        return attempt

    def _file_for(self, maze: Maze) -> str | None:
        """Save a maze that has no code, once, under a name made from its content."""
        if self._filed is None or self._filed[:2] != (maze, parts_of(maze).state()):
            data = document.write(document.to_document(maze, weights=maze.seed is not None))
            name = f"maze-{hashlib.sha256(data).hexdigest()[:16]}.json"
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                write_atomically(self._folder / name, data)
            except (OSError, MazeError):
                self.games.complain()
                name = ""
            self._filed = maze, parts_of(maze).state(), name
        return self._filed[2] or None
