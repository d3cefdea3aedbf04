"""Our own .json, which holds a maze whole. docs/files.md describes it."""

import base64
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import numpy as np

from game.basics.arrays import Bools, Floats
from game.basics.errors import MazeError
from game.basics.numbers import is_whole
from game.formats.text.lines import line_error
from game.maze.algorithms.dice import RANKS, checked_seed
from game.maze.grid import Grid
from game.maze.maze import Maze, parts_of
from game.maze.shapes.table import make_shape
from game.maze.things import Thing

FORMAT = "spanning-maze"
VERSION = 1

Document = dict[str, Any]


def marks_of(maze: Maze) -> Document:
    return {
        "version": VERSION,
        "start": maze.start,
        "goals": maze.goals,
        "openings": maze.openings,
        "things": [asdict(thing) for thing in maze.things],
    }


def to_document(maze: Maze, *, weights: bool = True) -> Document:
    grid, store = parts_of(maze).grid, parts_of(maze).store
    return {
        "format": FORMAT,
        "version": VERSION,
        "shape": maze.shape,
        "width": maze.width,
        "height": maze.height,
        "seed": maze.seed,
        **marks_of(maze),
        "colors": [
            [grid.cell(store.a[number]), grid.cell(store.b[number]), color]
            for number, color in sorted(store.colors.items())
        ],
        "mask": None if grid.keep is None else _encode(np.packbits(grid.keep).tobytes()),
        "walls": _encode(np.packbits(store.present).tobytes()),
        "weights": _pack_weights(store.weight) if weights else None,
    }


def write(document: Document) -> bytes:
    fields = (f" {json.dumps(name)}: {json.dumps(value)}" for name, value in document.items())
    return ("{\n" + ",\n".join(fields) + "\n}\n").encode()


def parse(text: str, first_line: int = 0) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        problem = f"the JSON is damaged or cut off ({error.msg}); save or copy it again"
        raise line_error(first_line + error.lineno - 1, problem) from None
    except (RecursionError, ValueError):
        raise MazeError("this JSON is nested too deeply or has too long a number") from None


def from_document(document: Any) -> Maze:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise MazeError(f'this JSON is no saved maze: it lacks "format": "{FORMAT}"')
    with _fields_checked(document):
        shape = make_shape(document["shape"], document["width"], document["height"])
        mask, seed = document["mask"], document["seed"]
        grid = Grid(shape, None if mask is None else _bits(mask, shape.slots, "mask"))
        weights = _unpack_weights(document["weights"], len(grid.a))
        maze = Maze(grid, weights, None if seed is None else checked_seed(seed))
        opened = ~_bits(document["walls"], len(grid.a), "walls")
        parts_of(maze).store.set_many(np.flatnonzero(opened), False)
        for a, b, color in document["colors"]:
            maze.set_wall_color(a, b, color)
        _apply_marks(maze, document)
    return maze


def apply_trailer(maze: Maze, text: str, line: int) -> None:
    marks = parse(text, line)
    with _fields_checked(marks):
        _apply_marks(maze, marks)
    maze.note = ""


def _apply_marks(maze: Maze, document: Document) -> None:
    maze.start, maze.goals = document["start"], document["goals"]
    maze.openings = document["openings"]
    maze.things = [Thing(**thing) for thing in document["things"]]


@contextmanager
def _fields_checked(document: Any) -> Iterator[None]:
    version: Any = document.get("version") if isinstance(document, dict) else None
    if not is_whole(version) or version < 1:
        raise MazeError(f'the saved maze has the "version" {version!r}; it should be {VERSION}')
    if version > VERSION:
        raise MazeError(f"a newer release saved it, as version {version}; upgrade to open it")
    try:
        yield
    except MazeError:
        raise
    except KeyError as error:
        raise MazeError(f"the saved maze lacks its field {error}; save it again") from None
    except (TypeError, ValueError, OverflowError) as error:
        raise MazeError(f"a field of the saved maze is damaged ({error}); save it again") from None


def _encode(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _decode(text: str, length: int, field: str) -> bytes:
    data = base64.b64decode(text, validate=True)
    if len(data) != length:
        raise MazeError(f'"{field}" does not fit the size of the maze; save it again')
    return data


def _bits(text: str, count: int, field: str) -> Bools:
    data = _decode(text, (count + 7) // 8, field)
    return np.unpackbits(np.frombuffer(data, dtype=np.uint8), count=count).astype(bool)


def _pack_weights(weights: Floats) -> Document:
    if ((weights >= 0) & (weights < 1)).all():
        ranks = (weights * RANKS).astype("<u4")
        if np.array_equal(ranks / RANKS, weights):
            return {"type": "uint32", "data": _encode(ranks.tobytes())}
    return {"type": "float64", "data": _encode(weights.astype("<f8").tobytes())}


def _unpack_weights(packed: Document | None, count: int) -> Floats | None:
    if packed is None:
        return None
    if packed["type"] == "uint32":
        ranks = np.frombuffer(_decode(packed["data"], 4 * count, "weights"), dtype="<u4")
        scaled: Floats = ranks / RANKS
        return scaled
    weights = np.frombuffer(_decode(packed["data"], 8 * count, "weights"), dtype="<f8")
    if packed["type"] != "float64" or np.isnan(weights).any():
        raise MazeError('"weights" must be numbers of the type uint32 or float64; save it again')
    return weights.astype(float)
