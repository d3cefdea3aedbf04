"""Why one way of reading a picture failed, and how far it got."""

from enum import IntEnum


class Stage(IntEnum):
    """How near to a whole reading a failure came. The nearest is the one worth telling."""

    GRID = 0
    FIT = 1
    BORDER = 2
    WALLS = 3


class Misfit(Exception):
    """A reading that the picture does not bear out."""

    def __init__(self, stage: Stage, reason: str) -> None:
        super().__init__(reason)
        self.stage = stage


def no_grid() -> Misfit:
    return Misfit(Stage.GRID, "the picture shows no upright square grid of walls or tiles")
