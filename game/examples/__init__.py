"""Small games on the public API. Each runs with python -m game.examples.NAME."""
