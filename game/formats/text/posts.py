"""Walls drawn in text as +--+, or o---o as for micromouse. Our .txt is of this kind."""

import json
import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from game.basics.arrays import Bools, Ints
from game.basics.points import Cell
from game.formats import document
from game.formats.ends import GOAL_MARKS, ROUTE_MARKS, START_MARKS, Marks, maze_of_walls
from game.formats.text.lattice import Drawing, between, cell_of_places, common_step, wall_tiles
from game.formats.text.lines import among, as_chars, line_error
from game.maze.maze import Maze

_LEVEL = "-=—–"
_UPRIGHT = "|!¦"
# A post, the same post again later, and no word, so that a title is not taken for it.
_POST_LINE = re.compile(r" *([+oO])(?=.*\1)(?!.*[A-NP-Za-np-uw-z]{3})(?:[-=—– +oO]|. ).*")
_CUT_LINE = re.compile(r" *([|]|[+oO]([-= ]|$))")
_ARROW = re.compile(r"^ *[-=]+>|(?<= )[-=]+>$|^ *<[-=]+ |(?<= )<[-=]+$")  # at a gap in the side
_OUT_OF_LINE = "{} is out of line with the walls above and below; check the spaces before it"
_CUT_AT_RIGHT = "{} runs past the last post, so the lines look cut off; copy all of them"
_TRAILER = "spanning-maze "  # begins a last line with what the drawing cannot say
_THING_MARKS = "123456789C"


def score(lines: list[str]) -> int:
    count = sum(bool(_POST_LINE.fullmatch(line)) for line in lines)
    return count and count + sum(line.lstrip().startswith("|") for line in lines)


def read(lines: list[str]) -> Maze:
    found = [index for index, line in enumerate(lines) if _POST_LINE.fullmatch(line)]
    # A route drawn with o can look like a row of posts, so the first real wall says what one is.
    post = next((lines[i] for i in found if set(lines[i]) & set(_LEVEL)), lines[found[0]]).lstrip()[
        0
    ]
    found = [index for index in found if lines[index].lstrip()[0] in post + post.swapcase()]
    first, last = found[0], found[-1]
    lines = [_ARROW.sub(lambda arrow: " " * len(arrow[0]), line) for line in lines]
    for border, outside in ((first, first - 1), (last, last + 1)):
        lines[border] = _with_mark_from(
            lines[border], "".join(lines[max(0, outside) : outside + 1])
        )
    for index in (last + 1, first - 1):
        if 0 <= index < len(lines) and _CUT_LINE.match(lines[index]):
            raise line_error(index, "the maze is cut off here, with no border; copy all of it")
    if first == last:
        raise line_error(first, "a maze needs a top and a bottom line; this one looks cut off")
    line_of = list(range(first, last + 1))  # a blank one may be a row of cells, open at both sides
    drawing = Drawing(as_chars([lines[index] for index in line_of]), line_of)
    trailer = next((i for i in range(last, len(lines)) if lines[i].startswith(_TRAILER)), None)
    is_post = among(drawing.chars, post + post.swapcase())
    level, upright = among(drawing.chars, _LEVEL), among(drawing.chars, _UPRIGHT)
    rows = np.flatnonzero(level.any(axis=1) | np.isin(line_of, found))
    on_rows = np.isin(np.arange(len(line_of)), rows)[:, None]
    columns = _wall_columns(drawing, is_post & on_rows, upright)
    on_columns = np.isin(np.arange(level.shape[1]), columns)

    things = "" if trailer is None else _THING_MARKS
    drawing.allow_only(" #X@" + post + post.swapcase() + _LEVEL + _UPRIGHT + ROUTE_MARKS + things)
    drawing.refuse((upright | is_post & on_rows) & ~on_columns, _OUT_OF_LINE)
    drawing.refuse(level & (np.arange(level.shape[1]) > columns[-1]), _CUT_AT_RIGHT)
    for row in rows[~(is_post | upright)[rows][:, [columns[0], columns[-1]]].all(axis=1)]:
        raise line_error(line_of[row], "this row of posts is incomplete or cut off; mend it")
    across = between(level[rows], columns)[1]  # so "+- -+" is a gap
    down = _upright_walls(drawing, rows, upright[:, columns], across)
    solid = between(among(drawing.chars[rows[:-1] + 1], "#"), columns)[1] & (np.diff(columns) > 2)
    if trailer is not None:
        maze = maze_of_walls(wall_tiles(across, down, solid), Marks())
        document.apply_trailer(maze, lines[trailer].removeprefix(_TRAILER), trailer)
        return maze
    marks = drawing.marks(
        cell_of_places(len(on_columns), columns), cell_of_places(len(line_of), rows)
    )
    return drawing.walled_maze(across, down, marks, solid if solid.any() else None)


def _with_mark_from(border: str, outside: str) -> str:
    """Move a lone mark that stands just outside a gap into the gap."""
    mark, column = outside.strip(), len(outside) - 1
    is_at_gap = column > len(border) - len(border.lstrip()) and border[column : column + 1] == " "
    if is_at_gap and mark in tuple(START_MARKS + GOAL_MARKS):
        return border[:column] + mark + border[column + 1 :]
    return border


def _wall_columns(drawing: Drawing, posts: Bools, upright: Bools) -> Ints:
    top, bottom = np.flatnonzero(posts[0]), np.flatnonzero(posts[-1])
    step = common_step(np.flatnonzero((posts | upright).any(axis=0)))
    # A top line with all its posts is the rule; else posts inside straight walls are left out.
    if step < 2 or (len(set(np.diff(top))) == 1 and posts.sum(axis=1).max() == len(top) > 2):
        step = common_step(top)
    if step < 2:
        raise line_error(drawing.line_of[0], "its posts leave no room for a cell between them")
    return np.arange(top[0], max(top[-1], *bottom[-1:]) + 1, step)


def _upright_walls(drawing: Drawing, rows: Ints, upright: Bools, across: Bools) -> Bools:
    walls = []
    blank = (drawing.chars == " ").all(axis=1)
    for number, (above, below) in enumerate(pairwise(rows.tolist())):
        band = [row for row in range(above + 1, below) if not blank[row]]
        closed = across[number : number + 2].mean() > 0.75 and 0 < number < len(rows) - 2
        if below == above + 1 or (not band and closed):
            raise line_error(
                drawing.line_of[below],
                "a row of cells is missing above, or a second maze begins; keep one whole maze",
            )
        for row in band[1:]:
            if (upright[row] != upright[band[0]]).any():
                raise line_error(
                    drawing.line_of[row],
                    "its walls differ from the line above, in one row of cells; "
                    "a row of posts may be missing",
                )
        walls.append(upright[band[0] if band else above + 1])
    return np.array(walls)


def write(maze: Maze, route: Sequence[Cell] | None) -> bytes:
    tiles = maze.to_array().astype(bool)
    chars = np.full((tiles.shape[0], 4 * maze.width + 2), b" ")
    for offset in (1, 2, 3):
        chars[::2, offset:-1:4][tiles[::2, 1::2]] = b"-"
        chars[1::2, offset:-1:4][tiles[1::2, 1::2]] = b"#"
    chars[1::2, ::4][tiles[1::2, ::2]] = b"|"
    chars[::2, ::4], chars[:, -1] = b"+", b"\n"

    def put(mark: str, a: Cell, b: Cell | None = None, shift: int = 0) -> None:
        b = b or a
        chars[a[1] + b[1] + 1, 2 * (a[0] + b[0]) + 2 + shift] = mark.encode()

    for a, b in pairwise(route or ()):
        for ends in ((a, a), (a, b), (b, b)):
            put("*", *ends)
    colors = list(dict.fromkeys(thing.color for thing in maze.things if thing.kind == "key"))[:9]
    for thing in maze.things:
        is_on_floor = thing.to is None or thing.to in maze.neighbors(thing.cell)
        if thing.kind == "chaser":
            put("C", thing.cell)
        elif thing.kind in ("key", "door") and thing.color in colors and is_on_floor:
            put(str(colors.index(thing.color) + 1), thing.cell, thing.to)
    put("S", maze.start)
    for goal in maze.goals:
        put("G", goal, shift=int(goal == maze.start))
    text = chars.tobytes()
    in_reading_order = list(maze.goals) == sorted(maze.goals, key=lambda cell: cell[::-1])
    if maze.things or not maze.goals or not in_reading_order or len(maze.openings) > 1:
        text += f"{_TRAILER}{json.dumps(document.marks_of(maze))}\n".encode()
    return text
