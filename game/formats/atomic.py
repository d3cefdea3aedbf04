"""Writing a file whole or not at all."""

import contextlib
import os
import re
import secrets
import shutil
import sys
import time
from functools import cache
from pathlib import Path
from typing import IO

from game.basics.errors import MazeError

_DRAFT = re.compile(r"\.[0-9a-f]{12}\.part")
_ABANDONED_AFTER = 600  # seconds


def write_atomically(path: Path, data: bytes) -> None:
    """Write beside the file and then swap, so that a failure leaves the old one as it was.

    A named pipe or a device is written to, not replaced.
    """
    try:
        if _is_pipe_or_device(path):
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise _cannot_write(path, error) from error


def check_output(path: Path, *extensions: str) -> None:
    """Refuse a name that has none of these extensions, or a place where no file can be."""
    if path.suffix.lower() not in extensions:
        raise MazeError(f"cannot tell how to write {path}; end its name in {', '.join(extensions)}")
    check_writable(path)


def check_writable(path: Path) -> None:
    """Catch the common mistakes before slow work, not after it."""
    if "\0" in str(path):
        raise MazeError(f"no file can have the name {str(path)!r}; choose another")
    try:
        if not path.parent.is_dir():
            raise MazeError(
                f"cannot write {path}: there is no folder {path.parent}; create it first"
            )
        if path.is_dir():
            raise MazeError(f"cannot write {path}: it is a folder; name a file")
        if not _is_pipe_or_device(path):
            # Only trying tells: os.access knows nothing of Windows' permissions.
            target = Path(os.path.realpath(path))
            _try_opening(target)
            with _draft_beside(target).open("xb") as draft:
                pass
            Path(draft.name).unlink()
    except OSError as error:
        raise _cannot_write(path, error) from error


def _cannot_write(path: Path, error: OSError) -> MazeError:
    if isinstance(error, PermissionError) and os.path.lexists(path):
        return MazeError(
            f"cannot write {path}: it is read-only, or open in another program such as a viewer; "
            "close it there, or choose another name"
        )
    return MazeError(f"cannot write {path}: {error.strerror}; choose another place")


def _is_pipe_or_device(path: Path) -> bool:
    return path.exists() and not path.is_file() and not path.is_dir()


def _try_opening(target: Path) -> None:
    """Raise the system's error if the file is there and may not be written."""
    with contextlib.suppress(FileNotFoundError):
        os.close(os.open(target, os.O_WRONLY))


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".{secrets.token_hex(6)}.part")


def _replace(target: Path, data: bytes) -> None:
    _try_opening(target)
    _sweep(target.parent)
    draft = _draft_beside(target)
    try:
        if not _write_unnamed(draft, data):
            with draft.open("xb") as file:
                _write_to_disk(file, data)
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _write_unnamed(draft: Path, data: bytes) -> bool:
    """Write a file that gets its name only when it is whole, so that a kill leaves nothing.

    False where the system cannot: only Linux can, and not on every disk.
    """
    if sys.platform != "linux":
        return False
    try:
        descriptor = os.open(draft.parent, os.O_TMPFILE | os.O_WRONLY, 0o666)
    except OSError:
        return False
    with os.fdopen(descriptor, "wb") as file:
        _write_to_disk(file, data)
        try:
            # With any src_dir_fd, Python calls linkat, which follows /proc's link to the file.
            os.link(f"/proc/self/fd/{descriptor}", draft, src_dir_fd=descriptor)
        except OSError:
            return False
    return True


def _write_to_disk(file: IO[bytes], data: bytes) -> None:
    file.write(data)
    file.flush()
    os.fsync(file.fileno())


@cache
def _sweep(folder: Path) -> None:
    """Delete the drafts that killed runs left in the folder. Once in a run is enough."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(".*.part"):
            is_ours = _DRAFT.fullmatch(draft.name)
            if is_ours and time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()
