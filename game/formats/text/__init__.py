"""Readers of mazes drawn in text."""
