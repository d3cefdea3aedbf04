import networkx as nx
import pytest
from support.helpers import SHAPES, build, passage_network
from support.reference_rules import state_network

from game import MazeError, Play, Recipe, Thing
from game.basics.progress import watching
from game.rules.search import Search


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


def test_the_rounding_that_codes_depend_on_decides_a_tie_among_triangles():
    maze = build("7x6-none-1-triangle").copy()
    for cell in ((2, 3), (4, 3), (3, 4)):
        maze.remove_wall((3, 3), cell)
    maze.things = [Thing("chaser", (2, 3))]
    play = Play(maze)
    play.jump((5, 4))
    assert play.chaser == (3, 4)


def test_a_par_that_building_has_found_is_not_searched_for_again(monkeypatch):
    maze = Recipe.parse("12x12-kruskal-1-chaser").build()
    with monkeypatch.context() as patch:
        patch.delattr(Search, "moves_past")
        assert Play(maze).par == 28
    maze.things = ()
    assert Play(maze).par == len(maze.solve()) - 1 == 26


@pytest.mark.parametrize("code", ["120x120-kruskal-1-chaser", "50x50-backtracker-1-keys4-chaser"])
def test_a_large_chaser_level_is_won_in_its_par(code):
    play = Play(build(code))
    assert all(map(play.move, play.route()[1:]))
    assert play.won and play.moves == play.par


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("251x250-kruskal-1-chaser", "62,500 cells"),
        ("101x100-kruskal-1-keys1-chaser", "10,000 cells"),
        ("301x300-kruskal-1-keys1", "90,000 cells"),
    ],
)
def test_a_level_too_large_to_prove_is_refused_before_it_is_built(code, limit):
    with pytest.raises(MazeError, match=limit):
        Recipe.parse(code)


def test_a_search_that_is_cancelled_at_any_report_gives_the_same_route_afterwards():
    class Cancelled(Exception):
        pass

    maze = build("40x40-kruskal-2-keys2-chaser")
    expected = Play(maze).route()
    play = Play(maze.copy())
    cancels = 0
    route = None
    while route is None:
        reports = iter(range(cancels))

        def listener(task, share, reports=reports):
            assert 0 <= share <= 1
            if next(reports, None) is None:
                raise Cancelled

        try:
            with watching(listener):
                route = play.route()
        except Cancelled:
            cancels += 1
    assert cancels > 0 and route == expected
