"""What the example games need of the engine, each by itself."""

import runpy
from pathlib import Path

import pygame
from PIL import Image
from support.helpers import build, corridor, count_color, hold, let_go, pixels, post

from game import Actor, Game, Steer, Thing

ROOT = Path(__file__).parents[2]


def test_the_held_direction_adds_up_keys_and_forgets_them_with_the_focus():
    game = Game(corridor(4), controls=False)
    for name in ("up", "w", "d"):
        hold(name)
    game.step(0)
    assert game.held_direction() == (1, -1)
    let_go("d")
    let_go("up")
    game.step(0)
    assert game.held_direction() == (0, -1)
    post(pygame.WINDOWFOCUSLOST)
    game.step(0)
    assert game.held_direction() == (0, 0)


def test_a_game_can_draw_the_maze_itself_under_the_bar_or_leave_it_to_us():
    class Own(Game):
        is_own = True

        def on_draw_maze(self, surface):
            if not self.is_own:
                return False
            surface.fill("magenta")
            return None

    game = Own(build("5x5-kruskal-1"))
    game.step(0)
    assert count_color(game.screen, (255, 0, 255)) == 600 * (680 - 50 - 34)
    game.is_own = False
    game.step(0)
    assert count_color(game.screen, game.theme.floor) > 100_000


def test_actors_are_updated_in_each_frame_of_play():
    class Aging(Actor):
        age = 0

        def update(self, dt):
            self.age += dt

    game = Game(corridor(4))
    actor = game.add(Aging((0, 0)))
    game.step(0.5)
    game.pause()
    game.step(1)
    assert actor.age == 0.5


def test_take_empties_one_cell_but_for_its_door():
    maze = corridor(3)
    coin, door = Thing("coin", (0, 0)), Thing("door", (0, 0), (1, 0), "red")
    other = Thing("coin", (1, 0))
    maze.things = [coin, door, other, coin]
    assert maze.take((0, 0)) == [coin, coin]
    assert maze.take((0, 0)) == [] and list(maze.things) == [door, other]


def test_the_name_of_two_pictures_shows_them_as_frames():
    def shown(image):
        game = Game(corridor(4))
        game.add(Actor((0, 0), speed=1, steer=Steer.wander(), image=image))
        game.step(0.75)
        return pixels(game.screen)

    assert (shown("moth") == shown("moth-2")).all()
    assert (shown("moth") != shown("moth-1")).any()


def test_our_pictures_are_those_of_the_grids_and_hide_no_colour():
    made = dict(runpy.run_path(str(ROOT / "docs/make_sprites.py"))["sprites"]())
    files = list(ROOT.glob("assets/sprites/*"))
    assert {file.name for file in files} == set(made)
    for file in files:
        with Image.open(file) as image:
            assert image.tobytes() == made[file.name].tobytes()
        assert file.stem.rstrip("-12") not in pygame.color.THECOLORS
