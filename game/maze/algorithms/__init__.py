"""Generators and solvers, each written once as a series of steps."""
