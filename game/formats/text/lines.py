"""Text as plain lines, and lines as a table of characters."""

import re

import numpy as np
from numpy.typing import NDArray

from game.basics.arrays import Bools
from game.basics.errors import MazeError
from game.formats.limits import MOST_BYTES

Chars = NDArray[np.str_]

# A line end that was converted twice has several carriage returns.
_CARRIAGE_RETURNS = re.compile(r"(?<!\r)\r++\n")
_PYTHON_QUOTES = re.compile(r"^(?:\w+ *= *)?(\"\"\"|''')\\?|(\"\"\"|''')$")
_MOST_PADDING = 64  # places in a table of characters, for each one in the text
_SMALL_TABLE = 1_000_000


def line_error(index: int, problem: str) -> MazeError:
    """The error for a problem on the line with this index, counted from 0."""
    return MazeError(f"line {index + 1}: {problem}")


def cut_off(index: int) -> MazeError:
    return line_error(index, "the maze is cut off here; copy all of it")


def second_maze(index: int) -> MazeError:
    return line_error(index, "a second maze begins here; keep one in a file")


def with_plain_line_ends(text: str) -> str:
    return _CARRIAGE_RETURNS.sub("\n", text).replace("\r", "\n")


def split_lines(text: str) -> list[str]:
    """Without line ends, tabs or trailing space. Index i stays line i + 1 of the file."""
    plain = with_plain_line_ends(text).replace("\N{NO-BREAK SPACE}", " ")
    lines = [line.expandtabs().rstrip() for line in plain.split("\n")]
    if '"""' in plain or "'''" in plain:
        lines = [_PYTHON_QUOTES.sub("", line).rstrip() for line in lines]
    is_quoted_in_a_mail = all(line == ">" or line.startswith("> ") for line in lines if line)
    if is_quoted_in_a_mail:
        return [line[2:] for line in lines]
    return lines


def check_table_size(lengths: list[int]) -> None:
    """Refuse rows so ragged that a table of them would be far larger than the file."""
    size = max(lengths) * len(lengths)
    if size > min(MOST_BYTES, _SMALL_TABLE + _MOST_PADDING * sum(lengths)):
        raise MazeError(
            f"its {len(lengths):,} lines of up to {max(lengths):,} characters are too many, "
            "or too uneven, for a maze"
        )


def as_chars(lines: list[str]) -> Chars:
    """A table with one character in each place, padded with spaces."""
    lengths = [len(line) for line in lines]
    check_table_size(lengths)
    width = max(1, *lengths)
    padded = np.array([line.ljust(width) for line in lines], dtype=f"U{width}")
    return padded.view("U1").reshape(len(lines), width)


def among(chars: Chars, alphabet: str) -> Bools:
    """Which of the characters are in the alphabet."""
    table = np.zeros(0x110000, dtype=bool)
    table[[ord(char) for char in alphabet]] = True
    return table[chars.view(np.uint32)]
