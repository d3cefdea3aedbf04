"""A game's own text: pop-ups in the maze, and labels in the window."""

import numpy as np
import pygame
import pytest
from support.helpers import build, count_color, notices, pixels, wait

from game import Game, draw_label

MAGENTA = (255, 0, 255)


def middle_of_magenta(surface):
    y, x = np.argwhere(np.all(pixels(surface) == MAGENTA, axis=2)).mean(axis=0)
    return x, y


def test_a_pop_up_rises_from_its_point_and_goes():
    game = Game(build("7x7-kruskal-1"))
    game.step(0)
    game.say("888", at=(3.5, 3.5), color=MAGENTA)
    game.step(0)
    x, y = middle_of_magenta(game.screen)
    assert game.view.screen_to_cell((x, y)) == (3, 3) and not notices(game)
    game.step(0.5)
    assert middle_of_magenta(game.screen)[1] < y - 20
    wait(game, 1, rate=4)
    assert count_color(game.screen, MAGENTA) == 0


@pytest.mark.parametrize("place", ["topleft", "midtop", "center", "bottomright", (30, 40)])
def test_a_label_is_where_it_was_asked_for_and_inside_its_rectangle(place):
    surface = pygame.Surface((480, 480))
    rect = draw_label(surface, 1234, place, color=MAGENTA)
    assert count_color(surface.subsurface(rect), MAGENTA) == count_color(surface, MAGENTA) > 0
    if isinstance(place, str):
        assert getattr(rect, place) == pytest.approx(getattr(surface.get_rect(), place), abs=10)
    else:
        assert rect.topleft == place


def test_a_label_grows_with_a_large_window():
    small, large = (draw_label(pygame.Surface((side, side)), "Score") for side in (600, 1200))
    assert large.width == pytest.approx(2 * small.width, rel=0.1)


def test_an_unknown_place_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match="topleft"):
        draw_label(pygame.Surface((99, 99)), "Score", "top left")
