"""Night Moth: eat every spark before the bats eat you. A lamp dazzles them for a while."""

import random

import pygame

from game import Actor, Cell, Game, Maze, Menu, Recipe, Skin, Sound, Steer, Store, Thing, draw_label

SKIN = Skin("#0d0f22", "#1d2150", {"spark": "#ffe9a8", "lamp": "lamp"}, edge="#6a74f0")
MOTH = {"ahead": "moth"}
NIGHTS = 4
ROOST = (7, 3)
START = (7, 9)
LAMPS = [(1, 1), (13, 1), (13, 9), (1, 9)]


def make_board(seed: int) -> Maze:
    maze = Recipe(15, 11, seed=seed, wrap=True, mirror=True, loops=1).build()
    maze.start = START
    maze.goals = []
    cells = [cell for cell in maze.cells if cell not in (START, ROOST)]
    maze.things = [Thing("lamp" if cell in LAMPS else "spark", cell) for cell in cells]
    return maze


class Bat(Actor):
    """Its colour is its character: red follows, pink cuts you off, cyan guards, green roams."""

    def __init__(self, game: "NightMoth", color: str, corner: Cell, delay: float) -> None:
        super().__init__(ROOST, steer=Bat.choose, image=f"{color}-bat", radius=0.38)
        self.touches = pygame.sprite.Group(game.moth)
        self.game = game
        self.color = color
        self.wakes_at = game.seconds + delay
        self.dazzled_until = 0.0
        self.flee = Steer.flee(game.moth)
        self.roam = Steer.wander()
        self.scatter = Steer.chase(corner, turns_back=False)
        self.hunt = {
            "red": Steer.chase(game.moth, turns_back=False),
            "pink": Steer.chase(game.ahead_of_moth, turns_back=False),
            "cyan": Steer.patrol(LAMPS),
            "green": Steer.chase(game.moth, within=5, turns_back=False),
        }[color]

    def choose(self) -> Cell | None:
        now = self.game.seconds
        if now < self.wakes_at:
            return None
        if now < self.dazzled_until:
            return self.flee(self) or self.roam(self)
        is_scattering = now % 20 < 9 - self.game.night
        return self.scatter(self) if is_scattering else self.hunt(self) or self.roam(self)

    def update(self, dt: float) -> None:
        left = self.dazzled_until - self.game.seconds
        is_blinking = left < 2 and left % 0.4 < 0.2
        self.image = "dazzled-bat" if left > 0 and not is_blinking else f"{self.color}-bat"
        self.speed = 2.2 if left > 0 else 2.5 + 0.3 * self.game.night


class NightMoth(Game):
    """Each night has a new board, with faster bats and weaker lamps."""

    def __init__(self, seed: int | None = None, size: tuple[int, int] = (760, 640)) -> None:
        super().__init__(title="Night Moth", size=size, theme="dark", controls=False)
        self.dice = random.Random(seed)
        self.store = Store("night-moth")
        self.bind("escape", "menu", self.show_title)
        self.begin()
        self.show_title()

    def show_title(self) -> None:
        best = self.store.get("best", 0)
        detail = f"Eat every spark. Lamps let you eat the bats.\nHigh score: {best}"
        self.push(Menu("Night Moth", [("Play", self.pop), ("Quit", self.quit)], detail=detail))

    def begin(self) -> None:
        self.score = 0
        self.night = 0
        self.lives = 2
        self.next_night()

    def next_night(self) -> None:
        self.night += 1
        self.lives += 1
        self.maze = make_board(self.dice.randrange(1_000_000))

    def on_new_maze(self) -> None:
        self.view.skin = SKIN
        self.status = f"Night {self.night} of {NIGHTS}"
        self.moth = Actor(START, speed=5, steer=Steer.buffered(), image=MOTH, radius=0.38)
        self.add(self.moth, hero=True)
        places = enumerate(zip(("red", "pink", "cyan", "green"), LAMPS, strict=True))
        self.bats = [self.add(Bat(self, color, lamp, 1 + 2 * n)) for n, (color, lamp) in places]

    def ahead_of_moth(self) -> Cell:
        cell = self.moth.cell
        for _ in range(4):
            cell = self.maze.toward(cell, self.moth.heading) or cell
        return cell

    def on_enter(self, cell: Cell) -> None:
        eaten = [thing.kind for thing in self.maze.take(cell)]
        if "spark" in eaten:
            self.score += 10
            Sound("blip").play()
        if "lamp" in eaten:
            self.bounty = 50
            self.reward("power")
            for bat in self.bats:
                bat.dazzled_until = self.seconds + 9 - self.night
                bat.turn_back()
        if not self.maze.things and self.night == NIGHTS:
            self.end("You have seen the dawn!", "win")
        elif not self.maze.things:
            Sound("win").play()
            self.finish("All eaten", "You gain a life.", buttons=[("Next night", self.next_night)])

    def on_touch(self, a: Actor, b: Actor) -> None:
        if isinstance(a, Bat) and self.seconds < a.dazzled_until:
            self.reward("coin")
            a.cell = ROOST
            a.dazzled_until = 0
            a.wakes_at = self.seconds + 3
            return
        self.lives -= 1
        if self.lives:
            Sound("caught").play()
            self.finish("Caught", f"Lives left: {self.lives}", buttons=[("Fly on", self.restart)])
        else:
            self.end("Game over", "caught")

    def reward(self, sound: str) -> None:
        """Each bat is worth twice the one before, until the next lamp."""
        Sound(sound).play()
        self.say(f"+{self.bounty}", at=self.moth.position)
        self.score += self.bounty
        self.bounty *= 2

    def end(self, title: str, sound: str) -> None:
        Sound(sound).play()
        self.store["best"] = max(self.store.get("best", 0), self.score)
        detail = f"Score: {self.score}. High score: {self.store['best']}."
        self.finish(title, detail, buttons=[("Play again", self.begin), ("Quit", self.quit)])

    def on_hud(self, surface: pygame.Surface) -> None:
        draw_label(surface, f"{'♥' * self.lives}  {self.score}", "midtop", color="gold")


if __name__ == "__main__":
    NightMoth().run()
