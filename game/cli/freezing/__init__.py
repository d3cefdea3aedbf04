"""Hooks that let `pyinstaller mygame.py` work with no flags. PyInstaller finds them by name."""

from pathlib import Path


def hook_folders() -> list[str]:
    """For the entry point `pyinstaller40`."""
    return [str(Path(__file__).parent)]
