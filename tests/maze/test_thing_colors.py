"""A thing takes its colour in any of pygame's ways."""

import pygame
import pytest
from support.helpers import build

from game import MazeError, Thing, load, save


@pytest.mark.parametrize("color", [(255, 128, 0), [255, 128, 0, 255], pygame.Color(255, 128, 0)])
def test_numbers_are_kept_as_text_that_a_file_carries(color):
    maze = build("4x4-kruskal-1")
    maze.things = [Thing("coin", (1, 1), color=color)]
    save(maze, "coin.json")
    assert [thing.color for thing in load("coin.json").things] == ["#ff8000"]


def test_what_is_no_colour_is_refused():
    with pytest.raises(MazeError, match="a thing's color"):
        Thing("coin", (1, 1), color=(300, 0))
