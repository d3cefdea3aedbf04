"""Generators that need the rows of a full square grid, where cell (x, y) is y * width + x.

Maze codes depend on every roll of the dice here, and on their order.
"""

from game.graph.disjoint_sets import DisjointSets
from game.graph.script import explained
from game.graph.step import Step, Steps
from game.maze.algorithms.board import Board
from game.maze.algorithms.dice import Dice


@explained(
    "Binary tree",
    code=[
        "for each cell:",
        "  open up or left, by a coin",
        "  at the border, open the only way",
    ],
    captions={
        "open": (1, "The coin says that cell {b} opens toward {a}."),
        "open edge": (2, "Cell {b} is at the border, so it can only open toward {a}."),
    },
)
def binary_tree(board: Board, dice: Dice) -> Steps:
    """Every cell opens its upper or its left wall. O(n)."""
    for here in range(1, board.n):
        if here < board.width:
            yield Step("open", here - 1, here, "edge")
        elif here % board.width == 0:
            yield Step("open", here - board.width, here, "edge")
        else:
            yield Step("open", here - dice.choice((1, board.width)), here)


@explained(
    "Sidewinder",
    code=[
        "open the whole top row",
        "for each other cell, toss a coin:",
        "  heads: lengthen the run",
        "  tails: open the run upward once",
    ],
    captions={
        "open top": (0, "The top row has nothing above it, so open {a}–{b}."),
        "open run": (2, "Heads: the run goes on from {a} to {b}."),
        "open up": (3, "The run ends at a length of {value}. Its cell {b} opens up to {a}."),
    },
)
def sidewinder(board: Board, dice: Dice) -> Steps:
    """Cut each row into runs, and open each run upward once. O(n)."""
    for first in range(0, board.n, board.width):
        run_start, last = first, first + board.width - 1
        for here in range(first, last + 1):
            if here < last and (first == 0 or dice.random() < 0.5):
                yield Step("open", here, here + 1, "run" if first else "top")
            elif first:
                length = here - run_start + 1
                door = run_start + dice.below(length)
                yield Step("open", door - board.width, door, "up", length)
                run_start = here + 1


@explained(
    "Eller",
    code=[
        "for each row:",
        "  join some neighbouring pieces",
        "  let each piece reach down",
        "in the last row, join all pieces",
    ],
    captions={
        "open across": (1, "{a} and {b} were in different pieces, and the coin says join."),
        "open down": (2, "A piece with {value} of this row's cells reaches down from {a} to {b}."),
        "open last": (3, "This is the last row, so the pieces of {a} and {b} must join."),
    },
)
def eller(board: Board, dice: Dice) -> Steps:
    """Row by row: join pieces at random, and let each reach the row below. O(n)."""
    sets = DisjointSets(board.n)
    for first in range(0, board.n, board.width):
        row = range(first, first + board.width)
        last_row = row.stop == board.n
        for here in row[:-1]:
            if (last_row or dice.random() < 0.5) and sets.join(here, here + 1):
                yield Step("open", here, here + 1, "last" if last_row else "across")
        if last_row:
            return
        pieces: dict[int, list[int]] = {}
        for here in row:
            pieces.setdefault(sets.find(here), []).append(here)
        for members in pieces.values():
            certain = dice.choice(members)
            for here in members:
                if here == certain or dice.random() < 0.3:
                    sets.join(here, here + board.width)
                    yield Step("open", here, here + board.width, "down", len(members))


@explained(
    "Division",
    code=[
        "for each room of several cells:",
        "  draw a [wall|line] across it",
        "  leave one gap in the [wall|line]",
        "  go on with both halves",
    ],
    captions={
        "keep": (
            1,
            "[Wall|Edge] {a}–{b} [stays|is left out], as part of the line across a "
            "room of {value} cells.",
        ),
        "open": (2, "The line of length {value} gets its one gap between {a} and {b}."),
    },
)
def division(board: Board, dice: Dice) -> Steps:
    """Split a room by a wall with one gap, then split both halves. O(n)."""
    rooms = [(0, board.width, board.height)]  # the top-left cell, and the size
    while rooms:
        corner, width, height = rooms.pop()
        if width == height == 1:
            continue
        if width > height or (width == height and dice.random() < 0.5):
            cut = 1 + dice.below(width - 1)
            across, along, length = 1, board.width, height
            rooms += [(corner + cut, width - cut, height), (corner, cut, height)]
        else:
            cut = 1 + dice.below(height - 1)
            across, along, length = board.width, 1, width
            rooms += [(corner + cut * across, width, height - cut), (corner, width, cut)]
        beyond = range(corner + cut * across, corner + cut * across + length * along, along)
        gap = dice.choice(beyond)
        for cell in beyond:
            if cell != gap:
                yield Step("keep", cell - across, cell, "", width * height)
        yield Step("open", gap - across, gap, "", length)
