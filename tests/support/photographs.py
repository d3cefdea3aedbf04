"""Mazes of other shapes, drawn and then photographed by code that shares nothing with ours."""

import io
import math
import random
from collections import defaultdict
from dataclasses import dataclass

import networkx as nx
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from skimage.transform import ProjectiveTransform

SHAPES = ("circle", "hexagons", "triangles", "free form", "squares")


def hexagons(columns, rows):
    turns = [math.tau * (side + 0.5) / 6 for side in range(6)]
    return [
        [
            (x + y % 2 / 2 + math.cos(a) / 3**0.5, y * 0.75**0.5 + math.sin(a) / 3**0.5)
            for a in turns
        ]
        for y in range(rows)
        for x in range(columns)
    ]


def triangles(rows):
    def corner(row, place):
        return 1.3 * (place - row / 2), 1.3 * row * 0.75**0.5

    places = [(y, x) for y in range(rows) for x in range(y + 1)]
    upward = [[corner(y, x), corner(y + 1, x), corner(y + 1, x + 1)] for y, x in places]
    downward = [[corner(y, x), corner(y, x + 1), corner(y + 1, x + 1)] for y, x in places if x < y]
    return upward + downward


def rings(count):
    def arc(radius, first, last):
        turns = (math.tau * step / 96 for step in range(first, last + 1))
        return [(radius * math.cos(a), radius * math.sin(a)) for a in turns]

    cells = [arc(1, 0, 95)]
    for ring in range(1, count):
        span = 16 if ring == 1 else 8 if ring < 4 else 4
        for first in range(0, 96, span):
            cells.append(arc(ring, first, first + span) + arc(ring + 1, first, first + span)[::-1])
    return cells


def free_form(dice, size):
    phase = dice.uniform(0, 6)

    def is_kept(cell):
        x, y = np.mean(cell, axis=0) - (size / 2, size * 0.43)
        return math.hypot(x, y) < size * (0.37 + 0.06 * math.sin(3 * math.atan2(y, x) + phase))

    def wobbled(x, y):
        return x + 0.13 * math.sin(5 * y + 3 * x), y + 0.13 * math.sin(4 * x - 2 * y + phase)

    return [[wobbled(*corner) for corner in cell] for cell in hexagons(size, size) if is_kept(cell)]


def cells_of(dice, shape, size):
    if shape == "squares":
        corners = (0, 0), (1, 0), (1, 1), (0, 1)
        return [[(x + a, y + b) for a, b in corners] for y in range(size) for x in range(size)]
    return {
        "circle": lambda: rings(size // 2 + 1),
        "hexagons": lambda: hexagons(size, size),
        "triangles": lambda: triangles(size),
        "free form": lambda: free_form(dice, size + 4),
    }[shape]()


class Plan:
    """A perfect maze on any cells, with two gaps. Walls are segments, in cells."""

    def __init__(self, dice, cells):
        owners = defaultdict(list)
        for number, cell in enumerate(cells):
            corners = [(round(x, 4) + 0.0, round(y, 4) + 0.0) for x, y in cell]
            for side in nx.utils.pairwise(corners, cyclic=True):
                owners[tuple(sorted(side))].append(number)
        between = defaultdict(list)
        for side, numbers in owners.items():
            between[tuple(numbers)].append(side)
        graph = nx.Graph((*pair, {"weight": dice.random()}) for pair in between if len(pair) == 2)
        tree = nx.minimum_spanning_tree(graph)
        self.middles = np.array([np.mean(cell, axis=0) for cell in cells])
        rim = [pair[0] for pair in between if len(pair) == 1]
        start = dice.choice(rim)
        goal = max(rim, key=lambda cell: math.dist(self.middles[cell], self.middles[start]))
        self.solution = nx.shortest_path(tree, start, goal)
        self.doors = [between[tuple(sorted(pair))] for pair in nx.utils.pairwise(self.solution)]
        self.gaps = []
        for end in (start, goal):
            sides = between[end,]
            self.gaps.append(sides if len(cells[end]) > 6 else [dice.choice(sides)])
        opened = {side for sides in self.gaps for side in sides}
        opened |= {side for pair in tree.edges for side in between[tuple(sorted(pair))]}
        self.walls = [side for side in owners if side not in opened]


@dataclass
class Photograph:
    """A picture file, with its walls, the doorways on its route and its ends, in pixels."""

    data: bytes
    walls: np.ndarray
    doors: list
    start: tuple
    goal: tuple
    cell: float
    about: str


def photograph(seed, width=900, *, blocked=None, is_flat=None):
    """`blocked` is the strength, up to 1, of a stroke across the only route."""
    dice = random.Random(seed)
    shape = SHAPES[seed % len(SHAPES)]
    plan = Plan(dice, cells_of(dice, shape, dice.randint(8, 14)))
    corners = np.reshape(plan.walls, (-1, 2))
    side = round(0.9 * width)
    pitch = dice.uniform(0.66, 0.8) * side / np.ptp(corners, axis=0).max()
    origin = side / 2 - pitch * (corners.min(axis=0) + corners.max(axis=0)) / 2
    is_chalk, has_marks, has_words = (dice.random() < share for share in (0.25, 0.3, 0.4))
    paper, ink = ((35, 55, 48), (235, 235, 225)) if is_chalk else ((246, 243, 232), (25, 25, 40))
    page = Image.new("RGB", (side, side), paper)
    pen = ImageDraw.Draw(page)
    thickness = max(3, round(pitch * dice.uniform(0.06, 0.16)))

    def stroke(segment, strength):
        color = tuple(round(a + strength * (b - a)) for a, b in zip(paper, ink, strict=True))
        ends = [tuple(point) for point in np.array(segment) * pitch + origin]
        pen.line(ends, color, thickness)
        for end in ends:
            pen.circle(end, thickness / 2 - 0.5, color)

    if shape == "free form" and not is_chalk:
        for place in range(0, side, round(pitch * 0.6)):
            pen.line((place, 0, place, side), (205, 222, 236), width // 900 + 1)
            pen.line((0, place, side, place), (205, 222, 236), width // 900 + 1)
    for segment in plan.doors[len(plan.doors) // 2] if blocked else ():
        stroke(segment, blocked)
    for segment in plan.walls:
        stroke(segment, dice.uniform(0.65, 1) if shape == "free form" else 1)
    ends = plan.middles[[plan.solution[0], plan.solution[-1]]]
    for end, color in zip(ends, ((20, 160, 60), (215, 35, 35)), strict=True):
        if has_marks:
            pen.circle(tuple(end * pitch + origin), 0.24 * pitch, color)
    if has_words:
        font = ImageFont.load_default(round(0.045 * side))
        pen.text((side / 2, 0.05 * side), "Find the way out", ink, font, "mm")
    is_flat = dice.random() < 0.2 if is_flat is None else is_flat
    image, view = (page, lambda points: points) if is_flat else on_a_table(dice, page, width)

    def seen(points):
        places = np.reshape(points, (-1, 2)) * pitch + origin
        return view(places).reshape(np.shape(points))

    file = io.BytesIO()
    image.save(file, "JPEG", quality=dice.randint(55, 92))
    start, goal = (tuple(end) for end in seen(ends).round().astype(int).tolist())
    about = f"{shape} chalk={is_chalk} marks={has_marks} words={has_words} flat={is_flat}"
    doors = [seen(door) for door in plan.doors]
    return Photograph(file.getvalue(), seen(plan.walls), doors, start, goal, pitch, about)


def on_a_table(dice, page, width):
    """The page in perspective, under uneven light and a shadow, with blur and noise."""
    height = width * 3 // 4
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    tilt = [(dice.uniform(-0.06, 0.06), dice.uniform(-0.04, 0.04)) for _ in square]
    placed = (square * (0.72, 0.9) + (0.14, 0.05) + tilt) * (width, height)
    view = ProjectiveTransform.from_estimate(square * page.width, placed)
    back = np.linalg.inv(view.params)
    warp = (width, height), Image.PERSPECTIVE, (back / back[2, 2]).ravel()[:8], Image.BICUBIC
    y, x = np.ogrid[:height, :width]
    x, y = (x / width).astype(np.float32), (y / width).astype(np.float32)
    grain = 1 + 0.18 * np.sin(150 * y + 4 * np.sin(9 * x))
    wood = np.float32(dice.choice([(125, 85, 50), (60, 45, 35), (170, 170, 175), (200, 160, 110)]))
    image = Image.fromarray((grain[..., None] * wood).astype(np.uint8))
    warped = page.convert("RGBA").transform(*warp)
    image.paste(warped, mask=warped)
    image = image.filter(ImageFilter.GaussianBlur(dice.uniform(0.3, 1) * width / 900))
    angle = dice.uniform(0, math.tau)
    across = (x - dice.uniform(0.3, 0.7)) * math.cos(angle) + (y - 0.37) * math.sin(angle)
    shadow = dice.uniform(0.2, 0.55) * (1 + np.tanh(across * dice.uniform(8, 80))) / 2
    light = (1 - shadow) * (1 - 0.4 * ((x - 0.5) ** 2 + (y - 0.3) ** 2))
    noise = np.random.default_rng(dice.getrandbits(32)).standard_normal((height, width, 3), "f")
    lit = np.asarray(image) * light[..., None] + noise * dice.uniform(1, 7)
    return Image.fromarray(lit.clip(0, 255).astype(np.uint8)), view


def crossings(route, segments):
    """How many of the segments the route crosses."""
    route = np.array(route, dtype=float) + np.array([0.013, 0.007])  # off any exact corner
    a, b = route[:-1, None], route[1:, None]
    c, d = segments[None, :, 0], segments[None, :, 1]

    def side(p, q, r):
        along, to = q - p, r - p
        return along[..., 0] * to[..., 1] > along[..., 1] * to[..., 0]

    return int(((side(a, b, c) != side(a, b, d)) & (side(c, d, a) != side(c, d, b))).sum())


def follows_the_solution(route, photo):
    """Whether it crosses no wall, and passes every doorway of the only route through the maze."""
    inner = photo.doors[1:-1]
    return not crossings(route, photo.walls) and all(crossings(route, door) for door in inner)
