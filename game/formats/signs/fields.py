"""Finding a grid whose signs have commas, semicolons or spaces between them."""

import re
from collections import Counter
from itertools import chain
from string import ascii_uppercase

from game.basics.errors import MazeError
from game.formats.signs.grid import MARKS, WALLS, SignGrid, is_heading, is_plain, usual_length
from game.formats.signs.header import is_size
from game.formats.text.lines import as_chars, line_error

_SAMPLE = 300  # lines
_SAMPLE_SIZE = 200_000  # characters, of which wide rows need no more
_NAME = re.compile(r"(?:[^=]*+= *+)?+(?:np\.)?(?:array)?(?=[\[({])| *+(?:np\.)?array(?=\()")
_BRACKETS = str.maketrans("", "", "\"'[](){}")
_WHOLE_NUMBER = re.compile(r"\+?(-?[0-9]{1,3})(?:[.,]0*+)?(?:[eE][+-]?0++)?")
_WORDS = {"true": "1", "false": "0", "start": "S", "goal": "G", "end": "E"}
_FIRST_STAND_IN = 0xF0000  # of Unicode's characters for private use
_MOST_VALUES = 1000

Rows = dict[int, list[str]]  # by line


def with_a_line_a_row(text: str) -> str:
    """A list of rows, which may share a line or take several, with one row on each line."""
    if not re.search(r"\[ *+\[|\{ *+\{", text):
        return text
    text = re.sub(r"([\]}]), *+([\[{])", r"\1,\n\2", text)
    # NumPy goes on with a long row on the next line.
    return re.sub(r"\[[^\[\]]*+\]", lambda row: re.sub(r"[\r\n]", " ", row[0]), text)


def find(lines: list[str]) -> SignGrid | None:
    """The grid, if most of the lines with signs in them have as many fields as one another."""
    lines = ["" if is_heading(line) else line for line in lines]
    filled = [line for line in lines if line][:_SAMPLE]
    longest = max(map(len, filled), default=1)
    common = _common_values(filled[: max(40, _SAMPLE_SIZE // longest)])
    if not common:
        return None
    all_rows = {index: _values(line) for index, line in enumerate(lines)}
    rows = _block(all_rows, common)
    if not rows:
        return None
    has_commas = any(separator in lines[next(iter(rows))] for separator in ",;")
    if has_commas and _has_blank_floor(rows):
        rows = _with_blank_floor(rows, lines)
    else:
        margin = min(_leading_blanks(row) for row in rows.values())
        rows = {index: row[margin:] for index, row in rows.items()}
    _check_rectangular(rows)
    return _as_grid(rows)


def _values(line: str) -> list[str]:
    """The fields of a line, with 1.0 as 1, and none blank at the end."""
    if name := _NAME.match(line):
        line = line[name.end() :]
    bare = line.partition(", dtype=")[0].translate(_BRACKETS).rstrip(",; ")
    if not bare:
        return []
    separator = ";" if ";" in bare else ","  # between semicolons, a comma is a decimal mark
    fields = bare.split(separator)
    # A row has many fields but few different ones, so each of those is looked at once.
    words = {field: _words(field) for field in set(fields)}
    return list(chain.from_iterable(map(words.__getitem__, fields)))


def _words(field: str) -> list[str]:
    words = field.split() or [""]
    tidy = {word: _tidy(word) for word in set(words)}
    return [tidy[word] for word in words]


def _tidy(field: str) -> str:
    value = field.strip().replace("\N{MINUS SIGN}", "-")
    number = _WHOLE_NUMBER.fullmatch(value)
    return number[1] if number else _WORDS.get(value.lower(), value)


def _is_sign(value: str) -> bool:
    return len(value) <= 1 or bool(re.fullmatch(r"-?(?:[1-9][0-9]{0,2})", value))


def _common_values(sample: list[str]) -> set[str]:
    """The values that make up the grid; none if its lines are not in fields."""
    rows = {}
    for index, line in enumerate(sample):
        row = _values(line)
        if len(row) > 1 and sum(map(_is_sign, row)) > 0.7 * len(row):
            rows[index] = row
    if not rows:
        return set()
    width = usual_length(map(len, rows.values()))
    even = [index for index, row in rows.items() if len(row) == width]
    has_commas = 2 * sum(bool(re.search("[,;].*[^,; ]", sample[index])) for index in even) > len(
        even
    )
    # Rows of characters may fall apart at their spaces, but into uneven numbers of fields.
    chosen = {index: rows[index] for index in (rows if has_commas else even)}
    length = len(sample[even[0]].strip())
    rivals = sum(
        index not in chosen and len(line.strip()) > max(4, length / 2) and _is_drawn(line)
        for index, line in enumerate(sample)
    )
    counts = Counter(value for row in chosen.values() for value in row)
    is_in_fields = has_commas or _are_spaces_separators([sample[index] for index in even], counts)
    if not is_in_fields or rivals > 0.4 * len(chosen):
        return set()
    common = {value for value, count in counts.items() if count >= 0.08 * counts.total()}
    return common if common - {""} else set()


def _is_drawn(line: str) -> bool:
    """Whether the line could be a row of characters: no prose, no rule and no few numbers."""
    is_rule_or_numbers = re.fullmatch(r"[-=_ ]+|\d{1,3}[ ,]+\d{1,3}", line.strip())
    return is_plain(line) and not is_rule_or_numbers and not line.lstrip().startswith("```")


def _are_spaces_separators(lines: list[str], counts: Counter[str]) -> bool:
    """Whether the spaces in these rows, of as many fields each, are no tiles themselves."""
    if len(lines) < 2 or not counts.keys().isdisjoint(WALLS):  # those are read as spaced characters
        return False
    if "0" in counts and "1" in counts:
        return True
    gaps = {len(gap) for line in lines for gap in re.findall(" +", line.strip())}
    is_padded = any(len(value) > 1 for value in counts)
    is_regular = is_padded or len(gaps) == 1 or 1 not in gaps
    signs = [value for value, count in counts.items() if value not in MARKS or count > 3]
    return is_regular and len(signs) > 1


def _block(all_rows: Rows, common: set[str]) -> Rows:
    """From the first row of the grid to its last. A stray value makes an error, not a title."""
    signs = common - {""}
    known = common | {"", "*", *MARKS}

    def is_row(row: list[str]) -> bool:
        is_mostly_known = known.issuperset(row) or sum(v in known for v in row) > len(row) / 2
        return len(row) > 1 and not signs.isdisjoint(row) and is_mostly_known and not _is_ruler(row)

    found = [index for index, row in all_rows.items() if is_row(row)]
    if not found:  # then the floor is of many kinds
        found = [
            index for index, row in all_rows.items() if signs.intersection(row) and len(row) > 2
        ]
    if not found:
        return {}
    width = usual_length(len(all_rows[index]) for index in found)
    in_grid = [index for index in found if not _is_few_numbers(all_rows[index], width)]
    first, last = in_grid[0], in_grid[-1]
    # A row of uncommon signs, or a last one that is cut short, belongs to the grid all the same.
    while _adjoins(all_rows.get(first - 1, []), width):
        first -= 1
    while _adjoins(all_rows.get(last + 1, []), width):
        last += 1
    if width == 2 <= last - first and is_size(" ".join(all_rows[first]), (last - first, width)):
        first += 1  # above two columns, a size looks like a row
    below = all_rows.get(last + 1)
    if below and known.issuperset(below) and not all_rows.get(last + 2):
        last += 1
    return {index: all_rows[index] for index in range(first, last + 1) if all_rows[index]}


def _is_ruler(row: list[str]) -> bool:
    """Whether the row numbers the columns, or letters them."""
    if len(set(row)) < len(row) - row.count(""):
        return False
    values = list(filter(None, row))
    places = range(len(values))
    from_zero = [str(place) for place in places]
    from_one = [str(place + 1) for place in places]
    return len(values) > 2 and values in (from_zero, from_one, list(ascii_uppercase[: len(values)]))


def _adjoins(row: list[str], width: int) -> bool:
    return len(row) == width > 2 and all(map(_is_sign, row)) and not _is_ruler(row)


def _is_few_numbers(row: list[str], width: int) -> bool:
    """Whether it is a size or a place, beside a wider grid."""
    is_short = len(row) == 2 < width or 2 * len(row) < min(width, 13)
    return is_short and all(value.isdigit() for value in row)


def _leading_blanks(row: list[str]) -> int:
    return next((column for column, value in enumerate(row) if value), 0)


def _has_blank_floor(rows: Rows) -> bool:
    """Whether blanks are too many to be slips, or no other sign could be the floor."""
    inner = [row[_leading_blanks(row) :] for row in rows.values()]
    blanks = sum(row.count("") for row in inner)
    signs = set().union(*inner) - {"", "*", *MARKS}
    return blanks > 0.1 * sum(map(len, inner)) or len(signs) == 1


def _with_blank_floor(rows: Rows, lines: list[str]) -> Rows:
    """A row may end in blanks, if its separators show that it is whole."""
    width = max(map(len, rows.values()))
    filled = {}
    for index, row in rows.items():
        is_whole = max(map(lines[index].count, ",;")) >= width - 1
        padding = [" "] * (width - len(row)) if is_whole else []
        filled[index] = [value or " " for value in row] + padding
    return filled


def _check_rectangular(rows: Rows) -> None:
    first = next(iter(rows))
    if len(rows) < 2:
        raise line_error(first, "one row of tiles is no maze; is the file cut off?")
    for index, row in rows.items():
        if len(row) != len(rows[first]):
            raise uneven_row(index, len(row), first, len(rows[first]))


def uneven_row(line: int, length: int, model: int, width: int) -> MazeError:
    """The error for a row that is not as wide as the one on the model line."""
    problem = f"it has {length} tiles and line {model + 1} has {width}; give every row as many"
    return line_error(line, problem)


def _as_grid(rows: Rows) -> SignGrid:
    values = sorted(set().union(*rows.values()))
    if len(values) > _MOST_VALUES:
        raise line_error(
            next(iter(rows)), f"a table of {len(values):,} different values is no maze"
        )
    sign_of = {
        value: value if len(value) == 1 else chr(_FIRST_STAND_IN + number)
        for number, value in enumerate(values)
    }
    chars = as_chars(["".join([sign_of[value] for value in row]) for row in rows.values()])
    spellings = {sign: value for value, sign in sign_of.items()}
    return SignGrid(chars, list(rows), chars.shape[1], spellings, is_in_fields=True)
