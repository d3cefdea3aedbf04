"""Pictures of thin walls on a regular square grid."""

import numpy as np

from game.basics.arrays import Bools, Floats
from game.formats.ends import maze_of_walls, open_side
from game.formats.pictures.images import Pixels
from game.formats.pictures.ink import colored_marks, long_lines, run_lengths
from game.formats.text.lattice import wall_tiles
from game.maze.maze import Maze


def read(wall: Bools, pixels: Pixels) -> Maze | None:
    """The maze, if the picture is of this kind."""
    box = long_lines(wall)
    wall, pixels = wall[box], pixels[box]
    sides = wall, wall[::-1], wall.T, wall.T[::-1]
    border = max(int(np.argmin(side.mean(axis=1) >= 0.45)) for side in sides)
    # A closed line with nothing touching it is a frame, if there is a whole maze inside.
    inside = (slice(border + 1, -border - 1),) * 2
    if all(side[0].all() for side in sides) and min(wall[inside].shape) > 8 and wall[inside].any():
        is_apart = not any(edge.any() for edge in (wall[inside][[0, -1]], wall[inside][:, [0, -1]]))
        if is_apart and (framed := read(wall[inside], pixels[inside])) and len(framed.cells) > 3:
            return framed
    return _read_grid(wall, pixels, border)


def _read_grid(wall: Bools, pixels: Pixels, border: int) -> Maze | None:
    runs = np.append(run_lengths(wall), run_lengths(wall.T))
    if not len(runs):
        return None
    thickness = int(np.percentile(runs, 50 if border <= np.percentile(runs, 15) + 1 else 15))
    border = max(border, thickness)
    found = _line_places(wall, thickness, border), _line_places(wall.T, thickness, border)
    if min(map(len, found)) < 2:
        return None
    pitch = min(np.diff(places).min() for places in found)
    if pitch < 2.25 * thickness + 0.5:
        return None
    columns, rows = (_lattice(places, pitch) for places in found)
    if columns is None or rows is None:
        return None
    level, upright = (
        _walls_on(wall, rows, columns, border),
        _walls_on(wall.T, columns, rows, border),
    )
    middles = np.ix_(*(((lines[:-1] + lines[1:]) / 2).astype(int) for lines in (rows, columns)))
    if level is None or upright is None or wall[middles].sum() > 2 + wall[middles].size // 50:
        return None
    if _has_route_in_ink(level, upright):
        level, upright, middles = level[::2, ::2], upright[::2, ::2], (np.zeros((0, 0), int),) * 2
    tiles = wall_tiles(level, upright.T)
    if open_side(tiles) or _stray_share(wall, rows, columns, border) > 0.1:
        return None
    return maze_of_walls(tiles, colored_marks(pixels[middles]))


def _has_route_in_ink(level: Bools, upright: Bools) -> bool:
    """A route in the walls' colour looks like walls on a grid twice as fine. The true walls, and
    the gaps in the border, are then all two of its cells long."""
    if any(len(lines) < 5 or len(lines) % 2 == 0 for lines in (level, upright)):
        return False
    has_gap = not (level[[0, -1]].all() and upright[[0, -1]].all())
    return (has_gap or min(len(level), len(upright)) > 7) and all(
        np.array_equal(w[::2, ::2], w[::2, 1::2]) for w in (level, upright)
    )


def _line_places(wall: Bools, thickness: int, border: int) -> Floats:
    """The middles of the columns that hold upright walls. The border may be thicker."""
    reach = border + thickness + 1
    tall = wall[: max(0, len(wall) - reach)].copy()
    for shift in {1, *np.linspace(0, reach, 5, dtype=int).tolist()}:
        tall &= wall[shift : shift + len(tall)]
    edges = np.flatnonzero(np.diff(np.pad(tall.any(axis=0), 1))).reshape(-1, 2)
    widths = edges[:, 1] - edges[:, 0]
    is_outermost = (edges[:, 0] == 0) | (edges[:, 1] == wall.shape[1])
    is_line = (widths <= np.where(is_outermost, border, thickness) * 2 + 1) & (
        2 * widths >= thickness
    )
    places: Floats = edges[is_line].mean(axis=1)
    return places


def _lattice(places: Floats, pitch: float) -> Floats | None:
    """Evenly spaced lines through all these places, if there are such."""
    gaps = np.diff(places)
    own = gaps[gaps < gaps.min() * 1.4].mean()
    if abs(own / pitch - round(own / pitch)) < 0.1:  # lines are missing, rather than cells oblong
        own /= round(own / pitch)
    number = np.append(0, np.round(gaps / own).astype(int).cumsum())
    lines = np.linspace(places[0], places[-1], number[-1] + 1)
    if abs(lines[number] - places).max() > max(1, own / 6):
        return None
    lines[number] = places
    return lines


def _walls_on(wall: Bools, lines: Floats, crossings: Floats, thickness: int) -> Bools | None:
    """Which stretches of these rows are wall; None if one is wall only in part."""
    on_line = wall[lines.astype(int)] | wall[(lines - 0.5).astype(int)]
    first, length = crossings[:-1] + thickness / 2, np.diff(crossings) - thickness
    votes = sum(on_line[:, (first + length * share).astype(int)] * 1 for share in (0.3, 0.5, 0.7))
    standing: Bools = np.equal(votes, 3)
    # At the border, an arrow may cross a gap.
    return standing if np.isin(votes, (0, 3))[1:-1].all() else None


def _stray_share(wall: Bools, rows: Floats, columns: Floats, thickness: int) -> float:
    def off_lines(lines: Floats, length: int) -> Bools:
        off = np.ones(length, dtype=bool)
        for line in lines:
            off[max(0, int(line - thickness / 2 - 1)) : int(line + thickness / 2 + 1.5)] = False
        return off

    between = wall[np.ix_(off_lines(rows, wall.shape[0]), off_lines(columns, wall.shape[1]))]
    return float(between.sum() / wall.sum())
