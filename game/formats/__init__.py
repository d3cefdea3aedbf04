"""Maze files: which format a file has, and who reads or writes it."""
