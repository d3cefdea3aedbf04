"""Each kind of file is written here from a known maze, by code of the tests' own."""

import io
import random
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from helpers import build, essence
from PIL import Image, ImageDraw

from game import MazeError, load, load_mask, save
from game.formats import files

MAZE = build("9x6-kruskal-3")
MAZE.openings = []
TILES = MAZE.to_array().astype(bool)
START, GOAL = (2, 4), (7, 1)
TILE_START, TILE_GOAL = (5, 9), (15, 3)


def tile_char(x, y, wall, floor=" ", marks="SG"):
    mark = {TILE_START: marks[:1], TILE_GOAL: marks[1:]}.get((x, y))
    return wall if TILES[y, x] else mark or floor


def stretched(char_at, width, height=1):
    lines = []
    for y in range(TILES.shape[0]):
        for repeat in range(height if y % 2 else 1):
            line = ""
            for x in range(TILES.shape[1]):
                char = char_at(x, y)
                char = " " if repeat and char in "SG" else char
                line += char if x % 2 == 0 else char.center(width) if char in "SG" else char * width
            lines.append(line)
    return lines


def posts(width=2, height=1, post="+"):
    def char_at(x, y):
        return post if x % 2 == y % 2 == 0 else tile_char(x, y, "-" if x % 2 else "|")

    return stretched(char_at, width, height)


def box_char(x, y, alphabet=" ╵╷│╴┘┐┤╶└┌├─┴┬┼"):
    walls = np.pad(TILES, 1)
    arms = [walls[y + 1 + dy, x + 1 + dx] for dx, dy in ((0, -1), (0, 1), (-1, 0), (1, 0))]
    return tile_char(x, y, alphabet[sum(int(arm) << place for place, arm in enumerate(arms))])


def underscores(width=1):
    lines = [(" " + "_" * width) * MAZE.width]
    for y in range(1, TILES.shape[0], 2):
        pieces = [
            " _"[int(TILES[y + 1, x])] * width if x % 2 else " |"[int(TILES[y, x])]
            for x in range(TILES.shape[1])
        ]
        lines.append("".join(pieces))
    return lines


def num_table():
    sides = ((0, -1), (1, 0), (0, 1), (-1, 0))
    return [
        f"{x} {MAZE.height - 1 - y} "
        + " ".join(str(int(TILES[2 * y + 1 + dy, 2 * x + 1 + dx])) for dx, dy in sides)
        for x, y in sorted(MAZE.cells)
    ]


def tile_rows(wall, floor=" ", marks="SG", between=""):
    height, width = TILES.shape
    return [
        between.join(tile_char(x, y, wall, floor, marks) for x in range(width))
        for y in range(height)
    ]


WALLED = {
    "posts": posts(),
    "narrow posts": posts(1),
    "tall posts": posts(4, 2),
    "micromouse": posts(3, post="o"),
    "light boxes": stretched(box_char, 3),
    "double boxes": stretched(lambda x, y: box_char(x, y, " ║║║═╝╗╣═╚╔╠═╩╦╬"), 2),
    "thin heavy boxes": stretched(lambda x, y: box_char(x, y, " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"), 1)[::2],
    "underscores": underscores(),
    "wide underscores": underscores(2),
    "solid underscores": [
        " " + "_" * 17,
        *(row.replace("_ _", "___").replace("_ _", "___") for row in underscores()[1:]),
    ],
    "tall underscores": [line for row in underscores(3) for line in (row.replace("_", " "), row)][
        1:
    ],
    "num": num_table(),
}
TILED = {
    "hashes": tile_rows("#"),
    "dotted floor": tile_rows("#", ".", "SE"),
    "a to b": tile_rows("█", marks="AB"),
    "doubled blocks": [
        "".join(c + (c if c == "█" else " ") for c in row) for row in tile_rows("█")
    ],
    "spaced blocks": tile_rows("#", between=" "),
    "blank floor": tile_rows("1", "", between=","),
    "pacman": tile_rows("%", marks="P."),
    "bits": tile_rows("1", "0", ""),
    "csv": tile_rows("1", "0", between=","),
    "semicolons": [row + ";;" for row in tile_rows("1", "0", "", ";")],
    "floats": tile_rows("1.000e+00", "0.0", "", " "),
    "lists": [f"[{row}]," for row in tile_rows("1", "0", "", ", ")],
    "moving ai": ["type octile", "height 13", "width 19", "map", *tile_rows("@", ".", "")],
}
KINDS = WALLED | TILED
FORMS = {
    "clean": lambda lines: "\n".join(lines).encode(),
    "crlf and bom": lambda lines: "\r\n".join([*lines, ""]).encode("utf-8-sig"),
    "utf-16": lambda lines: "\r\n".join(lines).encode("utf-16"),
    "utf-16 without bom": lambda lines: "\n".join(lines).encode("utf-16-le"),
    "indented": lambda lines: "\n".join("    " + line for line in lines).encode(),
    "tab-indented": lambda lines: "\n".join("\t" + line for line in lines).encode(),
    "blank lines": lambda lines: "\n".join(["", " ", *lines, "", ""]).encode(),
    "double-spaced": lambda lines: "\n\n".join(lines).encode(),
    "one blank line": lambda lines: "\n".join([*lines[:5], " ", *lines[5:]]).encode(),
    "after clearing a terminal": lambda lines: ("\x1b[2J\x1b[H" + "\n".join(lines)).encode(),
    "python string": lambda lines: ('maze = """' + "\n".join(lines) + '"""').encode(),
    "title": lambda lines: "\n".join(["My maze - level 1 (9x6)", "-----------", *lines]).encode(),
    "markdown": lambda lines: "\n".join(
        ["# A maze", "", "```text", *lines, "```", "Enjoy!"]
    ).encode(),
    "trailing spaces": lambda lines: "\n".join(line + "  " for line in lines).encode(),
    "trimmed": lambda lines: "\n".join(line.rstrip() for line in lines).encode(),
    "lower case": lambda lines: "\n".join(lines).lower().encode(),
    "hard spaces": lambda lines: "\n".join(lines).replace(" ", "\u00a0").encode(),
}


def read(data):
    Path("maze").write_bytes("\n".join(data).encode() if isinstance(data, list) else data)
    return load("maze")


def open_tiles():
    return [(x, y) for y, x in np.argwhere(~TILES).tolist()]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_reads_alike_in_every_everyday_form(kind, form):
    maze = read(FORMS[form](KINDS[kind]))
    if kind in WALLED:
        assert (maze.width, maze.height, maze.passages()) == (9, 6, MAZE.passages())
    else:
        assert (maze.width, maze.height, list(maze.cells)) == (19, 13, open_tiles())
    if set("SAP") & set("".join(KINDS[kind])):
        ends = (START, (GOAL,)) if kind in WALLED else (TILE_START, (TILE_GOAL,))
        assert (maze.start, maze.goals, maze.note) == (*ends, "")
    else:
        assert (maze.start, maze.goals) == (maze.cells[-1], (maze.cells[0],)) and maze.note


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_cut_off_anywhere_is_refused_or_whole(kind):
    data = "\n".join(KINDS[kind]).encode()
    whole = essence(read(data))
    # Without their very last wall, these are whole mazes with an exit there.
    for length in range(len(data) // 3, len(data) - ("underscores" in kind or "blank" in kind)):
        try:
            maze = files.parse(data[:length])
        except MazeError as error:
            assert "line " in str(error)
        else:
            assert essence(maze) == whole, data[:length].decode()


def test_gaps_are_the_ends_also_where_they_show_only_as_short_lines():
    maze = read(["+--+--+", "   |  |", "+  +  +", "|", "+--+--+"])
    assert (maze.start, maze.goals, maze.note) == ((0, 0), ((1, 1),), "")
    maze = read(["+- -+---+", "| v | ^ |", "+ * + * +", "| > * > |", "+---+- -+"])
    assert maze.solve() == [(0, 0), (0, 1), (1, 1)]
    maze = read(["### #", "#   #", "  # #", "# ###"])
    assert (maze.start, maze.goals) == ((3, 0), ((1, 3),))


def test_marks_and_arrows_outside_the_gaps():
    maze = read(["  E", "+   +---+", "|       |", "+---+   +", "      S"])
    assert (maze.start, maze.goals) == ((1, 0), ((0, 0),))
    maze = read(["   +--+--+", "->  o  o |", "   +--+  +", "   |   o  ->", "   +--+--+"])
    assert maze.solve() == [(0, 0), (1, 0), (1, 1)]
    assert read(["A", *tile_rows("#")]).start == TILE_START


def test_an_array_as_numpy_prints_it():
    for printed in (np.array_repr, np.array_str):
        text = printed(TILES.astype(np.int8), max_line_width=30)
        assert list(read(text.encode()).cells) == open_tiles()


def test_the_ends_of_walls_tell_the_size_of_cells():
    boxes = [
        "┌───────────────┐",
        "│               │",
        "├───────┬───╴   │",
        "│       │       │",
        "└───────┴───────┘",
    ]
    assert (read(boxes).width, read([" _______", "|_____  |", "|___|___|"]).width) == (4, 4)


def test_sealed_parts_and_several_goals_are_ordinary():
    maze = read(["#######", "#S #G G", "#######"])
    assert maze.goals == ((4, 1), (6, 1)) and maze.solve() is None
    with pytest.raises(MazeError, match="in a wall"):
        maze.start = (3, 1)


def changed(lines, row, column, char):
    return [*lines[:row], lines[row][:column] + char + lines[row][column + 1 :], *lines[row + 1 :]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\nDear Sir,\nI write about item #4 | 10% off + more.\n", "line 2: no maze"),
        (bytes(range(256)), "neither text nor a picture"),
        (b"%PDF-1.4", "cannot be opened"),
        (changed(posts(), 3, 1, "S"), "line 10: a second start, after that on line 4"),
        (changed(posts(), 3, 1, "?"), r"line 4: '\?' in column 2"),
        (changed(posts(), 3, 0, " |"), "line 4: .* out of line"),
        (changed(posts(), 3, 3, "G"), "line 4: .* in a wall"),
        (posts()[:4] + posts()[5:], "line 5: .* missing"),
        ([*posts(), "", *posts()], "line 15: .* second maze"),
        ([*WALLED["light boxes"], "", *WALLED["light boxes"]], "line 14: a second maze"),
        (changed(WALLED["light boxes"], 3, 0, " │"), "line [345]: "),
        ([*tile_rows("#"), "", *tile_rows("#")], "line 14: a second maze"),
        (changed(tile_rows("#"), 0, 4, "?"), r"line 1: '\?'"),
        (changed(TILED["csv"], 4, 2, "7"), "line 5: value 2, '7'"),
        (changed(TILED["csv"], 0, 0, "Infinity"), "line 1: value 1, 'Infinity'"),
        (changed(TILED["csv"], 4, 36, ""), "line 5: it has 18 tiles"),
        (["###WALL####", "#S       G#", "###########"], "line 1: 'W'"),
        ([f"{line}  {line}".replace("S", " ") for line in posts()], "line 1: two mazes"),
        (tile_rows("0", "1", ""), "line 1: here 0 seems to be the wall"),
        (["#################### level 1", *tile_rows("#")[1:]], "line 1: 'l'"),
        (["S #", "", "# G", "###"], "line 2: this blank line"),
        (changed(TILED["csv"], 4, 2, ""), "line 5: value 2, ''"),
        (["0 0 0 1 1 1", "0 1 1 1 1 1", "0 2 1 1 1 1"], "line 2: .* disagree|line 1: .* disagree"),
        (["type octile", "height 99999", "width 99999", "map"], "16,777,216"),
        (['{"a": 1}'], "no saved maze"),
        (['{"format": "spanning-maze", "version": 2}'], "newer release"),
        (['{"format": "spanning-maze",', '"version": 1, "wid'], "line 2: .* cut off"),
    ],
)
def test_what_is_no_maze_or_ambiguous_names_cause_and_line(data, message):
    with pytest.raises(MazeError, match=f"^maze: .*({message})"):
        read(data)


def encoded(image, kind="PNG"):
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


def with_gaps():
    tiles = TILES.copy()
    tiles[0, 3] = tiles[-1, 11] = False
    return tiles


def thin_picture(pitch, wall, margin):
    image = Image.new(
        "RGB", (9 * pitch + wall + 2 * margin, 6 * pitch + wall + 2 * margin), "white"
    )
    for y, x in np.argwhere(with_gaps()).tolist():
        left, top = margin + x // 2 * pitch, margin + y // 2 * pitch
        corner = left + wall - 1 + x % 2 * pitch, top + wall - 1 + y % 2 * pitch
        ImageDraw.Draw(image).rectangle((left, top, *corner), "black")
    return image


def in_mode(image, mode):
    if mode == "I;16":
        return Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257)
    if mode == "clear floor":
        clear = Image.new("RGBA", image.size, (0, 0, 0, 0))
        clear.putalpha(image.convert("L").point(lambda value: 255 - value))
        return clear
    return image.convert(mode)


@pytest.mark.parametrize(
    "mode", ["1", "L", "P", "RGB", "RGBA", "LA", "I;16", "clear floor", "CMYK"]
)
def test_pictures_in_any_colour_mode(mode):
    kind, tiles = "TIFF" if mode == "CMYK" else "PNG", Image.fromarray(~with_gaps()).convert("RGB")
    for scale in (1, 2, 7, 10.5):
        size = round(19 * scale), round(13 * scale)
        maze = read(encoded(in_mode(tiles.resize(size, Image.NEAREST), mode), kind))
        assert (maze.width, maze.height, maze.start, maze.goals) == (19, 13, (3, 0), ((11, 12),))
        assert list(maze.cells)[1:-1] == open_tiles()
    for geometry in ((16, 2, 0), (10, 1, 9), (23, 3, 30), (12, 4, 5), (4, 1, 2)):
        maze = read(encoded(in_mode(thin_picture(*geometry), mode), kind))
        assert (maze.passages(), maze.start, maze.goals) == (MAZE.passages(), (1, 0), ((5, 5),))


@pytest.mark.parametrize(
    "treatment",
    ["jpeg", "smooth", "route", "caption", "inverted", "frame", "thick border", "black route"],
)
def test_pictures_as_people_pass_them_on(treatment):
    image = thin_picture(24, 3, 30)
    if treatment == "smooth":
        image = image.resize((round(image.width * 1.37), round(image.height * 1.37)), Image.BICUBIC)
    elif treatment == "route":
        points = [(43 + 24 * x, 43 + 24 * y) for x, y in MAZE.solve((1, 0), (5, 5))]
        ImageDraw.Draw(image).line(points, "red", 8)
    elif treatment == "black route":
        points = [(43 + 24 * x, 43 + 24 * y) for x, y in MAZE.solve((1, 0), (5, 5))]
        ImageDraw.Draw(image).line(points, "black", 3, joint="curve")
    elif treatment == "frame":
        ImageDraw.Draw(image).rectangle((6, 6, image.width - 7, image.height - 7), outline="black")
    elif treatment == "thick border":
        bold = thin_picture(24, 9, 27)
        bold.paste(image.crop((36, 36, image.width - 36, image.height - 36)), (36, 36))
        image = bold
    elif treatment == "caption":
        ImageDraw.Draw(image).text((60, 6), "Maze number one", "black")
    elif treatment == "inverted":
        image = image.point(lambda value: 255 - value)
    maze = read(encoded(image, "JPEG" if treatment == "jpeg" else "PNG"))
    assert (maze.passages(), maze.start, maze.goals) == (MAZE.passages(), (1, 0), ((5, 5),))


def test_tiles_with_light_walls_or_a_grey_route():
    grey = np.where(with_gaps(), 0, 255).astype(np.uint8)
    grey[tuple(np.array(open_tiles()[:40]).T[::-1])] = 127
    for image in (Image.fromarray(with_gaps()), Image.fromarray(grey)):
        assert (
            list(read(encoded(image.resize((95, 65), Image.NEAREST))).cells)[1:-1] == open_tiles()
        )

    assert list(read(encoded(Image.fromarray(TILES))).cells) == open_tiles()


def test_wall_tiles_are_drawn_solid():
    save(read(tile_rows("#")), "solid.png")
    dark = np.asarray(Image.open("solid.png").convert("L"))[43::23, 43::23][:13, :19] < 30
    assert np.array_equal(dark, TILES)


def test_our_picture_is_read_without_its_metadata_and_after_painting_on_it():
    maze = build("9x6-kruskal-3-from4.4")
    save(maze, "own.png")
    stripped = read(encoded(Image.open("own.png").convert("RGB")))
    assert (stripped.passages(), stripped.start, stripped.goals) == (
        maze.passages(),
        (4, 4),
        ((0, 0),),
    )
    other = build("9x6-kruskal-4")
    save(other, "other.png")
    own, painted = Path("own.png").read_bytes(), Path("other.png").read_bytes()
    spliced = own[: own.index(b"IDAT") - 4] + painted[painted.index(b"IDAT") - 4 :]
    assert (read(spliced).passages(), read(spliced).start) == (other.passages(), (4, 4))


def test_pictures_that_are_no_maze_are_refused():
    dice, (y, x) = np.random.default_rng(1), np.mgrid[:200, :300]
    photo = np.dstack([x * 0.8, y, 128 + 100 * np.sin(x * y / 3000)]) + dice.normal(
        0, 6, (200, 300, 3)
    )
    save(build("9x9-kruskal-1-hex"), "hex.png")
    whole = thin_picture(16, 2, 4)
    for image in (
        Image.fromarray(photo.clip(0, 255).astype(np.uint8)),
        Image.fromarray(dice.random((90, 90)) < 0.5),
        Image.new("L", (40, 40), 255),
        Image.open("hex.png").convert("RGB"),
        whole.crop((0, 0, whole.width, 62)),
    ):
        with pytest.raises(MazeError, match="picture"):
            pytest.fail(f"{image} was read as {read(encoded(image))}")
    with pytest.raises(MazeError, match="cut off"):
        read(encoded(whole)[:150])


def test_limits_apply_before_decoding(monkeypatch):
    small = encoded(Image.new("1", (8, 8)))
    header = b"IHDR" + struct.pack(">II", 10_000, 10_000) + small[24:29]
    with pytest.raises(MazeError, match="80,000,000 pixels"):
        read(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])
    monkeypatch.setattr(files, "MOST_BYTES", 10)
    with pytest.raises(MazeError, match="larger than the limit"):
        read(posts())


@pytest.mark.parametrize("kind", [*KINDS, "json", "txt", "png", "picture"])
def test_fuzzing_gives_a_maze_or_a_clear_error(kind):
    if kind in ("json", "txt", "png"):
        save(build("5x5-kruskal-1-keys1"), f"own.{kind}")
        sample = Path(f"own.{kind}").read_bytes()
    else:
        sample = (
            encoded(thin_picture(6, 1, 2), "BMP")
            if kind == "picture"
            else FORMS["clean"](KINDS[kind])
        )
    dice, refused = random.Random(kind), 0
    for _ in range(250):
        data = bytearray(sample)
        for _ in range(dice.randint(1, 4)):
            at, source = dice.randrange(len(data) + 1), dice.randrange(len(sample))
            patch = [
                b"",
                b"\n",
                bytes([dice.randrange(256)]),
                sample[source : source + dice.randrange(40)],
            ]
            data[at : at + dice.choice([0, 1, 1, 30, 900])] = dice.choice(patch)
        try:
            files.parse(bytes(data)).solve()
        except MazeError as error:
            refused += 1
            assert len(str(error).splitlines()) == 1
    assert refused


def test_masks_from_text_dark_pictures_and_cut_outs():
    expected = np.array([[1, 1, 0], [0, 1, 1]], dtype=bool)
    Path("mask.txt").write_bytes("\r\n  XX.\r\n   XX\r\n".encode("utf-16"))
    Image.fromarray(~expected).save("dark.png")
    cut_out = Image.new("RGBA", (3, 2), "yellow")
    cut_out.putalpha(Image.fromarray(expected))
    cut_out.save("cut.png")
    for name in ("mask.txt", "dark.png", "cut.png"):
        assert np.array_equal(load_mask(name), expected)
    Image.new("L", (9, 9), 255).save("blank.png")
    Path("blank.txt").write_text("")
    for name in ("blank.png", "blank.txt"):
        with pytest.raises(MazeError, match="empty"):
            load_mask(name)
