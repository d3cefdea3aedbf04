"""Finding a grid in which every character is a tile."""

import re
from collections import Counter
from itertools import groupby
from textwrap import dedent

import numpy as np

from game.formats.signs.fields import uneven_row
from game.formats.signs.grid import (
    FAINT,
    FAMILIAR,
    MARKS,
    WALLS,
    SignGrid,
    is_heading,
    is_plain,
    usual_length,
)
from game.formats.text.lines import as_chars, line_error, second_maze

_BITS = {"0", "1"}
_SAMPLE = 300  # lines
_SAMPLE_WIDTH = 2000
_NUMBERS = re.compile(r"[0-9]{1,4}(?:[ ,x]{1,3}[0-9]{1,4}){0,5}")  # a size, or places


class Alphabet:
    """The signs that a file's rows are made of. A row has at least one of the anchors."""

    def __init__(self, anchors: set[str], common: set[str]) -> None:
        self.anchors = anchors
        self.common = common
        self._without_known = str.maketrans("", "", "".join(anchors | common) + FAMILIAR)
        self._common_as_spaces = str.maketrans(dict.fromkeys(common, " "))

    def unknown_in(self, line: str) -> int:
        return len(line.translate(self._without_known))

    def anchors_in(self, line: str) -> int:
        return sum(map(line.count, self.anchors))

    def has_word(self, line: str, letters: int = 4) -> bool:
        """Whether so many letters that are no common signs stand together, and begin unlike."""
        word = rf"(?!(.)\1)[^\W\d]{{{letters}}}"
        return bool(re.search(word, line.translate(self._common_as_spaces)))

    def is_row(self, line: str) -> bool:
        """Whether the line is mostly tiles. One stray character makes it an error, not a title."""
        if self.anchors.isdisjoint(line) or is_heading(line):
            return False
        return self.unknown_in(line) <= len(line.strip()) / 5 and not self.has_word(line)


def find(lines: list[str], given_walls: str) -> SignGrid | None:
    """The grid among the titles and captions, if any line is a row of one."""
    lines = [line.rstrip(",; ") for line in lines]
    alphabet = _alphabet([line[:_SAMPLE_WIDTH] for line in lines if line], given_walls)
    familiar = [index for index, line in enumerate(lines) if alphabet.is_row(line)]
    found = sorted({*familiar, *_rectangle(lines, alphabet)})
    if not found:
        return None
    is_customary = alphabet.anchors <= set(WALLS)
    spaced = sum(" " in lines[index].strip() for index in found)
    has_spaces = 2 * spaced > len(found) or (spaced > 0 and len(alphabet.anchors) == 1)
    # Where spaces are floor, those at the end of a row may be missing.
    may_be_ragged = is_customary or has_spaces
    span = _ragged_span if may_be_ragged else _even_span
    first, last = span(lines, found, alphabet)
    line_of = [index for index in range(first, last + 1) if lines[index]]
    _check_is_one_block(lines, line_of, set(found), alphabet)
    rows = dedent("\n".join(lines[index] for index in line_of)).split("\n")
    if not may_be_ragged:
        _check_even(rows, line_of)
    indent = len(lines[line_of[0]]) - len(rows[0])
    chars = as_chars(rows)
    stride = int(np.gcd.reduce(np.flatnonzero((chars != " ").any(axis=0))))
    if stride < 2 or chars.shape[1] <= max(4, stride + 1):
        stride = 1
    tiles = np.ascontiguousarray(chars[:, ::stride])
    return SignGrid(tiles, line_of, len(rows[-1][::stride]), stride=stride, indent=indent)


def _rectangle(lines: list[str], alphabet: Alphabet) -> list[int]:
    """The most lines in a row that are as long as each other, and could be tiles of many kinds."""
    runs = [list(run) for _, run in groupby(range(len(lines)), lambda index: len(lines[index]))]
    run = max(runs, key=lambda run: len(run) * len(lines[run[0]]))
    walled = [index for index in run if not alphabet.anchors.isdisjoint(lines[index])]
    inner = [index for index in walled if not alphabet.has_word(lines[index])]
    if len(run) < 3 or 2 * len(inner) <= len(run):
        return []
    signs = set().union(*(lines[index] for index in inner), MARKS)
    is_prose = {index: alphabet.has_word(lines[index]) or is_heading(lines[index]) for index in run}
    return [index for index in run if not is_prose[index] and signs.issuperset(lines[index])]


def _alphabet(filled: list[str], given_walls: str) -> Alphabet:
    """Customary walls are the anchors, unless most rows are made of other signs."""
    sample = filled[:_SAMPLE]
    common = _common_signs(sample) | set(given_walls) - {" "}
    customary = Alphabet(set(WALLS), common - set(WALLS))
    own = Alphabet(common, common)
    with_walls = sum(map(customary.is_row, sample))
    is_faint = common <= set(FAINT + WALLS + MARKS + "o")
    if with_walls and (is_faint or 2 * with_walls >= sum(map(own.is_row, sample))):
        return customary
    if not common and any(
        not set(WALLS).isdisjoint(line) for line in sample if not is_heading(line)
    ):
        return customary
    is_binary = common <= _BITS or set("".join(sample)) <= {*_BITS, "*", *MARKS}
    return Alphabet(_BITS | common, _BITS | common) if is_binary else own  # a bit may be missing


def _common_signs(sample: list[str]) -> set[str]:
    """The signs that fill the lines that, unlike prose, are made of two or three."""
    tiles: Counter[str] = Counter()
    lines_with: Counter[str] = Counter()
    mixed: set[str] = set()
    for line in sample:
        counts = Counter(line.strip())
        if is_plain(line) and not is_heading(line) and not line.lstrip().startswith("```"):
            tiles += counts
            lines_with.update(counts.keys())
            if len(counts) > 1:  # unlike a rule under a title
                mixed.update(counts)
    del tiles[" "]
    most_lines = max(lines_with.values(), default=0)
    return {
        sign
        for sign in mixed - {" "}
        if lines_with[sign] >= 2
        and tiles[sign] >= 3
        and (tiles[sign] >= 0.12 * tiles.total() or lines_with[sign] >= max(4, most_lines / 2))
    }


def _ragged_span(lines: list[str], found: list[int], alphabet: Alphabet) -> tuple[int, int]:
    """The first and last lines of a grid whose rows may differ in length."""
    width = max(len(lines[index]) for index in found)
    first, last = _without_numbers(lines, found, width, alphabet)

    def belongs(index: int, neighbour: str) -> bool:
        """A row with no wall in it, or with too much that is unknown, may still be a row."""
        line = lines[index] if 0 <= index < len(lines) else ""
        walls = alphabet.anchors_in(line)
        if walls >= max(3, 0.7 * len(neighbour.strip())):
            return True
        if line.strip() in tuple(MARKS):  # a mark outside a gap, or a title
            return neighbour[len(line) - 1 : len(line)] in (" ", ".")
        if len(line) != width or is_heading(line):
            return False
        has_floor = "." in line or not alphabet.common.isdisjoint(line)
        is_floor = has_floor and not alphabet.has_word(line, letters=3)
        return (is_floor and alphabet.unknown_in(line) <= 1) or walls > len(line.strip()) / 3

    while belongs(first - 1, lines[first]):
        first -= 1
    while belongs(last + 1, lines[last]):
        last += 1
    return first, last


def _without_numbers(
    lines: list[str], found: list[int], width: int, alphabet: Alphabet
) -> tuple[int, int]:
    """The first and last rows, past any sizes and places that share the grid's digits."""

    def is_numbers(index: int) -> bool:
        line = lines[index].strip()
        is_in_own_signs = set(line) <= {" ", *alphabet.common}
        is_short = len(line) < (width / 2 if is_in_own_signs else width)
        return is_short and bool(_NUMBERS.fullmatch(line))

    rows = [index for index in found if not is_numbers(index)] or found
    is_next = found[-1] == rows[-1] + 1
    is_cut_short = is_next and alphabet.common.issuperset(lines[found[-1]].strip())
    return rows[0], found[-1] if is_cut_short else rows[-1]


def _even_span(lines: list[str], found: list[int], alphabet: Alphabet) -> tuple[int, int]:
    """The first and last lines of a grid whose rows are all as long."""
    width = usual_length(len(lines[index].strip()) for index in found)
    whole = [index for index in found if len(lines[index].strip()) == width]
    first, last = whole[0], whole[-1]

    def belongs(index: int, is_above: bool) -> bool:
        """A row of another length, or with odd signs, is a fault to report and not a title."""
        line = lines[index].strip() if 0 <= index < len(lines) else ""
        if not line or " " in line or "," in line:
            return False
        if len(line) == width:
            return alphabet.anchors_in(line) > width / 3
        is_rule = len(set(line)) == 1 and line[0] in "-_*="
        is_size = is_above and bool(_NUMBERS.fullmatch(line)) and len(line) <= min(5, width / 2)
        return alphabet.is_row(line) and not is_size and not (is_rule and is_above)

    while belongs(first - 1, is_above=True):
        first -= 1
    while belongs(last + 1, is_above=False):
        last += 1
    return first, last


def _check_is_one_block(
    lines: list[str], line_of: list[int], found: set[int], alphabet: Alphabet
) -> None:
    """Refuse rows with sentences between them, as in a maze with its answer below."""
    for place in range(3, len(line_of) - 3):
        line = lines[line_of[place]]
        is_prose = line_of[place] not in found and alphabet.has_word(line) and not is_plain(line)
        if is_prose and found.issuperset(line_of[place + 1 : place + 4]):
            raise second_maze(line_of[place + 1])


def _check_even(rows: list[str], line_of: list[int]) -> None:
    width = usual_length(map(len, rows))
    model = next(line for line, row in zip(line_of, rows, strict=True) if len(row) == width)
    for line, row in zip(line_of, rows, strict=True):
        if len(row) != width:
            raise uneven_row(line, len(row), model, width)
    if len(rows) < 2:
        raise line_error(model, "one row of tiles is no maze; is the file cut off?")
