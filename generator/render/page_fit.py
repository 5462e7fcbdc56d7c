"""Lays a template's page on its piece."""

from collections.abc import Callable

from generator.diagnostics import Finding, warning
from generator.drawing.piece_fit import (
    SAME_SHAPE,
    USUAL_BLEEDS,
    Measure,
    fit_of,
    lies_across,
    misfit,
    quarter_turn,
)
from generator.drawing.svg.document import Document
from generator.geometry import IDENTITY, Box, Matrix, Size, fitting
from generator.model.components import WIDEST_BLEED
from generator.model.piece import Templated
from generator.templating.cells import Source

_SAME_LENGTH = 0.3
_EXACT_SHAPE = 0.002
_LARGEST_COUNTER = 35
"""One size of counter is another with a usual bleed: 25 mm and 19 mm."""


def onto_face(
    document: Document, view: Box, size: Size, source: Source, report: Callable[[Finding], None]
) -> Matrix:
    """A page that is larger all round has bleed. Any other is scaled to the piece."""
    stated = document.stated_size()
    if view == Box(0, 0, *size) and stated in (None, size):
        return IDENTITY
    is_back = _is_back(source)
    is_turned = is_back and lies_across(view.size, size)
    face = Box(0, 0, *(size.turned() if is_turned else size))
    bleed = source.piece.bleed if source.piece else 0
    likely = (bleed, *USUAL_BLEEDS) if is_back or min(size) > _LARGEST_COUNTER else (bleed,)
    page = _at_true_size(view, stated, face.size, likely)
    if page is None and is_back and (fit := fit_of(Measure(view), face.size, bleed)):
        page = face.grown(fit.bleed)
    if page or misfit(view.size, face.size) < SAME_SHAPE:
        matrix = fitting(view, page or face, "slice")
    else:
        shape = stated or f"{view.width:g} × {view.height:g}"
        message = f"The drawing is {shape} but the piece is {size}, so it is scaled to fit."
        hint = "Give the drawing's page the size of the piece, or change the size in kit.toml."
        report(warning("template-size", message, source.place("<svg"), hint))
        matrix = fitting(view, face)
    return quarter_turn(size, "back") @ matrix if is_turned else matrix


def _is_back(source: Source) -> bool:
    """Whether it serves for the back alone, as a standee's one template does not."""
    sides = (source.piece.front, source.piece.back) if source.piece else (None, None)
    front, back = (isinstance(s, Templated) and s.template == source.file for s in sides)
    return back and not front


def _at_true_size(
    view: Box, stated: Size | None, size: Size, likely: tuple[float, ...]
) -> Box | None:
    """Where a page with bleed lies."""
    in_points = Size(*(side * 25.4 / 72 for side in view.size))
    at_300_dpi = Size(*(side * 25.4 / 300 for side in view.size))
    for page in filter(None, (stated, view.size, in_points, at_300_dpi)):
        across, down = (page.width - size.width) / 2, (page.height - size.height) / 2
        has_bleed = 1 <= across <= WIDEST_BLEED and abs(across - down) < _SAME_LENGTH
        # For a square any larger page would pass, so it must be a bleed that is likely.
        if has_bleed and misfit(view.size, size) < _EXACT_SHAPE:
            is_sure = page is stated or page is at_300_dpi
            has_bleed = abs(likely[0] - across) < _SAME_LENGTH or (
                is_sure and any(abs(bleed - across) < 0.1 for bleed in likely)
            )
        if has_bleed:
            return Box(-across, -down, *page)
        if max(abs(across), abs(down)) < 1:
            break
    return None
