"""The operating system's side: the display and the clipboard."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pygame

from game.basics.errors import MazeError
from game.drawing.polygons import STAR
from game.engine.surface_canvas import SurfaceCanvas
from game.engine.theme import Theme

_NO_DISPLAY = (
    "there is no display to open a window on; run this on a desktop, "
    "or use --screenshot FILE.png, maze solve or maze export"
)
_TEXT = "text/plain;charset=utf-8"


@contextmanager
def hushed() -> Iterator[None]:
    """Silence what C libraries print while SDL tries one absent device after another."""
    if sys.stderr is None:  # started without a console
        yield
        return
    sys.stderr.flush()
    saved = os.dup(2)
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def start_display() -> None:
    try:
        with hushed(), warnings.catch_warnings(action="ignore"):
            pygame.display.init()
    except pygame.error:
        raise MazeError(_NO_DISPLAY) from None


def require_display() -> None:
    """Without a display SDL quietly draws off screen, where a game would hang unseen."""
    start_display()
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and driver not in os.environ.get("SDL_VIDEODRIVER", ""):
        raise MazeError(_NO_DISPLAY)


class Window:
    """The one window of the process, with its title and icon."""

    def __init__(self, size: tuple[int, int]) -> None:
        start_display()
        pygame.time.wait(0)  # starts the clock behind pygame.time.get_ticks
        self._windowed_size = size
        self.is_full = False
        self._title = ""
        pygame.display.set_icon(_icon())
        self._surface = pygame.display.set_mode(size, pygame.RESIZABLE)

    @property
    def surface(self) -> pygame.Surface:
        self._surface = pygame.display.get_surface() or self._surface
        return self._surface

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            pygame.display.set_caption(title)

    def toggle_full_screen(self) -> None:
        self.is_full = not self.is_full
        if self.is_full:
            self._windowed_size = self.surface.get_size()
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        else:
            # On X11 the first call only leaves full screen, and the second sets the size.
            for _ in range(2):
                pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)


def _icon() -> pygame.Surface:
    icon, theme = pygame.Surface((64, 64)), Theme.named("light")
    canvas = SurfaceCanvas(icon)
    canvas.clear(theme.floor)
    walls = [(0, 0, 64, 6), (0, 0, 6, 64), (58, 0, 6, 64), (0, 58, 35, 6), (0, 29, 35, 6)]
    canvas.rects(np.array(walls, dtype=float), theme.wall)
    canvas.polygon(STAR * 11 + 18, theme.goal)
    canvas.lines(np.full((1, 4), 46.0), 17, theme.accent)
    return icon


def copy_text(text: str) -> bool:
    """Put text on the clipboard; False where there is none."""
    try:
        with warnings.catch_warnings(action="ignore"):  # pygame-ce deprecates what pygame needs
            pygame.scrap.init()
            pygame.scrap.put(_TEXT, text.encode())
    except pygame.error:
        return False
    return True


def pasted_text() -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            pygame.scrap.init()
            return (pygame.scrap.get(_TEXT) or b"").decode(errors="replace").strip("\0")
    except pygame.error:
        return ""
