"""How much input is read at most. Anything larger is refused before it is decoded."""

MOST_BYTES = 256 * 2**20
MOST_PIXELS = 80_000_000
