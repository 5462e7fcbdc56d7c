"""Lays a template's page on its piece."""

from collections.abc import Callable

from generator.diagnostics import Finding, warning
from generator.drawing.svg.document import Document
from generator.geometry import IDENTITY, Box, Matrix, Size, fitting
from generator.model.components import WIDEST_BLEED
from generator.templating.cells import Source

_SAME_LENGTH = 0.3
_SAME_SHAPE = 0.03
_EXACT_SHAPE = 0.002


def onto_face(
    document: Document, view: Box, size: Size, source: Source, report: Callable[[Finding], None]
) -> Matrix:
    """A page that is larger all round has bleed. Any other is scaled to the piece."""
    face = Box(0, 0, *size)
    stated = document.stated_size()
    if view == face and stated in (None, size):
        return IDENTITY
    misfit = abs(view.width * size.height / (view.height * size.width) - 1)
    in_points = Size(*(side * 25.4 / 72 for side in view.size))
    at_300_dpi = Size(*(side * 25.4 / 300 for side in view.size))
    for page in (stated, view.size, in_points, at_300_dpi):
        if page is None:
            continue
        across, down = (page.width - size.width) / 2, (page.height - size.height) / 2
        has_bleed = 1 <= across <= WIDEST_BLEED and abs(across - down) < _SAME_LENGTH
        # For a square any larger page would pass, so it must be the bleed that is asked for.
        if has_bleed and misfit < _EXACT_SHAPE:
            has_bleed = bool(source.piece and abs(source.piece.bleed - across) < _SAME_LENGTH)
        if has_bleed:
            return fitting(view, Box(-across, -down, *page), "slice")
        if max(abs(across), abs(down)) < 1:
            break
    if misfit < _SAME_SHAPE:
        return fitting(view, face, "slice")
    shape = stated or f"{view.width:g} × {view.height:g}"
    message = f"The drawing is {shape} but the piece is {size}, so it is scaled to fit."
    hint = "Give the drawing's page the size of the piece, or change the size in kit.toml."
    report(warning("template-size", message, source.place("<svg"), hint))
    return fitting(view, face)
