"""One attempt at a maze."""

from game.basics.arrays import Ints
from game.basics.points import Cell, Point
from game.maze.maze import Maze, parts_of
from game.rules.rules import NO_CHASER, Rules, State
from game.rules.steering import exit_toward


class Play:
    """The moves made in a maze so far. Keys, mouse, gamepad, bots and replay all call `move`."""

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._rules = Rules(maze)
        self._states = [self._rules.first]
        self._trail = {self._rules.first.vertex: None}  # an ordered set: the way here, less loops
        self._erased: list[list[int] | None] = []  # what each move cut off the trail
        self._known_state = parts_of(maze).state()
        self._par: tuple[int | None] | None = None
        self._to_goal: Ints | None = None

    @property
    def cell(self) -> Cell:
        """Where the player is."""
        return parts_of(self._maze).grid.cell(self._state.vertex)

    @property
    def moves(self) -> int:
        return len(self._states) - 1

    @property
    def keys(self) -> tuple[str | None, ...]:
        """The colours of the keys held."""
        return tuple(color for color, bit in self._rules.key_bits.items() if bit & self._state.keys)

    @property
    def chaser(self) -> Cell | None:
        vertex = self._state.chaser
        return None if vertex == NO_CHASER else parts_of(self._maze).grid.cell(vertex)

    @property
    def won(self) -> bool:
        return self._current_rules().won(self._state)

    @property
    def caught(self) -> bool:
        return self._rules.caught(self._state)

    @property
    def par(self) -> int | None:
        """The fewest moves that win from the start; None if none do."""
        rules = self._current_rules()
        if self._par is None:
            route = self._best_from(rules.first)
            self._par = (None if route is None else len(route) - 1,)
        return self._par[0]

    def exits(self) -> list[Cell]:
        """The cells that the player can move to."""
        return parts_of(self._maze).grid.cells(self._exits())

    def toward(self, direction: Point) -> Cell | None:
        """The exit that lies in a direction on the screen, such as (0, -1) for up, if one does."""
        grid = parts_of(self._maze).grid
        vertex = exit_toward(grid, self._state.vertex, self._exits(), direction)
        return None if vertex is None else grid.cell(vertex)

    def move(self, cell: Cell) -> bool:
        """Move to a cell one move away. False, and no change, if that is not allowed."""
        vertex = parts_of(self._maze).grid.find(cell)
        if vertex is None or self.won:
            return False
        after = self._current_rules().move(self._state, vertex)
        if after is None:
            return False
        self._enter(after)
        return True

    def jump(self, cell: Cell) -> None:
        """Put the player in any cell, as a portal would. It counts as a move."""
        vertex = self._maze.cell_index(cell)
        self._enter(self._current_rules().arrive(self._state, vertex))

    def _enter(self, state: State) -> None:
        vertex = state.vertex
        self._states.append(state)
        if vertex in self._trail:
            erased = []
            while next(reversed(self._trail)) != vertex:
                erased.append(self._trail.popitem()[0])
            self._erased.append(erased)
        else:
            self._trail[vertex] = None
            self._erased.append(None)

    def undo(self) -> bool:
        """Take back the last move; False if there is none."""
        if not self.moves:
            return False
        self._states.pop()
        if (erased := self._erased.pop()) is None:
            self._trail.popitem()
        else:
            self._trail.update(dict.fromkeys(reversed(erased)))
        return True

    def route(self) -> list[Cell] | None:
        """The fewest moves that win from here, as cells beginning with the player's."""
        route = self._best_from(self._state)
        return parts_of(self._maze).grid.cells(route) if route else None

    @property
    def _state(self) -> State:
        self._current_rules()
        return self._states[-1]

    def _exits(self) -> list[int]:
        if self.won or self.caught:
            return []
        return self._current_rules().exits(self._state.vertex, self._state.keys)

    def _current_rules(self) -> Rules:
        """The rules, read anew if a program has changed the maze meanwhile."""
        if (state := parts_of(self._maze).state()) != self._known_state:
            old, self._rules = self._rules, Rules(self._maze, self._rules.key_bits)
            self._known_state, self._par, self._to_goal = state, None, None
            if old.first != self._rules.first and not self.moves:
                self._states, self._trail = [self._rules.first], {self._rules.first.vertex: None}
        return self._rules

    def _best_from(self, state: State) -> list[int] | None:
        rules = self._current_rules()
        if not rules.walls_only:
            return rules.best_route(state)
        links = parts_of(self._maze).passages()
        if self._to_goal is None:
            self._to_goal = links.distances(rules.goals)
        return links.descend(self._to_goal, state.vertex)

    def _fresh(self) -> "Play":
        """Another attempt at this maze, which keeps what has been worked out about it."""
        self._current_rules()
        again = Play(self._maze)
        again._par, again._to_goal = self._par, self._to_goal
        return again


def stars(moves: int, par: int, *, helped: bool) -> int:
    """Three for par, two for up to half as many moves again; one for more, or with help."""
    return 1 if helped or moves > 1.5 * par else 3 if moves <= par else 2
