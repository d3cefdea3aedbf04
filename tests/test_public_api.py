"""The public names are a promise: a line of public_api.txt may be added to, but never broken."""

import inspect
import re
from importlib.resources import files
from pathlib import Path

import pytest

import game

ROOT = Path(__file__).parent.parent
MADE_BY_US = ("Board", "Canvas", "Dice", "Maze", "MazeError", "Measures", "Theme")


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
            is_method = inspect.isfunction(attribute) or inspect.ismethod(attribute)
            is_settable = isinstance(attribute, property) and attribute.fset
            yield f"{name}.{member}" + (
                signature(attribute) if is_method else " =" * bool(is_settable)
            )


def test_the_public_names_and_signatures_are_as_pinned():
    assert list(described()) == (ROOT / "tests/public_api.txt").read_text().splitlines()


def test_every_public_name_is_in_the_manual():
    code = " ".join(re.findall("`(.*?)`", (ROOT / "docs/api.md").read_text("utf-8")))
    names = {re.match(r"[\w.]+", line)[0].split(".")[-1] for line in described()}
    assert not names - set(re.findall(r"\w+", code))


def test_the_package_is_typed_and_has_no_other_names():
    assert files("game").joinpath("py.typed").is_file()
    with pytest.raises(AttributeError):
        _ = game.Mazes
