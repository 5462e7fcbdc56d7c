"""How each kind of mark looks. Solid: cut. Dashed: fold. Hatched: glue."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from generator.drawing.sketch import Attribute, element, number, path_data
from generator.geometry import Point, scaling, translation
from generator.model.colour import WHITE
from generator.model.marks import HAIRLINE, Mark, MarkKind

DARK = "#2b2b2b"
LOW_INK_GREY = "#8a8a8a"
HATCH_STEP = 1.8
AROUND_A_PIECE: tuple[MarkKind, ...] = ("ring", "outline")
HALO = 0.2
_KAPPA = 0.5523
"""The length of a Bézier handle that draws a quarter of a circle of radius 1."""

_LINE: Mapping[str, Attribute] = {"fill": "none", "stroke": DARK, "stroke_width": 0.2}
# In paint order. Crop marks are a grey that shows on dark art and on white paper.
_LOOKS: Mapping[MarkKind, Mapping[str, Attribute]] = {
    "glue": {"fill": "none", "stroke": "#9a9a9a", "stroke_width": 0.15},
    "seam": {"fill": "none", "stroke": DARK, "stroke_width": 0.3},
    "crop": {"fill": "none", "stroke": "#8a8a8a", "stroke_width": 0.18},
    "corner": {"fill": "none", "stroke": "#8a8a8a", "stroke_width": HAIRLINE},
    "fold": {**_LINE, "stroke_dasharray": "1.6 1.1"},
    "cut": {**_LINE, "stroke_linejoin": "round"},
    "ring": _LINE,
    "outline": {**_LINE, "stroke_linejoin": "round"},
    "align": {"fill": DARK, "stroke": WHITE, "stroke_width": 0.2, "stroke_linejoin": "round"},
}
_LOW_INK_LOOKS = {
    kind: {key: LOW_INK_GREY if value == DARK else value for key, value in look.items()}
    for kind, look in _LOOKS.items()
} | {"glue": {**_LOOKS["glue"], "stroke": "#b8b8b8"}}


def mark_elements(marks: Sequence[Mark], low_ink: bool = False) -> Iterator[str]:
    """One path for each kind, however many marks there are."""
    # To show on dark art, an outline has a white line just outside it, which is cut away, and a
    # fold has white between its dashes.
    halos = "".join(_path(_widened(mark)) for mark in marks if mark.kind in AROUND_A_PIECE)
    halos += "".join(_path(mark) for mark in marks if mark.kind == "fold")
    if halos:
        yield element("path", d=halos, fill="none", stroke=WHITE, stroke_width=HALO)
    for kind, look in (_LOW_INK_LOOKS if low_ink else _LOOKS).items():
        data = "".join(_path(mark, low_ink) for mark in marks if mark.kind == kind)
        if data:
            yield element("path", "", d=data, **look)


def _path(mark: Mark, low_ink: bool = False) -> str:
    if mark.kind == "glue":
        return "".join(map(path_data, _hatching(mark.points, HATCH_STEP * (2 if low_ink else 1))))
    if mark.kind == "ring":
        return _ellipse(*mark.points)
    if mark.kind == "align":
        return _arrowhead(*mark.points)
    return path_data(mark.points)


def _widened(mark: Mark) -> Mark:
    xs, ys = zip(*mark.points, strict=True)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    larger = scaling(1 + HALO / (max(xs) - x), 1 + HALO / (max(ys) - y))
    return mark.transformed(translation(x, y) @ larger @ translation(-x, -y))


def _hatching(outline: Sequence[Point], pitch: float) -> Iterator[Iterable[Point]]:
    """The stretches of the lines x + y = c that lie within the outline."""
    sums = [x + y for x, y in outline]
    for step in range(math.ceil(min(sums) / pitch), math.ceil(max(sums) / pitch)):
        c = step * pitch
        xs = sorted(
            x0 + (x1 - x0) * (c - x0 - y0) / (x1 + y1 - x0 - y0)
            for (x0, y0), (x1, y1) in pairwise((*outline, outline[0]))
            if (x0 + y0 <= c) != (x1 + y1 <= c)
        )
        for start, end in zip(xs[::2], xs[1::2], strict=True):
            yield (start, c - start), (end, c - end)


def _ellipse(corner: Point, opposite: Point) -> str:
    rx, ry = (opposite[0] - corner[0]) / 2, (opposite[1] - corner[1]) / 2

    def at(u: float, v: float) -> str:
        return f"{number(corner[0] + rx * (1 + u))} {number(corner[1] + ry * (1 + v))}"

    quarters = (
        f"C{at(a + _KAPPA * c, b + _KAPPA * d)} {at(c + _KAPPA * a, d + _KAPPA * b)} {at(c, d)}"
        for (a, b), (c, d) in pairwise(((1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)))
    )
    return f"M{at(1, 0)}{''.join(quarters)}Z"


def _arrowhead(base: Point, tip: Point) -> str:
    (x, y), dx, dy = base, (tip[0] - base[0]) / 2, (tip[1] - base[1]) / 2
    return path_data((tip, (x - dy, y + dx), (x + dy, y - dx)), closed=True)
