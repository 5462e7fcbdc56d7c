"""What a page shows besides its pieces: marks, captions and the footer."""

from collections.abc import Sequence
from functools import lru_cache

from generator.drawing.sketch import drawing_of, element
from generator.export.page_marks.footer import footer_face
from generator.export.page_marks.marks import mark_elements
from generator.geometry import MM_PER_PT, Box, Point, Size, rotation, translation
from generator.model.colour import WHITE
from generator.model.face import Face, Layer, transformed
from generator.model.marks import Caption, Mark
from generator.model.page import Page, Placement
from generator.model.piece import Drawn
from generator.render.renderer import Renderer
from generator.typeset.style import Span, Style
from generator.typeset.textbox import set_line

HALF_CAPITAL = 0.33
"""From the middle of a line of text to its baseline, in type sizes."""


def furnished(page: Page, footer: str, renderer: Renderer) -> Page:
    """The page with further placements, none of them a piece. A blank page stays blank."""
    added = []
    if page.marks or page.captions:
        added.append(Placement(_marks_face(page, renderer), Box(0, 0, *page.size)))
    if page.footer:
        upwards = page.footer.height > page.footer.width
        size = page.footer.size.turned() if upwards else page.footer.size
        face = footer_face(page, footer, size, renderer)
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
        if any(mark.kind == "glue" and _surrounds(mark.points, caption.at) for mark in page.marks):
            backings.append(_backing(caption, Size(block.width + 1.5, height + 0.4)))
    if not page.marks:
        return Face(page.size, tuple(words))
    svg = _marks_svg(page.size, page.marks, tuple(backings), renderer.kit.settings.print.low_ink)
    art = renderer.face(Drawn(svg), page.size)
    return Face(page.size, (*art.layers, *words))


@lru_cache(maxsize=128)
def _marks_svg(
    size: Size, marks: tuple[Mark, ...], backings: tuple[Box, ...], low_ink: bool
) -> str:
    """Most pages of a deck have the same marks, and equal art is stored once."""
    hatching = mark_elements([mark for mark in marks if mark.kind == "glue"], low_ink)
    patches = (element("rect", fill=WHITE, **box._asdict()) for box in backings)
    lines = mark_elements([mark for mark in marks if mark.kind != "glue"], low_ink)
    return drawing_of([*hatching, *patches, *lines], size)


def _backing(caption: Caption, size: Size) -> Box:
    """Keeps the hatching from running through the words."""
    width, height = size.turned() if caption.turn % 180 else size
    return Box(caption.at[0] - width / 2, caption.at[1] - height / 2, width, height)


def _surrounds(outline: Sequence[Point], point: Point) -> bool:
    xs, ys = zip(*outline, strict=True)
    return bool(min(xs) <= point[0] <= max(xs) and min(ys) <= point[1] <= max(ys))
