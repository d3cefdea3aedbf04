"""A ball that rolls freely through a round maze, in a loop of your own. Arrows tilt the table."""

import pygame
from pygame import Vector2

from game import Maze, MazeView, Theme

RADIUS, CLEARANCE = 0.19, 0.24  # in cells; the second allows for the wall's thickness
TILT, FRICTION, BOUNCE = 14, 1.6, 0.35
TICK = 1 / 120  # short enough that the ball cannot jump a wall
THEME = Theme.named("dark")


class Table:
    """A maze with a ball on it."""

    def __init__(self) -> None:
        self.maze = Maze.generate(width=6, height=6, shape="circle", algorithm="wilson")
        self.maze.openings = []
        self.view = MazeView(self.maze, theme=THEME, margin=24)
        self.ball, self.speed = Vector2(self.maze.center(self.maze.start)), Vector2()

    def roll(self, tilt: Vector2) -> None:
        self.speed += (tilt * TILT - self.speed * FRICTION) * TICK
        self.ball += self.speed * TICK
        for start, end in self.maze.walls_near((self.ball.x, self.ball.y), CLEARANCE):
            wall = Vector2(end) - start
            share = max(0, min(1, (self.ball - start).dot(wall) / wall.length_squared()))
            away = self.ball - (start + wall * share)
            if 0 < away.length() < CLEARANCE:
                normal = away.normalize()
                self.ball += normal * (CLEARANCE - away.length())
                self.speed -= normal * min(0, self.speed.dot(normal)) * (1 + BOUNCE)

    def is_won(self) -> bool:
        return self.maze.cell_at((self.ball.x, self.ball.y)) in self.maze.goals

    def draw(self, screen: pygame.Surface) -> None:
        view = self.view
        view.draw(screen)
        view.draw_dot(screen, view.cell_to_screen(self.maze.goals[0]), 0.3 * view.pitch, THEME.goal)
        view.draw_dot(
            screen, view.to_screen((self.ball.x, self.ball.y)), RADIUS * view.pitch, THEME.accent
        )


def main() -> None:
    screen = pygame.display.set_mode((640, 640), pygame.RESIZABLE)
    pygame.display.set_caption("Roll to the middle: arrows tilt the table")
    table, clock, due = Table(), pygame.time.Clock(), 0.0
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        tilt = Vector2(
            keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
        )
        due += min(0.1, clock.tick(60) / 1000)
        while due > TICK:
            table.roll(tilt)
            due -= TICK
        if table.is_won():
            table = Table()
        table.draw(screen)
        pygame.display.flip()


if __name__ == "__main__":
    main()
