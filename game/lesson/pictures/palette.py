"""The colours of a lesson, and which vertex gets which."""

from dataclasses import dataclass

import numpy as np

from game.basics.arrays import Bools, Ints
from game.canvas.colors import RGB, WHITE, mix
from game.graph.script import Shows
from game.lesson.frames import Frame
from game.lesson.lesson import Aim, Lesson

# Few enough to be told apart at a glance. None is red, which marks cycles.
_HUES: tuple[RGB, ...] = (
    (0, 180, 80),
    (255, 112, 0),
    (10, 90, 255),
    (255, 80, 170),
    (228, 235, 0),
    (140, 10, 215),
    (0, 215, 240),
    (110, 85, 50),
)
TINTS = len(_HUES)
PLAIN, VISITED, DONE, QUEUED = range(TINTS, TINTS + 4)  # the shades after the tints
_MOST_ROUNDS = 24


@dataclass(frozen=True)
class Palette:
    """The colours by role, as in a window's theme."""

    background: RGB
    floor: RGB
    panel: RGB
    wall: RGB
    text: RGB
    muted: RGB
    accent: RGB
    goal: RGB
    alert: RGB
    cut: RGB = (150, 84, 214)

    @property
    def undecided(self) -> RGB:
        return mix(self.floor, self.wall, 0.42)

    @property
    def faint(self) -> RGB:
        return mix(self.background, self.wall, 0.2)

    @property
    def crowded(self) -> RGB:
        """Of undecided edges, where they are very many."""
        return mix(self.faint, self.undecided, 0.4)

    @property
    def pale_text(self) -> RGB:
        return mix(self.background, self.muted, 0.8)

    @property
    def pale_accent(self) -> RGB:
        return mix(self.floor, self.accent, 0.45)

    @property
    def shades(self) -> list[RGB]:
        """The fill of a vertex, by the numbers that `shades_of` gives."""
        tints = [mix(self.floor, hue, 0.36) for hue in _HUES]
        visited = mix(self.floor, self.accent, 0.24)
        done = mix(self.floor, self.wall, 0.2)
        queued = mix(self.floor, self.goal, 0.36)
        return [*tints, self.floor, visited, done, queued]


PAPER = Palette(
    background=WHITE,
    floor=WHITE,
    panel=(244, 242, 236),
    wall=(30, 34, 44),
    text=(20, 22, 28),
    muted=(88, 94, 106),
    accent=(29, 111, 220),
    goal=(214, 126, 0),
    alert=(208, 52, 58),
)


def shades_of(lesson: Lesson, frame: Frame) -> Ints:
    """For each vertex, the place of its fill in `Palette.shades`."""
    moment = frame.moment
    shades = np.full(lesson.recording.n, PLAIN)
    if lesson.aim is Aim.COLORING:
        for vertex, color in frame.values.items():
            shades[vertex] = color - 1 if color <= TINTS else VISITED
        return shades
    if lesson.aim not in (Aim.TREE, Aim.LIGHTEST_TREE):
        shades[moment.reached] = VISITED
    elif not lesson.shows(Shows.DELETING) or frame.is_over:
        is_joined = np.bincount(moment.piece, minlength=len(shades))[moment.piece] > 1
        is_tinted = is_joined | moment.reached
        shades[is_tinted] = _piece_tints(lesson, moment.piece, is_tinted)[is_tinted]
    shades[frame.queue] = QUEUED
    shades[moment.left] = DONE
    return shades


def _piece_tints(lesson: Lesson, piece: Ints, is_tinted: Bools) -> Ints:
    """A tint for each vertex's piece, unlike those of the pieces next to it.

    Each piece has a tint of its own that it keeps from step to step, but of two alike that touch,
    the smaller changes.
    """
    n = len(piece)
    if not np.ptp(piece):
        return np.zeros(n, dtype=np.int64)
    a, b = lesson.recording.a, lesson.recording.b
    touch = (piece[a] != piece[b]) & is_tinted[a] & is_tinted[b]
    one = np.concatenate([piece[a[touch]], piece[b[touch]]])
    other = np.concatenate([piece[b[touch]], piece[a[touch]]])
    standing = np.bincount(piece, minlength=n) * n + np.arange(n)
    tint = np.arange(n) * 3 % TINTS
    for _ in range(_MOST_ROUNDS):
        is_alike = tint[one] == tint[other]
        if not is_alike.any():
            break
        nearby = np.zeros((n, TINTS), dtype=bool)
        nearby[one, tint[other]] = True
        # A piece with every tint around it stays as it is, and leaves the change to the other.
        priority = standing + nearby.all(axis=1) * n * (n + 1)
        changing = np.unique(one[is_alike & (priority[one] < priority[other])])
        in_turn = (tint[changing, None] + np.arange(1, TINTS + 1)) % TINTS
        first_free = nearby[changing[:, None], in_turn].argmin(axis=1)
        tint[changing] = in_turn[np.arange(len(changing)), first_free]
    return tint[piece]
