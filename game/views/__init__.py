"""A maze on a pygame surface."""
