"""The stages in which a maze is built. Each takes a maze's Parts and returns them, or new ones.

Maze codes depend on every roll of the dice in these modules, and on their order.
"""
