"""What a game needs in which the player builds walls with the mouse, such as a tower defence."""

import math

import numpy as np
import pygame
import pytest
from support.helpers import SHAPES, Log, build, corridor, count_color, pixels

from game import Actor, Game, Maze, MazeError, MazeView, Menu, Steer, draw_label

RED = (255, 0, 0)


def walker(game, goal):
    return game.add(Actor((0, 0), speed=1, steer=Steer.chase(goal)))


@pytest.mark.parametrize(("seconds", "end"), [(0, 0), (0.1, 0), (0.49, 0), (0.51, 2)])
def test_an_actor_never_crosses_a_wall_added_in_its_way(seconds, end):
    game = Log(corridor(3))
    actor = walker(game, (2, 0))
    game.step(seconds)
    game.maze.add_wall((0, 0), (1, 0))
    for _ in range(20):
        game.step(0.1)
        assert (actor.position[0] > 1) == (end == 2)
    assert actor.cell == (end, 0)


def test_a_wall_that_a_hook_adds_holds_within_the_same_frame():
    class Trap(Game):
        def on_arrive(self, actor, cell):
            self.maze.add_wall((0, 0), (1, 0))

    game = Trap(corridor(6))
    slow = walker(game, (2, 0))
    game.add(Actor((5, 0), speed=4, steer=Steer.chase((4, 0))))
    game.step(3)
    assert slow.position == (0.5, 0.5)


def test_an_actor_stays_when_its_portal_goes():
    game = Game(Maze.generate_raw(1, 5))
    game.maze.link((0, 0), (4, 0))
    actor = walker(game, (4, 0))
    game.step(0.2)
    game.maze.unlink((0, 0), (4, 0))
    game.step(2)
    assert actor.position == (0.5, 0.5)


@pytest.mark.parametrize("call", ["dot", "image", "text", "wall"])
def test_a_colour_with_alpha_is_see_through(call):
    def drawn(color):
        surface = pygame.Surface((300, 300))
        view = MazeView(corridor(2), surface.get_rect())
        surface.fill("blue")
        {
            "dot": lambda: view.draw_dot(surface, (10, 150), 30, color),
            "image": lambda: view.draw_image(surface, color, (1, 0.5)),
            "text": lambda: view.draw_text(surface, "H", (1, 0.5), 1, color),
            "wall": lambda: view.draw_wall(surface, (0, 0), (1, 0), color),
        }[call]()
        return pixels(surface).astype(int)

    is_covered = np.all(drawn(RED) == RED, axis=2)
    assert is_covered.sum() > 100
    assert np.abs(drawn((*RED, 51))[is_covered] - (51, 0, 204)).max() <= 3


@pytest.mark.parametrize("shape", SHAPES)
def test_the_wall_at_a_point_is_drawn_where_it_would_stand(shape):
    maze = Maze.generate(width=5, height=4, shape=shape, seed=1)
    surface = pygame.Surface((400, 400))
    view = MazeView(maze, surface.get_rect())
    for a, b in maze.passages()[::3]:
        before = set(maze.walls())
        maze.add_wall(a, b)
        segments = sorted(set(maze.walls()) - before)
        maze.remove_wall(a, b)
        point = np.mean(segments[len(segments) // 2], axis=0).tolist()
        assert set(maze.wall_at(point)) == {a, b}
        surface.fill("black")
        view.draw_wall(surface, a, b, RED)
        assert surface.get_at([round(each) for each in view.to_screen(point)])[:3] == RED
        length = sum(math.dist(*segment) for segment in segments) * view.pitch
        assert count_color(surface, RED) < 16 * (length + 16)
    assert maze.wall_at((-5, 1e12)) is None


def test_cells_that_do_not_touch_have_no_wall_to_draw():
    with pytest.raises(MazeError, match="wall_at"):
        MazeView(corridor(3)).draw_wall(pygame.Surface((9, 9)), (0, 0), (2, 0), RED)


def test_sight_goes_to_where_an_actor_is_and_a_point_is_told_the_cure():
    maze = Maze.generate_raw(2, 3)
    for a, b in [((0, 0), (1, 0)), ((1, 0), (1, 1))]:
        maze.remove_wall(a, b)
    game = Game(maze)
    actor = walker(game, (1, 1))
    game.step(1.2)
    assert maze.can_see((0, 0), actor) and maze.can_see(actor, (1, 1))
    game.step(1)
    assert not maze.can_see((0, 0), actor)
    with pytest.raises(ValueError, match=r"actor itself.*raycast"):
        maze.can_see((0, 0), actor.position)


def test_without_controls_a_hidden_player_leaves_no_arrows():
    class Empty(Game):
        def draw_player(self, surface, center, radius):
            pass

    def accents(controls):
        game = Empty(build("5x5-kruskal-1-hex"), controls=controls, bar=False)
        game.step(0)
        return count_color(game.screen, game.theme.accent)

    assert accents(False) == 0 < accents(True)


def test_speed_is_for_play_and_not_for_scenes():
    game = Game(corridor(9))
    actor = walker(game, (8, 0))
    frames = []
    game.on_frame = frames.append
    game.set_speed(3)
    game.step(1)
    assert (actor.position, game.seconds, frames) == ((3.5, 0.5), 3, [3])
    menu = Menu("Shop", [])
    menu.on_frame = frames.append
    game.push(menu)
    game.step(1)
    assert frames == [3, 1]


def test_a_game_knows_whether_it_is_playing():
    game = Game(corridor(3))
    stops = [
        (game.pause, game.resume),
        (lambda: game.finish("Over"), game.restart),
        (lambda: game.push(Menu("Shop", [])), game.pop),
    ]
    for stop, go_on in stops:
        stop()
        assert not game.is_playing()
        go_on()
        assert game.is_playing()


def bar_of(game):
    game.step(0)
    return pixels(game.screen)[:50]


@pytest.mark.parametrize("wrap", [property, lambda method: method])
def test_a_status_that_is_worked_out_is_fresh_after_the_end(wrap):
    plain = Game(corridor(3))
    plain.status = "Lives 0"
    plain.finish("Over")
    wanted = bar_of(plain)
    game = type("Own", (Game,), {"status": wrap(lambda self: f"Lives {self.lives}")})(corridor(3))
    game.lives = 1
    assert (bar_of(game) != wanted).any()
    game.lives = 0
    game.finish("Over")
    assert (bar_of(game) == wanted).all()


def test_without_controls_the_bar_shows_the_title_and_not_the_size():
    def bar(length, title):
        return bar_of(Game(corridor(length), title=title, controls=False))

    assert (bar(3, "Towers") == bar(4, "Towers")).all()
    assert (bar(3, "Towers") != bar(3, "Moths")).any()


def test_a_label_can_keep_clear_of_the_bar_and_the_hints():
    game = Game(corridor(3))
    game.step(0)
    for place in ("topleft", "bottomleft"):
        assert game.view.area.contains(draw_label(game.screen, "x2", place, area=game.view.area))


def test_an_actor_does_not_turn_back_through_a_wall_added_behind_it():
    game = Game(corridor(3))
    actor = walker(game, (1, 0))
    game.step(0.7)
    game.maze.add_wall((0, 0), (1, 0))
    actor.turn_back()
    game.step(2)
    assert actor.cell == (1, 0)
