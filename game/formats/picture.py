"""Reading a maze from its pixels: tiles, enlarged tiles, or thin walls on a square grid."""

import numpy as np
from numpy.typing import ArrayLike

from game.formats.ends import Marks, maze_of_tiles, maze_of_walls, open_side
from game.formats.images import Pixels
from game.formats.lattice import wall_tiles
from game.graph.arrays import Bools, Floats, Ints
from game.maze.errors import MazeError
from game.maze.maze import Maze

_NO_GRID = (
    "the picture shows no closed square grid of walls or tiles; is it cut off? "
    "It needs the whole maze, upright, and little else"
)


def read(pixels: Pixels) -> Maze:
    dark, light = _two_tones(pixels)
    if maze := _thin_walled(dark, pixels):
        return maze
    if light.mean() < 0.35 and (maze := _thin_walled(light, pixels)):  # light walls on dark
        return maze
    return _tiled(dark, pixels)


def _two_tones(pixels: Pixels) -> tuple[Bools, Bools]:
    """Where the picture has its dark tone, and its light one. A route drawn in has neither."""
    coarse = pixels >> 3
    code = coarse[..., 0].astype(np.uint16) << 10 | coarse[..., 1].astype(np.uint16) << 5
    code |= coarse[..., 2]
    shares = np.bincount(code.ravel(), minlength=2**15) / code.size
    palette = (np.arange(2**15)[:, None] >> (10, 5, 0) & 31) * 8.0
    # Blur and JPEG scatter a tone over its neighbours, so the tones are the ends of the range.
    order = np.argsort(palette @ (0.3, 0.59, 0.11))
    dark, light = palette[order[np.searchsorted(shares[order].cumsum(), (0.004, 0.99))]]
    contrast = float(np.linalg.norm(light - dark))
    if contrast < 60:
        raise MazeError("the picture is all of one tone; a maze needs dark walls on a light floor")
    along = (palette - dark) @ (light - dark) / contrast**2
    in_tone = np.linalg.norm(palette - dark - along[:, None] * (light - dark), axis=1) < 48
    if shares[in_tone & (abs(along - 0.5) > 0.25)].sum() < 0.62:
        raise MazeError(
            "the picture looks like a photograph; a maze needs flat dark walls on a light floor"
        )
    return (in_tone & (along < 0.55))[code], (in_tone & (along > 0.45))[code]


def _runs(ink: Bools) -> Ints:
    """The lengths of the runs of ink along some of the rows."""
    rows = np.pad(ink[:: max(1, len(ink) // 200) | 1], ((0, 0), (1, 1)))
    edges = np.flatnonzero(np.diff(rows.ravel()))
    return edges[1::2] - edges[::2]


def _span(profile: ArrayLike) -> slice:
    places = np.flatnonzero(profile)
    return slice(places[0], places[-1] + 1)


def _thin_walled(wall: Bools, pixels: Pixels) -> Maze | None:
    # The frame is the outermost long lines, which leaves out a title or arrows in the margin.
    across, down = wall.sum(axis=1), wall.sum(axis=0)
    frame = _span(across >= across.max() * 0.45), _span(down >= down.max() * 0.45)
    wall, pixels = wall[frame], pixels[frame]
    runs = np.append(_runs(wall), _runs(wall.T))
    if not len(runs):
        return None
    thickness = int(np.median(runs))
    found = _line_places(wall, thickness), _line_places(wall.T, thickness)
    if min(map(len, found)) < 2:
        return None
    pitch = min(np.diff(places).min() for places in found)
    if pitch < 2.25 * thickness + 0.5:
        return None
    columns, rows = (_lattice(places, pitch) for places in found)
    if columns is None or rows is None:
        return None
    level, upright = (
        _walls_on(wall, rows, columns, thickness),
        _walls_on(wall.T, columns, rows, thickness),
    )
    middles = np.ix_(*(((lines[:-1] + lines[1:]) / 2).astype(int) for lines in (rows, columns)))
    if level is None or upright is None or wall[middles].sum() > 2 + wall[middles].size // 50:
        return None
    tiles = wall_tiles(level, upright.T)
    if open_side(tiles) or _stray_share(wall, rows, columns, thickness) > 0.1:
        return None
    return maze_of_walls(tiles, _colored_marks(pixels[middles]))


def _line_places(wall: Bools, thickness: int) -> Floats:
    """The middles of the columns that hold upright walls."""
    tall = wall[: max(0, len(wall) - 2 * thickness - 1)].copy()
    for shift in {1, thickness // 2 + 1, thickness + 1, 3 * thickness // 2 + 1, 2 * thickness + 1}:
        tall &= wall[shift : shift + len(tall)]
    edges = np.flatnonzero(np.diff(np.pad(tall.any(axis=0), 1))).reshape(-1, 2)
    widths = edges[:, 1] - edges[:, 0]
    places: Floats = edges[(widths <= 2 * thickness + 1) & (2 * widths >= thickness)].mean(axis=1)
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


def _tiled(wall: Bools, pixels: Pixels) -> Maze:
    frame = _span(wall.any(axis=1)), _span(wall.any(axis=0))
    wall, pixels = wall[frame], pixels[frame]
    runs = np.concatenate([_runs(ink) for ink in (wall, wall.T, ~wall, ~wall.T)])
    closed = [side.mean() >= 0.7 for side in (wall[0], wall[:, 0], wall[:, -1], wall[-1])]
    is_cut_off = closed == [True, True, True, False] or (not all(closed) and wall.mean() < 0.3)
    if sum(closed) < 2 or is_cut_off:
        raise MazeError(_NO_GRID)
    places = [np.flatnonzero(np.diff(ink, axis=0).any(axis=1)) + 1 for ink in (wall, wall.T)]
    size: float = np.gcd.reduce(np.concatenate([*places, wall.shape]))
    if size == 1 and (shortest := np.percentile(runs, 10)) >= 2:
        size = runs[abs(runs - shortest) <= max(1, shortest / 3)].mean()  # scaled unevenly
        size = size if (runs < 2).mean() > 0.02 or size > 2.2 else 1
    rows, columns = (max(1, round(length / size)) for length in wall.shape)
    middles = _resampling(wall.shape, (rows, columns))
    solid = wall[middles]
    redrawn = solid[_resampling(solid.shape, wall.shape)]
    is_line_drawing = solid.mean() < 0.2 and max(rows, columns) > 128
    if (redrawn != wall).mean() > min(0.08, 0.5 / size) or is_line_drawing:
        raise MazeError(_NO_GRID)
    return maze_of_tiles(solid, _colored_marks(pixels[middles], ~solid))


def _resampling(old: tuple[int, ...], new: tuple[int, ...]) -> tuple[Ints, ...]:
    """The index that picks the nearest pixels to turn a picture of one size into another."""
    pairs = zip(old, new, strict=True)
    return np.ix_(*(((np.arange(to) + 0.5) * length / to).astype(int) for length, to in pairs))


def _colored_marks(colors: Pixels, is_cell: Bools | bool = True) -> Marks:
    """One green cell is the start and one red cell the goal. More of a colour are a route."""
    red, green, blue = np.moveaxis(colors.astype(np.int16), 2, 0)

    def only(found: Bools) -> list[tuple[int, int]]:
        cells = np.argwhere(found & is_cell)
        return [(x, y) for y, x in cells.tolist()] if len(cells) == 1 else []

    starts = only(green - np.maximum(red, blue) > 40)
    return Marks(starts[0] if starts else None, only(red - np.maximum(green, blue) > 80))
