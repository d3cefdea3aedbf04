"""The maze: cells of any shape, and the walls between them."""
