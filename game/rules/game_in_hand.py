"""The game in hand: a maze, the moves made in it, and the clock."""

from dataclasses import dataclass, replace

import numpy as np

from game.basics.arrays import Ints
from game.maze.maze import Maze, parts_of
from game.maze.sight import visible
from game.rules.journey import Level
from game.rules.play import Play
from game.views.painter import IN_SIGHT, REMEMBERED

_SIGHT = 6  # cells


@dataclass(eq=False)
class GameInHand:
    maze: Maze
    play: Play
    seconds: float = 0
    helped: bool = False  # whether the solution was shown
    level: Level | None = None
    light: Ints | None = None  # in fog, how well each cell is known

    @classmethod
    def prepared(cls, maze: Maze, level: Level | None = None) -> "GameInHand":
        attempt = cls(maze, Play(maze), level=level)
        attempt.prepare(fog=bool(level and level.fog))
        return attempt

    def prepare(self, *, fog: bool) -> None:
        """Fill the slow caches now, while there is a progress bar."""
        _ = self.play.par, parts_of(self.maze).grid._first_wall
        self.set_fog(fog)

    @property
    def is_half_played(self) -> bool:
        return self.play.moves > 0 and not self.play.won

    def afresh(self) -> "GameInHand":
        again = replace(self, play=self.play._fresh(), seconds=0, light=None)
        again.set_fog(self.light is not None)
        return again

    def set_fog(self, on: bool) -> None:
        self.light = np.zeros(len(self.maze.cells), dtype=np.uint8) if on else None
        self.look_around()

    def look_around(self) -> None:
        if self.light is not None:
            here = self.play._state.vertex
            self.light = np.minimum(self.light, REMEMBERED)
            self.light[visible(parts_of(self.maze).layout(), here, _SIGHT)] = IN_SIGHT
            self.light[[here, *parts_of(self.maze).exits(here)]] = IN_SIGHT
