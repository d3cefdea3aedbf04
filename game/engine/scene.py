"""Older names of what screen.py holds."""

from typing import Any

from game.engine.screen import Command, Screen

__all__ = ["Command", "Scene"]


class Scene(Screen):
    """A screen that keeps its stage under an older name."""

    _shell: Any
    stage: Any = property(lambda self: self._shell)
