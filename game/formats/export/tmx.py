"""A Tiled map of a square maze: (2w+1) x (2h+1) tiles, a tileset picture and an object layer."""

import io
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.basics.points import Cell
from game.maze.maze import Maze
from game.maze.things import Thing

_TILE = 16  # pixels
_TILE_SIZE = {"tilewidth": _TILE, "tileheight": _TILE}
_PROPERTY_TYPES = {bool: "bool", int: "int", float: "float"}


def tileset_picture() -> bytes:
    """Two tiles: floor, then wall."""
    image = Image.new("RGB", (2 * _TILE, _TILE), "#f4f1ea")
    image.paste("#272d3b", (_TILE, 0, 2 * _TILE, _TILE))
    image.paste("#39425a", (_TILE, 0, 2 * _TILE - 1, _TILE - 1))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def write(maze: Maze, route: Sequence[Cell] | None, tileset_file: str) -> bytes:
    """The map, which names `tileset_file` as the picture of its tiles."""
    tiles = maze.to_array()
    rows, columns = tiles.shape
    goals = [Thing("goal", cell) for cell in maze.goals]
    things = [Thing("start", maze.start), *goals, *maze.things]
    root = _add(
        Element("file"),
        "map",
        version="1.10",
        orientation="orthogonal",
        renderorder="right-down",
        width=columns,
        height=rows,
        **_TILE_SIZE,
        infinite=0,
        nextlayerid=3,
        nextobjectid=len(things) + 2,
    )
    _add_tileset(root, tileset_file)
    _add_tile_layer(root, tiles)
    objects = _add(root, "objectgroup", id=2, name="objects")
    for thing in things:
        _add_thing(objects, thing)
    if route:
        _add_route(objects, route)
    indent(root)
    return bytes(tostring(root, encoding="UTF-8", xml_declaration=True)) + b"\n"


def _add_tileset(root: Element, picture_file: str) -> None:
    tileset = _add(root, "tileset", firstgid=1, name="maze", **_TILE_SIZE, tilecount=2, columns=2)
    _add(tileset, "image", source=picture_file, width=2 * _TILE, height=_TILE)
    for number, kind in enumerate(("floor", "wall")):
        tile = _add(tileset, "tile", id=number, type=kind)
        _add_properties(tile, {"solid": kind == "wall"})


def _add_tile_layer(root: Element, tiles: NDArray[np.int8]) -> None:
    height, width = tiles.shape
    layer = _add(root, "layer", id=1, name="maze", width=width, height=height)
    digits = tiles + ord("1")  # Tiled counts tiles from 1
    rows = (",".join(row.tobytes().decode()) for row in digits)
    _add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"


def _add_thing(objects: Element, thing: Thing) -> None:
    """An object on the tile of the thing's cell, or on the tile between its two cells."""
    column, row = np.add(thing.cell, thing.to or thing.cell) + 1
    box = {"x": _TILE * column, "y": _TILE * row, "width": _TILE, "height": _TILE}
    element = _add_object(objects, thing.kind, **box)
    color = {"color": thing.color} if thing.color else {}
    _add_properties(element, {**color, **thing.properties})


def _add_route(objects: Element, route: Sequence[Cell]) -> None:
    first_center = _TILE * 3 // 2
    line = _add_object(objects, "route", x=first_center, y=first_center)
    _add(line, "polyline", points=" ".join(f"{_TILE * 2 * x},{_TILE * 2 * y}" for x, y in route))


def _add_object(objects: Element, kind: str, **attributes: object) -> Element:
    return _add(objects, "object", id=len(objects) + 1, name=kind, type=kind, **attributes)


def _add_properties(parent: Element, values: Mapping[str, str | int | float | bool]) -> None:
    if not values:
        return
    properties = _add(parent, "properties")
    for name, value in values.items():
        kind = _PROPERTY_TYPES.get(type(value), "string")
        text = str(value).lower() if kind == "bool" else value
        _add(properties, "property", name=name, type=kind, value=text)


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})
