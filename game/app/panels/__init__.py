"""The cards that open over the maze: the menu, the settings, a new maze, a code, saving."""
