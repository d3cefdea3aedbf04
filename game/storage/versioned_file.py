"""A small JSON file that several processes share. Trouble with it never stops play."""

import json
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from game.basics.errors import MazeError
from game.formats.atomic import write_atomically

VERSION = 1
_MOST_UNSAVED = 200  # changes held for another try while the disk refuses them
_LOCK_WAIT = 2  # seconds

Data = TypeVar("Data", bound=Mapping[str, Any])


class _Envelope(msgspec.Struct):
    """What is around the data. Of a newer release's file, only the version is understood."""

    version: Annotated[int, msgspec.Meta(ge=1)]
    format: Any = None
    data: Any = None


class VersionedFile(Generic[Data]):
    """The file at `path`, whose `data` is of the type `kind`. `tell` gives the user a notice."""

    def __init__(self, path: Path, kind: type[Data], tell: Callable[[str], None]) -> None:
        self.path = path
        self._kind = kind
        self._tell = tell
        self._format = f"spanning-maze-{path.stem}"
        self._is_left_alone = False
        self._has_complained = False
        self._unsaved: deque[Callable[[Data], object]] = deque(maxlen=_MOST_UNSAVED)
        self.data = self._read()

    @property
    def is_saved(self) -> bool:
        return not (self._is_left_alone or self._unsaved)

    def update(self, change: Callable[[Data], object]) -> None:
        """Make the change to what is on disk now, so that another window's changes survive."""
        change(self.data)
        if self._is_left_alone:
            return
        self._unsaved.append(change)
        try:
            with self._locked():
                data = self._read()
                if self._is_left_alone:
                    return
                for pending in self._unsaved:
                    pending(data)
                self._write(data)
        except (OSError, MazeError):
            self.complain()
        else:
            self.data = data
            self._unsaved.clear()

    def complain(self) -> None:
        """Say, once, that saving fails."""
        if not self._has_complained:
            self._tell(f"Progress cannot be saved in {self.path.parent}. Play goes on.")
        self._has_complained = True

    def set_aside(self) -> None:
        """Keep a damaged file under another name, and begin a new one."""
        names = (self.path.with_suffix(f".damaged-{number}.json") for number in count(1))
        spare = next(name for name in names if not name.exists())
        try:
            self.path.rename(spare)
        except OSError:
            self._leave_alone("is damaged")
        else:
            self.data = self._checked({})
            self._tell(f"{self.path.name} was damaged, and is set aside as {spare.name}.")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock  # slow to import, and not needed for the first frame

        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.parent / ".lock", timeout=_LOCK_WAIT):
            yield

    def _leave_alone(self, reason: str) -> None:
        self._is_left_alone = True
        self._tell(f"{self.path.name} {reason}, so it is left as it is and not saved to.")

    def _checked(self, data: object) -> Data:
        checked: Data = msgspec.convert(data, self._kind)
        return checked

    def _read(self) -> Data:
        try:
            envelope = msgspec.convert(json.loads(self.path.read_bytes()), _Envelope)
            if envelope.version > VERSION:
                self._leave_alone("is from a newer release")
            elif envelope.format == self._format:
                return self._checked(envelope.data)
            else:
                self.set_aside()
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError:
            self._leave_alone("cannot be read")
        except (ValueError, RecursionError):
            self.set_aside()
        return self._checked({})

    def _write(self, data: Data) -> None:
        content = {"format": self._format, "version": VERSION, "data": data}
        write_atomically(self.path, json.dumps(content).encode())
