"""What an algorithm yields."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

Action = Literal["consider", "open", "keep", "visit", "leave", "walk", "route", "stuck"]


@dataclass(slots=True)  # a frozen one, or a named tuple, takes far longer to make
class Step:
    """One thing that an algorithm did, to the vertex a or to the edge from a to b.

    consider  looks at the wall a-b
    open      takes the edge into the tree: the wall falls
    keep      leaves the edge out: the wall stays
    walk      goes from a to b
    visit     marks a as reached (from b, if given)
    leave     marks a as done with
    route     adds a to the route found
    stuck     gives up at a

    `why` and `value` are for the lesson's caption.
    """

    action: Action
    a: int
    b: int = -1
    why: str = ""
    value: float = 0


Steps = Iterator[Step]
