"""Cutting a shape to a picture, and bridging the pieces into one."""

import numpy as np
from numpy.typing import ArrayLike

from game.basics.arrays import Bools, Floats, Ints, batches, floored, roots
from game.basics.errors import MazeError, unknown
from game.basics.progress import report
from game.graph.whole_array import lightest_forest, piece_labels
from game.maze.figures import FIGURES, OUTLINE, word_ink
from game.maze.grid import Grid
from game.maze.shapes.base import Shape

WORD = "word."  # before a word that could be taken for a figure, and in codes


def mask_name(mask: str) -> str:
    """The one spelling of a figure or word that a code uses."""
    name = mask.strip().lower()
    if name in FIGURES:
        return name
    if name.startswith(OUTLINE):
        if name.removeprefix(OUTLINE) in FIGURES:
            return name.removeprefix(OUTLINE)
        raise unknown("figure", mask, FIGURES)
    word = " ".join(name.removeprefix(WORD).replace("_", " ").split())
    if not word:
        raise MazeError(f"the mask is empty; give a word, or one of {', '.join(FIGURES)}")
    word_ink(word)  # refuses a letter that the font lacks
    return WORD + word.replace(" ", "_")


def mask_ink(mask: str | ArrayLike) -> Bools:
    """The mask as rows of pixels, true where the maze goes."""
    if isinstance(mask, str):
        name = mask_name(mask)
        if name in FIGURES:
            return FIGURES[name]()
        return word_ink(name.removeprefix(WORD).replace("_", " "))
    try:
        ink = np.asarray(mask)
    except ValueError:
        raise MazeError("the rows of the mask differ in length; make them all alike") from None
    if ink.ndim != 2 or ink.dtype.kind not in "biuf":
        raise MazeError("a mask is a name, or rows of true and false; load_mask reads a file")
    if not ink.any():
        raise MazeError("the mask is empty: nothing in it is dark; draw the maze's area in black")
    return ink.astype(bool, copy=False)


def own_mask(mask: str | ArrayLike) -> str | Bools:
    """The mask in a form to keep: its one spelling, or pixels that nobody can change."""
    if isinstance(mask, str):
        return mask_name(mask)
    ink = mask_ink(mask).copy()
    ink.flags.writeable = False
    return ink


def cut(shape: Shape, mask: str | ArrayLike) -> Bools:
    """By slot, the cells that the mask keeps, in one piece."""
    keep = covered(shape, mask)
    if not keep.any():
        raise MazeError(
            f"at {shape.width}x{shape.height} the mask covers no cell; choose a larger size"
        )
    return _bridged(Grid(shape), keep)


def covered(shape: Shape, mask: str | ArrayLike) -> Bools:
    """By slot, the cells under the mask, which is centred and as large as it can be."""
    if isinstance(mask, str) and mask_name(mask).startswith(OUTLINE):
        clean = shape.clean_outline(mask_name(mask).removeprefix(OUTLINE))
        if clean is not None:
            return clean
    ink = mask_ink(mask)
    rows, columns = ink.shape
    scale = _pixels_per_unit(shape, ink)

    def pixel(place: Floats, extent: float, pixels: int) -> Ints:
        # Rounded first, so that a last digit that differs between platforms decides nothing.
        return floored(((place - extent / 2) * scale + pixels / 2).round(6))

    keep = np.zeros(shape.slots, dtype=bool)
    for slots in batches(shape.slots):
        report("Cutting the mask", slots.item(0) / shape.slots)
        across, down = shape.centers(*shape.xy(slots))
        x = pixel(across, shape.extent[0], columns)
        y = pixel(down, shape.extent[1], rows)
        on_picture = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
        keep[slots[on_picture]] = ink[y[on_picture], x[on_picture]]
    return keep


def _pixels_per_unit(shape: Shape, ink: Bools) -> float:
    rows, columns = ink.shape
    if shape.is_round:  # the ink has to fit inside it with its corners
        from_middle = np.argwhere(ink) + 0.5 - (rows / 2, columns / 2)
        radius = np.hypot(*from_middle.T).max() + 0.5
        return float(2 * radius / shape.extent[0])
    return float(max(columns / shape.extent[0], rows / shape.extent[1]))


def _bridged(whole: Grid, keep: Bools) -> Bools:
    """Add the shortest bridges that join all pieces: a minimum spanning tree of the pieces."""
    a, b = whole.a, whole.b
    both = keep[a] & keep[b]
    piece = piece_labels(whole.n, a[both], b[both])
    if np.ptp(piece[keep]) == 0:
        return keep
    # Every piece spreads into the cells left out. Where two meet, a bridge could join them.
    distance = whole.touching.distances(np.flatnonzero(keep).tolist())
    shoreward = whole.touching.parents(distance)
    nearest = piece[roots(shoreward)]
    meeting = nearest[a] != nearest[b]
    a, b = a[meeting], b[meeting]
    bridges = lightest_forest(whole.n, nearest[a], nearest[b], distance[a] + distance[b])
    keep = keep.copy()
    ends = np.append(a[bridges], b[bridges])
    while len(ends := ends[~keep[ends]]):
        keep[ends] = True
        ends = shoreward[ends]
    return keep
