import math
import random
from datetime import date, timedelta
from itertools import pairwise

import networkx as nx
import pytest
from helpers import SHAPES, build, passage_network

from game import Maze, Play
from game.rules.journey import daily, journey, levels_open
from game.rules.play import stars, track_of


def state_network(maze):
    """Every state and move, from the rules as docs/playing.md words them."""
    ways = passage_network(maze)
    keys = {thing.cell: thing.color for thing in maze.things if thing.kind == "key"}
    doors = {frozenset((t.cell, t.to)): t.color for t in maze.things if t.kind == "door"}
    chaser = next((thing.cell for thing in maze.things if thing.kind == "chaser"), None)
    centers = {cell: maze.center(cell) for cell in maze.cells}

    def exits(cell, held):
        free = [to for to in ways[cell] if doors.get(frozenset((cell, to))) in {None, *held}]
        return sorted(free, key=maze.cell_index)

    def chase(at, player, held):
        for _ in range(2):
            choices = [at, *exits(at, held)]
            at = min(choices, key=lambda cell: round(math.dist(centers[cell], centers[player]), 4))
        return at

    first = (maze.start, frozenset(), chaser)
    states, waiting = nx.DiGraph(), [first]
    while waiting:
        cell, held, at = state = waiting.pop()
        for to in exits(cell, held):
            now_held = held | ({keys[to]} if to in keys else set())
            after = (
                "won"
                if to in maze.goals and to != at
                else (to, now_held, at and chase(at, to, now_held))
            )
            if after != "won" and after[2] == to:
                continue
            if after != "won" and after not in states:
                waiting.append(after)
            states.add_edge(state, after)
    return states, first


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("extras", ["keys1", "keys4", "loops100-keys3"])
def test_every_door_matters_keys_lie_off_the_route_and_nobody_is_stranded(shape, extras):
    for seed in range(4):
        maze = build(f"9x6-kruskal-{seed}-{shape}-{extras}")
        ways, ends = passage_network(maze), (maze.start, maze.goals[0])
        doors = [thing for thing in maze.things if thing.kind == "door"]
        keys = [thing for thing in maze.things if thing.kind == "key"]
        assert len({key.color for key in keys}) == len(doors) == int(extras[-1])
        for door in doors:
            assert not nx.has_path(nx.restricted_view(ways, [], [(door.cell, door.to)]), *ends)
        direct = {cell for route in nx.all_shortest_paths(ways, *ends) for cell in route}
        assert not direct & {key.cell for key in keys}
        states, first = state_network(maze)
        assert nx.ancestors(states, "won") == set(states) - {"won"}
        assert Play(maze).par == nx.shortest_path_length(states, first, "won")


@pytest.mark.parametrize("shape", SHAPES)
def test_chaser_levels_have_a_true_par_and_mostly_defeat_the_direct_route(shape):
    puzzles = 0
    for seed in range(6):
        maze = build(f"8x{4 if shape == 'circle' else 6}-kruskal-{seed}-{shape}-chaser")
        states, first = state_network(maze)
        assert Play(maze).par == nx.shortest_path_length(states, first, "won")
        assert nx.cycle_basis(passage_network(maze))
        hasty = Play(maze)
        for cell in maze.solve()[1:]:
            hasty.move(cell)
        puzzles += hasty.caught
    assert puzzles >= 5


def test_hints_are_best_from_wherever_the_player_stands():
    maze, dice = build("7x7-kruskal-6-keys1-chaser"), random.Random(1)
    (states, _), play = state_network(maze), Play(maze)
    for _ in range(60):
        play.move(dice.choice(play.exits()))
        if play.caught or play.won:
            play.undo()
        state, route = (play.cell, frozenset(play.keys), play.chaser), play.route()
        can_win = nx.has_path(states, state, "won")
        assert (len(route) - 1 if route else None) == (
            nx.shortest_path_length(states, state, "won") if can_win else None
        )


def less_loops(walk):
    """The walk, going on from the last visit to each of its cells."""
    if not walk:
        return []
    last_visit = max(place for place, cell in enumerate(walk) if cell == walk[0])
    return [walk[0], *less_loops(walk[last_visit + 1 :])]


def test_undo_restores_everything():
    play, dice, history = Play(build("6x6-kruskal-1-loops100-keys2")), random.Random(3), []

    def snapshot():
        return play.cell, play.keys, play.moves, list(track_of(play).trail)

    while len(history) < 300 and not play.won:
        history.append(snapshot())
        assert play.move(dice.choice(play.exits()))
        walked = [state.vertex for state in track_of(play).states()]
        assert list(track_of(play).trail) == less_loops(walked)
    while play.undo():
        assert snapshot() == history.pop()
    assert not history


def test_walls_and_jumps_are_refused_and_changes_to_the_maze_are_seen():
    maze = Maze.generate_raw(1, 3)
    play = Play(maze)
    assert not play.move((1, 0)) and not play.move((9, 9)) and play.par is None
    for pair in pairwise(maze.cells):
        maze.remove_wall(*pair)
    assert not play.move((0, 0)) and play.par == 2
    assert play.move((1, 0)) and play.move((0, 0)) and play.won and not play.move((1, 0))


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
