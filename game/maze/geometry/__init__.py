"""Directions, sight, rays and discs among the walls, at the same cost in a maze of any size."""
