"""The public names are a promise. public_api.txt only grows, and each of its lines still holds."""

import inspect
import re
from importlib.resources import files
from pathlib import Path

import pytest

import game

ROOT = Path(__file__).parent.parent
PINNED = (ROOT / "tests/public_api.txt").read_text().splitlines()
MADE_BY_US = ("Board", "Canvas", "Dice", "Hit", "Maze", "MazeError", "Measures", "Steer", "Theme")


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return str(inspect.Signature(bare))


def members(cls):
    own = [base for base in cls.__mro__ if base.__module__.startswith("game")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def described():
    for name in game.__all__:
        value = getattr(game, name)
        is_called = name not in (*MADE_BY_US, "Cell")
        yield name + (signature(value) if is_called else "")
        for member in members(value) if inspect.isclass(value) and name != "Cell" else ():
            attribute = getattr(value, member, None)
            if inspect.isfunction(attribute) or inspect.ismethod(attribute):
                yield f"{name}.{member}{signature(attribute)}"
            elif isinstance(attribute, property) and attribute.fset:
                yield f"{name}.{member} ="
            else:
                yield f"{name}.{member}"


def name_in(line):
    return re.match(r"[\w.]+", line)[0]


def extends(line, earlier):
    """Whether it differs at most by having become settable, or by optional arguments at the end."""
    if line in (earlier, f"{earlier} ="):
        return True
    optional = r"(, )?(\*\w*|\w+=[^,]+)"
    return bool(re.fullmatch(rf"{re.escape(earlier.removesuffix(')'))}({optional})+\)", line))


def test_every_public_name_and_signature_is_pinned():
    assert [line for line in described() if line not in PINNED] == []


def test_every_pinned_line_still_holds():
    today = {name_in(line): line for line in described()}
    assert [line for line in PINNED if not extends(today.get(name_in(line), ""), line)] == []


@pytest.mark.parametrize(
    "line", ["f(a)", "f(b, a=1)", "f(a, b=2)", "f(a, b=10)", "f(a, b=1, *, c)"]
)
def test_a_break_would_be_noticed(line):
    assert extends("f(a, b=1, *, c=None)", "f(a, b=1)")
    assert not extends(line, "f(a, b=1)")


def test_every_public_name_is_in_the_manual():
    code = " ".join(re.findall("`(.*?)`", (ROOT / "docs/api.md").read_text("utf-8")))
    names = {name_in(line).split(".")[-1] for line in described()}
    assert not names - set(re.findall(r"\w+", code))


def test_the_package_is_typed_and_has_no_other_names():
    assert files("game").joinpath("py.typed").is_file()
    with pytest.raises(AttributeError):
        _ = game.Mazes
