"""The maze of the day, and streaks of days."""

from collections.abc import Collection
from datetime import date, timedelta

from game.rules.journey import Level

# By the day of the week, from Monday.
_CODES = (
    "14x14-kruskal-{}",
    "13x15-backtracker-{}-hex",
    "14x14-wilson-{}-keys2",
    "9x9-growing-tree-{}-circle",
    "8x8-kruskal-{}-chaser",
    "25x15-hunt-and-kill-{}-triangle-keys1",
    "18x18-backtracker-{}-loops20-keys3",
)
_DATE_DIGITS = 8


def daily(day: date) -> Level:
    """The maze of a date, which is the same for everyone and in every release."""
    code = _CODES[day.weekday()].format(f"{day:%Y%m%d}")
    return Level(f"Daily maze, {day.day} {day:%B}", code)


def day_of(code: str) -> date | None:
    """The date whose maze has this code, if there is one."""
    seed = next((part for part in code.split("-") if part.isdigit()), "")
    if len(seed) != _DATE_DIGITS:
        return None
    try:
        day = date.fromisoformat(seed)
    except ValueError:
        return None
    return day if daily(day).code == code else None


def streak(days: Collection[date], today: date) -> int:
    """How many days in a row there are up to today, or up to yesterday while today is to come.

    Days after today count too, so that a clock set back takes nothing away.
    """
    yesterday = today - timedelta(1)
    run = next((run for run in _runs(days) if run[0] <= today and yesterday <= run[-1]), [])
    return len(run)


def longest_streak(days: Collection[date]) -> int:
    return max(map(len, _runs(days)), default=0)


def _runs(days: Collection[date]) -> list[list[date]]:
    """The days in order, split at each gap."""
    runs: list[list[date]] = []
    for day in sorted(days):
        if runs and (day - runs[-1][-1]).days == 1:
            runs[-1].append(day)
        else:
            runs.append([day])
    return runs
