"""Collect all the coins before the time runs out."""

import random

import pygame

from game import Cell, Game, Recipe


class Coins(Game):
    """The coins are this game's own state, which the hooks keep and draw."""

    def on_new_maze(self) -> None:
        self.maze.goals = []  # the coins end this game, not a goal
        places = [cell for cell in self.maze.cells if cell != self.maze.start]
        self.coins = set(random.Random(self.maze.seed).sample(places, 1 + len(places) // 12))
        self.time_limit = 5 + 4 * len(self.coins)

    def on_enter(self, cell: Cell) -> None:
        self.coins.discard(cell)
        if not self.coins:
            self.status = "All collected"
            self.finish("Rich!", f"You had {self.time_limit - self.seconds:.0f} seconds to spare.")

    def on_frame(self, dt: float) -> None:
        self.status = f"{len(self.coins)} to go · {max(0, self.time_limit - self.seconds):.0f} s"
        if self.seconds > self.time_limit:
            self.finish("Time is up", f"Coins left: {len(self.coins)}.")

    def on_draw(self, surface: pygame.Surface) -> None:
        for coin in self.coins:
            center = self.view.cell_to_screen(coin)
            self.view.draw_dot(surface, center, self.view.pitch * 0.24, self.theme.goal, "$")


def make_game() -> Coins:
    return Coins(Recipe(10, 10, loops=0.6).build(), title="Coins", theme="dark")


if __name__ == "__main__":
    make_game().run()
