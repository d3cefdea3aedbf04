"""A page's colours, each with a value for the light setting and one for the dark."""

import tomllib

from game.basics.assets import asset
from game.canvas.colors import RGB, hex_color, rgb
from game.drawing.look import PLAIN, Look

Roles = dict[str, RGB]  # a theme's colours, as in assets/themes.toml

_MIDDLE_GREY = 128


class Colors:
    """The two themes, and the inks that drawings have used. All become CSS variables.

    With colours of the user's choice, the page looks the same under both settings.
    """

    def __init__(self, look: Look = PLAIN) -> None:
        self.light = _theme("light")
        self.dark = _theme("dark")
        if chosen := _chosen_in(look):
            is_dark = sum(look.background) / 3 < _MIDDLE_GREY
            self.light = self.dark = (self.dark if is_dark else self.light) | chosen
        self._inks: dict[tuple[RGB, RGB], int] = {}

    def ink(self, light: RGB, dark: RGB) -> int:
        """The N of the variable --inkN that has these two values."""
        return self._inks.setdefault((light, dark), len(self._inks))

    def css(self) -> str:
        light = self.light | {f"ink{number}": ink for (ink, _), number in self._inks.items()}
        dark = self.dark | {f"ink{number}": ink for (_, ink), number in self._inks.items()}
        return f"{_variables(light)}\n@media (prefers-color-scheme: dark) {{ {_variables(dark)} }}"


def _theme(name: str) -> Roles:
    table = tomllib.loads(asset("themes.toml").decode())
    roles = {role: rgb(color) for role, color in table[name].items()}
    return roles | {"route": roles["goal"]}


def _chosen_in(look: Look) -> Roles:
    chosen = {}
    if look.wall_color != PLAIN.wall_color or look.floor_color:
        chosen["wall"] = look.wall_color
    if look.route_color != PLAIN.route_color:
        chosen["route"] = look.route_color
    if look.background != PLAIN.background:
        chosen["background"] = chosen["floor"] = look.background
    if look.floor_color:
        chosen["floor"] = look.floor_color
    return chosen


def _variables(colors: Roles) -> str:
    declarations = " ".join(f"--{name}: {hex_color(color)};" for name, color in colors.items())
    return f":root {{ {declarations} }}"
