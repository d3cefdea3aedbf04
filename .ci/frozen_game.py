"""What check-frozen freezes: it plays an example, then uses all that the package loads late."""

from pathlib import Path

import example
import pygame

import game

window = example.NightMoth(seed=1)
for key in (pygame.K_RETURN, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN):
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
    for _ in range(30):
        window.step(1 / 30)
assert window.score > 0

for name in game.__all__:
    getattr(game, name)

maze = game.Recipe(6, 5, seed=1).build()
for ending in ("json", "txt", "png", "svg"):
    game.save(maze, f"maze.{ending}")
    assert set(game.load(f"maze.{ending}").passages()) == set(maze.passages())
game.save(maze, "maze.pdf", title="Frozen")
game.save(maze, "maze.tmx")

Path("old.txt").write_text("┌───┐\n│   │\n└───┘\n", "cp437")
assert game.load("old.txt").cells
Path("graph.dot").write_text("graph { a -- b }")
assert game.load_graph("graph.dot").n == 2

game.Store("frozen")["best"] = 1
assert game.Store("frozen")["best"] == 1
assert game.main(["learn", "--screenshot", "lesson.png"]) == 0
game.main(["--version"])
