"""Reading a maze from a picture file: from our metadata if it has any, or else from its pixels."""

import contextlib
import json
import zlib

from game.formats import document
from game.formats.pictures import picture
from game.formats.pictures.images import as_pixels, open_image
from game.maze.maze import Maze

CHUNK = b"mzDc"  # by its letter cases a private PNG chunk, which editors may copy


def read(data: bytes) -> Maze:
    """Any picture. Ours comes from its metadata, unless someone has painted on it since."""
    image = open_image(data)
    pixels = as_pixels(image)
    for name, content, *_ in getattr(image, "private_chunks", ()):
        if name == CHUNK:
            saved = document.parse(content.decode(errors="replace"))
            maze = document.from_document(saved)
            if saved.get("pixels") == zlib.crc32(pixels.tobytes()):
                return maze
    maze = picture.read(pixels)
    if "start" in image.info and "goals" in image.info:
        with contextlib.suppress(ValueError, TypeError):  # they may not fit a cropped picture
            marked = maze.copy()
            marked.start = json.loads(image.info["start"])
            marked.goals = json.loads(image.info["goals"])
            marked.note = ""
            return marked
    return maze
