"""Rays and discs among the standing walls, at a cost that does not grow with the maze."""
