"""A small JSON file that several processes share. Trouble with it never stops play."""

import json
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, Generic, NamedTuple, NotRequired, TypedDict, TypeVar, cast

from game.basics.errors import MazeError
from game.formats.atomic import write_atomically

VERSION = 1
_MOST_UNSAVED = 200  # changes held for another try while the disk refuses them
_LOCK_POLL = 0.005  # seconds; with longer pauses, a busy writer would starve the others

Data = TypeVar("Data", bound=Mapping[str, Any])


class _Envelope(TypedDict):
    """What is around the data. Of a newer release's file, only the version is understood."""

    version: int
    format: NotRequired[Any]
    data: NotRequired[Any]


class _Reading(NamedTuple):
    """The entries of a file that are sound, and whether anything else was in it."""

    entries: dict[str, Any]
    is_damaged: bool = False


class VersionedFile(Generic[Data]):
    """The file at `path`, whose `data` is of the type that `kind()` gives.

    That is asked, and msgspec imported, only once there is a file to check. `tell` gives the user
    a notice. `label` tells it from files of other kinds. A write waits `patience`
    seconds for its turn.
    """

    def __init__(
        self,
        path: Path,
        label: str,
        kind: Callable[[], type[Data]],
        tell: Callable[[str], None],
        patience: float = 2,
    ) -> None:
        self.path = path
        self.data = cast(Data, {})
        self._format = f"spanning-maze-{label}"
        self._kind = kind
        self._tell = tell
        self._patience = patience
        self._last_read: bytes | None = None
        self._is_left_alone = False
        self._has_complained = False
        self._unsaved: deque[Callable[[Data], object]] = deque(maxlen=_MOST_UNSAVED)
        self.refresh()

    @property
    def is_saved(self) -> bool:
        return not (self._is_left_alone or self._unsaved)

    def refresh(self) -> None:
        """Take in what other processes have written, unless changes of ours are still unsaved."""
        if not self.is_saved:
            return
        content = self._content()
        if content == self._last_read:
            return
        self._last_read = content
        reading = self._decoded(content)
        self.data = cast(Data, reading.entries)
        if reading.is_damaged:
            self._save()

    def update(self, change: Callable[[Data], object]) -> None:
        """Make the change to what is on disk now, so that another window's changes survive."""
        change(self.data)
        if not self._is_left_alone:
            self._unsaved.append(change)
            self._save()

    def discard(self, key: str) -> None:
        """Begin anew without an entry that has turned out damaged, and set the old file aside."""

        def drop(data: Any) -> None:
            data.pop(key, None)

        drop(self.data)
        if not self._is_left_alone:
            self._unsaved.append(drop)
            self._save(is_damaged=True)

    def complain(self) -> None:
        """Say, once, that saving fails."""
        if not self._has_complained:
            self._has_complained = True
            self._tell(f"Progress cannot be saved in {self.path.parent}. Play goes on.")

    def _save(self, *, is_damaged: bool = False) -> None:
        """Read, change and write in one turn at the lock."""
        spare = None
        try:
            with self._locked():
                reading = self._decoded(self._content())
                if self._is_left_alone:
                    return
                if is_damaged or reading.is_damaged:
                    spare = self._set_aside()
                data = cast(Data, reading.entries)
                for change in self._unsaved:
                    change(data)
                self._write(data)
        except (OSError, MazeError):
            self.complain()
        else:
            self.data = data
            self._unsaved.clear()
        if spare is not None:
            self._tell(f"{self.path.name} was damaged, and is set aside as {spare.name}.")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock  # slow to import, and not needed for the first frame

        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.parent / ".lock").acquire(self._patience, _LOCK_POLL):
            yield

    def _set_aside(self) -> Path:
        """Copy the file to a spare name. It stays until its sound entries are written again."""
        names = (self.path.with_suffix(f".damaged-{number}.json") for number in count(1))
        spare = next(name for name in names if not name.exists())
        write_atomically(spare, self._content() or b"")
        return spare

    def _leave_alone(self, reason: str) -> None:
        self._is_left_alone = True
        self._tell(f"{self.path.name} {reason}, so it is left as it is and not saved to.")

    def _content(self) -> bytes | None:
        """None if there is no file to read."""
        try:
            return self.path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            self._leave_alone("cannot be read")
            return None

    def _decoded(self, content: bytes | None) -> _Reading:
        if content is None:
            return _Reading({})
        import msgspec

        try:
            envelope = msgspec.convert(json.loads(content), _Envelope)
        except (ValueError, RecursionError):
            return _Reading({}, is_damaged=True)
        if envelope["version"] > VERSION:
            self._leave_alone("is from a newer release")
            return _Reading({})
        data = envelope.get("data")
        is_ours = envelope["version"] >= 1 and envelope.get("format") == self._format
        if not is_ours or not isinstance(data, dict):
            return _Reading({}, is_damaged=True)
        if self._is_sound(data):
            return _Reading(data)
        sound = {key: entry for key, entry in data.items() if self._is_sound({key: entry})}
        return _Reading(sound, is_damaged=True)

    def _is_sound(self, entries: dict[str, Any]) -> bool:
        import msgspec

        # Only checked, since what `convert` returns would lack the fields of a later release.
        try:
            msgspec.convert(entries, self._kind())
        except ValueError:
            return False
        return True

    def _write(self, data: Data) -> None:
        content = json.dumps({"format": self._format, "version": VERSION, "data": data}).encode()
        write_atomically(self.path, content)
        self._last_read = content
