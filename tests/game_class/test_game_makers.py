"""What those who build on Game rely on, and the slips that they make."""

import pygame
import pytest
from support.helpers import build, carved, click_on, comb, notices, pixels, tap

from game import Game, Maze, MazeError, Recipe, Theme, is_tree


def test_any_status_is_shown_as_text():
    shown = []
    for status in (5, "5", None):
        game = Game(comb())
        game.status = status
        game.step(0)
        shown.append(pixels(game.screen))
    assert (shown[0] == shown[1]).all() and (shown[0] != shown[2]).any()


@pytest.mark.parametrize("key", ["n", "+"])
@pytest.mark.parametrize("carves_late", [False, True])
def test_the_maze_after_one_carved_by_hand_is_carved(key, carves_late):
    game = Game(Maze.generate_raw(4, 12) if carves_late else comb())
    game.maze.remove_wall((0, 0), (1, 0))
    tap(game, key)
    assert is_tree(game.maze.passage_graph())


def test_a_game_that_carves_in_its_hook_gets_raw_grids():
    class Carver(Game):
        def on_new_maze(self):
            self.maze.remove_wall((0, 0), (1, 0))

    game = Carver(carved(4, 4))
    tap(game, "r")
    tap(game, "n")
    assert len(game.maze.passages()) == 1


def test_a_games_own_change_of_level_offers_no_way_back():
    game = Game(comb())
    tap(game, "left", "n")
    game.move(game.play.exits()[0])
    game.maze = level = build("3x3-kruskal-1")
    assert not notices(game)
    tap(game, "u")
    assert game.maze is level


def test_a_finished_game_is_not_offered_back():
    game = Game(comb())
    tap(game, "left")
    game.finish("Time is up")
    tap(game, "return")
    assert not notices(game) and Recipe.of(game.maze)


def test_the_theme_key_comes_round_to_a_games_own_theme():
    own = Theme.named("dark", wall="#123456")
    game, seen = Game(theme=own), []
    for _ in range(4):
        tap(game, "t")
        seen.append(game.theme)
    assert seen == [*map(Theme.named, ("light", "dark", "classic")), own]


@pytest.mark.parametrize(("key", "button"), [("+", "plus"), ("-", "minus"), ("escape", "menu")])
def test_a_rebound_keys_button_does_the_new_thing(key, button):
    game, calls = Game(maze := comb()), []
    game.bind(key, "mine", lambda: calls.append(key))
    game.step(0)
    click_on(game, button)
    assert calls == [key] and game.maze is maze


def test_fonts_are_ready_once_a_game_is_made():
    pygame.font.quit()
    Game()
    assert pygame.font.Font(None, 20).size("Score")[0] > 20


@pytest.mark.parametrize(
    ("mistake", "cure"),
    [
        (lambda game: game.bind(pygame.K_a, "x", print), 'such as "a"'),
        (lambda game: game.bind(pygame.K_LEFT, "x", print), 'such as "left"'),
        (lambda game: game.bind("a", "x", None), r'unbind\("a"\)'),
        (lambda game: game.bind("a", print, "x"), "the label must be text"),
        (lambda game: game.unbind(None), "in quotes"),
        (lambda game: game.say(5), "text in quotes"),
        (lambda game: game.finish("Over", 5), "text in quotes"),
        (lambda game: game.finish("Over", buttons=["Again"]), r"\(label, action\)"),
        (lambda game: game.step("1"), "a number"),
        (lambda game: game.move("up"), "two whole numbers"),
        (lambda game: Game(size=600), "two numbers"),
        (lambda game: Game(size=(-1, 5)), "a width and a height"),
        (lambda game: Game(make_maze=comb()), "a function"),
    ],
)
def test_a_mistake_says_what_to_write(mistake, cure):
    with pytest.raises(MazeError, match=cure):
        mistake(Game())
