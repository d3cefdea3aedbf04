"""The maze being played, and how one maze follows another."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect

from game.engine.notices import sentence
from game.engine.stage import Stage
from game.maze.algorithms.registry import slowness_warning
from game.maze.maze import Maze
from game.recipe import Recipe, cell_count, recipe_like
from game.rules.game_in_hand import GameInHand
from game.rules.play import Play
from game.scenes import hud
from game.scenes.keymap import Keymap
from game.scenes.sizes import Sizer
from game.views.overhead import Overhead

MOST_CELLS = 1_000_000  # in a maze that + makes


@dataclass(eq=False)
class Round:
    """One go at a maze in the window. A new maze or a restart begins another."""

    in_hand: GameInHand
    overhead: Overhead
    outcome: hud.Outcome | None = None  # the card that has stopped play
    is_announced: bool = False  # whether on_new_maze has heard of it
    is_solved: bool = False
    is_paused: bool = False
    is_away: bool = False  # whether the window has lost the focus

    def resume(self) -> None:
        self.is_paused = False
        self.is_away = False


class Table:
    """What a game and its maze scene are both given. It calls neither of them."""

    def __init__(self, stage: Stage, maze: Maze) -> None:
        self.stage = stage
        self.keymap = Keymap()
        self.sizer = Sizer(stage, recipe_like(maze), self.build, MOST_CELLS)
        self.round = self._round_of(GameInHand(maze, Play(maze)))
        self._lost: GameInHand | None = None
        self._tell_note(maze)

    @property
    def in_hand(self) -> GameInHand:
        return self.round.in_hand

    def maze_area(self) -> Rect:
        """The pixels that the maze may fill."""
        ui = self.stage.ui
        return ui.pixels(hud.maze_area(ui))

    def begin(self, in_hand: GameInHand) -> None:
        """Play this game from now on, and offer the way back to a half-played one."""
        old = self.in_hand
        self.stage.worker.cancel()
        self.stage.notices.drop()
        if old.is_half_played and in_hand is not self._lost:
            self._lost = old
            self.stage.notices.say("Your last game is not lost.", ("Undo (U)", self.bring_back))
        if in_hand.maze is not old.maze:
            self._tell_note(in_hand.maze)
        self.sizer.built(recipe_like(in_hand.maze))
        self.round = self._round_of(in_hand)

    def restart(self) -> None:
        self.begin(self.in_hand.afresh())

    def bring_back(self) -> None:
        """Take up the half-played game that was last left, if there is one."""
        if self._lost:
            self.begin(self._lost)
            self._lost = None

    def build(self, recipe: Recipe) -> None:
        """Play the maze of a recipe."""
        warning = slowness_warning(recipe.algorithm, cell_count(recipe))
        self.fetch(recipe.build, sentence(warning) if warning else "")

    def fetch(self, make: Callable[[], Maze], note: str = "") -> None:
        """Play the maze that `make` builds or reads, however long that takes."""
        keeps_fog = self.in_hand.light is not None and not self.in_hand.level

        def prepare() -> GameInHand:
            in_hand = GameInHand.prepared(make())
            in_hand.set_fog(keeps_fog)
            return in_hand

        self.stage.worker.start(prepare, self.begin, note)

    def _round_of(self, in_hand: GameInHand) -> Round:
        self.stage.needs_drawing = True
        return Round(in_hand, Overhead(in_hand, self.maze_area(), self.stage.look.theme))

    def _tell_note(self, maze: Maze) -> None:
        if maze.note:
            self.stage.notices.say(sentence(maze.note), keep=True)
