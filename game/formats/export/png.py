"""Our PNG: the maze as on paper, with all that the pixels cannot say in its metadata."""

import io
import json
import math
import zlib
from collections.abc import Sequence

from PIL import Image, PngImagePlugin

from game.basics.errors import MazeError
from game.basics.points import Cell
from game.canvas.canvas import Pen
from game.canvas.colors import RGB, WHITE
from game.canvas.coverage import Coverage
from game.canvas.raster import RasterCanvas
from game.drawing.paper import MARGIN, draw_on_paper, paper_size
from game.formats import document
from game.formats.limits import MOST_PIXELS
from game.maze.maze import Maze, parts_of
from game.maze.strokes import CLASSIC_PITCH, CLASSIC_WALL

CHUNK = b"mzDc"  # by its letter cases a private chunk, which editors may copy


class _ImageCanvas(RasterCanvas):
    """A Pillow image as a canvas."""

    def __init__(self, image: Image.Image) -> None:
        self._image = image

    def _size(self) -> tuple[int, int]:
        return self._image.size

    def _fill(self, left: int, top: int, width: int, height: int, color: RGB) -> None:
        self._image.paste(color, (left, top, left + width, top + height))

    def _lay(self, left: int, top: int, coverage: Coverage, color: RGB) -> None:
        self._image.paste(color, (left, top), Image.fromarray(coverage))


def render(maze: Maze, route: Sequence[Cell] | None) -> Image.Image:
    """At the classic 23 pixels a cell, or fewer where the picture would be too large to open."""
    shape = parts_of(maze).grid.shape
    pixels_for_a_cell = 0.9 * MOST_PIXELS / math.prod(paper_size(maze))
    pitch = min(CLASSIC_PITCH, int(math.sqrt(pixels_for_a_cell)))
    least_pitch = 2 if shape.is_square else 4
    if pitch < least_pitch:
        raise MazeError("this maze is too large for a PNG; save it as .json or .svg")
    wall = max(1, round(pitch * CLASSIC_WALL / CLASSIC_PITCH))
    margin = math.ceil(MARGIN * pitch)
    width, height = (math.ceil(side * pitch) + wall + 2 * margin for side in shape.extent)
    image = Image.new("RGB", (width, height), WHITE)
    origin = margin + wall / 2
    draw_on_paper(Pen(_ImageCanvas(image), pitch, (origin, origin), wall), maze, route)
    return image


def write(maze: Maze, route: Sequence[Cell] | None, title: str | None) -> bytes:
    image = render(maze, route)
    saved = document.to_document(maze, weights=False) | {"pixels": zlib.crc32(image.tobytes())}
    metadata = PngImagePlugin.PngInfo()
    metadata.add(CHUNK, document.write(saved))
    metadata.add_text("start", json.dumps(maze.start))
    metadata.add_text("goals", json.dumps(maze.goals[:1000]))
    if title:
        metadata.add_itxt("Title", title)
    file = io.BytesIO()
    image.save(file, "PNG", pnginfo=metadata, compress_level=3)
    return file.getvalue()
