"""Writing a level from the editor as it is drawn."""

import contextlib
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from secrets import token_hex

from game.basics.errors import MazeError
from game.formats.saving import save
from game.maze.maze import Maze
from game.storage.drafts import draft_path


class DraftFile:
    """Keeps one level while it is drawn. It writes in a thread, as a large maze takes a while.

    A draft that is taken up again moves to a new file, so two windows never write the same one.
    """

    def __init__(self, folder: Path, earlier: Path | None = None) -> None:
        self.path = draft_path(folder, token_hex(6))
        self.has_failed = False  # whether the last write did
        self._earlier = earlier
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._latest: Future[None] | None = None

    def keep(self, maze: Maze) -> None:
        """Write the maze as it is now, in place of any that still waits its turn."""
        if self._latest:
            self._latest.cancel()
        self._latest = self._writer.submit(self._write, maze.copy())

    def forget(self) -> None:
        """Remove the draft, since the level is safe elsewhere."""
        self.wait()
        _remove(self._earlier)
        _remove(self.path)

    def wait(self) -> None:
        """Return once all is written."""
        if self._latest:
            self._latest.result()

    def _write(self, maze: Maze) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            save(maze, self.path)
        except (OSError, MazeError):
            self.has_failed = True
        else:
            self.has_failed = False
            _remove(self._earlier)
            self._earlier = None


def _remove(path: Path | None) -> None:
    if path:
        with contextlib.suppress(OSError):
            path.unlink()
