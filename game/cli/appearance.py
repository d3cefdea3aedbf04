"""The options that `export` and `print` share: the title, the walls, the colours and the paper."""

import argparse
from pathlib import Path
from typing import Any

_NAMES = (
    "title",
    "font",
    "wall_width",
    "wall_color",
    "route_color",
    "floor_color",
    "background",
    "paper",
    "binding",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("appearance").add_argument
    add("--title", metavar="TEXT", help="a heading for a PDF, SVG or web page")
    add("--font", type=Path, metavar="FILE.ttf", help="for a PDF's title in Hebrew, Arabic, ...")
    add("--wall-width", type=float, metavar="SHARE", help="of a cell, from 0.01 to 0.7")
    add("--wall-color", metavar="COLOR", help="a name such as navy, or '#rrggbb'")
    add("--route-color", metavar="COLOR", help="of the answer")
    add("--floor-color", metavar="COLOR", help="of the corridors")
    add("--background", metavar="COLOR", help="of the whole page")
    add("--paper", metavar="SIZE", help="a4 (default), a5, letter, or as in 6x9in or 148x210mm")
    add("--binding", metavar="LENGTH", help="extra inner margin, as in 10mm; a book's is 8mm")


def keywords(options: argparse.Namespace) -> dict[str, Any]:
    """These options as the keyword arguments of `save`."""
    return {name: getattr(options, name) for name in _NAMES}
