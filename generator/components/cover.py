"""The first page of `kit.pdf`: what is in the kit, and how to print and assemble it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from generator.components.catalogue import Listing, generated_sheet
from generator.geometry import Size
from generator.model.kit import Kit
from generator.model.page import Page
from generator.model.paper import paper_name
from generator.model.piece import DrawnComponent, Piece, Templated
from generator.model.standees import Standees

COVER = "first-page"
_TWO_SIDED = ("duplex", "duplex-short", "stacked")
_MOST_NAMES = 6


def cover_listing(
    kit: Kit, area: Size, components: Sequence[DrawnComponent], pages: Sequence[Page]
) -> Listing:
    """`pages` are those of the whole of `kit.pdf`, this page included."""

    def numbers(wanted: Callable[[Page], bool]) -> str:
        return page_ranges(n for n, page in enumerate(pages, start=1) if wanted(page))

    pieces = [artwork.piece for drawn in components for artwork in drawn.artworks]
    values = {
        "needs": kit.settings.needs,
        "paper": paper_name(kit.settings.print.paper),
        "contents": [_contents_line(drawn, pages) for drawn in components],
        "paper_pages": numbers(lambda page: page.stock == "paper"),
        "card_pages": numbers(lambda page: page.stock == "card"),
        "two_sided_pages": numbers(lambda page: page.backs in _TWO_SIDED),
        "back_pages": numbers(lambda page: page.backs in _TWO_SIDED and page.role == "back"),
        "blank_pages": numbers(lambda page: page.role == "blank"),
        "sheets": {
            stock: sum(page.stock == stock and page.role in ("single", "front") for page in pages)
            for stock in ("paper", "card")
        },
        "backs": sorted({page.backs for page in pages}),
        "kinds": sorted({piece.kind for piece in pieces}),
        "is_tiled": any(placed.name for page in pages for placed in page.placements),
        "bases": sorted({standees.base for standees in kit.components(Standees)}),
    }
    front = Templated("sheets/cover.md", values)
    sheet = generated_sheet(kit, COVER, "Start here")
    return Listing(sheet, [Piece(f"{sheet.key}/contents", "sheet", sheet.title, area, front)])


def page_ranges(numbers: Iterable[int]) -> str:
    """Such as "1–4, 7", from rising numbers."""
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def _contents_line(drawn: DrawnComponent, pages: Sequence[Page]) -> dict[str, object]:
    name = drawn.component.key
    own = {n: page for n, page in enumerate(pages, start=1) if name in page.components}
    first, last = min(own, default=0), max(own, default=0)
    return {
        "title": drawn.component.heading,
        "what": _described(drawn, own.values()),
        "pages": page_ranges(range(first, last + 1)) if own else "",
        "stock": drawn.component.stock,
        "two_sided": any(page.backs in _TWO_SIDED for page in own.values()),
        "supplied": drawn.component.supplied,
    }


def _described(drawn: DrawnComponent, pages: Iterable[Page]) -> str:
    pieces = [artwork.piece for artwork in drawn.artworks]
    first, count = pieces[0], sum(piece.copies for piece in pieces)
    if first.kind == "board":
        tiles = sum(bool(placed.name) for page in pages for placed in page.placements)
        return f"{first.size}, in {tiles} tiles" if tiles > 1 else str(first.size)
    if first.kind == "sheet":
        length = sum(len(artwork.fronts) for artwork in drawn.artworks)
        copies = f", {first.copies} copies" if first.copies > 1 else ""
        return f"{length} page{'s' * (length != 1)}{copies}"
    names = sorted({piece.name for piece in pieces})
    listed = f": {', '.join(names)}" if len(names) <= _MOST_NAMES and all(names) else ""
    return f"{count} {first.kind}{'s' * (count != 1)}{listed}"
