"""What there is to say and to point at, at one step of a recording."""

import math
from dataclasses import dataclass, field

import numpy as np

from game.basics.arrays import Ints
from game.graph.step import Step
from game.lesson.recording import MOST_WALKS, Moment, Recording
from game.lesson.scripts import script_of
from game.maze.algorithms.registry import GENERATORS

_QUEUE_SHOWN = 6


def _no_walls() -> Ints:
    return np.empty(0, dtype=np.int64)


@dataclass
class Explanation:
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


def uses_weights(recording: Recording) -> bool:
    return not recording.solves and GENERATORS[recording.algorithm].by_weight


def weight_text(recording: Recording, wall: int) -> str:
    """Cut short rather than rounded, so that none reads as 1.00."""
    digits, weight = 3 if len(recording.weights) <= 150 else 4, recording.weights[wall]
    shown = math.floor(weight * 10**digits) / 10**digits if math.isfinite(weight) else weight
    return f"{shown:.{digits}f}"


def explain(recording: Recording, count: int) -> Explanation:
    """The lesson after this many steps."""
    count = max(0, min(count, len(recording)))
    moment = recording.after(count)
    told = Explanation(moment, _counters(recording, moment))
    told.step = step = recording.step(count - 1) if count else None
    facts = _point_at(recording, count, told)
    if step is None:
        told.caption = _opening(recording)
        return told
    told.line, text = script_of(recording.algorithm).caption(step)
    wall = int(recording.walls[count - 1])
    told.caption = text.format(
        a=step.a,
        b=step.b,
        value=f"{step.value:.0f}",
        weight=weight_text(recording, wall) if wall >= 0 else "",
        route=_count(len(moment.route) - 1, "move"),
        **facts,
    )
    return told


def conclusion(recording: Recording) -> str:
    """What the whole run came to."""
    moment = recording.after(len(recording))
    if recording.solves:
        moves = _count(len(moment.route) - 1, "move")
        return f"It found a route of {moves}." if len(moment.route) else "It found no route."
    taken, n = int(moment.opened.sum()), recording.grid.n
    if taken != n - 1 or np.ptp(moment.piece):
        return f"{_count(taken, 'edge')} on {_count(n, 'cell')}: this is no spanning tree."
    kind = "the minimum spanning tree" if uses_weights(recording) else "a spanning tree"
    cut_short = f" Walking is shown for {MOST_WALKS:,} steps only." * recording.abridged
    is_this_maze = not (moment.opened & ~recording.source_opened).any()
    extra = int(recording.source_opened.sum()) - taken if is_this_maze else 0
    loops = f" Loops then open {_count(extra, 'more wall')}." * bool(extra)
    return f"{_count(taken, 'edge')} join all {n:,} cells, with no cycle: {kind}.{loops}{cut_short}"


def comparison(first: Recording, second: Recording) -> str:
    """Whether two runs came to the same result, checked wall by wall or cell by cell."""
    one, other = first.after(len(first)), second.after(len(second))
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


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _opening(recording: Recording) -> str:
    cells, walls = _count(recording.grid.n, "cell"), _count(len(recording.weights), "wall")
    if recording.solves:
        return f"Find a way from the dot to the star, among {cells}."
    weighted = " with a random weight" if uses_weights(recording) else ""
    return f"{cells} and {walls}. Each cell is a vertex, and each wall an edge{weighted}."


def _counters(recording: Recording, moment: Moment) -> dict[str, str]:
    n = recording.grid.n
    if recording.solves:
        return {
            "cells seen": f"{np.count_nonzero(moment.reached | moment.left)} of {n}",
            "route": _count(len(moment.route) - 1, "move") if len(moment.route) else "–",
        }
    return {
        "pieces left": str(np.count_nonzero(moment.piece == np.arange(n))),
        "edges taken": f"{np.count_nonzero(moment.opened)} of {n - 1}",
        "total weight": f"{recording.weights[moment.opened].sum():.2f}",
    }


def _point_at(recording: Recording, count: int, told: Explanation) -> dict[str, object]:
    """Fill in what the picture should stress, and return the numbers that captions cite."""
    grid, moment, step, name = recording.grid, told.moment, told.step, recording.algorithm
    undecided = np.flatnonzero(~moment.opened & ~moment.kept)
    if name == "prim":
        told.cut = np.flatnonzero(moment.reached[grid.a] != moment.reached[grid.b])
    if name in ("kruskal", "prim", "reverse-delete") and count < len(recording):
        waiting = told.cut if name == "prim" else undecided
        waiting = waiting[np.argsort(recording.weights[waiting], kind="stable")]
        told.queue = (waiting[::-1] if name == "reverse-delete" else waiting)[:_QUEUE_SHOWN]
    if step and step.action == "consider":
        told.considered = recording.walls[count - 1 : count]
    if step and name == "boruvka":
        picks = recording.steps_that("consider")
        picked = recording.walls[picks[picks < count]]
        told.considered = np.unique(picked[~moment.opened[picked]])
    if step and step.action == "keep" and name in ("kruskal", "reverse-delete"):
        usable = moment.opened if name == "kruskal" else ~moment.kept
        told.cycle = recording.way_round(usable, step.a, step.b)
    if step and step.action == "walk" and name in ("wilson", "wall-follower"):
        told.walk = recording.walk_so_far(count)
    return {
        "waiting": len(undecided),
        "cut": len(told.cut),
        "cycle": len(told.cycle),
        "walk": _count(len(told.walk) - 1, "move"),
    }
