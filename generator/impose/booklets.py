"""Booklets: four pages to a sheet, in the order for folding the stack and stapling the fold."""

from collections.abc import Iterator

from generator.geometry import Box, Matrix, Size, rotation, translation
from generator.impose.backs import PaperSheet, behind
from generator.impose.frame import mapped, to_back
from generator.model.components import Component
from generator.model.face import Face
from generator.model.page import Page, Placement
from generator.model.paper import FOOTER_HEIGHT, UNPRINTABLE, Backs, PrintSettings, booklet_frame
from generator.model.piece import Artwork

_FOLIO_WIDTH = 9


def booklet_sheets(
    component: Component, artwork: Artwork, settings: PrintSettings, reverse: Backs
) -> Iterator[PaperSheet]:
    """Of one copy, the outermost first. Each has its outer side in front."""
    piece, faces = artwork.piece, artwork.fronts
    # Upright unless that is overruled, as all two-sided pages are.
    paper = settings.paper.turned() if settings.orientation == "landscape" else settings.paper
    is_bound_at_top = piece.size.height != settings.paper.width
    boxes, turn = _halves(piece.size, paper, is_bound_at_top)
    frame = booklet_frame(piece.size, settings)
    over = _to_back(paper, settings, reverse, spare=frame.x - UNPRINTABLE)

    def reverse_side(front: Placement, face: Face) -> Placement:
        back = behind(front, face, over)
        return back._replace(side="front", turn=(back.turn + 180 * is_bound_at_top) % 360)

    blank = Page(paper, components=(component.key,), stock=component.stock, backs=reverse)
    for first in range(0, len(faces) // 2, 2):
        last = len(faces) - 1 - first
        late, early = (
            Placement(faces[index], box, piece, turn=turn)
            for index, box in zip((last, first), boxes, strict=True)
        )
        inner = reverse_side(early, faces[first + 1]), reverse_side(late, faces[last - 1])
        foot = Box(frame.x, frame.bottom - FOOTER_HEIGHT, frame.width, FOOTER_HEIGHT)
        foot = foot._replace(x=foot.x + _FOLIO_WIDTH, width=foot.width - _FOLIO_WIDTH)
        footer = None if first else mapped(foot, late.transform)
        yield PaperSheet(
            blank._replace(placements=(late, early), footer=footer),
            blank._replace(placements=inner),
        )


def _halves(page: Size, paper: Size, is_bound_at_top: bool) -> tuple[list[Box], int]:
    """Where the last and the first page lie, and how they are turned."""
    second = Box(0, page.height, *page) if is_bound_at_top else Box(page.width, 0, *page)
    spread = Size(second.right, second.bottom)
    turn = 0 if spread.fits_in(paper) else 270
    onto_paper = (
        translation(paper.width / 2, paper.height / 2)
        @ rotation(turn)
        @ translation(-spread.width / 2, -spread.height / 2)
    )
    return [mapped(box, onto_paper) for box in (Box(0, 0, *page), second)], turn


def _to_back(paper: Size, settings: PrintSettings, reverse: Backs, spare: float) -> Matrix:
    """The printer's offset is made good only as far as the text stays printable."""
    x, y = (max(-spare, min(spare, offset)) for offset in (settings.offset_x, settings.offset_y))
    return translation(x - settings.offset_x, y - settings.offset_y) @ to_back(
        paper, settings, reverse
    )
