"""Two players race to the star: 1 with the arrows, 2 with W, A, S and D."""

from functools import partial

import pygame

from game import Game, Play, Recipe

DIRECTIONS = {"w": (0, -1), "a": (-1, 0), "s": (0, 1), "d": (1, 0)}


class Race(Game):
    """Player 1 is the game's own player, and player 2 a second Play of the same maze."""

    status = "1: arrows   2: WASD"

    def on_new_maze(self) -> None:
        self.rival = Play(self.maze)
        for key, arrow in zip("wasd", ("up", "left", "down", "right"), strict=True):
            self.bind(key, "", partial(self.steer_rival, DIRECTIONS[key]), repeat=True)
            self.bind(arrow, "", partial(self.steer_player, DIRECTIONS[key]), repeat=True)

    def steer_player(self, direction: tuple[int, int]) -> None:
        if cell := self.play.toward(direction):
            self.move(cell)

    def steer_rival(self, direction: tuple[int, int]) -> None:
        if not self.play.won and (cell := self.rival.toward(direction)):
            self.rival.move(cell)
            if self.rival.won:
                self.finish("Player 2 wins", f"In {self.rival.moves} moves.")

    def on_win(self) -> None:
        self.finish("Player 1 wins", f"In {self.play.moves} moves.")

    def draw_player(
        self, surface: pygame.Surface, center: tuple[float, float], radius: float
    ) -> None:
        # Each keeps to one side, so that both show in one cell.
        x, y = self.view.cell_to_screen(self.rival.cell)
        shift = radius * 0.55
        self.view.draw_dot(surface, (x - shift, y - shift), radius * 0.8, self.theme.alert, "2")
        self.view.draw_dot(
            surface, (center[0] + shift, center[1] + shift), radius * 0.8, self.theme.accent, "1"
        )


def make_game() -> Race:
    return Race(Recipe(12, 12, "backtracker", loops=0.3).build(), title="Race")


if __name__ == "__main__":
    make_game().run()
