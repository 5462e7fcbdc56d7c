"""The first page of `kit.pdf`: what is in the kit, and how to print and assemble it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from generator.geometry import Size
from generator.kinds.registry import KINDS
from generator.kinds.sheet.pieces import generated_sheet
from generator.model.kit import Kit
from generator.model.names import natural_order
from generator.model.page import Page
from generator.model.paper import ON_REVERSE, paper_name
from generator.model.piece import DrawnComponent, Flat, Listing, Templated, Tiled, document
from generator.model.print_jobs import PrintJob, print_jobs
from generator.words import entry_for, in_millimetres, say

COVER = "first-page"
_MOST_NAMES = 6


def cover_listing(
    kit: Kit, area: Size, components: Sequence[DrawnComponent], pages: Sequence[Page]
) -> Listing:
    """`pages` are those of the whole of `kit.pdf`, this page included."""

    def numbers(wanted: Callable[[Page], bool]) -> str:
        return page_ranges(n for n, page in enumerate(pages, start=1) if wanted(page))

    sheet = generated_sheet(kit, COVER, say("cover.title"))
    pieces = [artwork.piece for drawn in components for artwork in drawn.artworks]
    flat_kinds = sorted({piece.kind for piece in pieces if isinstance(piece.on_paper, Flat)})
    values = {
        "width": area.width,
        "runs_on": sum(sheet.key in page.components for page in pages) > 1,
        "needs": kit.settings.needs,
        "paper": paper_name(kit.settings.print.paper),
        "contents": [_contents_line(drawn, pages) for drawn in components],
        "jobs": [_job_line(job, pages) for job in print_jobs(pages)],
        "paper_pages": numbers(lambda page: page.stock == "paper"),
        "card_pages": numbers(lambda page: page.stock == "card"),
        "two_sided_pages": numbers(lambda page: page.backs in ON_REVERSE),
        "front_pages": numbers(lambda page: page.backs in ON_REVERSE and page.role == "front"),
        "fold_pages": numbers(lambda page: page.backs == "fold"),
        "back_pages": numbers(lambda page: page.backs in ON_REVERSE and page.role == "back"),
        "blank_pages": numbers(lambda page: page.role == "blank"),
        "sheets": {
            stock: sum(page.stock == stock and page.role in ("single", "front") for page in pages)
            for stock in ("paper", "card")
        },
        "backs": sorted({page.backs for page in pages}),
        "kinds": sorted({piece.kind for piece in pieces}),
        "has_booklet": any(piece.is_booklet for piece in pieces),
        "is_tiled": any(placed.name for page in pages for placed in page.placements),
        "marks": sorted({mark.kind for page in pages if _is_flat(page) for mark in page.marks}),
        "shares_sheets": any(_holds_blocks(page) for page in pages),
        "flat_kinds": flat_kinds,
        "flat_pieces": [say(entry_for("kinds", kind), kind=kind) for kind in flat_kinds],
    }
    for kind in KINDS.values():
        values |= kind.cover_values(kit)
    front = Templated("sheets/cover.md", values)
    return Listing(sheet, [document(f"{sheet.key}/contents", sheet.title, area, front)])


def page_ranges(numbers: Iterable[int]) -> str:
    """Such as "1–4, 7", from rising numbers."""
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def counted_pieces(count: int, kind: str) -> str:
    return say(entry_for("count", kind), count=count, kind=kind)


def _is_flat(page: Page) -> bool:
    return any(p.piece and isinstance(p.piece.on_paper, Flat) for p in page.placements)


def _holds_blocks(page: Page) -> bool:
    """Whether a cut through one kind of piece could run on into another."""
    return _is_flat(page) and len({(p.face.size, p.shape) for p in page.placements}) > 1


def _job_line(job: PrintJob, pages: Sequence[Page]) -> dict[str, object]:
    backs = [n for n in job.numbers if pages[n - 1].role == "back" and _is_flat(pages[n - 1])]
    return {
        "file": job.file,
        "stock": job.stock,
        "sheets": job.sheets,
        "backs": job.backs,
        "back_pages": backs,
    }


def _contents_line(drawn: DrawnComponent, pages: Sequence[Page]) -> dict[str, object]:
    name = drawn.component.key
    own = {n: page for n, page in enumerate(pages, start=1) if name in page.components}
    blanks = (n + 1 for n in own if n + 2 in own and pages[n].role == "blank")
    return {
        "title": drawn.component.heading,
        "what": _described(drawn, own.values()),
        "pages": page_ranges(sorted([*own, *blanks])),
        "stock": drawn.component.stock,
        "two_sided": any(page.backs in ON_REVERSE and page.role == "back" for page in own.values()),
        "supplied": drawn.component.supplied,
    }


def _described(drawn: DrawnComponent, pages: Iterable[Page]) -> str:
    pieces = [artwork.piece for artwork in drawn.artworks]
    first, count = pieces[0], sum(piece.copies for piece in pieces)
    if isinstance(first.on_paper, Tiled):
        tiles = {placed.name for page in pages for placed in page.placements if placed.name}
        size = in_millimetres(*first.size)
        if len(pieces) > 1:
            counted = counted_pieces(count, first.kind)
            return say("cover.several_tiled", pieces=counted, size=size, count=len(tiles))
        what = say("cover.tiled", size=size, count=len(tiles)) if tiles else size
    elif not first.is_flowed:
        names = sorted({piece.name for piece in pieces if piece.copies}, key=natural_order)
        what = counted_pieces(count, first.kind)
        is_named = len(names) <= _MOST_NAMES and all(names) and names != [drawn.component.heading]
        return say("cover.named", pieces=what, names=names) if is_named else what
    elif first.is_booklet and len(pieces) == 1:
        what = say("cover.booklet", count=len(drawn.artworks[0].fronts))
    elif len({piece.copies for piece in pieces}) > 1:
        printed = sum(len(art.fronts) * art.piece.copies for art in drawn.artworks)
        return say("cover.length_with_copies", count=printed)
    else:
        what = say("cover.length", count=sum(len(artwork.fronts) for artwork in drawn.artworks))
    return say("cover.copies", what=what, count=first.copies) if first.copies > 1 else what
