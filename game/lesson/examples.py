"""Four classic uses of a graph, from assets/graphs.toml."""

import tomllib

import numpy as np

from game.basics.assets import asset
from game.graph.graph import graph_of_arrays
from game.lesson.graph_lesson import Setting
from game.lesson.words import Words


def example(name: str) -> Setting:
    """The example of this name."""
    table = tomllib.loads(asset("graphs.toml").decode())[name]
    names = list(table["places"])
    ends = np.sort([(names.index(a), names.index(b)) for a, b, _ in table["edges"]])
    weights = np.array([weight for _, _, weight in table["edges"]])
    return Setting(
        subject=name,
        graph=graph_of_arrays(len(names), ends[:, 0], ends[:, 1], weights, names),
        positions=np.array(list(table["places"].values()), dtype=float),
        algorithm=table["algorithm"],
        start=names.index(table.get("start", names[0])),
        goal=names.index(table["goal"]) if "goal" in table else None,
        words=Words(table["vertex"], f"{table['vertex']}s", table.get("color", "colour")),
        question=table["question"],
    )
