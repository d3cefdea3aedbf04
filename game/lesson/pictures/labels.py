"""Choosing the labels of one frame, and drawing them."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from game.basics.arrays import Bools, Ints
from game.canvas.colors import RGB
from game.lesson.frames import Frame
from game.lesson.pictures.figures import Figure, FreeFigure
from game.lesson.pictures.lettering import Label, Lettering, Room, call_out, pill_size, value_text
from game.lesson.pictures.palette import Palette
from game.lesson.pictures.sheet import Area, Sheet

_ROOM_FOR_A_NAME = 26  # with vertices closer than this, a name would hide what it names


def labels_of(figure: Figure, lettering: Lettering, frame: Frame, weighed: Bools) -> Lettering:
    """The labels of a frame, with the weights of these edges. What its caption cites is there."""
    lesson = figure.lesson
    shown = Lettering(lettering.size, dict(lettering.names))
    shows_weights = lesson.uses_weights and frame.shows_weights
    cited = frame.cited if shows_weights else []
    if shows_weights:
        shown.weights = {
            edge: label
            for edge, label in lettering.weights.items()
            if weighed[edge] or edge in cited
        }
    for vertex in frame.values.keys() & lettering.values.keys():
        text = value_text(lesson, frame.values[vertex])
        area = Area.around(lettering.values[vertex].area.center, *pill_size(text, shown.small))
        shown.values[vertex] = Label(text, area, shown.small)
    if lettering.is_whole:
        return shown
    return _with_cited(figure, shown, frame, cited)


def _with_cited(figure: Figure, usual: Lettering, frame: Frame, cited: list[int]) -> Lettering:
    """Give the cited labels a place first, and keep of the others those not in their way."""
    lesson = figure.lesson
    room = Room(figure.area)
    shown = Lettering(usual.size)
    shown.names = _claimed(room, usual.names, frame.named)
    shown.weights = _claimed(room, usual.weights, cited)
    clear = 0 if figure.spacing >= _ROOM_FOR_A_NAME else 14
    for vertex in frame.named:
        if vertex not in shown.names:
            name = lesson.names[vertex]
            anchor = figure.point(vertex)
            if label := call_out(room, name, anchor, is_name=True, clear=clear):
                shown.names[vertex] = label
    for edge in cited:
        if edge not in shown.weights:
            x, y = figure.weight_spots(edge)[0].tolist()
            if label := call_out(
                room, lesson.weight_text(edge), (x, y), is_name=False, clear=clear
            ):
                shown.weights[edge] = label
    shown.names |= _claimed(room, usual.names, usual.names.keys() - shown.names.keys())
    shown.weights |= _claimed(room, usual.weights, usual.weights.keys() - shown.weights.keys())
    shown.values = _claimed(room, usual.values, usual.values)
    if lesson.uses_weights and frame.shows_weights and isinstance(figure, FreeFigure):
        _add_tree_weights(figure, shown, room, np.flatnonzero(frame.moment.opened))
    return shown


def _claimed(room: Room, labels: dict[int, Label], wanted: Iterable[int]) -> dict[int, Label]:
    return {key: labels[key] for key in wanted if key in labels and room.claim(labels[key].area)}


def _add_tree_weights(figure: FreeFigure, shown: Lettering, room: Room, tree: Ints) -> None:
    """Where not all weights fit, those of the tree often do."""
    if len(shown.names) < figure.lesson.recording.n:  # weights would hide the bare vertices
        return
    for edge in set(tree.tolist()) - shown.weights.keys():
        text = figure.lesson.weight_text(edge)
        if area := room.find(figure.spots_along(edge).tolist(), *pill_size(text, shown.small)):
            shown.weights[edge] = Label(text, area, shown.small)


class Pills:
    """Gathers capsules and texts, to draw all of one colour at once."""

    def __init__(self) -> None:
        self._rims: dict[RGB, list[Area]] = defaultdict(list)
        self._fills: dict[RGB, list[Area]] = defaultdict(list)
        self._texts: list[tuple[Label, RGB, bool]] = []

    def add(
        self,
        label: Label,
        ink: RGB,
        fill: RGB | None,
        *,
        rim: RGB | None = None,
        rim_width: float = 1,
        bold: bool = True,
    ) -> None:
        if rim:
            self._rims[rim].append(label.area)
        if fill:
            self._fills[fill].append(label.area.grown(-rim_width) if rim else label.area)
        self._texts.append((label, ink, bold))

    def draw(self, sheet: Sheet, palette: Palette) -> None:
        leaders = [
            (*label.anchor, *label.area.center) for label, _, _ in self._texts if label.anchor
        ]
        sheet.lines(leaders, 1.2, palette.text)
        for layer in (self._rims, self._fills):
            for color, areas in layer.items():
                sheet.capsules(areas, color)
        for label, ink, bold in self._texts:
            sheet.write(label.text, label.area.center, label.size, ink, bold=bold, align=0.5)


def add_weights(
    pills: Pills, shown: Lettering, frame: Frame, palette: Palette, ground: RGB
) -> None:
    """The weights, on pills of the ground's colour or of that of their edge."""
    stressed = dict.fromkeys(frame.considered, palette.goal)
    stressed |= dict.fromkeys(frame.taken, palette.accent)
    stressed |= dict.fromkeys(frame.dropped, palette.alert)
    stressed |= dict.fromkeys(frame.selected, palette.text)
    moment = frame.moment
    for edge, label in shown.weights.items():
        if edge in stressed:
            pills.add(label, palette.floor, stressed[edge])
        elif moment.opened[edge] or label.anchor:
            pills.add(label, palette.text, ground)
        elif moment.kept[edge] or frame.is_over:
            pills.add(label, palette.pale_text, ground, bold=False)
        else:
            pills.add(label, palette.text, ground, bold=False)


def add_values(pills: Pills, shown: Lettering, frame: Frame, palette: Palette) -> None:
    """Distances and colours: filled when final, and hollow while they may change."""
    for vertex, label in shown.values.items():
        if frame.moment.reached[vertex]:
            pills.add(label, palette.floor, palette.accent)
        else:
            pills.add(label, palette.text, palette.floor, rim=palette.cut, rim_width=1.2)
