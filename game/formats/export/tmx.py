"""A Tiled map of a square maze: (2w+1) x (2h+1) tiles, a tileset picture and an object layer."""

import io
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from PIL import Image

from game.basics.points import Cell
from game.maze.maze import Maze
from game.maze.things import Thing

_TILE = 16
_PROPERTY_TYPES = {bool: "bool", int: "int", float: "float"}


def tileset_picture() -> bytes:
    """Two tiles: floor, then wall."""
    image = Image.new("RGB", (2 * _TILE, _TILE), "#f4f1ea")
    image.paste("#272d3b", (_TILE, 0, 2 * _TILE, _TILE))
    image.paste("#39425a", (_TILE, 0, 2 * _TILE - 1, _TILE - 1))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def _add_properties(parent: Element, values: dict[str, str | int | float | bool]) -> None:
    if values:
        properties = _add(parent, "properties")
        for name, value in values.items():
            kind = _PROPERTY_TYPES.get(type(value), "string")
            text = str(value).lower() if kind == "bool" else value
            _add(properties, "property", name=name, type=kind, value=text)


def write(maze: Maze, route: Sequence[Cell] | None, tileset_file: str) -> bytes:
    tiles = maze.to_array()
    size = {"width": tiles.shape[1], "height": tiles.shape[0]}
    tile_size = {"tilewidth": _TILE, "tileheight": _TILE}
    things = [Thing("start", maze.start), *(Thing("goal", cell) for cell in maze.goals)]
    things += maze.things
    root = _add(
        Element("file"), "map", version="1.10", orientation="orthogonal", renderorder="right-down",
        **size, **tile_size, infinite=0, nextlayerid=3, nextobjectid=len(things) + 2,
    )  # fmt: skip
    tileset = _add(root, "tileset", firstgid=1, name="maze", **tile_size, tilecount=2, columns=2)
    _add(tileset, "image", source=tileset_file, width=2 * _TILE, height=_TILE)
    for number, kind in enumerate(("floor", "wall")):
        _add_properties(_add(tileset, "tile", id=number, type=kind), {"solid": kind == "wall"})
    data = _add(_add(root, "layer", id=1, name="maze", **size), "data", encoding="csv")
    rows = (",".join(row.tobytes().decode()) for row in tiles + ord("1"))
    data.text = "\n" + ",\n".join(rows) + "\n"

    objects = _add(root, "objectgroup", id=2, name="objects")
    for number, thing in enumerate(things, start=1):
        x, y = (
            _TILE * (a + b + 1) for a, b in zip(thing.cell, thing.to or thing.cell, strict=True)
        )
        names = {"name": thing.kind, "type": thing.kind}
        element = _add(objects, "object", id=number, **names, x=x, y=y, width=_TILE, height=_TILE)
        _add_properties(
            element, ({"color": thing.color} if thing.color else {}) | dict(thing.properties)
        )
    if route:
        points = " ".join(f"{_TILE * 2 * x},{_TILE * 2 * y}" for x, y in route)
        middle = _TILE * 3 // 2
        line = _add(
            objects, "object", id=len(things) + 1, name="route", type="route", x=middle, y=middle
        )
        _add(line, "polyline", points=points)
    indent(root)
    return bytes(tostring(root, encoding="UTF-8", xml_declaration=True)) + b"\n"
