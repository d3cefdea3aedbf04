"""The rules of play: moves, undo, keys, the chaser and par. No pygame, no clock."""
