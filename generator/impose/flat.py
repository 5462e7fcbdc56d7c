"""The pages of cards and counters, with their backs."""

from collections.abc import Iterator, Sequence

from generator.diagnostics import Finding
from generator.geometry import Point, Size
from generator.impose.backs import PaperSheet, behind
from generator.impose.frame import Frame, mapped, nearest_in, printable, to_back
from generator.impose.grid import TICK, lay_out
from generator.impose.packing import Copy, PackedSheet, batches, packed
from generator.model.marks import Caption, Mark
from generator.model.page import Page, Placement
from generator.model.paper import Backs, PrintSettings
from generator.model.piece import DrawnComponent
from generator.words import say

FOLD_ADVICE_LENGTH = 46

# The full sheets of a deck are all alike.


def impose_flat(
    components: Sequence[DrawnComponent],
    settings: PrintSettings,
    reverse: Backs,
    findings: list[Finding],
) -> Iterator[PaperSheet]:
    for sheet in packed(batches(components, settings, reverse), settings, findings):
        copies = [copy for block in sheet.blocks for copy in block.copies]
        yield _with_backs(_front(sheet, copies), copies, sheet, settings)


def _front(sheet: PackedSheet, copies: Sequence[Copy]) -> Page:
    frame = sheet.frame
    left, top = _corner(sheet)
    mark_room = frame.mark_room
    if sheet.backs == "fold":
        mark_room = mark_room._replace(width=frame.room.right + TICK - mark_room.x)
    placements: list[Placement] = []
    marks: list[Mark] = []
    for fit, held in sheet.blocks:
        x, columns = left + fit.left, min(fit.columns, len(held))
        if sheet.backs == "fold":
            # The nearer to the fold, the less a crooked fold matters.
            x = frame.room.right - fit.grid.extent(columns, 1).width
        layout = lay_out(fit.grid, len(held), columns, (x, top + fit.top), frame.room, mark_room)
        marks += layout.marks
        placements += (
            Placement(art.fronts[0], box, art.piece, turn=fit.turn, clip=clip, shape=fit.grid.shape)
            for (_, art), box, clip in zip(held, layout.boxes, layout.clips, strict=True)
        )
    return Page(
        frame.page,
        tuple(placements),
        tuple(marks),
        components=_names(copies),
        stock=sheet.stock,
        footer=frame.footer,
    )


def _corner(sheet: PackedSheet) -> Point:
    """A part-filled sheet keeps the positions of a full one, so that they can be cut as a pile."""
    fits = [fit for fit, _ in sheet.blocks]
    full = [fit.grid.extent(fit.columns, fit.rows) for fit in fits]
    width = max(fit.left + size.width for fit, size in zip(fits, full, strict=True))
    height = max(full[0].height, *(block.bottom for block in sheet.blocks))
    box = sheet.frame.centred(Size(width, height))
    return box.x, box.y


def _with_backs(
    front: Page, copies: Sequence[Copy], sheet: PackedSheet, settings: PrintSettings
) -> PaperSheet:
    matrix = to_back(front.size, settings, sheet.backs)
    backed = [
        (copy, behind(placement, copy.artwork.back, matrix))
        for copy, placement in zip(copies, front.placements, strict=True)
        if copy.artwork.back is not None
    ]
    if not backed:
        return PaperSheet(front)
    front = front._replace(backs=sheet.backs)
    backs = tuple(placement for _, placement in backed)
    if sheet.backs == "fold":
        return PaperSheet(_folded(front._replace(placements=front.placements + backs), sheet.frame))
    # Cuts are made from the front. Only stacked backs may be cut out on their own, for sleeves.
    reach = printable(front.size)
    marks = (
        Mark(kind, tuple(nearest_in(reach, matrix.apply(*point)) for point in points))
        for kind, points in (front.marks if sheet.backs == "stacked" else ())
    )
    back = front._replace(
        placements=backs,
        marks=tuple(marks),
        components=_names([copy for copy, _ in backed]),
        footer=mapped(sheet.frame.footer, matrix),
    )
    return PaperSheet(front, back)


def _folded(page: Page, frame: Frame) -> Page:
    x, middle = page.size.width / 2, frame.room.centre[1]
    top, bottom = frame.mark_room.y, frame.mark_room.bottom
    if frame.room.height < 2 * FOLD_ADVICE_LENGTH:
        return page._replace(marks=(*page.marks, Mark("fold", ((x, top), (x, bottom)))))
    above = Mark("fold", ((x, top), (x, middle - FOLD_ADVICE_LENGTH / 2)))
    below = Mark("fold", ((x, middle + FOLD_ADVICE_LENGTH / 2), (x, bottom)))
    advice = Caption(say("marks.fold_and_glue"), (x, middle), turn=270)
    return page._replace(marks=(*page.marks, above, below), captions=(advice,))


def _names(copies: Sequence[Copy]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(copy.component.key for copy in copies))
