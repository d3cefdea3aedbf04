"""The playable page, in Chromium."""

import io
import math
import re
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.browser import (
    DESK,
    HOSTILE,
    PHONE,
    PHONE_ON_ITS_SIDE,
    Finger,
    button,
    cut_off_or_overlapping,
    press,
    written,
)

from game import Play, Recipe, Thing, save
from game.maze.geometry.directions import exit_directions
from game.maze.maze import parts_of

ARROWS = {(-1, 0): "ArrowLeft", (1, 0): "ArrowRight", (0, -1): "ArrowUp", (0, 1): "ArrowDown"}
WASD = dict(zip(ARROWS, "adws", strict=True))
SLANTS = [(x, y) for x in (-1, 1) for y in (-1, 1)]


def with_a_portal():
    maze = Recipe(6, 6, seed=1).build()
    route = maze.solve()
    maze.link(route[1], route[-2])
    return maze


KINDS = {
    "square": Recipe(5, 4, seed=1).build,
    "hex": Recipe(5, 5, seed=1, shape="hex").build,
    "triangle": Recipe(7, 4, seed=1, shape="triangle").build,
    "circle": Recipe(4, 4, seed=1, shape="circle").build,
    "mask": Recipe(8, 8, seed=1, mask="heart").build,
    "tunnel": Recipe(6, 6, seed=2, weave=1).build,
    "wrap": Recipe(6, 6, seed=2, wrap=True).build,
    "stairs": Recipe(3, 3, seed=1, floors=3).build,
    "portal": with_a_portal,
    "keys": Recipe(5, 5, seed=1, keys=2).build,
    "chaser": Recipe(5, 5, seed=1, chaser=True).build,
}


@pytest.fixture(params=KINDS)
def maze_and_route(request):
    maze = KINDS[request.param]()
    route = Play(maze).route()
    if request.param in ("tunnel", "wrap", "stairs", "portal"):
        assert request.param in {look(maze, a, b) for a, b in pairwise(route)}
    save(maze, "page.html")
    return maze, route


def look(maze, a, b):
    return parts_of(maze).links().look(maze.cell_index(a), maze.cell_index(b))


def direction(maze, a, b):
    return exit_directions(parts_of(maze), maze.cell_index(a), [maze.cell_index(b)])[0]


def walk_by_keys(page, maze, route, keys=ARROWS):
    for a, b in pairwise(route):
        ways = [way for way in (*keys, *SLANTS) if maze.toward(a, way) == b]
        if not ways:
            press(page, "Enter")
        elif ways[0] in keys:
            press(page, keys[ways[0]])
        else:
            x, y = ways[0]
            press(page, f"{keys[x, 0]}+{keys[0, y]}")


def on_screen(page, points):
    """Where points of the maze lie."""
    return page.evaluate(
        """points => points.map(([x, y]) => {
            const matrix = document.getElementById("world").getScreenCTM();
            const point = new DOMPoint(100 * x, 100 * y).matrixTransform(matrix);
            return [point.x, point.y];
        })""",
        [list(point) for point in points],
    )


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def moves(page):
    return int(page.inner_text("#moves").split()[0])


def assert_won_at_par(page, maze, route):
    assert page.title() == f"Spanning Maze · {maze.width}×{maze.height} · Solved"
    assert page.inner_text("#detail") == f"{len(route) - 1} moves: the shortest route."
    assert page.get_by_role("img", name="3 of 3 stars").is_visible()


def test_each_kind_is_won_by_keys(visit, maze_and_route):
    maze, route = maze_and_route
    page = visit("page.html")
    page.evaluate("window.setTimeout = () => 0")  # a busy machine must not part two arrows
    walk_by_keys(page, maze, route[:-1])
    assert page.title() == f"Spanning Maze · {maze.width}×{maze.height}"
    assert not page.is_visible("#card")
    walk_by_keys(page, maze, route[-2:], WASD)
    assert_won_at_par(page, maze, route)


def test_each_kind_is_won_by_swipes(visit, maze_and_route):
    maze, route = maze_and_route
    page = visit("page.html", PHONE)
    finger = Finger(page)
    board = page.locator("#board").bounding_box()
    x, y = 180, board["y"] + 4  # above the maze, so never on the player
    for a, b in pairwise(route):
        dx, dy = direction(maze, a, b)
        if dx or dy:
            finger.stroke((x, y), (x + 30 * dx, y + 30 * dy))
        else:
            finger.stroke(middle_of(page.locator("#player")))
    assert_won_at_par(page, maze, route)


@pytest.mark.parametrize("kind", ["square", "hex", "circle", "tunnel"])
def test_one_drag_leads_the_player_to_the_goal(visit, kind):
    maze = KINDS[kind]()
    route = maze.solve()
    save(maze, "page.html")
    page = visit("page.html", PHONE_ON_ITS_SIDE)
    points = [maze.center(route[0])]
    for a, b in pairwise(route):
        (ax, ay), (bx, by) = maze.center(a), maze.center(b)
        if look(maze, a, b) == "tunnel":
            points.append(((ax + bx) / 2, (ay + by) / 2))
        points.append((bx, by))
    Finger(page).stroke(*on_screen(page, points))
    assert_won_at_par(page, maze, route)


def test_a_click_leads_a_short_way_but_does_not_solve(visit):
    maze = Recipe(9, 9, seed=1).build()
    route = maze.solve()
    save(maze, "page.html")
    page = visit("page.html", reduced_motion="no-preference")
    near, goal = on_screen(page, [maze.center(route[4]), maze.center(route[-1])])
    page.mouse.click(*goal)
    assert moves(page) == 0
    page.mouse.click(*near)
    assert moves(page) == 4


def test_undo_restart_and_the_solution_from_where_the_player_stands(visit):
    maze = Recipe(6, 6, seed=1).build()
    save(maze, "page.html")
    page = visit("page.html")
    best = maze.solve()
    aside = next(cell for cell in maze.cells if cell not in best and cell[1] > 2)
    detour = maze.solve(maze.start, aside)
    walk_by_keys(page, maze, detour)
    button(page, "Undo").click()
    assert moves(page) == len(detour) - 2
    walk_by_keys(page, maze, detour[-2:])
    button(page, "Solution").click()
    rest = maze.solve(aside)
    drawn = re.findall(r"L(\d+),(\d+)(?=M|$)", page.get_attribute(".solution", "d"))[1::2]
    assert [(int(x) // 100, int(y) // 100) for x, y in drawn] == rest[1:]
    walk_by_keys(page, maze, rest)
    assert f"the shortest takes {len(best) - 1}. With help" in page.inner_text("#detail")
    press(page, "u", "ArrowDown", "ArrowRight")
    assert page.title().endswith("Solved")
    button(page, "Restart").click()
    assert moves(page) == 0 and "Solved" not in page.title()


def test_a_catch_is_no_win_and_can_be_taken_back(visit):
    maze = Recipe(5, 5, seed=1).build()
    route = maze.solve()
    maze.things = [Thing("chaser", route[2])]
    save(maze, "page.html")
    page = visit("page.html")
    walk_by_keys(page, maze, route[:3])
    assert page.inner_text("#outcome") == "Caught" and moves(page) == 1
    assert "Solved" not in page.title()
    press(page, "Enter")
    assert moves(page) == 0 and not page.is_visible("#card")


def test_a_held_arrow_runs(visit):
    maze = Recipe(9, 1, seed=1).build()
    save(maze, "page.html")
    page = visit("page.html")
    for _ in range(8):
        page.keyboard.down("ArrowLeft")
        page.wait_for_timeout(70)
    assert "Solved" in page.title()


def test_the_camera_follows_through_a_maze_too_large_for_the_screen(visit):
    maze = Recipe(40, 40, seed=1).build()
    save(maze, "page.html")
    page = visit("page.html", PHONE)
    walk_by_keys(page, maze, maze.solve()[:40])
    player, board = (page.locator(part).bounding_box() for part in ("#player", "#board"))
    assert player["width"] > 14
    assert 0 < player["x"] - board["x"] < board["width"]
    assert 0 < player["y"] - board["y"] < board["height"]
    button(page, "Zoom").tap()
    (left, _), (right, _) = on_screen(page, [(0, 0), (40, 40)])
    assert 0 < left < right < 360


def test_another_floor_can_be_looked_at_until_the_next_move(visit):
    maze = KINDS["stairs"]()
    save(maze, "page.html")
    page = visit("page.html", PHONE)
    button(page, "Floor 3").tap()
    [(x, _)] = on_screen(page, [maze.center(maze.goals[0])])
    assert 0 < x < 360
    walk_by_keys(page, maze, maze.solve()[:2])
    assert button(page, "Floor 3").get_attribute("aria-pressed") == "false"


def test_the_slider_holds_a_playable_maze_for_each_size(visit):
    page = visit(written("export", "--size", "2..20", "--seed", 7))
    slider = page.locator("input[type=range]")
    assert (slider.get_attribute("min"), slider.get_attribute("max")) == ("2", "20")
    press(page, "-")
    assert page.title() == "Spanning Maze · 2×2"
    press(page, "+", "+", "-")
    button(page, "Larger").click()
    assert "4×4" in page.title()
    slider.focus()
    press(page, "ArrowRight", "End", "+")
    assert "20×20" in page.title() and moves(page) == 0
    slider.fill("6")
    maze = Recipe.parse(page.inner_text("#code")).build()
    walk_by_keys(page, maze, maze.solve())
    assert page.title() == "Spanning Maze · 6×6 · Solved"
    press(page, "Enter")
    assert page.title() == "Spanning Maze · 7×7"
    page.mouse.click(*middle_of(slider))
    maze = Recipe.parse(page.inner_text("#code")).build()
    walk_by_keys(page, maze, maze.solve()[:4])
    assert "11×11" in page.title() and moves(page) == 3


@pytest.mark.parametrize("shape", ["square", "hex", "circle"])
def test_the_switch_shows_every_wall_or_the_carved_maze(visit, shape):
    page = visit(written("export", "--size", "4..5", "--seed", 1, "--shape", shape))
    maze = Recipe(4, 4, seed=1, shape=shape).build()
    grid = parts_of(maze).grid
    middles = grid.shape.midpoints(grid.wall_lines(np.arange(grid.wall_count)))

    def walls_seen():
        picture = Image.open(io.BytesIO(page.screenshot())).convert("L")
        return [picture.getpixel(tuple(point)) < 70 for point in on_screen(page, middles.tolist())]

    assert walls_seen() == parts_of(maze).store.present.tolist()
    button(page, "All walls").click()
    assert all(walls_seen())
    press(page, *ARROWS.values())
    assert moves(page) == 0


@pytest.fixture
def blog():
    written("export", "5x4-kruskal-1")
    Path("blog.html").write_text(
        '<meta name="viewport" content="width=device-width"><body style="height: 4000px">'
        '<iframe src="page.html" width="330" height="500"></iframe>'
    )
    return "blog.html"


def test_a_frame_leaves_keys_and_the_wheel_alone_until_it_is_clicked(visit, blog):
    page = visit(blog)
    frame = page.frames[1]
    press(page, "ArrowDown")
    page.wait_for_function("scrollY === 40")
    page.mouse.move(170, 200)
    page.mouse.wheel(0, -100)
    page.wait_for_function("scrollY === 0")
    page.mouse.click(170, 250)
    assert moves(frame) == 0
    maze = KINDS["square"]()
    press(page, "ArrowDown", "Space")
    walk_by_keys(page, maze, maze.solve())
    assert "Solved" in frame.title() and page.evaluate("scrollY") == 0


def test_a_frame_leaves_swipes_alone_until_it_is_tapped(visit, blog):
    upward = [(100, y) for y in range(300, 150, -15)]
    page = visit(blog, PHONE)
    Finger(page).stroke(*upward)
    page.wait_for_function("scrollY > 0")
    assert moves(page.frames[1]) == 0

    page = visit(blog, PHONE)
    frame = page.frames[1]
    frame.tap("#board")
    frame.wait_for_selector("body:not(.waiting)")
    page.screenshot()  # touches are routed by the last frame that was painted
    Finger(page).stroke(*upward)
    Finger(page).stroke((100, 300), (60, 300))
    assert moves(frame) > 0 and page.evaluate("scrollY") == 0


@pytest.mark.parametrize("device", [PHONE, PHONE_ON_ITS_SIDE, DESK])
def test_all_fits_the_screen(visit, device):
    options = "--size", "12..14", "--floors", 3, "--keys", 2, "--title", "A long title " * 9
    page = visit(written("export", "--seed", 1, *options), device)
    assert not cut_off_or_overlapping(page, "button, input, #name, #label, .score, .says, #board")
    corners = on_screen(page, [(0, 0), (12, 12)])
    assert math.dist(*corners) / math.sqrt(2) > 12 * 20


def test_the_page_follows_the_systems_settings(visit):
    page = visit(written("export", "5x4-kruskal-1"), color_scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    count_animations = "() => { Element.prototype.animate = () => window.glides++; glides = 0; }"
    assert page.evaluate(background) == "rgb(20, 23, 31)"
    page.evaluate(count_animations)
    press(page, *ARROWS.values())
    assert page.evaluate("glides") == 0
    page.emulate_media(color_scheme="light", reduced_motion="no-preference")
    assert page.evaluate(background) == "rgb(244, 241, 234)"
    press(page, *ARROWS.values())
    assert page.evaluate("glides") > 0
    assert page.evaluate("[...document.fonts].every(font => font.status === 'loaded')")


def test_the_keyboard_reaches_the_buttons_and_the_position_is_spoken(visit):
    page = visit(written("export", "3x1-kruskal-1"))
    assert page.text_content("[aria-live]") == "0 moves. Exits: left."
    press(page, "ArrowLeft", "Tab", "Tab")
    assert page.text_content("[aria-live]") == "1 move. Exits: left, right."
    assert page.inner_text(":focus") == "Undo"
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    press(page, "Enter")
    assert moves(page) == 0


def test_a_title_and_a_keys_colour_stay_text(visit):
    maze = Recipe(3, 3, seed=1).build()
    maze.things = [Thing("key", maze.start, color=HOSTILE)]
    save(maze, "page.html", title=HOSTILE)
    page = visit("page.html")
    assert page.title() == f"{HOSTILE} · 3×3" and page.inner_text("h1") == HOSTILE
    assert page.get_attribute("#held svg", "aria-label") == f"{HOSTILE} key"
    assert page.locator("img").count() == 0
