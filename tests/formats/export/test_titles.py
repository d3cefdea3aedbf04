import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageOps
from support.helpers import build
from support.printed import page_texts, rendered

from game import MazeError, save


def test_a_title_stays_text_or_is_reported():
    maze, title = build("4x4-kruskal-1"), 'Zoë & <Ωμέγα> "Жук" (1) \\'
    save(maze, "maze.svg", title=title + " 迷路")
    root = ElementTree.parse("maze.svg").getroot()
    assert root[-1].text == title + " 迷路" and {child.tag[-4:] for child in root} == {
        "path",
        "text",
    }
    assert "style" not in Path("maze.svg").read_text("utf-8")
    save(maze, "maze.pdf", title=title)
    assert title in page_texts("maze.pdf")[0]
    with pytest.raises(MazeError, match="cannot show 迷 路"):
        save(maze, "maze.pdf", title="迷路")


def ink_of(image):
    """The dark part of a picture, cut out and brought to one size."""
    ink = ImageOps.invert(image.convert("L"))
    ink = ink.crop(ink.point(lambda level: 255 * (level > 128)).getbbox())
    return np.asarray(ink.resize((240, 24), Image.Resampling.BOX)).ravel()


@pytest.mark.parametrize(
    "title",
    [
        "מבוכים ליום גשום",
        "מבוך (Anna 12) גדול!",
        "Anna's מבוך 7",
        "שָׁלוֹם",
        "متاهات سهلة وصعبة",
        "متاهة رقم ١٢٣ (سهلة)",
        "مَتَاهَة",
        "بازی\u200cها",
    ],
)
def test_hebrew_and_arabic_come_out_as_a_text_renderer_sets_them(title):
    """The judge is Pango, inside rsvg-convert, which sets the title of our SVG."""
    font = subprocess.check_output(["fc-match", "-f", "%{file}", "DejaVu Sans"], text=True)
    maze = build("4x4-kruskal-1")
    save(maze, "maze.pdf", title=title, font=font)
    save(maze, "maze.svg", title=title)
    svg = Path("maze.svg").read_text("utf-8").replace("Inter, sans-serif", "DejaVu Sans")
    Path("maze.svg").write_text(svg, "utf-8")
    ours, theirs = rendered("maze.pdf", scale=4), rendered("maze.svg", scale=4)
    ours = ours.crop((0, 0, ours.width, 4 * 72))
    theirs = theirs.crop((0, 0, theirs.width, 4 * 44))
    assert np.corrcoef(ink_of(ours), ink_of(theirs))[0, 1] > 0.9


@pytest.mark.parametrize("title", ["]]></text><script>x</script>", ") Tj (\\", "%s {} \\n &amp;"])
def test_a_title_that_looks_like_markup_is_shown_as_typed(title):
    save(build("4x4-kruskal-1"), "maze.svg", title=title)
    save(build("4x4-kruskal-1"), "maze.pdf", title=title)
    assert ElementTree.parse("maze.svg").getroot()[-1].text == title
    assert title in page_texts("maze.pdf")[0]
    assert pypdfium2.PdfDocument("maze.pdf").get_metadata_value("Title") == title
