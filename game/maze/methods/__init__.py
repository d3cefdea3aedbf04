"""The public methods of Maze, a class for each job. Maze inherits them all."""
