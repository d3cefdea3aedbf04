"""From pressed and held directions to moves."""

from collections.abc import Callable

from game.basics.points import Point
from game.maze.maze import parts_of
from game.rules.play import Play
from game.rules.steering import exit_toward

RUN_AFTER = 0.22
RUN_EVERY = 1 / 12
CHORD_WINDOW = 0.07  # how long an arrow waits for a second one, where exits are diagonal
_EARLY_BY = 2  # cells


class Walker:
    """`move` makes a move to a vertex and says if it worked; `bump` reports a wall in the way."""

    def __init__(
        self, play: Play, move: Callable[[int], bool], bump: Callable[[Point], None]
    ) -> None:
        self._play, self._grid = play, parts_of(play._maze).grid
        self._move, self._bump = move, bump
        self._held: dict[object, Point] = {}
        self._undecided: tuple[Point, bool] | None = None  # an arrow that may become a pair
        self._wait = 0.0
        self._is_running = False
        self._came_from = -1

    @property
    def is_active(self) -> bool:
        return bool(self._held)

    def press(self, source: object, direction: Point, follow: bool) -> None:
        first, self._undecided = self._undecided, None
        running_way = next(reversed(self._held.values()), None) if self._is_running else None
        self._held.pop(source, None)
        self._held[source] = direction
        if first and _crosses(first[0], direction):
            self._tap(_sum(first[0], direction), follow)
            return
        if first:
            self._tap(*first)
        if running_way and _crosses(running_way, direction):
            self._turn(running_way, direction)
        elif self._grid.is_square:
            self._tap(direction, follow)
        else:
            self._undecided, self._wait = (direction, follow), CHORD_WINDOW

    def release(self, source: object) -> None:
        if self._held.pop(source, None) and self._undecided:
            self._decide()
        self._is_running &= bool(self._held)

    def stop(self) -> None:
        self._held.clear()
        self._undecided, self._is_running = None, False

    def update(self, dt: float, pass_time: Callable[[float], None]) -> None:
        """Make each move that falls due at its own instant, with the time between them passed."""
        while self._held and self._wait <= dt:
            pass_time(self._wait)
            dt -= self._wait
            if self._undecided:
                self._decide()
            else:
                self._run()
        self._wait -= dt
        pass_time(dt)

    def _decide(self) -> None:
        undecided, self._undecided = self._undecided, None
        if undecided:
            self._tap(*undecided)

    def _exit(self, direction: Point, vertex: int | None = None) -> int | None:
        state = self._play._state
        here = state.vertex if vertex is None else vertex
        return exit_toward(self._grid, here, self._play._rules.exits(here, state.keys), direction)

    def _go(self, vertex: int) -> bool:
        self._came_from = self._play._state.vertex
        return self._move(vertex)

    def _tap(self, direction: Point, follow: bool) -> None:
        self._wait, self._is_running = RUN_AFTER, False
        if (to := self._exit(direction)) is None:
            self._bump(direction)
        elif self._go(to) and follow:
            self._follow_corridor()
        if follow:
            self.stop()

    def _follow_corridor(self) -> None:
        maze, first = self._play._maze, self._came_from
        stops = {first, *(maze.cell_index(thing.cell) for thing in maze.things)}
        while (here := self._play._state.vertex) not in stops:
            onward = [to for to in parts_of(maze).exits(here) if to != self._came_from]
            if len(onward) != 1 or not self._go(onward[0]):
                return

    def _turn(self, running_way: Point, direction: Point) -> None:
        """Take the turn here or, if it was pressed a little early, just ahead."""
        ahead: list[int] = []
        while len(ahead) <= _EARLY_BY:
            here = ahead[-1] if ahead else None
            if (turning := self._exit(direction, here)) is not None:
                self._wait = RUN_EVERY * len(ahead) + RUN_AFTER * 0.7
                all(map(self._go, [*ahead, turning]))
                return
            if (onward := self._exit(running_way, here)) is None:
                return
            ahead.append(onward)

    def _run(self) -> None:
        self._wait, self._is_running = RUN_EVERY, True
        newest, *older = reversed(self._held.values())
        choices = [newest, *(way for way in older if _crosses(way, newest))]
        if len(choices) > 1 and not self._grid.is_square:
            choices.insert(0, _sum(*choices[:2]))
        for direction in choices:
            if (to := self._exit(direction)) is not None and to != self._came_from:
                self._go(to)
                return


def _crosses(a: Point, b: Point) -> bool:
    return a[0] * b[0] + a[1] * b[1] == 0


def _sum(a: Point, b: Point) -> Point:
    return a[0] + b[0], a[1] + b[1]
