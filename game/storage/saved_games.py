"""A game in hand as a record, and back."""

import base64

import numpy as np

from game.basics.arrays import Ints
from game.basics.errors import MazeError
from game.maze.algorithms.registry import BUILT_IN, RAW
from game.maze.maze import Maze
from game.maze.shapes.table import DEFAULT_SHAPE
from game.recipe import Recipe, size_text
from game.rules.game_in_hand import GameInHand
from game.rules.journey import Level
from game.rules.play import track_of
from game.storage.records import MOST_SECONDS, SavedGame, SavedLevel

_MOST_QUICK_CELLS = 2500


def is_plain(game: GameInHand) -> bool:
    """Whether it is small and simple enough to resume by itself. Any other is offered."""
    recipe = Recipe.of(game.maze)
    if recipe is None or game.level is not None or game.light is not None:
        return False
    return (
        recipe.shape == DEFAULT_SHAPE
        and recipe.mask is None
        and not (recipe.keys or recipe.chaser)
        and recipe.algorithm in BUILT_IN - {RAW}
        and recipe.width * recipe.height <= _MOST_QUICK_CELLS
    )


def to_record(game: GameInHand, maze_source: str) -> SavedGame:
    """The record of a game whose maze is built by this code, or lies in this file."""
    is_begun = game.is_half_played
    later_states = track_of(game.play).states()[1:] if is_begun else []
    return SavedGame(
        name=_name_of(game),
        plain=is_plain(game),
        maze=maze_source,
        level=None if game.level is None else _level_record(game.level),
        moves=[state.vertex for state in later_states],
        seconds=stored_seconds(game.seconds) if is_begun else 0,
        helped=game.helped and not game.play.won,
        seen=None if game.light is None else _packed(game.light),
    )


def from_record(record: SavedGame, maze: Maze) -> GameInHand:
    """The game played again up to where it was. A ValueError if the record does not fit."""
    level = None if record["level"] is None else Level(**record["level"])
    game = GameInHand.prepared(maze, level)
    game.seconds = record["seconds"]
    game.helped = record["helped"]
    track = track_of(game.play)
    for vertex in record["moves"]:
        if not track.move(vertex):
            raise MazeError("a saved move goes through a wall")
    game.light = None
    if record["seen"] is not None:
        seen = np.frombuffer(base64.b64decode(record["seen"]), dtype=np.uint8)
        game.light = np.unpackbits(seen, count=len(maze.cells))
        game.look_around()
    return game


def stored_seconds(seconds: float, decimals: int = 2) -> float:
    """A time, rounded and within the limits of a record."""
    return round(max(0, min(seconds, MOST_SECONDS)), decimals)


def _packed(light: Ints) -> str:
    return base64.b64encode(np.packbits(light).tobytes()).decode()


def _level_record(level: Level) -> SavedLevel:
    return SavedLevel(name=level.name, code=level.code, tip=level.tip, fog=level.fog)


def _name_of(game: GameInHand) -> str:
    """What the list of unfinished games calls it, such as "9×9, hex, keys"."""
    if game.level:
        return game.level.name
    maze = game.maze
    kinds = {thing.kind for thing in maze.things}
    extras = {
        maze.shape: maze.shape != DEFAULT_SHAPE,
        "keys": "key" in kinds,
        "chaser": "chaser" in kinds,
        "fog": game.light is not None,
    }
    return ", ".join([size_text(maze), *(word for word, applies in extras.items() if applies)])
