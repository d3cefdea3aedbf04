"""Text in Inter."""

import io
from functools import cache, lru_cache
from importlib.resources import files

import pygame

from game.canvas.colors import RGB


def _forget() -> None:
    _font.cache_clear()


@cache
def _font(size: int, bold: bool) -> pygame.font.Font:
    pygame.register_quit(_forget)  # a font does not outlive pygame.quit()
    data = files("game.assets").joinpath(f"Inter-{'SemiBold' if bold else 'Regular'}.ttf")
    return pygame.font.Font(io.BytesIO(data.read_bytes()), size)


def font(size: float, bold: bool = False) -> pygame.font.Font:
    if not pygame.font.get_init():
        _forget()
        pygame.font.init()
    return _font(max(1, round(size)), bold)


@lru_cache(maxsize=2048)
def rendered(text: str, size: float, color: RGB, bold: bool = False) -> pygame.Surface:
    printable = "".join(char if char.isprintable() else " " for char in text)
    return font(size, bold).render(printable or " ", True, color)
