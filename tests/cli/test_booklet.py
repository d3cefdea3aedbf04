import re

import pypdfium2
import pytest
from support.helpers import build
from support.printed import page_texts

from game import Play, main, measure


@pytest.mark.parametrize(
    ("per_page", "paper", "width"),
    [(1, "a4", 595), (2, "letter", 612), (4, "a4", 595), (6, "a4", 595)],
)
def test_a_booklet_rises_in_difficulty_and_has_answers(per_page, paper, width, capsys):
    options = f"--count 7 --size 5..14 --per-page {per_page} --paper {paper} --seed 1 --keys 1"
    assert main(["print", "-o", "book.pdf", "--title", "Rainy day", *options.split()]) == 0
    assert capsys.readouterr() == ("", "")
    texts, pages = page_texts("book.pdf"), -(-7 // per_page)
    assert round(pypdfium2.PdfDocument("book.pdf")[0].get_width()) == width
    assert all("Rainy day" in text and "Start" in text for text in texts[:pages])
    assert all("Answers" in text for text in texts[pages:])
    front, back = (
        re.findall(r"Maze (\d)\s+(\S+)", " ".join(part)) for part in (texts[:pages], texts[pages:])
    )
    assert front == back and [number for number, _ in front] == list("1234567")
    printed = [build(code) for _, code in front]
    ratings = [measure(maze, Play(maze).route()).difficulty for maze in printed]
    assert ratings == sorted(ratings) and {5, 14} <= {maze.width for maze in printed}


def test_narrow_corridors_are_warned_of(capsys):
    assert main(["print", "-o", "book.pdf", "--count", "1", "--size", "40", "--per-page", "6"]) == 0
    assert "too narrow for a pencil" in capsys.readouterr().err
