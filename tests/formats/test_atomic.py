"""Writing where it is not a plain file, is not allowed, or is cut short."""

import errno
import os
import stat
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from support.helpers import build

from game import MazeError, load, main, save

MAZE = build("3x3-kruskal-1")


def test_a_named_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe.txt")
    received = []
    reader = threading.Thread(
        target=lambda: received.append(Path("pipe.txt").read_text()), daemon=True
    )
    reader.start()
    save(MAZE, "pipe.txt")
    reader.join(30)
    assert stat.S_ISFIFO(Path("pipe.txt").stat().st_mode) and received[0].startswith("+---+")


def test_a_killed_write_leaves_no_draft(tmp_path):
    Path("maze.json").write_text("precious")
    program = "import os, game; os.fsync = lambda _: os._exit(9); "
    program += "game.main(['export', '-o', 'maze.json'])"
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 9
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_abandoned_drafts_are_swept_and_nothing_else(tmp_path):
    old, running, other = map(Path, [".0123456789ab.part", ".ba9876543210.part", ".film.part"])
    for path in (old, running, other):
        path.touch()
    for path in (old, other):
        os.utime(path, (0, 0))
    save(MAZE, "maze.json")
    assert {path.name for path in tmp_path.iterdir()} == {running.name, other.name, "maze.json"}


def test_where_no_unnamed_file_can_be_made_a_named_draft_serves(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "win32")
    save(MAZE, "maze.json")
    monkeypatch.setattr(sys, "platform", "linux")
    assert load("maze.json").passages() == MAZE.passages() and len(list(tmp_path.iterdir())) == 1


def test_a_file_that_a_viewer_holds_is_said_to_be_so(monkeypatch):
    def held(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    Path("maze.json").write_text("precious")
    monkeypatch.setattr(os, "replace", held)
    with pytest.raises(MazeError, match="open in another program"):
        save(MAZE, "maze.json")
    assert Path("maze.json").read_text() == "precious"


def test_a_folder_that_takes_no_file_is_found_out_before_building(monkeypatch, capsys):
    monkeypatch.setattr("game.Recipe.build", lambda recipe: pytest.fail("it was built"))
    assert main(["export", "-o", "/proc/maze.json"]) == 2
    assert "cannot write" in capsys.readouterr().err
