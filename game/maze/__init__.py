"""Mazes: grids of any shape, generators, solvers and drawing. No pygame."""
