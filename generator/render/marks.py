"""Draws marks and their captions. Solid: cut. Dashed: fold. Hatched: glue."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from generator.drawing import paths
from generator.drawing.sketch import Sketch, micrometres
from generator.geometry import MM_PER_PT, Box, Point, Size, around, rotation, scaling, translation
from generator.model.colour import WHITE
from generator.model.face import Face, Layer, Path, Sketched, Stroke, transformed
from generator.model.marks import HAIRLINE, Caption, Mark, MarkKind
from generator.render.renderer import Renderer
from generator.typeset.style import Span, Style
from generator.typeset.textbox import set_line

HALF_CAPITAL = 0.33
"""From the middle of a line of text to its baseline, in type sizes."""
DARK = "#2b2b2b"
HATCH_STEP = 1.8
AROUND_A_PIECE: tuple[MarkKind, ...] = ("ring", "outline")
HALO = 0.2
_KAPPA = 0.5523
"""The length of a Bézier handle that draws a quarter of a circle of radius 1."""

# In paint order. Crop marks are a grey that shows on dark art and on white paper.
_STROKES: Mapping[MarkKind, Stroke] = {
    "glue": Stroke("#9a9a9a", 0.15),
    "seam": Stroke(DARK, 0.3),
    "crop": Stroke("#8a8a8a", 0.18),
    "corner": Stroke("#8a8a8a", HAIRLINE),
    "fold": Stroke(DARK, 0.2, dashes=(1.6, 1.1)),
    "cut": Stroke(DARK, 0.2, join="round"),
    "ring": Stroke(DARK, 0.2),
    "outline": Stroke(DARK, 0.2, join="round"),
    "align": Stroke(WHITE, 0.2, join="round"),
}
_IN_LOW_INK: Mapping[object, str] = {DARK: "#8a8a8a", "#9a9a9a": "#b8b8b8"}


def marks_face(
    size: Size, marks: tuple[Mark, ...], captions: Sequence[Caption], renderer: Renderer
) -> Face:
    words: list[Layer] = []
    backings = []
    for caption in captions:
        style = Style(points=caption.points, align=caption.align)
        if caption.heading:
            accent = renderer.kit.settings.theme.accent
            style = style._replace(family="heading", bold=True, colour=accent)
        height = caption.points * MM_PER_PT
        block = set_line([Span(caption.text)], style, (0, height * HALF_CAPITAL), renderer.fonts)
        placed = translation(*caption.at) @ rotation(caption.turn)
        words += (transformed(layer, placed) for layer in renderer.text_layers(block))
        glued = (around(mark.points) for mark in marks if mark.kind == "glue")
        if any(area.holds(Box(*caption.at, 0, 0)) for area in glued):
            backings.append(_backing(caption, Size(block.width + 1.5, height + 0.4)))
    if not marks:
        return Face(size, tuple(words))
    sketch = _marks_sketch(size, marks, tuple(backings), renderer.kit.settings.print.low_ink)
    return Face(size, (*renderer.reused_sketch(sketch, size), *words))


@lru_cache(maxsize=128)
def _marks_sketch(
    size: Size, marks: tuple[Mark, ...], backings: tuple[Box, ...], low_ink: bool
) -> Sketched:
    """Most pages of a deck have the same marks."""
    sketch = Sketch(size)
    draw_marks(sketch, [mark for mark in marks if mark.kind == "glue"], low_ink)
    for box in backings:
        sketch.rect(box, WHITE)
    draw_marks(sketch, [mark for mark in marks if mark.kind != "glue"], low_ink)
    return sketch.finished()


def _backing(caption: Caption, size: Size) -> Box:
    """Keeps the hatching from running through the words."""
    width, height = size.turned() if caption.turn % 180 else size
    return Box(caption.at[0] - width / 2, caption.at[1] - height / 2, width, height)


def draw_marks(sketch: Sketch, marks: Sequence[Mark], low_ink: bool = False) -> None:
    """One path for each kind, however many marks there are."""
    # To show on dark art, an outline has a white line just outside it, which is cut away, and a
    # fold has white between its dashes.
    halos = [_path(_widened(mark)) for mark in marks if mark.kind in AROUND_A_PIECE]
    halos += [_path(mark) for mark in marks if mark.kind == "fold"]
    sketch.path(paths.joined(halos), stroke=Stroke(WHITE, HALO))
    paler = _IN_LOW_INK if low_ink else {}
    for kind, stroke in _STROKES.items():
        path = paths.joined([_path(mark, low_ink) for mark in marks if mark.kind == kind])
        fill = paler.get(DARK, DARK) if kind == "align" else None
        sketch.path(path, fill, stroke._replace(paint=paler.get(stroke.paint, stroke.paint)))


def _path(mark: Mark, low_ink: bool = False) -> Path:
    if mark.kind == "ring":
        return _ellipse(*mark.points)
    lines: Iterable[Iterable[Point]] = [mark.points]
    if mark.kind == "glue":
        lines = _hatching(mark.points, HATCH_STEP * (2 if low_ink else 1))
    elif mark.kind == "align":
        lines = [_arrowhead(*mark.points)]
    return paths.polylines(lines, mark.kind == "align", micrometres)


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


def _ellipse(corner: Point, opposite: Point) -> Path:
    rx, ry = (opposite[0] - corner[0]) / 2, (opposite[1] - corner[1]) / 2

    def at(u: float, v: float) -> Point:
        return corner[0] + rx * (1 + u), corner[1] + ry * (1 + v)

    quarters = (
        ("C", at(a + _KAPPA * c, b + _KAPPA * d) + at(c + _KAPPA * a, d + _KAPPA * b) + at(c, d))
        for (a, b), (c, d) in pairwise(((1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)))
    )
    return paths.traced([("M", at(1, 0)), *quarters, paths.CLOSE], micrometres)


def _arrowhead(base: Point, tip: Point) -> list[Point]:
    (x, y), dx, dy = base, (tip[0] - base[0]) / 2, (tip[1] - base[1]) / 2
    return [tip, (x - dy, y + dx), (x + dy, y - dx)]
