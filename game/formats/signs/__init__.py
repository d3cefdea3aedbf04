"""The one reader for grids of signs, in which every tile is a character or a number."""
