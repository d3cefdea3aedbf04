"""The 42-school hex format and binary .maz, written here from known mazes."""

from itertools import pairwise

import pytest
from support.helpers import build
from support.maze_texts import read

from game import MazeError

SIDES = {(0, -1): (1, "N"), (1, 0): (2, "E"), (0, 1): (4, "S"), (-1, 0): (8, "W")}


def bits(maze, x, y):
    exits = maze.neighbors((x, y))
    return sum(bit for (dx, dy), (bit, _) in SIDES.items() if (x + dx, y + dy) not in exits)


def hex_rows(maze):
    rows = range(maze.height)
    return ["".join(f"{bits(maze, x, y):X}" for x in range(maze.width)) for y in rows]


def letters(maze):
    return "".join(SIDES[b[0] - a[0], b[1] - a[1]][1] for a, b in pairwise(maze.solve()))


WAYS = {
    "plain": lambda rows, a, b, route: [*rows, "", "{},{}".format(*a), "{},{}".format(*b), route],
    "tuples": lambda rows, a, b, route: [*map(str.lower, rows), "", str(a), str(b), route.lower()],
    "labels": lambda rows, a, b, route: ["Maze", *rows, f"Entry: {a}", f"Exit: {b}", "Path: ???"],
    "spaced": lambda rows, a, b, route: [*map(" ".join, rows), "", f"{a} {b}"],
    "row first": lambda rows, a, b, route: [*rows, "", str(a[::-1]), str(b[::-1]), route],
    "from a sheet": lambda rows, a, b, route: [
        *(f"{row}," for row in [*rows, ""]),
        *("{},{}".format(*end) for end in (a, b)),
        f"{route},",
    ],
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("size", ["14x9", "2x2", "3x8", "6x1", "40x110"])
def test_hex_digits_give_the_walls_and_the_ends(size, way):
    if (size, way) == ("2x2", "spaced"):  # a row of two could be a place
        size = "3x2"
    maze = build(f"{size}-kruskal-5-loops30-from1.0-to0.0")
    maze.goals = [maze.cells[-1]]
    again = read(WAYS[way](hex_rows(maze), maze.start, maze.goals[0], letters(maze)))
    assert (again.passages(), again.start, again.goals) == (maze.passages(), (1, 0), maze.goals)
    assert bool(again.note) == (way == "row first")


def test_hex_digits_that_are_cut_off_or_wrong_are_refused():
    maze = build("9x6-kruskal-1")
    rows = hex_rows(maze)
    wrong = [*rows[:2], rows[2][:3] + f"{int(rows[2][3], 16) ^ 2:X}" + rows[2][4:], *rows[3:]]
    for lines, message in [
        (rows[:-1], "line 5: .* cut off"),
        ([*rows[:-1], rows[-1][:4]], "line 6: expected 9 hex digits"),
        ([*rows[:2], "9.55E+10", *rows[3:]], "line 3: expected 9 hex digits"),
        (wrong, "line 3: at digit 4"),
        ([*rows, "", "1,1"], "line 8: expected the start and the goal"),
        ([*rows, "", "1,1", "9,2"], "9,2 is outside"),
    ]:
        with pytest.raises(MazeError, match=message):
            read(lines)
    assert "start is 8,5" in read(rows).note
    assert "route does not lead" in read([*rows, "", "0,0", "1,1", "NN"]).note


def maz(maze, flags=0):
    side = maze.width
    return bytes(flags | bits(maze, i // side, side - 1 - i % side) for i in range(side * side))


@pytest.mark.parametrize("seed", range(10))
def test_binary_maz_has_its_start_in_the_corner_and_its_goals_in_the_middle(seed):
    maze = build(f"16x16-wilson-{seed}-loops20")
    for flags in (0, 0x10, 0x30, 0xF0):  # some programs keep their own marks in the high bits
        again = read(maz(maze, flags))
        assert (again.passages(), again.start, again.note) == (maze.passages(), (0, 15), "")
        assert again.goals == ((7, 7), (8, 7), (7, 8), (8, 8))


def test_other_maz_files():
    half_size = build("32x32-prim-1")
    again = read(maz(half_size))
    assert again.passages() == half_size.passages() and "guess" in again.note
    data = bytearray(maz(build("16x16-prim-1")))
    with pytest.raises(MazeError, match="has 256 bytes, and this has 200"):
        read(bytes(data[:200]))
    data[40] ^= 2
    with pytest.raises(MazeError, match="cell 2,7 and its neighbour disagree"):
        read(bytes(data))
