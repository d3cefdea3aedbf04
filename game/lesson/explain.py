"""What there is to say and to point at, at one step of a recording."""

import math
from dataclasses import dataclass, field

import numpy as np

from game.basics.arrays import Ints
from game.basics.wording import counted
from game.graph.script import Shows
from game.graph.step import Step
from game.lesson.maze_lesson import MazeLesson
from game.lesson.recording import MOST_WALKS, Moment
from game.lesson.scripts import caption_of

_QUEUE_SHOWN = 6


def _no_walls() -> Ints:
    return np.empty(0, dtype=np.int64)


@dataclass
class Explanation:
    """The caption of a step, and what the picture should stress."""

    moment: Moment
    counters: dict[str, str]
    caption: str = ""
    step: Step | None = None
    line: int | None = None  # of the pseudocode
    considered: Ints = field(default_factory=_no_walls)
    cut: Ints = field(default_factory=_no_walls)
    queue: Ints = field(default_factory=_no_walls)  # the walls next in order of weight
    cycle: list[int] = field(default_factory=list)
    walk: list[int] = field(default_factory=list)


def weight_text(lesson: MazeLesson, wall: int) -> str:
    """Cut short rather than rounded, so that none reads as 1.00."""
    digits, weight = (
        3 if len(lesson.recording.weights) <= 150 else 4,
        lesson.recording.weights[wall],
    )
    shown = math.floor(weight * 10**digits) / 10**digits if math.isfinite(weight) else weight
    return f"{shown:.{digits}f}"


def explain(lesson: MazeLesson, count: int) -> Explanation:
    """The lesson after this many steps."""
    count = max(0, min(count, len(lesson.recording)))
    moment = lesson.after(count)
    told = Explanation(moment, _counters(lesson, moment))
    told.step = step = lesson.recording.step(count - 1) if count else None
    facts = _point_at(lesson, count, told)
    if step is None:
        told.caption = _opening(lesson)
        return told
    told.line, text = caption_of(lesson.script, step)
    wall = int(lesson.recording.edge_of_step[count - 1])
    told.caption = text.format(
        a=step.a,
        b=step.b,
        value=f"{step.value:.0f}",
        weight=weight_text(lesson, wall) if wall >= 0 else "",
        route=counted(len(moment.route) - 1, "move"),
        **facts,
    )
    return told


def conclusion(lesson: MazeLesson) -> str:
    """What the whole run came to."""
    moment = lesson.after(len(lesson.recording))
    if lesson.solves:
        moves = counted(len(moment.route) - 1, "move")
        return f"It found a route of {moves}." if len(moment.route) else "It found no route."
    taken, n = int(moment.opened.sum()), lesson.grid.n
    if taken != n - 1 or np.ptp(moment.piece):
        return f"{counted(taken, 'edge')} on {counted(n, 'cell')}: this is no spanning tree."
    kind = "the minimum spanning tree" if lesson.uses_weights else "a spanning tree"
    cut_short = ""
    if lesson.recording.is_abridged:
        cut_short = f" Walking is shown for {MOST_WALKS:,} steps only."
    is_this_maze = not (moment.opened & ~lesson.passages).any()
    extra = int(lesson.passages.sum()) - taken if is_this_maze else 0
    loops = f" Loops then open {counted(extra, 'more wall')}." if extra else ""
    return (
        f"{counted(taken, 'edge')} join all {n:,} cells, with no cycle: {kind}.{loops}{cut_short}"
    )


def comparison(first: MazeLesson, second: MazeLesson) -> str:
    """Whether two runs came to the same result, checked wall by wall or cell by cell."""
    one, other = first.after(len(first.recording)), second.after(len(second.recording))
    if first.solves:
        if np.array_equal(one.route, other.route):
            return (
                "Checked: both found the same route."
                if len(one.route)
                else "Neither found a route."
            )
        return "Checked: the results differ."
    if differing := int((one.opened & ~other.opened).sum()):
        return f"Checked: the mazes differ in {differing} of {one.opened.sum()} passages."
    return f"Checked wall by wall: the same maze, with all {one.opened.sum()} passages alike."


def _opening(lesson: MazeLesson) -> str:
    cells, walls = counted(lesson.grid.n, "cell"), counted(len(lesson.recording.weights), "wall")
    if lesson.solves:
        return f"Find a way from the dot to the star, among {cells}."
    weighted = " with a random weight" if lesson.uses_weights else ""
    return f"{cells} and {walls}. Each cell is a vertex, and each wall an edge{weighted}."


def _counters(lesson: MazeLesson, moment: Moment) -> dict[str, str]:
    n = lesson.grid.n
    if lesson.solves:
        return {
            "cells seen": f"{np.count_nonzero(moment.reached | moment.left)} of {n}",
            "route": counted(len(moment.route) - 1, "move") if len(moment.route) else "–",
        }
    return {
        "pieces left": str(np.count_nonzero(moment.piece == np.arange(n))),
        "edges taken": f"{np.count_nonzero(moment.opened)} of {n - 1}",
        "total weight": f"{lesson.recording.weights[moment.opened].sum():.2f}",
    }


def _point_at(lesson: MazeLesson, count: int, told: Explanation) -> dict[str, object]:
    """Fill in what the picture should stress, and return the numbers that captions cite."""
    grid = lesson.grid
    moment, step = told.moment, told.step
    shows = lesson.script.shows
    undecided = np.flatnonzero(~moment.opened & ~moment.kept)
    if Shows.CUT in shows:
        told.cut = np.flatnonzero(moment.reached[grid.a] != moment.reached[grid.b])
    if shows & (Shows.LIGHTEST_FIRST | Shows.DELETING) and count < len(lesson.recording):
        waiting = told.cut if Shows.CUT in shows else undecided
        waiting = waiting[np.argsort(lesson.recording.weights[waiting], kind="stable")]
        told.queue = (waiting[::-1] if Shows.DELETING in shows else waiting)[:_QUEUE_SHOWN]
    if step and step.action == "consider":
        told.considered = lesson.recording.edge_of_step[count - 1 : count]
    if step and Shows.PICKS in shows:
        picks = lesson.recording.steps_that("consider")
        picked = lesson.recording.edge_of_step[picks[picks < count]]
        told.considered = np.unique(picked[~moment.opened[picked]])
    if step and step.action == "keep" and Shows.CYCLE in shows:
        usable = ~moment.kept if Shows.DELETING in shows else moment.opened
        told.cycle = lesson.recording.way_round(usable, step.a, step.b)
    if step and step.action == "walk" and Shows.WALK in shows:
        told.walk = lesson.recording.walk_so_far(count)
    return {
        "waiting": len(undecided),
        "cut": len(told.cut),
        "cycle": len(told.cycle),
        "walk": counted(len(told.walk) - 1, "move"),
    }
