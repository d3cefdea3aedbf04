"""How a maze looks on paper: the width of its walls, and its colours."""

from dataclasses import dataclass

from game.basics.checks import checked_number
from game.basics.errors import MazeError
from game.canvas.colors import BLACK, RGB, WHITE, mix, rgb

THINNEST_WALL = 0.01
THICKEST_WALL = 0.7  # a circle's narrowest corridors close at 0.75

_ROUTE: RGB = (240, 110, 80)  # light enough to differ from the walls in black and white


@dataclass(frozen=True)
class Look:
    """The colours may be given in any way that `rgb` takes."""

    wall_width: float | None = None  # as a share of the cell; None leaves it to the format
    wall_color: RGB = BLACK
    route_color: RGB = _ROUTE
    background: RGB = WHITE
    floor_color: RGB | None = None  # None shades only a maze that has cells left out

    def __post_init__(self) -> None:
        if self.wall_width is not None:
            name = "the wall width, as a share of the cell,"
            width = checked_number(self.wall_width, name, THINNEST_WALL, THICKEST_WALL)
            object.__setattr__(self, "wall_width", width)
        object.__setattr__(self, "wall_color", rgb(self.wall_color, "the wall colour"))
        object.__setattr__(self, "route_color", rgb(self.route_color, "the route colour"))
        object.__setattr__(self, "background", rgb(self.background, "the background"))
        if self.floor_color is not None:
            object.__setattr__(self, "floor_color", rgb(self.floor_color, "the floor colour"))
        floor = self.floor_color or self.background
        for name, color in (("walls", self.wall_color), ("route", self.route_color)):
            if color == floor:
                raise MazeError(f"the {name} and the floor have one colour; choose two that differ")

    def faint(self, share: float) -> RGB:
        """The background, with this share of the walls' colour."""
        return mix(self.background, self.wall_color, share)


PLAIN = Look()
