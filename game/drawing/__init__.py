"""A maze with its marks, things and routes on a canvas, for screen and paper."""
