"""Reading a maze from its pixels: as thin walls, or else as tiles, perhaps enlarged."""

import numpy as np

from game.basics.arrays import Bools, Ints
from game.basics.errors import MazeError
from game.formats.ends import Marks, is_classic, maze_of_tiles, open_runs
from game.formats.pictures import thin_picture
from game.formats.pictures.images import Pixels
from game.formats.pictures.ink import all_ink, colored_marks, long_lines, run_lengths, two_tones
from game.maze.maze import Maze


def read(pixels: Pixels) -> Maze:
    dark, light, flat_grey = two_tones(pixels)
    if maze := thin_picture.read(dark, pixels):
        return maze
    if light.mean() < 0.35 and (maze := thin_picture.read(light, pixels)):  # light walls on dark
        return maze
    wall = dark & ~flat_grey
    for ink, crop in ((wall, all_ink), (light, all_ink), (wall, long_lines)):
        box = crop(ink)
        middles = _tile_middles(ink[box])
        # Light is taken for the wall only where the pattern leaves no doubt.
        if middles and (ink is wall or is_classic(ink[box][middles])):
            solid = ink[box][middles]
            if not is_classic(solid) and is_classic(
                inside_out := np.pad(~solid, 1, constant_values=True)
            ):
                return maze_of_tiles(inside_out, Marks())  # the light border looked like margin
            return maze_of_tiles(solid, colored_marks(pixels[box][middles], ~solid))
    raise MazeError(
        "the picture shows no closed square grid of dark walls or tiles; "
        "it needs the whole maze, upright, and little else"
    )


def _tile_middles(wall: Bools) -> tuple[Ints, ...] | None:
    """The index of a pixel in each tile, if the picture is made of tiles."""
    top, left, right, bottom = (
        s.mean() >= 0.6 for s in (wall[0], wall[:, 0], wall[:, -1], wall[-1])
    )
    is_cut_off = (right and not bottom) or (not (right and bottom) and wall.mean() < 0.3)
    if not (top and left) or is_cut_off or len(open_runs(wall[0]) + open_runs(wall[:, 0])) > 3:
        return None
    edges = [np.flatnonzero(np.diff(ink, axis=0).any(axis=1)) + 1 for ink in (wall, wall.T)]
    size: float = np.gcd.reduce(np.concatenate([*edges, wall.shape]))
    runs = np.concatenate([run_lengths(ink) for ink in (wall, wall.T, ~wall, ~wall.T)])
    if size == 1 and np.percentile(runs, 25) > 2:  # scaled unevenly, or with axes along its edge
        shortest = np.percentile(runs[runs > 2], 10)
        size = runs[abs(runs - shortest) <= max(1, shortest / 3)].mean()
    rows, columns = (max(1, round(length / size)) for length in wall.shape)
    middles = _resampling(wall.shape, (rows, columns))
    solid = wall[middles]
    misfit = (solid[_resampling(solid.shape, wall.shape)] != wall).mean()
    is_line_drawing = solid.mean() < 0.2 and max(rows, columns) > 48
    return None if misfit > min(0.08, max(0.03, 0.5 / size)) or is_line_drawing else middles


def _resampling(old: tuple[int, ...], new: tuple[int, ...]) -> tuple[Ints, ...]:
    """The index that picks the nearest pixels to turn a picture of one size into another."""
    pairs = zip(old, new, strict=True)
    return np.ix_(*(((np.arange(to) + 0.5) * length / to).astype(int) for length, to in pairs))
