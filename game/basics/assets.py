"""The files that are installed with the package."""

import pkgutil


def asset(name: str) -> bytes:
    """The content of a file in assets/. pkgutil is quicker to import than importlib.resources."""
    content = pkgutil.get_data("game.assets", name)
    if content is None:
        raise FileNotFoundError(name)
    return content
