"""Writing a file whole or not at all."""

import contextlib
import os
import secrets
import shutil
from pathlib import Path

from game.basics.errors import MazeError


def write_atomically(path: Path, data: bytes) -> None:
    """Write beside the file and then swap, so that a failure leaves the old one as it was."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(0, "it is read-only")
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise MazeError(f"cannot write {path}: {error.strerror}; choose another place") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def check_writable(path: Path) -> None:
    """Catch the common mistakes before slow work, not after it."""
    if not path.parent.is_dir():
        raise MazeError(f"cannot write {path}: there is no folder {path.parent}; create it first")
    if path.is_dir():
        raise MazeError(f"cannot write {path}: it is a folder; name a file")


def check_output(path: Path, *extensions: str) -> None:
    """Refuse a name that has none of these extensions, or a place where no file can be."""
    if path.suffix.lower() not in extensions:
        raise MazeError(f"cannot tell how to write {path}; end its name in {', '.join(extensions)}")
    check_writable(path)
