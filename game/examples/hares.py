"""Hare Hunt: corner every hare before the clock runs out. The arrows walk and turn."""

import math
import random

import pygame

from game import Actor, FirstPersonView, Game, Maze, Recipe, Skin, Sound, Steer, Theme

SUMMER = Theme.named("light", background="#bfe3ff")
HARE = {"down": "hare-front", "up": "hare-back", "right": "hare-side"}
WALKING = 2.8  # cells a second
TURNING = 3.0  # radians a second
REACH = 0.7  # too short to catch one through a hedge


def make_garden(side: int, seed: int) -> Maze:
    maze = Recipe(side, side, seed=seed, rooms=2, loops=0.6).build()
    maze.goals = []
    maze.openings = []
    return maze


class HareHunt(Game):
    """Each hare gains you ten seconds. Each garden is larger, with more hares and faster ones."""

    def on_new_maze(self) -> None:
        self.eye = FirstPersonView(self.maze, theme=SUMMER, skin=Skin("lawn", "hedge"))
        self.point = self.maze.center(self.maze.start)
        self.angle = -0.75 * math.pi  # toward the middle
        self.time_left = 45.0
        flee = Steer.flee(lambda: self.maze.cell_at(self.point), within=3)
        roam = Steer.wander()
        side = self.maze.width
        cells = random.Random(self.maze.seed).sample(self.maze.cells[: -2 * side], side - 2)
        self.hares = [Actor(cell, speed=side / 5, image=HARE, radius=0.22) for cell in cells]
        for hare in self.hares:
            hare.steer = lambda hare: flee(hare) or roam(hare)
            self.add(hare)

    def on_frame(self, dt: float) -> None:
        right, back = self.held_direction()
        self.angle += right * TURNING * dt
        dx, dy = pygame.Vector2(-back * WALKING * dt, 0).rotate_rad(self.angle)
        self.point = self.maze.slide(self.point, (dx, dy), radius=0.25)
        self.time_left = max(0, self.time_left - dt)
        nearest = min(self.hares, key=lambda hare: math.dist(hare.position, self.point))
        distance = math.dist(nearest.position, self.point)
        if distance < REACH:
            self.hares.remove(nearest)
            nearest.kill()
            self.time_left += 10
            self.say("Got one! Ten more seconds.")
            Sound("coin").play()
        self.status = f"Hares {len(self.hares)} · Nearest {distance:.0f} m · {self.time_left:.0f} s"
        if not self.hares:
            self.finish("All caught!", buttons=[("Next garden", self.next_garden)])
        elif not self.time_left:
            self.finish("Time is up", buttons=[("Try again", self.restart), ("Quit", self.quit)])

    def next_garden(self) -> None:
        self.maze = make_garden(self.maze.width + 1, random.randrange(1_000_000))

    def on_draw_maze(self, surface: pygame.Surface) -> None:
        self.eye.draw(surface, self.point, self.angle, self.hares)


def make_game(seed: int, size: tuple[int, int] = (900, 640)) -> HareHunt:
    return HareHunt(make_garden(7, seed), title="Hare Hunt", size=size, controls=False)


if __name__ == "__main__":
    game = make_game(random.randrange(1_000_000))
    game.say("Catch the hares. The arrows walk and turn.")
    game.run()
