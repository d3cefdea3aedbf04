"""Small versioned files in the user's data folder. Trouble with one never stops play."""

import json
import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from game.basics.errors import MazeError
from game.basics.numbers import is_whole
from game.formats.atomic import write_atomically

VERSION = 1
_MOST_UNSAVED = 200  # changes held for another try while the disk refuses them

Data = dict[str, Any]


def data_folder() -> Path:
    if home := os.environ.get("SPANNING_MAZE_HOME"):
        return Path(home)
    from platformdirs import user_data_path

    return user_data_path("spanning-maze", appauthor=False)


class Store:
    """One JSON file. `is_sound` judges its data, and `tell` passes a notice to the user."""

    def __init__(
        self, path: Path, is_sound: Callable[[Data], bool], tell: Callable[[str], None]
    ) -> None:
        self.path, self._is_sound, self._tell = path, is_sound, tell
        self._format = f"spanning-maze-{path.stem}"
        self._hands_off = False
        self._unsaved: deque[Callable[[Data], object]] = deque(maxlen=_MOST_UNSAVED)
        self._complained = False
        self.data: Data = self._read()

    def update(self, change: Callable[[Data], object]) -> None:
        """Make the change to what is on disk now, so that another window's changes survive."""
        change(self.data)
        if self._hands_off:
            return
        self._unsaved.append(change)
        try:
            with self._locked():
                data = self._read()
                if self._hands_off:
                    return
                for pending in self._unsaved:
                    pending(data)
                content = {"format": self._format, "version": VERSION, "data": data}
                write_atomically(self.path, json.dumps(content).encode())
            self.data = data
            self._unsaved.clear()
        except (OSError, MazeError):
            self.complain()

    @property
    def is_saved(self) -> bool:
        return not (self._hands_off or self._unsaved)

    def complain(self) -> None:
        if not self._complained:
            self._tell(f"Progress cannot be saved in {self.path.parent}. Play goes on.")
        self._complained = True

    def set_aside(self) -> None:
        """Keep a damaged file under another name, and begin a new one."""
        names = (self.path.with_suffix(f".damaged-{number}.json") for number in count(1))
        spare = next(name for name in names if not name.exists())
        try:
            self.path.rename(spare)
            self.data = {}
            self._tell(f"{self.path.name} was damaged, and is set aside as {spare.name}.")
        except OSError:
            self._leave_alone("is damaged")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock  # slow to import, and not needed for the first frame

        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.parent / ".lock", timeout=2):
            yield

    def _leave_alone(self, reason: str) -> None:
        self._hands_off = True
        self._tell(f"{self.path.name} {reason}, so it is left as it is and not saved to.")

    def _read(self) -> Data:
        try:
            content = json.loads(self.path.read_bytes())
            version, data = content["version"], content.get("data")
            if is_whole(version) and version > VERSION:
                self._leave_alone("is from a newer release")
                return {}
            is_ours = version == VERSION and content["format"] == self._format
            if is_ours and isinstance(data, dict) and self._is_sound(data):
                return data
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError:
            self._leave_alone("cannot be read")
            return {}
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            pass
        self.set_aside()
        return {}
