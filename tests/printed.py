"""What an export looks like to renderers other than ours."""

import shutil
import subprocess

import numpy as np
import pypdfium2
import pytest
from PIL import Image


def rendered(path):
    if path.endswith(".pdf"):
        return pypdfium2.PdfDocument(path)[0].render(scale=2).to_pil().convert("RGB")
    if path.endswith(".svg"):
        if not shutil.which("rsvg-convert"):
            pytest.skip("drawing an SVG needs rsvg-convert")
        subprocess.run(["rsvg-convert", "-z", "2", "-o", "drawn.png", path], check=True)
    return Image.open("drawn.png" if path.endswith(".svg") else path).convert("RGB")


def blob_center(picture, color):
    y, x = np.nonzero((abs(picture - color) < 12).all(axis=2))
    return np.array([x.min() + x.max() + 1, y.min() + y.max() + 1]) / 2


def page_texts(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]
