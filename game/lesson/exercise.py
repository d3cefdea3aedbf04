"""What a worksheet asks, and the table of its answers."""

from typing import NamedTuple

import numpy as np

from game.graph.script import Shows
from game.lesson.frames import verbs
from game.lesson.lesson import Lesson
from game.lesson.words import number_text


class Table(NamedTuple):
    """Rows of text under headings, each with its share of the width."""

    columns: dict[str, float]
    rows: list[list[str]]

    def blank(self) -> "Table":
        """With the first column alone filled in."""
        return self._replace(rows=[[first] + [""] * len(rest) for first, *rest in self.rows])


def task_of(lesson: Lesson) -> str:
    """The instructions."""
    start = lesson.names[lesson.start]
    words = lesson.words_for(as_graph=True)
    if lesson.shows(Shows.DISTANCES):
        until = f", until you reach {lesson.names[lesson.goals[0]]}" if lesson.goals else ""
        settle = words.say("settle the nearest unsettled vertex")
        return (
            f"Start at {start}. Again and again, {settle}{until}. "
            "Note the edge that leads there, and the distance from the start."
        )
    if lesson.shows(Shows.DELETING):
        how = "Go through the edges from heavy to light. Delete each that lies on a cycle."
    elif lesson.shows(Shows.CUT):
        how = f"Start the tree at {start}. Again and again, take the lightest edge that leaves it."
    elif lesson.shows(Shows.PICKS):
        how = "In each round, let every piece take the lightest edge that leaves it."
    else:
        how = "Go through the edges from light to heavy. Take each, unless it would close a cycle."
    tree = "tree" if lesson.pieces == 1 else "forest"
    has_ties = len(np.unique(lesson.recording.weights)) < len(lesson.recording.weights)
    ties = " Of edges that tie, any may come first." if has_ties else ""
    return (
        f"{how}{ties} Fill in the table, and mark the minimum spanning {tree}. What is its total?"
    )


def answer_table(lesson: Lesson) -> Table:
    """A row for each edge that the algorithm decides on."""
    recording = lesson.recording
    by_distance = lesson.shows(Shows.DISTANCES)
    may_skip = lesson.shows(Shows.CYCLE)
    take, skip = verbs(lesson)
    columns = {"Step": 1.0, "Edge": 3.0, "Weight": 1.5}
    if may_skip:
        columns[f"{take.capitalize()} or {skip}"] = 2.5
    columns["Distance" if by_distance else "Total"] = 1.7
    indices = recording.steps_that("open", "keep") if may_skip else recording.steps_that("open")
    rows = []
    for number, index in enumerate(indices.tolist(), start=1):
        step = recording.step(index)
        edge = recording.edge_of_step.item(index)
        name = f"{lesson.names[step.a]}–{lesson.names[step.b]}"
        row = [str(number), name, lesson.weight_text(edge)]
        if may_skip:
            row.append(take if step.action == "open" else skip)
        so_far = lesson.total_text(recording.after(index + 1).opened)
        rows.append([*row, number_text(step.value) if by_distance else so_far])
    return Table(columns, rows)


def weight_table(lesson: Lesson) -> Table:
    """Every edge with its weight, for a graph too dense to show them all."""
    edges = range(len(lesson.recording.a))
    rows = [[lesson.edge_name(edge), lesson.weight_text(edge)] for edge in edges]
    return Table({"Edge": 3, "Weight": 1}, rows)
