"""What a page shows besides its pieces: marks, captions and the footer.

Solid: cut. Dashed: fold. Hatched: glue.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from generator.drawing import paths
from generator.drawing.sketch import Sketch, micrometres
from generator.geometry import MM_PER_PT, Box, Point, Size, around, rotation, scaling, translation
from generator.impose.frame import ON_REVERSE
from generator.model.colour import WHITE
from generator.model.face import Face, Label, Layer, Path, Sketched, Stroke, transformed
from generator.model.marks import HAIRLINE, Caption, Mark, MarkKind
from generator.model.page import Page, Placement
from generator.model.piece import Drawn
from generator.render.renderer import Renderer
from generator.typeset.style import Span, Style
from generator.typeset.textbox import set_line
from generator.words import say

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

QUIET = Style(points=6.5, colour="#5c5c5c")
TILE_NAME = Style(points=9, bold=True)
BASELINE = 2.4
SCALE_BAR = 50
SAMPLE = 5.0
SPACE = 3.5
LEAST_FOR_WORDS = 45.0

_IN_THE_KEY: tuple[MarkKind, ...] = ("cut", "fold", "glue", "align")

Entry = tuple[MarkKind | None, str, float]
"""Of the key: the mark to show if any, the words, and the width of both."""


def furnished(page: Page, footer: str, renderer: Renderer) -> Page:
    """The page with further placements, none of them a piece. A blank page stays blank."""
    added = []
    if page.marks or page.captions:
        added.append(Placement(_marks_face(page, renderer), Box(0, 0, *page.size)))
    if page.footer:
        upwards = page.footer.height > page.footer.width
        size = page.footer.size.turned() if upwards else page.footer.size
        face = _footer_face(page, footer, size, renderer)
        added.append(Placement(face, page.footer, turn=270 * upwards, clip=page.footer.grown(1)))
    return page._replace(placements=(*page.placements, *added))


def _marks_face(page: Page, renderer: Renderer) -> Face:
    words: list[Layer] = []
    backings = []
    for caption in page.captions:
        style = Style(points=caption.points, align=caption.align)
        if caption.heading:
            accent = renderer.kit.settings.theme.accent
            style = style._replace(family="heading", bold=True, colour=accent)
        height = caption.points * MM_PER_PT
        block = set_line([Span(caption.text)], style, (0, height * HALF_CAPITAL), renderer.fonts)
        placed = translation(*caption.at) @ rotation(caption.turn)
        words += (transformed(layer, placed) for layer in renderer.text_layers(block))
        glued = (around(mark.points) for mark in page.marks if mark.kind == "glue")
        if any(area.holds(Box(*caption.at, 0, 0)) for area in glued):
            backings.append(_backing(caption, Size(block.width + 1.5, height + 0.4)))
    if not page.marks:
        return Face(page.size, tuple(words))
    sketch = _marks_sketch(
        page.size, page.marks, tuple(backings), renderer.kit.settings.print.low_ink
    )
    art = renderer.face(Drawn(sketch), page.size)
    return Face(page.size, (*art.layers, *words))


@lru_cache(maxsize=128)
def _marks_sketch(
    size: Size, marks: tuple[Mark, ...], backings: tuple[Box, ...], low_ink: bool
) -> Sketched:
    """Most pages of a deck have the same marks."""
    sketch = Sketch(size)
    _draw_marks(sketch, [mark for mark in marks if mark.kind == "glue"], low_ink)
    for box in backings:
        sketch.rect(box, WHITE)
    _draw_marks(sketch, [mark for mark in marks if mark.kind != "glue"], low_ink)
    return sketch.finished()


def _backing(caption: Caption, size: Size) -> Box:
    """Keeps the hatching from running through the words."""
    width, height = size.turned() if caption.turn % 180 else size
    return Box(caption.at[0] - width / 2, caption.at[1] - height / 2, width, height)


def _draw_marks(sketch: Sketch, marks: Sequence[Mark], low_ink: bool = False) -> None:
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


def _footer_face(page: Page, words: str, size: Size, renderer: Renderer) -> Face:
    layers: list[Layer] = []
    left, right = 0.0, size.width
    tile = next((placement.name for placement in page.placements if placement.name), "")
    if tile:
        name = set_line(
            [Span(say("footer.tile", tile=tile))], TILE_NAME, (0, BASELINE), renderer.fonts
        )
        layers += renderer.text_layers(name)
        left = name.width + SPACE
    key = _key(page, renderer)
    bar = SCALE_BAR if _shows_true_size(page) else 0
    # On a narrow page the scale bar shrinks and goes first, and then the key from its end.
    while (bar or key) and _width(key, bar) > right - left - LEAST_FOR_WORDS:
        bar, key = (max(0, bar - 30), key) if bar else (0, key[:-1])
    if bar or key:
        layers += renderer.face(Drawn(_key_sketch(key, bar, size)), size).layers
        right -= _width(key, bar)
    span = Span(
        _shortened(words, right - left, renderer), place=renderer.kit.settings.place("title")
    )
    layers += renderer.text_layers(set_line([span], QUIET, (left, BASELINE), renderer.fonts))
    return Face(size, tuple(layers))


def _shows_true_size(page: Page) -> bool:
    pieces = (placement.piece for placement in page.placements if placement.piece)
    return page.role != "back" and any(not piece.is_flowed for piece in pieces)


def _key(page: Page, renderer: Renderer) -> tuple[Entry, ...]:
    used = {"cut" if mark.kind in AROUND_A_PIECE else mark.kind for mark in page.marks}
    entries: list[tuple[MarkKind | None, str]] = [
        (kind, say(f"footer.mark_{kind}")) for kind in _IN_THE_KEY if kind in used
    ]
    if "crop" in used:
        # It goes without a sample, which would be taken for a mark to cut at.
        entries.insert(0, (None, say("footer.crop_marks")))
    if page.role == "front" and page.backs in ON_REVERSE:
        entries.append((None, say(f"footer.backs_{page.backs}")))
    return tuple(
        (kind, words, renderer.fonts.width(words, QUIET) + (SAMPLE + 1 if kind else 0))
        for kind, words in entries
    )


def _width(key: Sequence[Entry], bar: int) -> float:
    label = 8.5
    return sum(width + SPACE for _, _, width in key) + (SPACE + label + bar if bar else 0)


@lru_cache(maxsize=64)
def _key_sketch(key: tuple[Entry, ...], bar: int, size: Size) -> Sketched:
    sketch, words_look = Sketch(size), (QUIET.points, QUIET.colour)
    x = size.width - _width(key, bar) + SPACE
    samples: list[Mark] = []
    for kind, words, width in key:
        if kind:
            samples += _sample(kind, Box(x, 0.5, SAMPLE, BASELINE - 0.3))
        sketch.text(Label(words, (x + (SAMPLE + 1 if kind else 0), BASELINE), *words_look))
        x += width + SPACE
    _draw_marks(sketch, samples)
    if bar:
        start = size.width - bar - 0.1
        sketch.text(Label(f"{bar} mm", (start - 1, BASELINE), *words_look, align="right"))
        ticks = (
            ((start + mm, BASELINE), (start + mm, 0.4 if mm % 10 == 0 else 1.4))
            for mm in range(0, bar + 1, 5)
        )
        sketch.lines([((start, BASELINE), (start + bar, BASELINE)), *ticks], Stroke(DARK, 0.15))
    return sketch.finished()


def _sample(kind: MarkKind, box: Box) -> list[Mark]:
    middle = box.centre[1]
    if kind == "glue":
        corners = ((box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom))
        return [Mark(kind, corners)]
    if kind == "align":
        return [Mark(kind, ((box.right - box.height, middle), (box.right, middle)))]
    return [Mark(kind, ((box.x, middle), (box.right, middle)))]


def _shortened(words: str, room: float, renderer: Renderer) -> str:
    """Leaves out the middle: the kit's name starts the footer, and the page number ends it."""
    words = " ".join(words.split())

    def keeping(letters: int) -> str:
        cut, resumed = letters - letters // 2, len(words) - letters // 2
        # Whole words, where there are any: some scripts have no spaces.
        head = words[: cut + 1].rpartition(" ")[0] or words[:cut]
        tail = words[resumed - 1 :].partition(" ")[2] or words[resumed:]
        return f"{head.rstrip(' ·,')} … {tail.lstrip(' ·,')}"

    def too_wide(text: str) -> bool:
        return renderer.fonts.width(text, QUIET) > room

    if not too_wide(words):
        return words
    fitting = bisect_left(range(len(words)), True, key=lambda letters: too_wide(keeping(letters)))
    return keeping(fitting - 1) if fitting else ""
