"""Older names of what screen.py holds."""

from game.engine.screen import Command
from game.engine.screen import Screen as Scene

__all__ = ["Command", "Scene"]
