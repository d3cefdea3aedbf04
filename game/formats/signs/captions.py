"""What people write beside the rows of a maze: words, arrows, row numbers, quotes and comments."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from game.formats.signs.grid import WALLS, is_plain

_START_WORDS = r"start|begin|entrance|entry|enter|in|d[ée]part|entr[ée]e|entrada|inicio|eingang"
_GOAL_WORDS = r"finish|end|exit|goal|out|arriv[ée]e|sortie|salida|meta|fin|ausgang|ziel"
_END_WORD = rf"(?:{_START_WORDS}|{_GOAL_WORDS})"
_WORDS = r"[^\W\d_]{1,20}+(?: [^\W\d_]{1,20}+){0,3}[:!]?"
_BRACKETED = rf"[\[(]{_END_WORD}[\])]"
_ARROW = r"(?:[-=]{1,8}>|<[-=]{1,8}|[→←])"
_SHAFTED = r"(?:[-=]{1,8}>|<[-=]{1,8})"
# Any words may stand with an arrow; alone, only those that name an end.
_LEFT = re.compile(
    rf" *+(?:{_WORDS} {{0,8}}{_ARROW}|{_SHAFTED}(?= )|[-=]{{2,8}}>|{_BRACKETED}"
    rf"|{_END_WORD}(?::| ?>| (?=.)))",
    re.IGNORECASE,
)
_RIGHT = re.compile(
    rf"(?:{_ARROW} {{0,8}}{_WORDS}|(?<= ){_SHAFTED}|{_BRACKETED}|(?<=[ <>.]){_END_WORD}!?"
    r"|(?<= )//.*)$",
    re.IGNORECASE,
)
_LONGEST_CAPTION = 100
# A row as a string in a program, or as the only field of a spreadsheet's row.
_QUOTED = re.compile(r"""[\w =.]*+[\[({ ]*+(["'])([^"']{2,}?)(?:\\n)?\1[,;+\])} ]*+""")
_ROW_NUMBER = re.compile(r' *+"?([0-9]{1,5})"?(?:[:|)] ?|[ ,;])')
_FEWEST_NUMBERED = 4


class Caption(NamedTuple):
    """Something that points at the maze from the left or the right, or a word above or below."""

    line: int
    side: str  # "left" or "right"; "" for a word alone on its line
    is_start: bool
    is_word: bool  # which says more than an arrow does
    columns: range


class Frame(NamedTuple):
    """Roughly where the grid stands, so that words beside it can be told from tiles."""

    lines: range
    columns: range


def without_captions(lines: list[str]) -> tuple[list[str], list[Caption]]:
    """The lines with spaces where their captions were, and the captions."""
    lines = [_unquoted(line) for line in _without_row_numbers(lines)]
    frame = _frame(lines)
    bare = []
    captions: list[Caption] = []
    for index, line in enumerate(lines):
        if re.fullmatch(rf" *+{_END_WORD}[:!]?", line, re.IGNORECASE):
            captions.extend(_meaning(index, "", line, 0))
            line = ""
        columns = frame.columns if index in frame.lines else range(len(line))
        if begin := _left_caption_end(line, columns.start):
            captions.extend(_meaning(index, "left", line[:begin], 0))
            line = " " * begin + line[begin:]
        end = _right_caption_start(line, columns.stop)
        if end < len(line) and not line[end:].lstrip().startswith("//"):
            captions.extend(_meaning(index, "right", line[end:], end))
        bare.append(line[:end].rstrip())
    return bare, captions


def _unquoted(line: str) -> str:
    quoted = _QUOTED.fullmatch(line)
    return quoted[2].rstrip() if quoted else line


def _frame(lines: list[str]) -> Frame:
    """The columns that most rows of tiles span, and the lines from the first such to the last."""
    lines_of = defaultdict(list)
    for index, line in enumerate(lines):
        lines_of[range(len(line) - len(line.lstrip()), len(line))].append(index)
    columns = max(lines_of, key=lambda columns: len(columns) * (len(lines_of[columns]) - 1))
    first, last = lines_of[columns][0], lines_of[columns][-1]
    is_drawn = len(columns) >= 5 and is_plain(lines[first]) and is_plain(lines[last])
    return Frame(range(first, last) if is_drawn else range(0), columns)


def _is_prose(text: str) -> bool:
    letters = {char for char in text[:_LONGEST_CAPTION].lower() if char.isalpha()}
    return len(letters) >= 3 and set(WALLS).isdisjoint(text)


def _left_caption_end(line: str, left: int) -> int:
    """Any words left of the frame are a caption, and anywhere, those that look like one."""
    if _is_prose(line[:left]) and not line[:left][-1].isalnum():
        return left
    caption = _LEFT.match(line)
    return caption.end() if caption else 0


def _right_caption_start(line: str, right: int) -> int:
    if _is_prose(line[right:]) and not line[right].isalnum():
        return right
    caption = _RIGHT.search(line, max(0, len(line) - _LONGEST_CAPTION))
    return caption.start() if caption else len(line)


def _meaning(line: int, side: str, text: str, offset: int) -> Iterator[Caption]:
    """The caption, if its words or its arrow say which end it stands at."""
    columns = range(offset + len(text) - len(text.lstrip()), offset + len(text))
    if re.search(rf"\b(?:{_START_WORDS}|s)\b", text, re.IGNORECASE):
        yield Caption(line, side, is_start=True, is_word=True, columns=columns)
    elif re.search(rf"\b(?:{_GOAL_WORDS}|[efg])\b", text, re.IGNORECASE):
        yield Caption(line, side, is_start=False, is_word=True, columns=columns)
    elif arrow := re.search("[<>←→]", text):
        points_in = (arrow[0] in ">→") == (side == "left")
        yield Caption(line, side, is_start=points_in, is_word=False, columns=columns)


def _without_row_numbers(lines: list[str]) -> list[str]:
    """Blank the numbers at the start of lines, where they count up from 0 or 1."""
    numbers = {
        index: found for index, line in enumerate(lines) if (found := _ROW_NUMBER.match(line))
    }
    run: list[int] = []
    for index, number in numbers.items():
        if run and int(number[1]) == int(numbers[run[-1]][1]) + 1:
            run.append(index)
        elif len(run) >= _FEWEST_NUMBERED:
            break
        else:
            run = [index] if int(number[1]) <= 1 else []
    # Every row has a number, so the count must not stop short of them.
    if len(run) < _FEWEST_NUMBERED or sum(index > run[-1] for index in numbers) > 3:
        return lines
    bare = list(lines)
    for index in run:
        end = numbers[index].end()
        bare[index] = " " * end + lines[index][end:]
    return bare
