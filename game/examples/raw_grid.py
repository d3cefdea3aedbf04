"""The smallest window: the raw grid with every wall standing. + and - change its size."""

from game import Game, Maze


def make_game() -> Game:
    return Game(Maze.generate_raw(12, 12), title="Raw grid")


if __name__ == "__main__":
    make_game().run()
