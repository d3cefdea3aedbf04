"""What is kept between runs: settings, best results and games in hand. See docs/playing.md."""

import base64
import contextlib
import hashlib
import math
from collections.abc import Callable
from pathlib import Path

import numpy as np

from game.formats import document
from game.formats.atomic import write_atomically
from game.formats.stores import Data, Store
from game.graph.graph import is_whole
from game.maze.errors import MazeError
from game.maze.maze import Maze
from game.maze.registry import BUILT_IN, RAW
from game.play.journey import Level
from game.recipe import Recipe
from game.ui.attempt import Attempt

QUICK, OTHER = "quick", "continue"  # the two slots for a game in hand

_MOST_QUICK_CELLS = 2500
_SETTINGS = {"theme": str, "sound": bool, "reduced_motion": bool}
_RESULT = {"moves": int, "stars": int, "seconds": int | float}
_GAME = {"moves": list, "seconds": int | float, "helped": bool, "name": str}


def _has_fields(entry: Data, fields: Data) -> bool:
    has_all = all(isinstance(entry[name], kind) for name, kind in fields.items())
    return has_all and math.isfinite(entry["seconds"])


def slot_for(attempt: Attempt) -> str:
    """A plain small maze resumes by itself; any other is offered."""
    recipe = Recipe.of(attempt.maze)
    is_plain = (
        recipe is not None
        and (recipe.shape, recipe.keys, recipe.chaser) == ("square", 0, False)
        and recipe.mask is None
        and recipe.algorithm in BUILT_IN - {RAW}
        and recipe.width * recipe.height <= _MOST_QUICK_CELLS
    )
    return QUICK if is_plain and attempt.level is None and attempt.light is None else OTHER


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
        self._ours: set[str] = set()  # the slots whose game this window has taken up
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

    def holds(self, slot: str) -> bool:
        """Whether the game in this slot is one that this window has taken up."""
        return slot in self._ours

    def keep(self, attempt: Attempt) -> None:
        """Save the game in hand. One not yet begun never replaces another window's or run's."""
        slot, play = slot_for(attempt), attempt.play
        if not play.moves and slot not in self._ours and self.games.data.get(slot, {}).get("moves"):
            return
        self._ours.add(slot)
        if play.won and slot == OTHER:
            self.games.update(lambda games: games.pop(slot, None))
            return
        maze, light = attempt.maze, attempt.light
        recipe = Recipe.of(maze)
        code = recipe.code if recipe and recipe.algorithm in BUILT_IN else None
        entry = {
            "name": attempt.level.name if attempt.level else f"{maze.width}×{maze.height}",
            "code": code,
            "file": None if code else self._file_for(maze),
            "level": attempt.level._asdict() if attempt.level else None,
            "moves": [state.vertex for state in play._states[1:]],
            "seconds": round(attempt.seconds, 2),
            "helped": attempt.helped,
            "seen": None
            if light is None
            else base64.b64encode(np.packbits(light).tobytes()).decode(),
        }
        if code or entry["file"]:
            replaced = self.games.data.get(slot, {}).get("file")
            self.games.update(lambda games: games.update({slot: entry}))
            if replaced and replaced != entry["file"] and self.games.is_saved:
                with contextlib.suppress(OSError):
                    (self._folder / Path(replaced).name).unlink()

    def restore(self, slot: str) -> Attempt:
        """Replay the game in a slot. If that fails, the store is set aside."""
        try:
            attempt = self._replay(self.games.data[slot])
        except (OSError, ValueError, TypeError, KeyError) as error:
            self.games.set_aside()
            raise MazeError("the saved game cannot be played again") from error
        self._ours.add(slot)
        return attempt

    def _replay(self, entry: Data) -> Attempt:
        if entry["code"]:
            maze = Recipe.parse(entry["code"]).build()
        else:
            text = (self._folder / Path(entry["file"]).name).read_text("utf-8")
            maze = document.from_document(document.parse(text))
        attempt = Attempt.prepared(maze, Level(**entry["level"]) if entry["level"] else None)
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
        if self._filed is None or self._filed[:2] != (maze, maze._state()):
            data = document.write(document.to_document(maze, weights=maze.seed is not None))
            name = f"maze-{hashlib.sha256(data).hexdigest()[:16]}.json"
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                write_atomically(self._folder / name, data)
            except (OSError, MazeError):
                self.games.complain()
                name = ""
            self._filed = maze, maze._state(), name
        return self._filed[2] or None
