import math
import time
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pygame
import pytest
from helpers import (
    SHAPES,
    arrows_along,
    build,
    click,
    click_on,
    control,
    count_color,
    hold,
    in_hand,
    let_go,
    notices,
    outcome,
    overhead,
    pixels,
    post,
    settle,
    tap,
    title,
    top_scene,
    wait,
)

from game import Game, Maze, MazeError, MazeView, Recipe, Step, Theme, register_generator, save
from game.engine.keys import press_of


def size(game):
    return game.maze.width, game.maze.height


def carved(width, height, *paths):
    maze = Maze.generate_raw(height, width)
    for path in paths:
        for pair in pairwise(path):
            maze.remove_wall(*pair)
    return maze


def comb():
    """A corridor along the bottom, with one way up from (6, 3)."""
    return carved(12, 4, [(x, 3) for x in range(12)], [(6, 3), (6, 2), (6, 1), (7, 1)])


def test_the_default_game_is_played_to_solved_by_quick_taps():
    game = Game()
    assert size(game) == (12, 12) and "12×12" in title()
    route = game.maze.solve()
    tap(game, *arrows_along(route))
    assert game.play.won and game.play.moves == len(route) - 1 and "Solved" in title()
    wait(game, 1, rate=5)
    assert "the shortest route" in outcome(game).detail
    tap(game, "return")
    assert "13×13" in title() and "Solved" not in title()


def test_sizes_step_by_one_then_grow_and_stop_at_the_ends():
    game, sides = Game(build("2x2-kruskal-1")), []
    tap(game, "-")
    while not sides or sides[-1] != game.maze.width:
        sides.append(game.maze.width)
        tap(game, "+")
    assert sides[:19] == list(range(2, 21)) and 100 in sides and sides[-1] == 1000
    assert sides == sorted(sides) and not notices(game)


def test_sizes_keep_the_proportions_and_the_kind():
    game = Game(build("12x6-wilson-1-hex-loops50"))
    tap(game, *"-" * 10, *"+" * 14)
    recipe = Recipe.of(game.maze)
    assert (size(game), recipe.algorithm, recipe.shape, recipe.loops) == (
        (16, 8),
        "wilson",
        "hex",
        0.5,
    )


def test_sizes_keep_the_options_of_generate():
    game = Game(Maze.generate(width=20, height=20, mask="heart", loops=0.5, seed=1))
    assert str(Recipe.of(game.maze)) == "20x20-kruskal-1-heart-loops50"
    tap(game, "+")
    assert str(Recipe.of(game.maze)).endswith("-heart-loops50") and size(game) == (22, 22)


def test_the_solution_follows_the_player_along_it_and_off_it():
    game = Game(build("8x8-kruskal-1-loops100-keys1"))
    tap(game, "v")
    for turn in range(12):
        game.move(game.play.route()[1] if turn % 3 else game.play.exits()[-1])
        tap(game)
        shown = [game.maze.cells[vertex] for vertex in overhead(game).solution]
        assert shown[0] == game.play.cell and len(shown) == len(game.play.route())


def test_holding_plus_repeats_and_builds_a_slow_size_only_where_it_stops():
    game = Game(build("60x60-kruskal-1"))
    hold("+")
    wait(game, 0.7, rate=20)
    assert size(game) == (60, 60) and not game._stage.worker.job
    let_go("+")
    tap(game)
    assert game.maze.width >= 120


def test_the_slider_and_its_buttons():
    game = Game()
    game.step(0)
    click_on(game, "plus")
    assert size(game) == (13, 13)
    click(game, control(game, "size").midleft)
    assert size(game) == (2, 2)


@pytest.mark.parametrize("slip", ["+", "n", "r", "+++-"])
def test_a_half_played_maze_lost_to_a_slip_comes_back(slip):
    game = Game(maze := comb())
    tap(game, "left", "left", *slip)
    assert game.play.moves == 0
    tap(game, "u")
    assert game.maze is maze and (game.play.cell, game.play.moves) == ((9, 3), 2)


@pytest.mark.parametrize("rate", [10, 30, 240])
def test_running_and_gliding_do_not_depend_on_the_frame_rate(rate):
    def run(rate):
        game = Game(comb())
        hold("left")
        wait(game, 0.6, rate)
        return game.play.cell, overhead(game).player.point

    (cell, point), (expected_cell, expected_point) = run(rate), run(60)
    assert cell == expected_cell == (5, 3) and point == pytest.approx(expected_point)
    assert 5.5 < point[0] < 7.5


def test_a_turn_pressed_a_little_early_is_kept():
    game = Game(comb())
    hold("left")
    while game.play.cell != (7, 3):
        game.step(0.01)
    tap(game, "up")
    let_go("left")
    wait(game, 0.5)
    assert game.play.cell == (6, 2)


def test_shift_follows_the_corridor_to_the_next_junction_and_round_bends():
    game = Game(comb())
    tap(game, "left", mod=pygame.KMOD_SHIFT)
    assert game.play.cell == (6, 3)
    tap(game, "w", mod=pygame.KMOD_SHIFT)
    assert game.play.cell == (7, 1)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("algorithm", ["kruskal", "open"])
def test_every_passage_is_walked_both_ways_by_arrows_and_their_pairs(shape, algorithm):
    register_generator("open")(lambda b, _: (Step("open", e.a, e.b) for e in b.walls.edges()))
    maze = build(f"5x{7 if shape == 'circle' else 5}-{algorithm}-1-{shape}")
    maze.goals = []
    game = Game(maze, size=(320, 320))
    chords = [[key] for key in ("up", "down", "left", "right")]
    chords += [[a, b] for a in ("up", "down") for b in ("left", "right") if shape != "square"]
    for cell in maze.cells:
        maze.start, reached = cell, set()
        for chord in chords:
            for act in (hold, let_go):
                for key in chord:
                    act(key)
            for event in pygame.event.get():
                top_scene(game).on_event(event)
            assert game.play.moves <= 1
            reached.add(game.play.cell)
            game.play.undo()
        assert reached - {cell} == set(maze.neighbors(cell))


def test_the_mouse_leads_but_does_not_solve():
    game = Game(comb())
    game.step(0)
    click(game, game.view.cell_to_screen((7, 1)))
    assert game.play.moves == 0
    click(game, game.view.cell_to_screen((1, 3)))
    assert game.play.cell == (1, 3)
    post(pygame.MOUSEBUTTONDOWN, button=1, pos=game.view.cell_to_screen((1, 3)))
    for cell in ((5, 3), (7, 1)):
        post(pygame.MOUSEMOTION, pos=game.view.cell_to_screen(cell))
    game.step(0)
    assert game.play.cell == (7, 1)


def test_the_clock_runs_from_the_first_move_and_not_while_away():
    game = Game(comb())
    game.step(5)
    tap(game, "left")
    game.step(2)
    post(pygame.WINDOWFOCUSLOST)
    game.step(7)
    post(pygame.WINDOWFOCUSGAINED)
    game.step(1)
    tap(game, "?")
    game.step(9)
    assert game.seconds == 3


def test_hint_solution_heat_and_fog_show():
    game = Game(build("8x8-kruskal-1"))
    game.step(0)
    star, walls = (
        count_color(game.screen, game.theme.goal),
        count_color(game.screen, game.theme.wall),
    )
    tap(game, "h")
    assert [game.maze.cells[v] for v in overhead(game).hint] == game.maze.solve()[1:6]
    hinted = count_color(game.screen, game.theme.goal)
    tap(game, "v")
    assert star < hinted < count_color(game.screen, game.theme.goal)
    floor = count_color(game.screen, game.theme.floor)
    tap(game, "i")
    assert count_color(game.screen, game.theme.floor) < floor / 10
    tap(game, "i", "g")
    assert 0 < count_color(game.screen, game.theme.wall) < walls / 3


def test_fog_shows_the_line_of_sight_and_remembers():
    game = Game(comb())
    tap(game, "g", *["left"] * 5, "up", "up", "right")
    light = dict(zip(game.maze.cells, in_hand(game).light.tolist(), strict=True))
    assert [light[cell] for cell in ((7, 1), (6, 1), (11, 3), (2, 3), (8, 1))] == [2, 2, 1, 1, 0]


def test_being_caught_offers_undo():
    game = Game(build("5x5-kruskal-19-chaser"))
    tap(game, *arrows_along(game.maze.solve()))
    assert game.play.caught and outcome(game).title == "Caught"
    tap(game, "return")
    assert not game.play.caught and outcome(game) is None


@pytest.mark.parametrize("shape", SHAPES)
def test_changed_walls_show_in_the_next_frame_as_if_drawn_afresh(shape):
    game = Game(maze := build(f"12x9-none-1-{shape}"))
    game.step(0)
    before, edges = pixels(game.screen), list(maze.graph.edges())
    for edge in edges[::9]:
        maze.graph.remove_edge(edge.a, edge.b)
    maze.graph.set_color(edges[40].a, edges[40].b, "#00ff00")
    game.step(0)
    after = pixels(game.screen)
    assert count_color(game.screen, (0, 255, 0)) and not np.array_equal(before, after)
    game.maze = maze
    game.step(0)
    assert np.array_equal(after, pixels(game.screen))


@pytest.mark.parametrize("shape", SHAPES)
def test_the_camera_follows_zooms_pans_and_fits(shape):
    game = Game(build(f"200x200-kruskal-1-{shape}"))
    view = game.view
    for cell in game.maze.solve()[1:150]:
        game.move(cell)
    wait(game, 3, rate=5)
    assert (
        view.pitch >= 14
        and view.screen_to_cell(view.cell_to_screen(game.play.cell)) == game.play.cell
    )
    under, pitch = view.to_maze((200, 300)), view.pitch
    post(pygame.MOUSEMOTION, pos=(200, 300))
    post(pygame.MOUSEWHEEL, y=2)
    game.step(0)
    assert view.pitch > pitch and math.dist(view.to_maze((200, 300)), under) < 0.1
    post(pygame.MOUSEBUTTONDOWN, button=1, pos=(100, 500))
    post(pygame.MOUSEMOTION, pos=(160, 540))
    game.step(0)
    assert math.dist(view.to_screen(under), (260, 340)) < 3
    tap(game, "f")
    assert all(view.area.collidepoint(view.cell_to_screen(game.maze.cells[v])) for v in (0, -1))


def test_stand_ins_give_way_to_the_true_picture_and_a_view_keeps_to_its_area():
    maze, pictures = build("150x150-kruskal-1-hex"), []
    for draws_first in (True, False):
        surface, view = pygame.Surface((900, 700)), MazeView(maze, (50, 50, 800, 600))
        if draws_first:
            view.draw(surface)
        view.zoom(3)
        view.draw(surface)
        while view._viewport.is_outdated:
            view.draw(surface)
        pictures.append(pixels(surface))
    assert np.array_equal(*pictures)
    assert count_color(surface, (0, 0, 0)) == 900 * 700 - 800 * 600


def test_slow_work_shows_progress_and_can_be_cancelled():
    def endless(board, dice):
        while board.n > 4:
            yield Step("walk", 0, 1)

    register_generator("endless")(endless)
    game = Game(maze := build("2x2-endless-1"))
    hold("+")
    let_go("+")
    game.step(0.2)
    job = game._stage.worker.job
    assert job.task == "Building" and control(game, "Cancel (Esc)")
    tap(game, "escape")
    assert job.wait(20) and game.maze is maze and game._table.sizer.wanted.width == 2


def test_a_dropped_file_is_played_and_a_bad_one_explained(tmp_path):
    save(build("5x3-kruskal-1"), "good.txt")
    (tmp_path / "bad.txt").write_text("Dear Sir,")
    game = Game()
    for name in ("good.txt", "bad.txt"):
        post(pygame.DROPFILE, file=name)
        game.step(0)
        settle(game)
    assert size(game) == (5, 3) and "bad.txt: line 1" in notices(game)


def test_hooks_are_called_in_order():
    calls = []

    class Spy(Game):
        def __init__(self):
            super().__init__(carved(3, 1, [(0, 0), (1, 0), (2, 0)]))
            self.is_ready = True

        def on_new_maze(self):
            calls.append(("new", self.is_ready))

        def on_enter(self, cell):
            calls.append(cell)

        def on_bump(self, direction):
            calls.append(("bump", direction))

        def on_event(self, event):
            calls.extend([event.unicode] if event.type == pygame.KEYDOWN else [])

        def on_win(self):
            calls.append("win")

        def on_draw(self, surface):
            surface.fill((1, 2, 3))

    game = Spy()
    game.bind("n", "mine", lambda: calls.append("mine"))
    tap(game, "up", "x", "n", "left", "left", "r")
    assert calls == [
        ("new", True),
        ("bump", (0, -1)),
        "x",
        "mine",
        (1, 0),
        (0, 0),
        "win",
        ("new", True),
    ]
    assert count_color(game.screen, (1, 2, 3)) == game.view.area.width * game.view.area.height
    with pytest.raises(MazeError, match="unknown key"):
        game.bind("spacebar", "", print)


def test_a_game_may_swap_the_maze_in_its_hook_and_teleport_the_player():
    class Portal(Game):
        calls = 0

        def on_new_maze(self):
            self.maze, self.calls = comb(), self.calls + 1

        def on_enter(self, cell):
            self.play.jump((0, 0))

    game = Portal()
    tap(game, "left")
    assert game.calls == 1 and "Solved" in title() and game.play.moves == 2


def test_a_game_starts_pygames_clock():
    pygame.quit()
    Game()
    time.sleep(0.003)
    assert pygame.time.get_ticks() > 0


def test_a_view_takes_another_maze_and_pygames_colours():
    surface = pygame.display.set_mode((200, 200))
    view = MazeView(build("9x9-kruskal-1"))
    view.maze = build("2x2-kruskal-1")
    assert view.screen_to_cell((150, 50)) == (1, 0)
    view.show_route(view.maze.solve(), pygame.Color("red"))
    view.draw(surface)
    view.draw_dot(surface, (100, 100), 9, "green")
    assert count_color(surface, (255, 0, 0)) > 1000 and count_color(surface, (0, 255, 0)) > 200


def test_the_theme_key_works_from_a_theme_with_a_name_of_its_own():
    game = Game(theme=replace(Theme.named("dark"), name="mine"))
    tap(game, "t")
    assert game.theme == Theme.named("light")


def test_a_theme_of_ones_own():
    game = Game(theme=Theme.named("dark", wall="#123456"))
    game.step(0)
    assert count_color(game.screen, (0x12, 0x34, 0x56)) > 1000
    with pytest.raises(MazeError, match="no colour 'sky'"):
        Theme.named("dark", sky="#123456")


@pytest.mark.parametrize(
    ("key", "scancode", "character", "name"),
    [
        (ord("q"), pygame.KSCAN_A, "q", "a"),  # French
        (ord("a"), pygame.KSCAN_Q, "a", ""),
        (ord("6"), pygame.KSCAN_6, "-", "-"),
        (ord("т"), pygame.KSCAN_N, "т", "n"),  # Russian
        (ord("'"), pygame.KSCAN_W, "'", "w"),  # Hebrew
        (ord("z"), pygame.KSCAN_Y, "z", "z"),  # German
        (pygame.K_KP_MINUS, pygame.KSCAN_KP_MINUS, "", "-"),
    ],
)
def test_keys_on_other_layouts(key, scancode, character, name):
    event = pygame.event.Event(pygame.KEYDOWN, key=key, scancode=scancode, unicode=character, mod=0)
    assert press_of(event).name == name
