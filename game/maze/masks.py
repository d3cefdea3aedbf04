"""Cutting a shape to a picture, and bridging the pieces into one."""

import numpy as np
from numpy.typing import ArrayLike

from game.basics.arrays import Bools, roots
from game.basics.errors import MazeError
from game.graph.whole_array import lightest_forest, piece_labels
from game.maze.figures import FIGURES, word_ink
from game.maze.grid import Grid
from game.maze.shapes.base import Shape

WORD = "word."  # before a word that could be taken for a figure, and in codes


def mask_name(mask: str) -> str:
    """The one spelling of a figure or word that a code uses."""
    name = mask.strip().lower()
    if name in FIGURES:
        return name
    word = " ".join(name.removeprefix(WORD).replace("_", " ").split())
    if not word:
        raise MazeError(f"the mask is empty; give a word, or one of {', '.join(FIGURES)}")
    word_ink(word)
    return WORD + word.replace(" ", "_")


def mask_ink(mask: str | ArrayLike) -> Bools:
    """The mask as rows of pixels, true where the maze goes."""
    if isinstance(mask, str):
        name = mask_name(mask)
        if name in FIGURES:
            return FIGURES[name]()
        return word_ink(name.removeprefix(WORD).replace("_", " "))
    ink = np.asarray(mask)
    if ink.ndim != 2 or ink.dtype.kind not in "biuf":
        raise MazeError("a mask is a name, or rows of true and false; load_mask reads a file")
    if not ink.any():
        raise MazeError("the mask is empty: nothing in it is dark; draw the maze's area in black")
    return ink.astype(bool, copy=False)


def cut(shape: Shape, ink: Bools) -> Grid:
    """The cells under the ink, which is centred and as large as its proportions allow."""
    whole = Grid(shape)
    centers = whole.centers(np.arange(whole.n)) - np.array(shape.extent) / 2
    rows, columns = ink.shape
    scale = max(columns / shape.extent[0], rows / shape.extent[1])
    if shape.is_round:  # the ink has to fit inside it with its corners
        corner = np.hypot(*(np.argwhere(ink) + 0.5 - (rows / 2, columns / 2)).T).max() + 0.5
        scale = 2 * corner / shape.extent[0]
    # Rounded first, so that a last digit that differs between platforms decides nothing.
    x, y = np.floor((centers * scale + (columns / 2, rows / 2)).round(6)).astype(int).T
    keep = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
    keep[keep] = ink[y[keep], x[keep]]
    if not keep.any():
        raise MazeError(
            f"at {shape.width}x{shape.height} the mask covers no cell; choose a larger size"
        )
    return Grid(shape, _bridged(whole, keep))


def _bridged(whole: Grid, keep: Bools) -> Bools:
    """Add the shortest bridges that join all pieces: a minimum spanning tree of the pieces."""
    a, b = whole.a, whole.b
    both = keep[a] & keep[b]
    piece = piece_labels(whole.n, a[both], b[both])
    if np.ptp(piece[keep]) == 0:
        return keep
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
