"""The pages of a booklet: halves of the paper, with margins and page numbers of their own."""

from collections.abc import Sequence

from generator.diagnostics import KitError, error
from generator.geometry import Box, Size, translation
from generator.kinds.sheet.keys import Sheet
from generator.kinds.sheet.styles import QUIET, text_accent
from generator.model.face import Face, transformed
from generator.model.paper import (
    BOOKLET_FOOT,
    FOOTER_HEIGHT,
    SMALLEST_AREA,
    PrintSettings,
    booklet_frame,
    paper_name,
)
from generator.model.piece import Piece
from generator.render.renderer import Renderer
from generator.typeset.style import Span, Style
from generator.typeset.textbox import set_line

PAGES_ON_A_SHEET = 4
_FOLIO = Style(points=9, bold=True)
_RUNNING_TITLE = Style(points=7, colour=QUIET)
_BASELINE = FOOTER_HEIGHT - 0.8


def page_size(sheet: Sheet, settings: PrintSettings) -> Size:
    """Raises `KitError` if it leaves too little room for text."""
    half = Size(settings.paper.height / 2, settings.paper.width)
    half = half.turned() if sheet.landscape else half
    if not SMALLEST_AREA.fits_in(text_room(half, settings).size):
        message = (
            f"Folded, {paper_name(settings.paper)} paper has less than {SMALLEST_AREA} "
            "to print on within its margins."
        )
        hint = 'Use larger paper or narrower margins, or leave out "fold".'
        raise KitError(error("paper-too-small", message, sheet.place("fold"), hint))
    return half


def text_room(page: Size, settings: PrintSettings) -> Box:
    frame = booklet_frame(page, settings)
    return frame._replace(height=frame.height - BOOKLET_FOOT)


def numbered(texts: Sequence[Face], piece: Piece, renderer: Renderer) -> tuple[Face, ...]:
    """Each text on a whole page. The foot of the last is left to the kit's footer."""
    kit, fonts, page, name = renderer.kit, renderer.fonts, piece.size, piece.name
    frame = booklet_frame(page, kit.settings.print)
    y, folio = frame.bottom - FOOTER_HEIGHT + _BASELINE, _FOLIO._replace(colour=text_accent(kit))
    titles = (" · ".join(dict.fromkeys((kit.title, name))), name, "")
    title = next(t for t in titles if fonts.width(t, _RUNNING_TITLE) < frame.width - 15)
    left, right = (frame.x, y), (frame.right, y)
    faces = []
    for number, text in enumerate(texts, start=1):
        # The number stands at the outer edge. Pages that are bound at the top have none.
        is_on_left = number % 2 == 0 and (
            page.height == kit.settings.print.paper.width or number == len(texts)
        )
        foot = [(str(number), folio, is_on_left)]
        foot += [(title, _RUNNING_TITLE, not is_on_left)] if title and number < len(texts) else []
        layers = [transformed(layer, translation(frame.x, frame.y)) for layer in text.layers]
        for words, style, at_left in foot:
            span = Span(words, place=kit.settings.place("title"))
            style = style._replace(align="left" if at_left else "right")
            layers += renderer.text_layers(
                set_line([span], style, left if at_left else right, fonts)
            )
        faces.append(Face(page, tuple(layers)))
    return tuple(faces)
