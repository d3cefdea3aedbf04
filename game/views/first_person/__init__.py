"""A maze as it is seen from inside."""
