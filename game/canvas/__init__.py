"""Something to draw on, for screen and paper alike. Knows no maze."""
