"""Reading a picture of equal square tiles, and checking the reading against the picture."""

from functools import partial

import numpy as np

from game.basics.arrays import Bools, Floats, Ints
from game.formats.ends import Marks, is_classic, maze_of_tiles, open_runs
from game.formats.pictures.ink import FULL, Ink
from game.formats.pictures.marks import colored_marks
from game.formats.pictures.misfit import Misfit, Stage, no_grid
from game.formats.pictures.reading import Reading
from game.formats.pictures.runs import usual_width

# A wall that takes a share of the grid's pitch between these is as wide as a corridor: a tile.
TILE_SHARES = (0.44, 0.6)

_SMALL = 48  # tiles across: too few for a drawing of lines


def has_even_strokes(wall: Bools) -> bool:
    """Whether walls and corridors are about equally wide."""
    thickness = usual_width(wall)
    return TILE_SHARES[0] <= thickness / (thickness + usual_width(~wall)) <= TILE_SHARES[1]


def read_tiles(ink: Ink, wall: Bools) -> Reading:
    """The maze that fills this box."""
    _check_border(wall)
    rows, columns = _cuts(wall)
    strength = _strengths(ink, rows, columns)
    solid = strength > 0.5
    size = len(wall) / len(solid)
    _check_drawn_back(wall, solid, rows, columns)
    has_pattern = _has_pattern(solid)
    _check_no_doubt(strength, has_pattern)
    across = partial(_across, rows), partial(_across, columns)
    middles = _middles(rows), _middles(columns)
    if not has_pattern and not (ink.is_dark and ink.is_one_color):
        raise no_grid()  # light or many colours are walls only where the pattern leaves no doubt
    if not has_pattern and is_classic(inside_out := np.pad(~solid, 1, constant_values=True)):
        # The light border looked like margin.
        beyond = [np.pad(places, 1, mode="edge") for places in middles]
        return Reading(maze_of_tiles(inside_out, Marks()), beyond[0], beyond[1])
    if not has_pattern and _is_drawing(solid, size):
        raise no_grid()
    maze = maze_of_tiles(solid, colored_marks(ink, *across, ~solid))
    return Reading(maze, *middles, is_sure=has_pattern)


def _check_border(wall: Bools) -> None:
    """Top and left are closed. Maps lack a right and bottom border; cut-off pictures lack one."""
    top, left, right, bottom = (
        side.mean() >= 0.6 for side in _sides(wall, depth=int(usual_width(wall) / 2))
    )
    is_cut_off = (right and not bottom) or (not (right and bottom) and wall.mean() < 0.3)
    if not (top and left) or is_cut_off:
        raise no_grid()


def _sides(wall: Bools, depth: int) -> tuple[Bools, Bools, Bools, Bools]:
    depth = min(depth, (min(wall.shape) - 1) // 2)
    return wall[depth], wall[:, depth], wall[:, -1 - depth], wall[-1 - depth]


def _cuts(wall: Bools) -> tuple[Floats, Floats]:
    """Where the rows of tiles begin and end, and where the columns do."""
    edges = [np.count_nonzero(np.diff(ink, axis=0), axis=1) for ink in (wall, wall.T)]
    places = np.concatenate([*(np.flatnonzero(counts) + 1 for counts in edges), wall.shape])
    exact = int(np.gcd.reduce(places))
    thickness, corridor = usual_width(wall), usual_width(~wall)
    if exact > 1 or min(thickness, corridor) < 1.2:
        counts = [length // exact for length in wall.shape]
    else:
        is_alike = max(thickness, corridor) < 1.6 * min(thickness, corridor)
        size = (thickness + corridor) / 2 if is_alike else min(thickness, corridor)
        counts = [_best_count(profile, size) for profile in edges]
    return np.linspace(0, len(wall), counts[0] + 1), np.linspace(0, wall.shape[1], counts[1] + 1)


def _best_count(edges: Ints, size: float) -> int:
    """The number of tiles of about this size whose seams the edges keep time with best."""
    length = len(edges) + 1
    spectrum = abs(np.fft.fft(edges, 8 * length))
    least, most = (round(8 * length / size * factor) for factor in (0.85, 1.15))
    return max(1, round((least + int(spectrum[least : most + 1].argmax())) / 8))


def _across(cuts: Floats, share: float) -> Ints:
    return (cuts[:-1] + share * np.diff(cuts)).astype(int)


def _middles(cuts: Floats) -> Floats:
    return (cuts[:-1] + cuts[1:]) / 2


def _strengths(ink: Ink, rows: Floats, columns: Floats) -> Floats:
    """How much of a wall each tile is."""
    shares = (0.35, 0.5, 0.65) if rows[1] >= 4 else (0.5,)
    samples = [
        ink.strength[np.ix_(_across(rows, down), _across(columns, along))]
        for down in shares
        for along in shares
    ]
    strength: Floats = np.array(samples).mean(axis=0, dtype=np.float32) / FULL
    is_between = abs(strength - 0.5) <= 0.25
    if is_between.sum() > 2 and np.ptp(strength[is_between]) < 0.02:
        strength[is_between] = 0  # one flat grey is a route
    return strength


def _check_no_doubt(strength: Floats, has_pattern: bool) -> None:
    is_doubtful = abs(strength - 0.5) < 0.1
    if is_doubtful.any() and not has_pattern:
        raise no_grid()
    if is_doubtful.any():
        y, x = np.argwhere(is_doubtful)[0]
        raise Misfit(Stage.FIT, f"the picture leaves in doubt whether tile {x},{y} is a wall")


def _check_drawn_back(wall: Bools, solid: Bools, rows: Floats, columns: Floats) -> None:
    """Draw the tiles over the picture. Away from their seams, the two must agree."""
    if len(open_runs(solid[0]) + open_runs(solid[:, 0])) > 3:
        raise no_grid()
    if solid.shape == wall.shape:
        return
    (row_of, core_rows), (column_of, core_columns) = _cores(rows), _cores(columns)
    differs = solid[row_of][:, column_of] != wall[core_rows][:, core_columns]
    if differs.mean() > 0.02:
        raise no_grid()


def _cores(cuts: Floats) -> tuple[Ints, Bools]:
    """Which pixels lie well within a tile, and the tile of each of those."""
    tile, within = np.divmod((np.arange(round(cuts[-1])) + 0.5) / cuts[1], 1)
    is_core = abs(within - 0.5) <= 0.3
    return tile[is_core].astype(int), is_core


def _has_pattern(solid: Bools) -> bool:
    """Whether cells and posts take turns within a border. Loops may have left out a few posts."""
    if min(solid.shape) < 5 or not all(side % 2 for side in solid.shape):
        return False
    with_posts = solid.copy()
    with_posts[2:-1:2, 2:-1:2] = True
    return bool(solid[::2, ::2].mean() > 0.9) and is_classic(with_posts)


def _is_drawing(solid: Bools, size: float) -> bool:
    """Whether this is rather a drawing, as any crisp picture fits tiles that are small enough."""
    if max(solid.shape) <= _SMALL:
        return not size.is_integer() and not has_even_strokes(solid)
    if not 0.2 <= solid.mean() <= 0.75:
        return True
    if all(side.mean() > 0.98 for side in _sides(solid, depth=2)):
        return True  # a dark margin
    is_exact = size.is_integer() and size >= 3
    has_fine_floor = usual_width(~solid) < 1.2 and has_even_strokes(solid)
    return not (is_exact or has_fine_floor or (size.is_integer() and _is_mostly_blocks(solid)))


def _is_mostly_blocks(solid: Bools) -> bool:
    """Whether much of the wall lies in masses, as on a game's map, and not in strokes."""
    side = 2 * int(usual_width(solid)) + 1
    corners = solid[side:, side:], solid[:-side, side:], solid[side:, :-side], solid[:-side, :-side]
    return bool(np.all(corners, axis=0).sum() > 0.45 * solid.sum())
