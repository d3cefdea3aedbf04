import time
from dataclasses import replace

import pygame
import pytest
from support.helpers import (
    carved,
    comb,
    count_color,
    tap,
    title,
)

from game import Game, MazeError, Theme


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
