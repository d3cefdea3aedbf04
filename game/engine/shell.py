"""The older name of Stage."""

from game.engine.stage import Stage as Shell

__all__ = ["Shell"]
