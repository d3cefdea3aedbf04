"""The stage that opens dead ends into loops."""

from numbers import Real

from game.basics.arrays import Ints
from game.basics.errors import MazeError
from game.basics.progress import report
from game.maze.algorithms.dice import Dice, Stream
from game.maze.parts import Parts


def checked_share(share: float, name: str, of_what: str) -> float:
    """The share as a float, if it is a number from 0 to 1."""
    if not isinstance(share, Real) or not 0 <= share <= 1:
        raise MazeError(f"{name} is a share of {of_what}, from 0 to 1, not {share!r}")
    return float(share)


def checked_loops(share: float) -> float:
    return checked_share(share, "loops", "the dead ends")


def open_loops(parts: Parts, share: float, seed: int, region: Ints | None = None) -> Parts:
    """Open this share of the dead ends, but no edge between two regions."""
    if not share:
        return parts
    candidates = parts.candidates()
    passages = parts.passages()  # as they were before any loop
    exits = passages.degree.tolist()

    def with_image(a: int, b: int) -> set[frozenset[int]]:
        """The edge and, in a mirrored maze, its image."""
        edges = {frozenset((a, b))}
        if parts.twins is not None:
            edges.add(frozenset((parts.twins.item(a), parts.twins.item(b))))
        return edges

    def can_open(here: int, there: int) -> bool:
        return region is None or all(region[a] == region[b] for a, b in with_image(here, there))

    dice = Dice(seed, Stream.LOOPS)
    dead_ends = dice.shuffled(cell for cell, count in enumerate(exits) if count == 1)
    wanted = left = round(share * len(dead_ends))
    for done, here in enumerate(dead_ends):
        if left <= 0:
            break
        if done % 1024 == 0:
            report("Opening loops", 1 - left / wanted)
        if exits[here] != 1:
            continue
        (way_in,) = passages(here)
        choices = [cell for cell in candidates(here) if cell != way_in and can_open(here, cell)]
        if left == 1:  # opening into another dead end would go one too far
            choices = [cell for cell in choices if exits[cell] != 1] or choices
        if not choices:
            continue
        for edge in with_image(here, dice.choice(choices)):
            parts.graph.remove_edge(*edge)
            for end in edge:
                if exits[end] == 1:
                    left -= 1
                exits[end] += 1
    return parts
