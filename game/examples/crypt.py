"""The Crypt: bring back the crown from five floors down. Monsters move only when you do."""

import random

import pygame

from game import Actor, Cell, Game, Recipe, Skin, Sound, Steer, Thing, draw_label

FLAGSTONES = ["flagstone-1", "flagstone-1", "flagstone-1", "flagstone-2"]
PICTURES = {"sword": "sword", "potion": "potion", "gold": "coins"}
LOOT = ["sword", "potion", "potion", "gold", "gold", "gold", "gold"]
DEEPEST = 5
FULL_HEALTH = 12
# Health, damage, how many moves away it notices you, and the turns that it needs for one action.
KINDS = {
    "rat": (3, 1, 3, 1),
    "slime": (6, 2, 6, 2),
    "skeleton": (8, 2, 9, 1),
    "ogre": (30, 5, 7, 2),
}


class Monster(Actor):
    """Rats roam and flee when hurt, slimes are slow, skeletons track you, the ogre hits hard."""

    def __init__(self, kind: str, cell: Cell, hero: Actor) -> None:
        super().__init__(cell, speed=9, image={"right": kind}, radius=0.38)
        self.kind = kind
        self.health, self.damage, senses, self.slowness = KINDS[kind]
        self.plan = Steer.chase(hero, within=senses)

    def choose(self) -> Cell | None:
        return self.plan(self) or (Steer.wander()(self) if self.kind == "rat" else None)


class Crypt(Game):
    """Walk into a monster to strike it. Each floor hides a sword, which you will need below."""

    def __init__(self, seed: int | None = None, size: tuple[int, int] = (800, 640)) -> None:
        super().__init__(title="The Crypt", size=size, theme="dark", controls=False, bar=False)
        self.dice = random.Random(seed)
        self.bind("space", "drink", self.drink)
        self.bind("escape", "quit", self.quit)
        self.begin()
        self.say("Arrows walk and strike. Space drinks a potion.")

    def begin(self) -> None:
        self.depth = 0
        self.turn = 0
        self.health = FULL_HEALTH
        self.bag = {"sword": 1, "potion": 1, "gold": 0}
        self.descend()

    def descend(self) -> None:
        self.depth += 1
        seed = self.dice.randrange(1_000_000)
        recipe = Recipe(13 + self.depth, 11, seed=seed, rooms=5, loops=0.2, prune=0.7, far=True)
        self.maze = recipe.build()

    def on_new_maze(self) -> None:
        maze = self.maze
        maze.openings = []
        goal = "crown" if self.depth == DEEPEST else "stairs"
        self.view.skin = Skin(FLAGSTONES, "bricks", PICTURES | {"goal": goal})
        self.view.pitch = 60
        self.hero = Actor(maze.start, speed=6, image={"right": "knight"}, radius=0.38)
        self.add(self.hero, hero=True)
        cells = [cell for cell, moves in maze.distances(maze.start).items() if moves > 4]
        cells.remove(maze.goals[0])
        self.dice.shuffle(cells)
        maze.things = [Thing(kind, cells.pop()) for kind in LOOT]
        kinds = ["rat"] * 3 + ["slime"] * min(self.depth, 3) + ["skeleton"] * (self.depth - 1)
        self.monsters = [self.add(Monster(kind, cells.pop(), self.hero)) for kind in kinds]
        if self.depth == DEEPEST:
            self.monsters.append(self.add(Monster("ogre", maze.goals[0], self.hero)))
        self.view.reveal(maze.visible(maze.start, 5))

    def monster_in(self, cell: Cell) -> Monster | None:
        return next((monster for monster in self.monsters if monster.cell == cell), None)

    def on_try_move(self, cell: Cell) -> bool:
        monster = self.monster_in(cell)
        if monster:
            self.strike(monster)
            self.let_monsters_act()
        return monster is None

    def strike(self, monster: Monster) -> None:
        damage = self.bag["sword"] + self.dice.randint(0, 1)
        monster.health -= damage
        self.show(f"-{damage}", monster, "white", "hit")
        if monster.health <= 0:
            monster.kill()
            self.monsters.remove(monster)
            self.maze.things = [*self.maze.things, Thing("gold", monster.cell)]
        elif monster.kind == "rat":
            monster.plan = Steer.flee(self.hero, within=4)

    def on_enter(self, cell: Cell) -> None:
        for thing in self.maze.take(cell):
            self.bag[thing.kind] += 1
            self.show(f"+1 {thing.kind}", self.hero, "gold", "coin")
        self.view.reveal(self.maze.visible(cell, 5))
        self.let_monsters_act()

    def drink(self) -> None:
        if self.bag["potion"] and 0 < self.health < FULL_HEALTH:
            self.bag["potion"] -= 1
            self.health = min(self.health + 6, FULL_HEALTH)
            self.show("Healed", self.hero, "palegreen", "power")

    def let_monsters_act(self) -> None:
        self.turn += 1
        wounds = 0
        for monster in self.monsters:
            cell = monster.choose() if self.turn % monster.slowness == 0 else None
            if cell == self.hero.cell:
                wounds += monster.damage
            elif cell and not self.monster_in(cell):
                monster.move(cell)
        if wounds:
            self.health = max(0, self.health - wounds)
            self.show(f"-{wounds}", self.hero, "tomato", "bump")
        if not self.health:
            self.end("You have fallen", "caught")

    def on_win(self) -> None:
        if self.depth == DEEPEST:
            self.end("The crown is yours!", "win")
        else:
            Sound("stairs").play()
            self.descend()

    def show(self, text: str, actor: Actor, color: str, sound: str) -> None:
        Sound(sound).play()
        self.say(text, at=actor.position, color=color)

    def end(self, title: str, sound: str) -> None:
        Sound(sound).play()
        detail = f"Floor {self.depth}, with {self.bag['gold']} gold."
        self.finish(title, detail, buttons=[("Play again", self.begin), ("Quit", self.quit)])

    def on_hud(self, surface: pygame.Surface) -> None:
        hearts = "♥" * self.health + "♡" * (FULL_HEALTH - self.health)
        row = draw_label(surface, hearts, color="tomato")
        bag = " · ".join(f"{kind.title()} {count}" for kind, count in self.bag.items())
        draw_label(
            surface, f"Floor {self.depth}/{DEEPEST} · {bag}", (row.left, row.bottom + 4), size=14
        )


if __name__ == "__main__":
    Crypt().run()
