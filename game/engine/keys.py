"""Key events as names, the same on every keyboard layout."""

from typing import NamedTuple

import pygame

from game.basics.points import Point

DIRECTIONS: dict[str, Point] = {
    "up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0),
    "w": (0, -1), "a": (-1, 0), "s": (0, 1), "d": (1, 0),
}  # fmt: skip

# K_PLUS never fires on most layouts, nor K_MINUS on the French one, so the character decides.
_BY_CHARACTER = {"+": "+", "=": "+", "-": "-", "_": "-", "?": "?"}
_BY_KEY = {
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    pygame.K_UP: "up",
    pygame.K_LEFT: "left",
    pygame.K_DOWN: "down",
    pygame.K_RIGHT: "right",
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_ESCAPE: "escape",
    pygame.K_SPACE: "space",
    pygame.K_TAB: "tab",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_PAGEUP: "page up",
    pygame.K_PAGEDOWN: "page down",
    **{getattr(pygame, f"K_F{number}"): f"f{number}" for number in range(1, 13)},
}
_BY_PLACE = dict(enumerate("abcdefghijklmnopqrstuvwxyz1234567890", start=pygame.KSCAN_A))

NAMES = frozenset({*_BY_CHARACTER.values(), *_BY_KEY.values(), *_BY_PLACE.values()})


class Press(NamedTuple):
    """A key or gamepad button going down. `source` tells which one is later let go."""

    name: str
    source: object = None
    shift: bool = False
    text: str = ""


def source_of(event: pygame.event.Event) -> object:
    return getattr(event, "key", 0)


def press_of(event: pygame.event.Event) -> Press:
    key, text = getattr(event, "key", 0), getattr(event, "unicode", "")
    mod, place = getattr(event, "mod", 0), _BY_PLACE.get(getattr(event, "scancode", 0), "")
    # Windows reports AltGr as Ctrl and Alt.
    control = mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not mod & pygame.KMOD_ALT
    latin = chr(key) if 0 < key < 128 else ""
    if name := _BY_KEY.get(key) or _BY_CHARACTER.get(text or latin):
        pass
    elif control:
        name = "ctrl+" + (latin if latin.isalpha() else place)
    elif place in DIRECTIONS:  # WASD goes by where the keys are, before any letter
        name = place
    elif latin.isalnum():
        name = "" if latin in DIRECTIONS and place else latin
    else:
        name = place
    return Press(name, source_of(event), bool(mod & pygame.KMOD_SHIFT), "" if control else text)


def key_label(name: str) -> str:
    """How a key's name is shown."""
    arrows = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
    short = {"escape": "Esc", "-": "−", "page up": "PgUp", "page down": "PgDn"}
    return arrows.get(name) or short.get(name) or name.title()
