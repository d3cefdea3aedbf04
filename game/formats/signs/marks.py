"""What the signs that are no walls stand for: floor, the start, a goal, or nothing known."""

from typing import NamedTuple

from game.formats.ends import GOAL_MARKS, ROUTE_MARKS, START_MARKS
from game.formats.signs.grid import FLOORS, MARKS, WALLS, SignGrid

_LIKELY_STARTS = "@DIMRdimr"  # the player, départ, in, mouse, robot
_LIKELY_GOALS = "$*!CTXZctxz"  # treasure, cheese, target, exit, Ziel
# Pairs in which a familiar letter has the other meaning: entrance and exit, départ and arrivée.
_PAIRS = (("E", "X"), ("e", "x"), ("D", "A"), ("d", "a"))
_GHOSTS = "1234Gg"


class Roles(NamedTuple):
    """The signs of the start and the goals; those that were guessed; and those with no role."""

    starts: str
    goals: str
    guessed: str = ""
    strays: str = ""


def find_roles(grid: SignGrid, walls: str, gap_count: int) -> Roles:
    """Familiar letters keep their meaning. A sign that comes once may be an end that they lack."""
    is_customary = all(sign in WALLS + "1" for sign in walls)
    signs = [sign for sign in grid.counts if sign not in walls]
    floors = _floors(grid, signs, is_customary)
    rare = [sign for sign in signs if sign not in floors]
    if is_customary and _is_pacman(grid, rare):
        return Roles(START_MARKS, ".")
    starts = "".join(sign for sign in rare if sign in START_MARKS)
    goals = "".join(sign for sign in rare if sign in GOAL_MARKS)
    unknown = [sign for sign in rare if sign not in MARKS + FLOORS]
    lone = [sign for sign in unknown if _is_lone(grid, sign)]
    if unknown or not is_customary:  # then a lone * or x is no piece of a drawn route either
        lone += [sign for sign in rare if sign in ROUTE_MARKS and _is_lone(grid, sign)]
    missing = [starts, goals].count("")
    # A gap in the border could as well be the missing end, or a lone sign a slip in a wall.
    spare_gaps = gap_count - sum(sign in grid.border_counts for sign in [*starts, *goals, *lone])
    completes_them = len(lone) == missing and (missing == 2 or spare_gaps != 1)
    pairs_with_a_gap = len(lone) == 1 and missing == 2 and spare_gaps == 1
    if not lone or not (completes_them or pairs_with_a_gap):
        return Roles(starts, goals, strays="".join(unknown))
    strays = "".join(sign for sign in unknown if sign not in lone)
    return _with_guesses(grid, starts, goals, lone)._replace(strays=strays)


def _floors(grid: SignGrid, signs: list[str], is_customary: bool) -> list[str]:
    """The most common sign that is no wall is the floor, unless it is a mark or a slip."""
    if not signs:
        return []
    most = signs[0]
    is_floor = most in grid.plentiful or (grid.counts[most] > 1 and most not in MARKS)
    # Beside spaces or dots, many of a goal's letter are many goals.
    is_many_goals = is_customary and most in GOAL_MARKS and any(sign in FLOORS for sign in signs)
    floors = [most] if is_floor and not is_many_goals and grid.spelling(most) else []
    is_binary = "1" in grid.counts or set(WALLS).isdisjoint(grid.counts)
    if is_customary and is_binary and "0" in signs:
        floors.append("0")
    return floors


def _is_pacman(grid: SignGrid, rare: list[str]) -> bool:
    """Whether P is Pac-Man and the dots are his food, rather than the floor."""
    signs = set(grid.counts)
    has_goal = signs & set("EeFfBb") or (signs & set("Gg") and "%" not in signs)
    is_all_known = all(sign in MARKS + FLOORS + _GHOSTS for sign in rare)
    return bool(signs & set("Pp")) and "." in signs and is_all_known and not has_goal


def _is_lone(grid: SignGrid, sign: str) -> bool:
    return grid.counts[sign] == 1 and 1 <= len(grid.spelling(sign)) <= 3


def _with_guesses(grid: SignGrid, starts: str, goals: str, lone: list[str]) -> Roles:
    guessed = "".join(lone)
    for start, goal in _PAIRS:
        if sorted(starts + goals + guessed) == sorted(start + goal):
            return Roles(start, goal, start + goal)
    if starts or goals:
        return Roles(starts or guessed, goals or guessed, guessed)
    if len(lone) == 1:
        is_start = guessed in _LIKELY_STARTS
        return Roles(guessed, "", guessed) if is_start else Roles("", guessed, guessed)

    def order(sign: str) -> tuple[bool, bool, int, tuple[int, ...]]:
        """By custom, then the lower number, then the one that comes first."""
        spelling = grid.spelling(sign)
        number = abs(int(spelling)) if spelling.removeprefix("-").isdecimal() else 0
        return sign not in _LIKELY_STARTS, sign in _LIKELY_GOALS, number, grid.first(sign)[::-1]

    start, goal = sorted(lone, key=order)
    return Roles(start, goal, start + goal)
