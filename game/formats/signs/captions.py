"""What people write beside the rows of a maze: words, arrows, row numbers, quotes and comments."""

import re
from typing import NamedTuple

_START_WORDS = r"start|begin|entrance|entry|enter|in|d[ée]part|entr[ée]e|entrada|inicio|eingang"
_GOAL_WORDS = r"finish|end|exit|goal|out|arriv[ée]e|sortie|salida|meta|fin|ausgang|ziel"
_END_WORD = rf"(?:{_START_WORDS}|{_GOAL_WORDS})"
_WORDS = r"[^\W\d_]{1,20}+(?: [^\W\d_]{1,20}+){0,3}[:!]?"
_ARROW = r"(?:[-=]{1,8}>|<[-=]{1,8}|[→←])"
_SHAFTED = r"(?:[-=]{1,8}>|<[-=]{1,8})"
# Any words may stand with an arrow; alone, only those that name an end.
_LEFT = re.compile(
    rf" *+(?:{_WORDS} {{0,8}}{_ARROW}|{_SHAFTED}(?= )|[-=]{{2,8}}>|{_END_WORD}(?::| ?>| (?=.)))",
    re.IGNORECASE,
)
_RIGHT = re.compile(
    rf"(?:(?:{_ARROW} {{0,8}}{_WORDS}|(?<= ){_SHAFTED}|(?<=[ <>]){_END_WORD}!?)|(?<= )//.*)$",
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


def without_captions(lines: list[str]) -> tuple[list[str], list[Caption]]:
    """The lines with spaces where their captions were, and the captions that name an end."""
    bare, captions = [], []
    for index, line in enumerate(_without_row_numbers(lines)):
        if quoted := _QUOTED.fullmatch(line):
            line = quoted[2].rstrip()
        if re.fullmatch(rf" *+{_END_WORD}[:!]?", line, re.IGNORECASE):
            captions.append(_caption(index, "", line, 0))
            line = ""
        if left := _LEFT.match(line):
            captions.append(_caption(index, "left", left[0], 0))
            line = " " * left.end() + line[left.end() :]
        if right := _RIGHT.search(line, max(0, len(line) - _LONGEST_CAPTION)):
            if not right[0].startswith("//"):
                captions.append(_caption(index, "right", right[0], right.start()))
            line = line[: right.start()]
        bare.append(line.rstrip())
    return bare, captions


def _caption(line: int, side: str, text: str, offset: int) -> Caption:
    columns = range(offset + len(text) - len(text.lstrip()), offset + len(text))
    if re.search(rf"\b(?:{_START_WORDS}|s)\b", text, re.IGNORECASE):
        return Caption(line, side, True, True, columns)
    if re.search(rf"\b(?:{_GOAL_WORDS}|[efg])\b", text, re.IGNORECASE):
        return Caption(line, side, False, True, columns)
    points_right = ">" in text or "→" in text
    points_in = points_right == (side == "left")
    return Caption(line, side, points_in, False, columns)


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
