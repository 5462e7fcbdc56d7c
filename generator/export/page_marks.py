"""What a page shows besides its pieces: marks, captions and the footer."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from generator.drawing.sketch import Sketch
from generator.geometry import Box, Size
from generator.model.face import Face, Label, Layer, Sketched, Stroke
from generator.model.marks import Mark, MarkKind
from generator.model.page import Page, Placement
from generator.model.paper import ON_REVERSE
from generator.render.marks import AROUND_A_PIECE, DARK, draw_marks, marks_face
from generator.render.renderer import Renderer
from generator.typeset.style import Span, Style
from generator.typeset.textbox import set_line
from generator.words import in_millimetres, say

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
        face = marks_face(page.size, page.marks, page.captions, renderer)
        added.append(Placement(face, Box(0, 0, *page.size)))
    if page.footer:
        upwards = page.footer.height > page.footer.width
        size = page.footer.size.turned() if upwards else page.footer.size
        face = _footer_face(page, footer, size, renderer)
        added.append(Placement(face, page.footer, turn=270 * upwards, clip=page.footer.grown(1)))
    return page._replace(placements=(*page.placements, *added))


def _footer_face(page: Page, words: str, size: Size, renderer: Renderer) -> Face:
    layers: list[Layer] = []
    left, right = 0.0, size.width
    tile = next((placement for placement in page.placements if placement.name), None)
    if tile:
        if tile.piece and tile.piece.fields:  # The other rows have tiles of the same names.
            words = f"{tile.piece.name} · {words}"
        name = set_line(
            [Span(say("footer.tile", tile=tile.name))], TILE_NAME, (0, BASELINE), renderer.fonts
        )
        layers += renderer.text_layers(name)
        left = name.width + SPACE
    key = _key(page, renderer)
    bar = SCALE_BAR if _shows_true_size(page) else 0
    # On a narrow page the scale bar shrinks and goes first, and then the key from its end.
    while (bar or key) and _width(key, bar) > right - left - LEAST_FOR_WORDS:
        bar, key = (max(0, bar - 30), key) if bar else (0, key[:-1])
    if bar or key:
        layers += renderer.reused_sketch(_key_sketch(key, bar, size), size)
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
    nets = (placed.piece.net for placed in page.placements if placed.piece and placed.window)
    marks = (*page.marks, *(mark for net in nets if net for mark in net.marks))
    used = {"cut" if mark.kind in AROUND_A_PIECE else mark.kind for mark in marks}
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
    draw_marks(sketch, samples)
    if bar:
        start = size.width - bar - 0.1
        sketch.text(Label(in_millimetres(bar), (start - 1, BASELINE), *words_look, align="right"))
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
