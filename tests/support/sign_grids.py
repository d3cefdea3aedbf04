"""Random mazes of tiles, carved without the package, and the many ways that people type them."""

import random
from typing import NamedTuple

import networkx as nx

# wall and floor
CHARACTERS = ["# ", "#.", "#-", "#_", "#0", "X.", "X ", "x ", "* ", "*.", "*0", "W.", "W ", "wc"]
CHARACTERS += ["@.", "+ ", "+.", "O ", "0 ", "1 ", "10", "01", "XO", "X-", "B.", "⬛⬜", "█░", "x0"]
NUMBERS = [("1", "0"), ("0", "1"), ("-1", "0"), ("255", "0"), ("1.0", "0.0"), ("9", "1")]
ENDS = ["SE", "se", "SG", "sg", "SF", "23", "PK", "@$", "MC", "ST", "DF"]


class Drawn(NamedTuple):
    text: str
    wall: str
    open_tiles: list
    start: tuple | None
    goal: tuple | None
    has_border: bool


def carve(dice, has_border):
    """The width, the height, and the open tiles of a maze with a few loops."""
    columns, rows = dice.randint(4, 12), dice.randint(4, 9)
    lattice = nx.grid_2d_graph(columns, rows)
    for edge in lattice.edges.values():
        edge["weight"] = dice.random()
    if dice.random() < 0.5:
        passages = list(nx.minimum_spanning_edges(lattice, data=False))
    else:  # long corridors
        shuffled = nx.Graph(sorted(lattice.edges, key=lambda edge: dice.random()))
        passages = list(nx.dfs_edges(shuffled))
    passages += dice.sample(list(lattice.edges), dice.choice([0, 0, 3]))
    margin = 1 if has_border else 0
    tiles = {(2 * x + margin, 2 * y + margin) for x, y in lattice}
    tiles |= {(a[0] + b[0] + margin, a[1] + b[1] + margin) for a, b in passages}
    return 2 * (columns + margin) - 1, 2 * (rows + margin) - 1, tiles


def joined(dice, rows, wall, floor):
    """The rows as lines of text."""
    is_long = len(wall + floor) > 2
    ways = ["commas", "semicolons", "lists", "braces", "quoted", "numbered"]
    ways += ["spaces", "tabs", "spaces"] if floor != " " else []
    ways += ["aligned"] if is_long else ["bare"] * 8 + ["strings"]
    way = dice.choice(ways)
    if way == "numbered":
        ruler = ",".join(["", *map(str, range(len(rows[0])))])
        return [ruler, *(",".join([str(y), *row]) for y, row in enumerate(rows))]
    if way == "strings":
        return ["maze = [", *(f'    "{"".join(row)}",' for row in rows), "]"]
    if way == "lists":
        return [str(rows)] if dice.random() < 0.5 else ["grid = [", *(f"  {r}," for r in rows), "]"]
    if way == "braces":
        return ["int maze[][] = {", *("{" + ", ".join(row) + "}," for row in rows), "};"]
    if way == "quoted":
        return [",".join(f'"{sign}"' for sign in row) for row in rows]
    if way == "aligned":
        return ["".join(sign.rjust(4) for sign in row) for row in rows]
    between = {"commas": ",", "semicolons": ";", "spaces": " ", "tabs": "\t", "bare": ""}[way]
    return [between.join(row) for row in rows]


def drawn(seed):
    dice = random.Random(seed)
    wall, floor = dice.choice(CHARACTERS if dice.random() < 0.75 else NUMBERS)
    has_border = floor == " " or dice.random() < 0.75
    width, height, tiles = carve(dice, has_border)
    start, goal = dice.sample(sorted(tiles), 2)
    has_gaps = has_border and dice.random() < 0.5
    if has_gaps:
        start = dice.randrange(1, width, 2), 0
        goal = dice.randrange(1, width, 2), height - 1
        tiles |= {start, goal}
    rows = [[floor if (x, y) in tiles else wall for x in range(width)] for y in range(height)]
    marks = dice.choice([ends for ends in ENDS if wall not in ends])
    if dice.random() < 0.7:
        rows[start[1]][start[0]], rows[goal[1]][goal[0]] = marks
    elif not has_gaps:
        start = goal = None
    above = [[], [], [f"{height} {width}"], [str(height), str(width)], ["My maze", "=======", ""]]
    above += [[f"{width} {height}", "1 1", "3 5"], ["# Level 2: the cellar"], [f"{height},{width}"]]
    below = [[], [], [], ["", "Find the way out!"], ["", "1 1", "5 3"]]
    lines = [*dice.choice(above), *joined(dice, rows, wall, floor), *dice.choice(below)]
    text = dice.choice(["\n", "\r\n"]).join(lines)
    in_order = sorted(tiles, key=lambda tile: tile[::-1])
    return Drawn(text, wall.removesuffix(".0"), in_order, start, goal, has_border)
