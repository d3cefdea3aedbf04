"""A generator of your own. Its corridors swirl around the middle, in any shape.

This runs the whole `maze` command with it. Try the arguments: learn --algorithm swirl
"""

import math
import sys
from collections.abc import Iterator

from game import Board, Dice, Step, main, register_generator


@register_generator("swirl", "Corridors that circle the middle.")
def swirl(board: Board, dice: Dice) -> Iterator[Step]:
    xs, ys = zip(*map(board.center, range(board.n)), strict=True)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    radius = [math.dist(board.center(cell), middle) for cell in range(board.n)]
    path = [dice.below(board.n)]
    seen = set(path)
    while path:
        here = path[-1]
        fresh = [cell for cell in board.neighbors(here) if cell not in seen]
        if not fresh:
            yield Step("leave", path.pop(), why="A dead end: back up.")
            continue
        there = min(fresh, key=lambda cell: abs(radius[cell] - radius[here]) + dice.random() / 2)
        seen.add(there)
        path.append(there)
        yield Step("open", here, there, why=f"Cell {there} keeps us circling the middle.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["--algorithm", "swirl", "--size", "20"]))
