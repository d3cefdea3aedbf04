"""The editor's limit on the command line."""

from game import Recipe, main


def test_a_maze_too_large_to_edit_is_refused_before_it_is_built(monkeypatch, capsys):
    monkeypatch.delattr(Recipe, "build")
    assert main(["edit", "--size", "4000", "--screenshot", "edit.png"]) == 2
    assert "up to 1,000,000 cells" in capsys.readouterr().err
