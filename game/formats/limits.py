"""How much input is read at most. Anything larger is refused before it is decoded."""

MOST_BYTES = 256 * 2**20
MOST_OWN_BYTES = 2**30  # in our own JSON and SVG, so that the largest maze opens again
MOST_PIXELS = 80_000_000
