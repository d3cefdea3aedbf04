"""The lesson on a maze, told with what its recipe knows."""

from dataclasses import replace

from game.basics.wording import listed
from game.lesson.lesson import Aim
from game.lesson.maze_lesson import MazeLesson, maze_lesson
from game.maze.algorithms.registry import SOLVERS
from game.maze.maze import Maze, parts_of
from game.recipe.questions import code_of, recipe_like
from game.recipe.recipe import Recipe


def lesson_on(maze: Maze, algorithm: str) -> MazeLesson:
    """A solver on the maze as it is, or a generator on its grid as that was before pruning."""
    recipe = parts_of(maze).recipe
    if algorithm in SOLVERS or not isinstance(recipe, Recipe):
        lesson = maze_lesson(maze, algorithm)
    else:
        lesson = maze_lesson(before_pruning(maze), algorithm)
        lesson.postscript = _later_stages(recipe, lesson) or lesson.postscript
        if lesson.uses_weights and (recipe.weave or recipe.rooms):
            what = "Bridges" if recipe.weave else "Rooms"
            lesson.preface = f"{what} have the lightest edges, so that they open first."
    lesson.code = code_of(maze) or ""
    return lesson


def before_pruning(maze: Maze) -> Maze:
    """The maze with the blind alleys that its recipe filled in; itself if there are none."""
    parts = parts_of(maze)
    if not isinstance(parts.recipe, Recipe) or not parts.recipe.prune or not parts.carving:
        return maze
    _, seed = parts.carving  # a level may have tried several
    whole = replace(recipe_like(maze), prune=0, keys=0, chaser=False, seed=seed).build()
    whole.start = maze.start
    return whole


def _later_stages(recipe: Recipe, lesson: MazeLesson) -> str:
    """What building does after the spanning tree, if that is more than opening loops."""
    stages = []
    if recipe.weave and lesson.aim is not Aim.LIGHTEST_TREE:
        stages.append("fits it to the bridges")
    if recipe.mirror:
        stages.append("mirrors its left half")
    if recipe.rooms:
        stages.append("clears the rooms")
    if recipe.loops and (stages or recipe.prune):
        stages.append("opens loops")
    if recipe.prune:
        stages.append("fills in blind alleys")
    return f"The game then {listed(stages)}." if stages else ""
