from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import build
from printed import page_texts

from game import MazeError, save


def test_a_title_stays_text_or_is_reported():
    maze, title = build("4x4-kruskal-1"), 'Zoë & <Ωμέγα> "Жук" (1) \\'
    save(maze, "maze.svg", title=title + " 迷路")
    root = ElementTree.parse("maze.svg").getroot()
    assert root[-1].text == title + " 迷路" and {child.tag[-4:] for child in root} == {
        "path",
        "text",
    }
    assert "style" not in Path("maze.svg").read_text("utf-8")
    save(maze, "maze.pdf", title=title)
    assert title in page_texts("maze.pdf")[0]
    with pytest.raises(MazeError, match="cannot show 迷 路"):
        save(maze, "maze.pdf", title="迷路")
