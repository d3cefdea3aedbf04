"""The game in hand: a maze, the moves made in it, and the clock."""

from dataclasses import dataclass, replace

from game.basics.arrays import Ints
from game.maze.maze import Maze, parts_of
from game.rules.fog import looked_around, unexplored
from game.rules.journey import Level
from game.rules.play import Play, track_of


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
        play = self.play.copy()
        track_of(play).rewind()
        again = replace(self, play=play, seconds=0, light=None)
        again.set_fog(self.light is not None)
        return again

    def set_fog(self, on: bool) -> None:
        self.light = unexplored(self.maze) if on else None
        self.look_around()

    def look_around(self) -> None:
        if self.light is not None:
            track = track_of(self.play)
            self.light = looked_around(self.light, self.maze, track.state.vertex)
