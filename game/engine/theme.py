"""Colours, from the table in assets/themes.toml."""

import tomllib
from dataclasses import dataclass, fields, replace
from functools import cache
from importlib.resources import files
from typing import Any

from game.basics.errors import MazeError, unknown
from game.canvas.colors import RGB, rgb
from game.graph.store import Color


@dataclass(frozen=True)
class Theme:
    """The window's colours. Start from one of ours: Theme.named("dark", accent="#ff8800")."""

    name: str
    background: RGB
    floor: RGB
    wall: RGB
    text: RGB
    muted: RGB
    panel: RGB
    control: RGB
    accent: RGB
    goal: RGB
    alert: RGB

    @staticmethod
    def named(name: str, **colors: Color) -> "Theme":
        """The theme "light", "dark" or "classic", with some colours changed if you wish."""
        if name not in themes():
            raise unknown("theme", name, themes())
        roles = [field.name for field in fields(Theme)[1:]]
        for role in colors:
            if role not in roles:
                raise MazeError(f"a theme has no colour {role!r}; it has {', '.join(roles)}")
        changes: dict[str, Any] = {role: rgb(color) for role, color in colors.items()}
        return replace(themes()[name], **changes)


@cache
def themes() -> dict[str, Theme]:
    """Our themes by name."""
    table = tomllib.loads(files("game.assets").joinpath("themes.toml").read_text("utf-8"))
    return {
        name: Theme(name, **{role: rgb(color) for role, color in colors.items()})
        for name, colors in table.items()
    }


def as_theme(theme: Theme | str) -> Theme:
    return theme if isinstance(theme, Theme) else Theme.named(theme)
