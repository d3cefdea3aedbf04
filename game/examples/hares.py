"""Hare Hunt: corner every hare in the hedges before the clock runs out. Arrows walk and turn."""

import math
import random
from importlib.resources import files
from pathlib import Path

import pygame

from game import Actor, FirstPersonView, Game, Maze, Recipe, Skin, Sound, Steer, Theme, draw_label

ART = Path(str(files("game.assets"))) / "sprites"
SKIN = Skin([ART / "lawn-1.png", ART / "lawn-2.png"], ART / "hedge.png")
SUMMER = Theme.named("light", background="#bfe3ff")
HARE = {
    "down": ART / "hare-front.png",
    "up": ART / "hare-back.png",
    "right": [ART / "hare-side-1.png", ART / "hare-side-2.png"],
}
WALKING = 2.8  # cells a second
REACH = 0.7  # too short to catch one through a hedge
TURNING = 3.0  # radians a second


def make_garden(side: int, seed: int) -> Maze:
    maze = Recipe(side, side, seed=seed, rooms=2, loops=0.6).build()
    maze.goals = []
    maze.openings = []
    return maze


class HareHunt(Game):
    """Each garden is larger than the last, with more hares and faster ones."""

    def on_new_maze(self) -> None:
        maze = self.maze
        self.eye = FirstPersonView(maze, theme=SUMMER, skin=SKIN)
        self.point = maze.center(maze.start)
        x, y = maze.center(maze.neighbors(maze.start)[0])
        self.angle = math.atan2(y - self.point[1], x - self.point[0])
        self.held: set[int] = set()
        self.deadline = 45
        flee = Steer.flee(lambda: maze.cell_at(self.point), within=3)
        roam = Steer.wander()
        far = [cell for cell, moves in maze.distances(maze.start).items() if moves > 2]
        cells = random.Random(maze.seed).sample(far, maze.width - 2)
        self.hares = [Actor(cell, speed=maze.width / 5, image=HARE, radius=0.22) for cell in cells]
        for hare in self.hares:
            hare.steer = lambda hare: flee(hare) or roam(hare)
            self.add(hare)

    def on_event(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self.held.add(event.key)
        elif event.type == pygame.KEYUP:
            self.held.discard(event.key)

    def on_frame(self, dt: float) -> None:
        turn = (pygame.K_RIGHT in self.held) - (pygame.K_LEFT in self.held)
        walk = (pygame.K_UP in self.held) - (pygame.K_DOWN in self.held)
        self.angle += turn * TURNING * dt
        stride = pygame.Vector2(walk * WALKING * dt, 0).rotate_rad(self.angle)
        self.point = self.maze.slide(self.point, (stride.x, stride.y), radius=0.25)
        for hare in list(self.hares):
            if math.dist(hare.position, self.point) < REACH:
                hare.kill()
                self.hares.remove(hare)
                self.deadline += 10
                self.say("Got one! Ten more seconds.")
                Sound("coin").play()
        if not self.hares:
            self.end("All caught!", "win", "Next garden", self.maze.width + 1)
        elif self.seconds > self.deadline:
            self.end("Time is up", "caught", "Try again", self.maze.width)

    def end(self, title: str, sound: str, label: str, side: int) -> None:
        def go_on() -> None:
            self.maze = make_garden(side, random.randrange(1_000_000))

        Sound(sound).play()
        self.finish(title, buttons=[(label, go_on), ("Quit", self.quit)])

    def on_hud(self, surface: pygame.Surface) -> None:
        self.eye.draw(surface, self.point, self.angle, self.hares)
        left = max(0, self.deadline - self.seconds)
        row = draw_label(surface, f"Hares left: {len(self.hares)}")
        if self.hares:
            nearest = min(math.dist(hare.position, self.point) for hare in self.hares)
            draw_label(
                surface, f"Rustling {nearest:.0f} m away", (row.left, row.bottom + 4), size=14
            )
        draw_label(surface, f"{left:.0f} s", "midtop", color="tomato" if left < 10 else "white")


def make_game(seed: int, size: tuple[int, int] = (900, 600)) -> HareHunt:
    game = HareHunt(make_garden(7, seed), title="Hare Hunt", size=size, controls=False, bar=False)
    game.bind("escape", "quit", game.quit)
    game.say("Catch the hares. The arrows walk and turn.")
    return game


if __name__ == "__main__":
    make_game(random.randrange(1_000_000)).run()
