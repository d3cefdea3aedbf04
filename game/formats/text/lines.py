"""From the bytes that people's editors save to plain lines."""

import codecs
import re

import numpy as np
from numpy.typing import NDArray

from game.basics.errors import MazeError
from game.formats.limits import MOST_BYTES

Chars = NDArray[np.str_]

_INVISIBLE = re.compile(r"[\ufeff\u200b\x1a\x0c\0]|\x1b\[[\d;]*[A-Za-z]")  # with terminal codes
_PYTHON_QUOTES = re.compile(r"^(?:\w+ *= *)?(\"\"\"|''')\\?|(\"\"\"|''')$")
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def line_error(index: int, problem: str) -> MazeError:
    return MazeError(f"line {index + 1}: {problem}")


def decode(data: bytes) -> str:
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:200]:
        encoding = "utf-16-be" if data[:200:2].count(0) > data[1:200:2].count(0) else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise MazeError("it is neither text nor a picture, or it is cut off") from None
        if error.reason == "unexpected end of data":
            raise line_error(data.count(b"\n"), "the file is cut off inside a character") from None
        # Runs of bytes in this range are box drawing from DOS; single ones are accented letters.
        is_dos = re.search(rb"[\xb3-\xdf]{3}", data)
        text = data.decode("cp437" if is_dos else "cp1252", errors="replace")
    if "\0" in text.rstrip("\0"):
        raise MazeError("it is neither text nor a picture; save the maze as one of those")
    return _INVISIBLE.sub("", text)


def split_lines(text: str) -> list[str]:
    """Without line ends, tabs or trailing space. Index i stays line i + 1 of the file."""
    lines = re.split(r"\r*\n|\r", text.replace("\u00a0", " "))
    lines = [_PYTHON_QUOTES.sub("", line.expandtabs().rstrip()).rstrip() for line in lines]
    if all(line == ">" or line.startswith("> ") for line in lines if line):  # quoted in a mail
        return [line[2:] for line in lines]
    return lines


def as_chars(lines: list[str]) -> Chars:
    """A table with one character in each place, padded with spaces."""
    width = max(map(len, lines))
    if width * len(lines) > MOST_BYTES:
        raise MazeError(f"its {len(lines):,} lines of up to {width:,} characters are too many")
    padded = np.array([line.ljust(width) for line in lines], dtype=f"U{width}")
    return padded.view("U1").reshape(len(lines), width)


def among(chars: Chars, alphabet: str) -> NDArray[np.bool_]:
    table = np.zeros(0x110000, dtype=bool)
    table[[ord(char) for char in alphabet]] = True
    return table[chars.view(np.uint32)]
