"""Opening the maze that one of our pages carries."""

import re

from game.basics.errors import MazeError
from game.formats import document
from game.formats.contents import Contents
from game.maze.maze import Maze

CARRIED = "carried-maze"  # the id of the element that holds the maze's .json

_MARKUP = re.compile(r"\s*+<")
_OURS = '<meta name="generator" content="Spanning Maze"'
_CARRIED = re.compile(rf'<script type="application/json" id="{CARRIED}">([^<]*+)')


def recognises(contents: Contents) -> bool:
    text = contents.text_if_any or ""
    return bool(_MARKUP.match(text)) and _OURS in text


def read(contents: Contents) -> Maze:
    text = contents.text
    if carried := _CARRIED.search(text):
        first_line = text.count("\n", 0, carried.start())
        return document.from_document(document.parse(carried[1], first_line))
    if "</html>" not in text:
        raise MazeError("this page is cut off before its maze; save or copy it again")
    raise MazeError(
        "this page holds a lesson or several sizes, not one maze; open it in a browser, "
        "or use the code that it shows"
    )
