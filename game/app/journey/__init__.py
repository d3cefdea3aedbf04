"""The journey's map, the calendar of daily mazes, and the ways between their levels."""
