from datetime import date, timedelta

import networkx as nx
import pytest
from helpers import build
from reference_rules import state_network

from game import Play
from game.rules.journey import daily, journey, levels_open
from game.rules.stars import stars

LEVELS = [*journey(), *(daily(date(2027, 1, 1) + timedelta(days)) for days in range(14))]


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.code)
def test_every_level_is_won_in_its_par(level):
    maze = build(level.code)
    play, (states, first) = Play(maze), state_network(maze)
    assert all(map(play.move, play.route()[1:])) and play.won
    assert play.moves == play.par == nx.shortest_path_length(states, first, "won")


def test_stars_and_open_levels():
    assert [stars(moves, 10, helped=False) for moves in (10, 11, 15, 16)] == [3, 2, 2, 1]
    assert stars(10, 10, helped=True) == 1
    assert [levels_open([n == done for n in range(6)]) for done in (None, 1, 5)] == [3, 5, 6]
    assert len({level.code for level in LEVELS}) == 44
