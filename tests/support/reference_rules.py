"""The rules as docs/rules.md words them, written apart from the package and on networkx."""

import math

import networkx as nx


def ways_of(maze):
    ways = nx.Graph(maze.passages())
    ways.add_nodes_from(maze.cells)
    return ways


def stacked_places(maze):
    """The middle of each cell as (x, y, floor), with each floor moved over the lowest."""
    shift = floor_distance(maze)
    places = {}
    for cell in maze.cells:
        (x, y), floor = maze.center(cell), maze.floor(cell)
        places[cell] = round(x - floor * shift, 6), round(y, 6), floor
    return places


def floor_distance(maze):
    """How far apart floors lie, as shown by the two ends of any staircase."""
    for a, b, kind in maze.links():
        if kind == "stairs":
            return math.dist(maze.center(a), maze.center(b))
    return 0


def state_network(maze):
    """Every state (cell, keys held, chaser) and move, and the first state. A win is "won"."""
    ways = ways_of(maze)
    places = stacked_places(maze)
    keys = [thing for thing in maze.things if thing.kind == "key"]
    doors = [thing for thing in maze.things if thing.kind == "door"]
    chaser = next((thing.cell for thing in maze.things if thing.kind == "chaser"), None)

    def keys_in(cell):
        return frozenset(key.color for key in keys if key.cell == cell)

    def exits(cell, held):
        locked = [{door.cell, door.to} for door in doors if door.color not in held]
        return sorted((to for to in ways[cell] if {cell, to} not in locked), key=maze.cell_index)

    def chase(at, player, held):
        if at is None or player in maze.goals:
            return at
        for _ in range(2):
            choices = [at, *exits(at, held)]
            at = min(choices, key=lambda cell: round(math.dist(places[cell], places[player]), 4))
        return at

    first = (maze.start, keys_in(maze.start), chaser)
    states = nx.DiGraph()
    states.add_nodes_from([first, "won"])
    waiting = [first] if chaser != maze.start else []
    while waiting:
        cell, held, at = state = waiting.pop()
        for to in exits(cell, held):
            now_held = held | keys_in(to)
            now_at = chase(at, to, now_held)
            if now_at == to:
                continue
            after = "won" if to in maze.goals else (to, now_held, now_at)
            if after not in states:
                waiting.append(after)
            states.add_edge(state, after)
    return states, first


def moves_to_win(states, state):
    return (
        nx.shortest_path_length(states, state, "won") if nx.has_path(states, state, "won") else None
    )


def true_par(maze):
    return moves_to_win(*state_network(maze))
