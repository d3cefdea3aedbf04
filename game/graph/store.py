"""Edges in arrays, each under a number that never changes."""

from bisect import bisect_left, bisect_right
from collections import deque
from copy import copy

import numpy as np

from game.basics.arrays import Floats, Ints

Color = str | tuple[int, int, int]


class EdgeStore:
    """Edge number i joins a[i] <= b[i]. A removed edge keeps its place and is marked absent.

    Edges handed over in (a, b) order, as a grid's are, are found by bisection, since a dict of
    two million costs about 200 MB. All others are found in a dict.
    """

    def __init__(self, a: Ints, b: Ints, weight: Floats, *, ordered: bool) -> None:
        self.a, self.b, self.weight = a, b, weight
        self.size = self.count = len(a)
        self.present = np.ones(self.size, dtype=bool)
        self.colors: dict[int, Color] = {}
        self.names: tuple[str, ...] | None = None  # of the vertices
        self.ordered = self.size if ordered else 0
        self._numbers: dict[tuple[int, int], int] = {}
        if not ordered:
            pairs = zip(a.tolist(), b.tolist(), strict=True)
            self._numbers = {pair: number for number, pair in enumerate(pairs)}
        self.version = 0  # counts every change
        self.layout_version = 0  # counts the changes other than of colour
        self._recent: deque[int] = deque(maxlen=256)

    def number(self, a: int, b: int) -> int | None:
        """The number of the edge between a and b, present or not."""
        if a > b:
            a, b = b, a
        if self.ordered:
            firsts, seconds = self.a.data, self.b.data
            low = bisect_left(firsts, a, 0, self.ordered)
            high = bisect_right(firsts, a, low, self.ordered)
            found = bisect_left(seconds, b, low, high)
            if found < high and seconds[found] == b:
                return found
        return self._numbers.get((a, b))

    def append(self, a: int, b: int, weight: float) -> None:
        if self.size == len(self.a):
            room = max(8, 2 * self.size)
            self.a, self.b = np.resize(self.a, room), np.resize(self.b, room)
            self.weight, self.present = np.resize(self.weight, room), np.resize(self.present, room)
        number, a, b = self.size, min(a, b), max(a, b)
        self.a[number], self.b[number], self.weight[number] = a, b, weight
        self.present[number] = False
        self._numbers[a, b] = number
        self.size += 1
        self.set_present(number, True)

    def set_present(self, number: int, present: bool) -> None:
        if self.present[number] != present:
            self.present[number] = present
            self.count += 1 if present else -1
            self.layout_version += 1
            self._note(number)

    def set_color(self, number: int, color: Color | None) -> None:
        if color == self.colors.get(number):
            return
        if color is None:
            del self.colors[number]
        else:
            self.colors[number] = color
        self._note(number)

    def set_many(self, numbers: Ints, present: bool) -> None:
        self.present[numbers] = present
        self.count = int(np.count_nonzero(self.present[: self.size]))
        self.version += 1
        self.layout_version += 1
        self._recent.clear()

    def _note(self, number: int) -> None:
        self.version += 1
        self._recent.append(number)

    def changed_since(self, version: int) -> list[int] | None:
        """The edges changed after that version, or None if they are too many to tell."""
        missed = self.version - version
        if not 0 <= missed <= len(self._recent):
            return None
        return list(self._recent)[len(self._recent) - missed :]

    def numbers(self) -> Ints:
        """The numbers of the edges present."""
        return np.flatnonzero(self.present[: self.size])

    def ends(self) -> tuple[Ints, Ints]:
        """The two ends of every edge present."""
        numbers = self.numbers()
        return self.a[numbers], self.b[numbers]

    def subset(self, numbers: Ints) -> "EdgeStore":
        """A new store of these edges, given in rising order, all present."""
        a, b, weight = self.a[numbers], self.b[numbers], self.weight[numbers]
        part = EdgeStore(a, b, weight, ordered=self.ordered == self.size)
        part.names = self.names
        for number, color in self.colors.items():
            place = int(np.searchsorted(numbers, number))
            if place < len(numbers) and numbers[place] == number:
                part.colors[place] = color
        return part

    def copy(self) -> "EdgeStore":
        twin = copy(self)
        if self.size < len(self.a):  # full arrays are replaced, not written to, by append
            twin.a, twin.b = self.a.copy(), self.b.copy()
        twin.weight, twin.present = self.weight.copy(), self.present.copy()
        twin.colors, twin._numbers = dict(self.colors), dict(self._numbers)
        twin._recent = self._recent.copy()
        return twin
