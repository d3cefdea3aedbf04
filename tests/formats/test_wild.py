"""One small file for each habit found in real ones. An independent search gave the answers."""

import csv
import json
import re
import shlex
from pathlib import Path

import pytest

from game import main

FOLDER = Path(__file__).parent / "wild"
with (FOLDER / "expected.tsv").open(encoding="utf-8") as table:
    ROWS = list(csv.DictReader(table, delimiter="\t"))
TEXTS = [row for row in ROWS if row["file"] != "mouse.maz"]
SAVED = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "padded": lambda text: ("\n" + text.replace("\n", "  \n") + "\n\n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "indented": lambda text: re.sub("(?m)^", "    ", text).encode(),
}


def cell(text):
    return [int(number) for number in text.split(",")]


def check(path, row, capsys):
    assert main(["solve", str(path), "--json", *shlex.split(row["flags"])]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["start"] == cell(row["start"].removeprefix("either "))
    assert report["goals"] == [cell(goal) for goal in row["goals"].split(";")]
    assert report["moves"] == int(row["moves"])


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_the_route_is_as_expected(row, capsys):
    check(FOLDER / row["file"], row, capsys)


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("row", TEXTS, ids=lambda row: row["file"])
def test_however_an_editor_saved_it(row, way, capsys):
    Path("saved").write_bytes(SAVED[way]((FOLDER / row["file"]).read_text("utf-8")))
    check("saved", row, capsys)


@pytest.mark.parametrize("row", [row for row in ROWS if row["flags"]], ids=lambda row: row["file"])
def test_a_refusal_gives_the_exact_options_to_add(row, capsys):
    assert main(["solve", str(FOLDER / row["file"])]) == 2
    assert capsys.readouterr().err.endswith(f"add {row['flags']}\n")


def test_what_was_assumed_is_told_but_for_the_ends_that_the_user_chose(capsys):
    path = str(FOLDER / "digit-marks.csv")
    main(["solve", path])
    told = capsys.readouterr().err
    assert "'0' is taken for the wall" in told and "'2' is taken for the start" in told
    main(["solve", path, "--start", "1,1", "--goal", "3,1"])
    told = capsys.readouterr().err
    assert "'0' is taken for the wall" in told and "start" not in told
