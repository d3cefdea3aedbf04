"""Painting the parts of a maze that stand still, and keeping what is painted."""
