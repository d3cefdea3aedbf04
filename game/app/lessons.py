"""The way from the game into the lesson, and back with a maze to play."""

from functools import partial

from game.app.lesson.pane import Pane
from game.app.lesson.scene import LessonScene, record
from game.lesson.maze_lesson import first_algorithm
from game.maze.maze import Maze
from game.scenes.table import Table


def open_lesson(table: Table, maze: Maze, panes: list[Pane]) -> LessonScene:
    """Show these recordings over the game."""

    def play(built: Maze) -> None:
        if built is not table.in_hand.maze:
            table.fetch(lambda: built)

    scene = LessonScene(table.stage, maze, panes, play)
    table.stage.scenes.push(scene)
    return scene


def watch(table: Table) -> None:
    """Record how the maze in hand was built, and play that back."""
    maze = table.in_hand.maze

    def play_back(panes: list[Pane]) -> None:
        open_lesson(table, maze, panes).toggle()

    table.stage.worker.start(partial(record, maze, [first_algorithm(maze)]), play_back)
