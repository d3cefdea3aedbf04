"""The picture with a route drawn on it."""

import io
from pathlib import Path

from PIL import Image, ImageDraw

from game.canvas.colors import RGB, WHITE
from game.drawing.look import PLAIN
from game.drawing.paper import GOAL, START
from game.formats.atomic import write_atomically
from game.formats.pictures.images import Pixels
from game.formats.tracing.tracer import Trace

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}

_SMOOTH_BELOW = 2_500_000  # pixels; a smaller picture's route is drawn large and then shrunk


def with_route(pixels: Pixels, trace: Trace) -> Image.Image:
    image = Image.fromarray(pixels).copy()
    scale = 3 if image.width * image.height < _SMOOTH_BELOW and trace.corridor >= 4 else 1
    width = max(1, round(0.28 * trace.corridor * scale))
    points = [(x * scale + scale // 2, y * scale + scale // 2) for x, y in trace.route or ()]

    def lay(color: RGB, path: list[tuple[int, int]], thickness: float) -> None:
        cover = Image.new("L", (image.width * scale, image.height * scale))
        pen = ImageDraw.Draw(cover)
        pen.line(path * 2 if len(path) == 1 else path, 255, round(thickness))
        if thickness > 2:
            for point in path:
                pen.circle(point, thickness / 2 - 0.5, 255)
        image.paste(color, mask=cover.reduce(scale))

    if points:
        lay(PLAIN.route_color, points, width)
        for color, point in ((START, points[0]), (GOAL, points[-1])):
            if width > 2:
                lay(WHITE, [point], 2.6 * width)
            lay(color, [point], 2 * width if width > 2 else width)
    return image


def save_with_route(path: Path, pixels: Pixels, trace: Trace) -> None:
    file = io.BytesIO()
    kind = FORMATS[path.suffix.lower()]
    with_route(pixels, trace).save(file, kind, quality=92, compress_level=1)
    write_atomically(path, file.getvalue())
