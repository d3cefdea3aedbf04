"""Choosing the caption of a step from an algorithm's script."""

import re

from game.graph.script import Script
from game.graph.step import Step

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


def in_maze_words(text: str) -> str:
    return re.sub(r"\[([^|\]]*)\|[^\]]*\]", r"\1", text)


def caption_of(script: Script, step: Step) -> tuple[int | None, str]:
    """The line of pseudocode to light, and the caption as a format string."""
    own = script.captions.get(f"{step.action} {step.why}") or script.captions.get(step.action)
    if own:
        return own[0], in_maze_words(own[1])
    literal = str(step.why).replace("{", "{{").replace("}", "}}")
    return None, literal or _PLAIN_CAPTIONS[step.action]
