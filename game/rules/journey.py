"""The levels of the journey, and the maze of the day."""

import tomllib
from datetime import date
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Level(NamedTuple):
    """A maze with a name: one of the journey, or that of a day."""

    name: str
    code: str
    tip: str = ""
    fog: bool = False

    @property
    def key(self) -> str:
        """What its best result is stored under."""
        return f"{self.code}+fog" if self.fog else self.code


# By the day of the week, from Monday.
_DAILY = (
    "14x14-kruskal-{}",
    "13x15-backtracker-{}-hex",
    "14x14-wilson-{}-keys2",
    "9x9-growing-tree-{}-circle",
    "8x8-kruskal-{}-chaser",
    "25x15-hunt-and-kill-{}-triangle-keys1",
    "18x18-backtracker-{}-loops20-keys3",
)
_SKIPS = 2  # so many unsolved levels may be passed over


@cache
def journey() -> tuple[Level, ...]:
    """The levels in the order of play."""
    table = tomllib.loads(files("game.assets").joinpath("journey.toml").read_text("utf-8"))
    return tuple(Level(**level) for level in table["levels"])


def daily(day: date) -> Level:
    """The maze of a date, which is the same for everyone and in every release."""
    code = _DAILY[day.weekday()].format(f"{day:%Y%m%d}")
    return Level(f"Daily maze, {day.day} {day:%B}", code)


def levels_open(solved: list[bool]) -> int:
    """How many levels from the first may be played."""
    furthest = max((place + 1 for place, done in enumerate(solved) if done), default=0)
    return min(len(solved), furthest + 1 + _SKIPS)
