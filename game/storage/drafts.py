"""Levels from the editor that were never saved to a file. Each is kept as a maze's JSON."""

import contextlib
from datetime import datetime
from pathlib import Path

_FOLDER = "drafts"
_NAME = "level-{}.json"


def draft_path(folder: Path, token: str) -> Path:
    """Where the draft with this token is kept, in a data folder."""
    return folder / _FOLDER / _NAME.format(token)


def unsaved_levels(folder: Path | None) -> list[tuple[Path, datetime]]:
    """The drafts in a data folder, each with the time of its last change, the latest first."""
    found = []
    for path in (folder / _FOLDER).glob(_NAME.format("*")) if folder else ():
        with contextlib.suppress(OSError):  # another window may just have removed it
            found.append((path, datetime.fromtimestamp(path.stat().st_mtime)))
    return sorted(found, key=lambda level: level[1], reverse=True)


def was_drawing_last(folder: Path | None) -> bool:
    """Whether a draft has changed since any game was saved."""
    drafts = unsaved_levels(folder)
    if folder is None or not drafts:
        return False
    _, drawn = drafts[0]
    try:
        return drawn.timestamp() >= (folder / "games.json").stat().st_mtime
    except OSError:
        return True
