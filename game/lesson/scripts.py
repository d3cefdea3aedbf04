"""What the lesson says about each algorithm: its pseudocode, and a caption for each kind of step.

A caption's key is a step's action, or "action why". Its value is the line of pseudocode to light
and the text, in which {a} and {b} are cells and the other fields come from explain.py.
"""

from typing import NamedTuple


class Script(NamedTuple):
    title: str
    code: tuple[str, ...]
    captions: dict[str, tuple[int, str]]


_FIRST_CELL = (0, "Start at cell {a}, chosen at random.")
_ROUTE = "Cell {a} is on the route, {route} from the start."
_NO_ROUTE = "All that can be reached has been tried, and no goal is there."

# For an algorithm that brings no script of its own.
PLAIN_CAPTIONS = {
    "consider": "Look at the wall between {a} and {b}.",
    "open": "Take down the wall between {a} and {b}.",
    "keep": "Keep the wall between {a} and {b}.",
    "visit": "Visit cell {a}.",
    "leave": "Done with cell {a}.",
    "walk": "Walk from {a} to {b}.",
    "route": _ROUTE,
    "stuck": "Give up at cell {a}.",
}

SCRIPTS = {
    "kruskal": Script(
        "Kruskal",
        ("sort the edges by weight", "for each edge, lightest first:", "  if it joins two pieces:",
         "    take it: the wall falls", "  else leave it: the wall stays"),
        {
            "consider": (1, "Edge {a}–{b} weighs {weight}, the lightest of the {waiting} not yet tried."),
            "open": (3, "{a} and {b} were in different pieces, so take edge {a}–{b} ({weight})."),
            "keep": (4, "Edge {a}–{b} ({weight}) would close a cycle of {cycle} cells, so its wall stays."),
        },
    ),
    "prim": Script(
        "Prim",
        ("start the tree at any cell", "while a cell is outside the tree:",
         "  find the lightest edge across the cut", "  take it: its cell joins the tree"),
        {
            "visit": (0, "The tree starts as cell {a} alone. The cut is the edges that leave it."),
            "consider": (2, "Edge {a}–{b} weighs {weight}, the lightest of the {cut} across the cut."),
            "open": (3, "Take edge {a}–{b} ({weight}): cell {b} joins the tree, and the cut moves."),
        },
    ),
    "boruvka": Script(
        "Borůvka",
        ("every cell is a piece", "while there are several pieces:",
         "  each picks its lightest edge out", "  take all the edges picked"),
        {
            "consider": (2, "Round {value}: the lightest edge out of the piece of {a} is {a}–{b} ({weight})."),
            "open": (3, "Round {value}: take edge {a}–{b} ({weight}), which joins two pieces."),
        },
    ),
    "reverse-delete": Script(
        "Reverse-delete",
        ("sort the edges by weight", "for each edge, heaviest first:",
         "  if it lies on a cycle: drop it", "  else take it: the wall falls"),
        {
            "consider": (1, "Edge {a}–{b} weighs {weight}, the heaviest of the {waiting} not yet tried."),
            "keep": (2, "Edge {a}–{b} ({weight}) is the heaviest on a cycle of {cycle} cells: its wall stays."),
            "open": (3, "Nothing else is left to link {a} and {b}, so take edge {a}–{b} ({weight})."),
        },
    ),
    "simple-prim": Script(
        "Simple Prim",
        ("start at a random cell", "while cells border the maze:",
         "  pick one at random, and join it"),
        {
            "visit": _FIRST_CELL,
            "open": (2, "Cell {b} is picked from {value} beside the maze, and joins it at {a}."),
        },
    ),
    "backtracker": Script(
        "Backtracker",
        ("start at a random cell", "while the path is not empty:",
         "  go on to a fresh neighbour", "  or, with none, back up"),
        {
            "visit": _FIRST_CELL,
            "open": (2, "From {a}, go on to {b}, picked at random. Fresh neighbours: {value}."),
            "leave": (3, "Cell {a} has no fresh neighbour, so back up."),
        },
    ),
    "hunt-and-kill": Script(
        "Hunt-and-kill",
        ("start at a random cell", "while a cell is fresh:", "  go on to a fresh neighbour",
         "  or hunt for the first fresh cell"),
        {
            "visit": _FIRST_CELL,
            "open": (2, "From {a}, go on to {b}, picked at random. Fresh neighbours: {value}."),
            "open hunt": (3, "Stuck. The first fresh cell beside the maze is {b}: join it at {a}."),
        },
    ),
    "growing-tree": Script(
        "Growing tree",
        ("make a random cell active", "pick the newest active cell, or any:",
         "  grow to a fresh neighbour", "  or, with none, retire it"),
        {
            "visit": _FIRST_CELL,
            "open newest": (2, "Heads: grow from the newest active cell of {value}, {a}, into {b}."),
            "open random": (2, "Tails: grow from a random active cell of {value}, {a}, into {b}."),
            "leave": (3, "Cell {a} has no fresh neighbour, so it retires."),
        },
    ),
    "wilson": Script(
        "Wilson",
        ("put a random cell in the maze", "for each cell outside the maze:",
         "  walk at random, erasing loops", "  on meeting the maze, add the walk"),
        {
            "visit": _FIRST_CELL,
            "walk": (2, "Walk at random from {a} to {b}. Without its loops, the walk is {walk} long."),
            "open": (3, "The walk met the maze, so it is carved: open {a}–{b}."),
        },
    ),
    "aldous-broder": Script(
        "Aldous-Broder",
        ("start at a random cell", "walk to a random neighbour:",
         "  if it is new, open the wall", "  else just walk on"),
        {
            "visit": _FIRST_CELL,
            "open": (2, "Cell {b} is new, so open the wall from {a}."),
            "walk": (3, "Cell {b} has been seen before, so walk on from {a} and open nothing."),
        },
    ),
    "eller": Script(
        "Eller",
        ("for each row:", "  join some neighbouring pieces", "  let each piece reach down",
         "in the last row, join all pieces"),
        {
            "open across": (1, "{a} and {b} were in different pieces, and the coin says join."),
            "open down": (2, "A piece with {value} of this row's cells reaches down from {a} to {b}."),
            "open last": (3, "This is the last row, so the pieces of {a} and {b} must join."),
        },
    ),
    "sidewinder": Script(
        "Sidewinder",
        ("open the whole top row", "for each other cell, toss a coin:", "  heads: lengthen the run",
         "  tails: open the run upward once"),
        {
            "open top": (0, "The top row has nothing above it, so open {a}–{b}."),
            "open run": (2, "Heads: the run goes on from {a} to {b}."),
            "open up": (3, "The run ends at a length of {value}. Its cell {b} opens up to {a}."),
        },
    ),
    "binary-tree": Script(
        "Binary tree",
        ("for each cell:", "  open up or left, by a coin", "  at the border, open the only way"),
        {
            "open": (1, "The coin says that cell {b} opens toward {a}."),
            "open edge": (2, "Cell {b} is at the border, so it can only open toward {a}."),
        },
    ),
    "division": Script(
        "Division",
        ("for each room of several cells:", "  draw a wall across it", "  leave one gap in the wall",
         "  go on with both halves"),
        {
            "keep": (1, "Wall {a}–{b} stays, as part of the line across a room of {value} cells."),
            "open": (2, "The line of length {value} gets its one gap between {a} and {b}."),
        },
    ),
    "breadth-first": Script(
        "Breadth-first search",
        ("put the start in a queue", "take the oldest cell from the queue",
         "  and queue its new neighbours", "at a goal, trace the route"),
        {
            "visit": (1, "Cell {a} is oldest in the queue. Moves from the start: {value}."),
            "route": (3, _ROUTE),
            "stuck": (1, _NO_ROUTE),
        },
    ),
    "depth-first": Script(
        "Depth-first search",
        ("until at a goal:", "  go on to a fresh neighbour", "  or, with none, back up",
         "the path is the route"),
        {
            "visit": (1, "Go on to cell {a}. Moves along the path: {value}."),
            "leave": (2, "Cell {a} has no fresh neighbour, so back up."),
            "route": (3, _ROUTE),
            "stuck": (2, _NO_ROUTE),
        },
    ),
    "a-star": Script(
        "A* search",
        ("promise = moves + crow's flight left", "visit the cell with the best promise",
         "  and rate its neighbours", "at a goal, trace the route"),
        {
            "visit": (1, "Cell {a} has the best promise: no route through it is under {value} moves."),
            "route": (3, _ROUTE),
            "stuck": (1, _NO_ROUTE),
        },
    ),
    "dead-end-filling": Script(
        "Dead-end filling",
        ("while there is a dead end:", "  fill it, unless it is start or goal",
         "read the route off what is left"),
        {
            "leave": (1, "Cell {a} is a dead end, so fill it. Others waiting: {value}."),
            "route": (2, _ROUTE),
            "stuck": (2, "Nothing that is left joins the start to a goal."),
        },
    ),
    "wall-follower": Script(
        "Wall follower",
        ("until at a goal:", "  take the exit furthest right", "  if a move repeats, give up",
         "the walk, less loops, is the route"),
        {
            "walk": (1, "Move {value}: with the right hand on the wall, go from {a} to {b}."),
            "stuck circles": (2, "The move from {a} was made before: the follower circles, and stops."),
            "stuck": (2, "Cell {a} has no exit at all."),
            "route": (3, _ROUTE),
        },
    ),
}  # fmt: skip
