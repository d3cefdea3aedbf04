"""The pseudocode and captions of each algorithm, from assets/lessons.toml."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from game.graph.step import Step
from game.maze.algorithms.registry import GENERATORS, SOLVERS

# For an algorithm that brings no script of its own.
_PLAIN_CAPTIONS = {
    "consider": "Look at the wall between {a} and {b}.",
    "open": "Take down the wall between {a} and {b}.",
    "keep": "Keep the wall between {a} and {b}.",
    "visit": "Visit cell {a}.",
    "leave": "Done with cell {a}.",
    "walk": "Walk from {a} to {b}.",
    "route": "Cell {a} is on the route, {route} from the start.",
    "stuck": "Give up at cell {a}.",
}


class Script(NamedTuple):
    title: str
    code: list[str]
    captions: dict[str, tuple[int, str]]

    def caption(self, step: Step) -> tuple[int | None, str]:
        """The line of pseudocode to light, and the caption as a format string."""
        if own := self.captions.get(f"{step.action} {step.why}") or self.captions.get(step.action):
            return own
        literal = str(step.why).replace("{", "{{").replace("}", "}}")
        return None, literal or _PLAIN_CAPTIONS[step.action]


@cache
def _scripts() -> dict[str, Script]:
    table = tomllib.loads(files("game.assets").joinpath("lessons.toml").read_text("utf-8"))
    return {name: Script(**script) for name, script in table.items()}


def script_of(algorithm: str) -> Script:
    about = (SOLVERS.get(algorithm) or GENERATORS[algorithm]).about
    return _scripts().get(algorithm) or Script(algorithm, [about] if about else [], {})
