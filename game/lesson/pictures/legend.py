"""What the colours of a lesson's picture mean."""

from typing import NamedTuple

from game.canvas.colors import RGB
from game.graph.script import Shows
from game.lesson.lesson import Aim, Lesson
from game.lesson.pictures.palette import DONE, QUEUED, VISITED, Palette
from game.lesson.words import Words


class Key(NamedTuple):
    """One entry of the legend."""

    meaning: str
    color: RGB
    width: float
    is_dashed: bool = False


def legend_of(lesson: Lesson, words: Words, palette: Palette) -> list[Key]:
    """The entries that this lesson needs."""
    shades = palette.shades
    if lesson.aim is Aim.COLORING:
        return [Key("neighbours", palette.undecided, 2), Key("to avoid", palette.goal, 7)]
    if lesson.aim in (Aim.ROUTE, Aim.REACH):
        keys = [Key("visited", shades[VISITED], 12)]
        if lesson.shows(Shows.QUEUE):
            keys.append(Key("in the queue", shades[QUEUED], 12))
        if lesson.aim is Aim.REACH:
            return [*keys, Key("never reached", shades[DONE], 12)]
        return [*keys, Key("the route", palette.goal, 5), Key("done with", shades[DONE], 12)]
    if lesson.aim is Aim.SHORTEST_WAYS:
        return [
            Key("settled", shades[VISITED], 12),
            Key("shortest way", palette.wall, 5),
            Key("a way found", palette.goal, 7),
            Key("best so far", palette.cut, 4),
            Key("no shorter", palette.alert, 4, is_dashed=True),
        ]
    is_deleting = lesson.shows(Shows.DELETING)
    keys = [Key("undecided", palette.undecided, 2)]
    if lesson.uses_weights:
        keys.append(Key("looked at", palette.goal, 7))
    keys.append(Key("just kept" if is_deleting else "just taken", palette.accent, 5))
    if lesson.shows(Shows.CUT):
        keys.append(Key("the cut", palette.cut, 4))
    if lesson.shows(Shows.CYCLE):
        keys.append(Key("a cycle", palette.alert, 5))
        keys.append(Key("deleted" if is_deleting else "skipped", palette.alert, 4, True))
    return [*keys, Key(words.say("[wall that stays|in the tree]"), palette.wall, 5)]
