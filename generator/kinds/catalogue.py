"""Every piece of a kit, component by component, in the order of `kit.toml`."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from generator.checks.cell_faults import cell_faults
from generator.checks.doubted_counts import doubted_counts
from generator.checks.doubted_rows import doubted_rows
from generator.checks.misspelt_columns import misspelt_columns
from generator.checks.unshown_columns import unshown_columns
from generator.diagnostics import Finding, KitError
from generator.geometry import Size
from generator.kinds.board.keys import Board
from generator.kinds.cards.keys import Cards
from generator.kinds.counters.keys import Counters
from generator.kinds.sheet.keys import Sheet
from generator.kinds.standees.keys import Standees
from generator.model.columns import unknown_listed_columns
from generator.model.components import Component, RowComponent, TableComponent
from generator.model.kit import Kit
from generator.model.piece import Drawn, Piece
from generator.model.settings import Origin
from generator.typeset.fonts import FontBook

if TYPE_CHECKING:
    from generator.kinds.board.board_map import BoardMap


class Listing(NamedTuple):
    component: Component
    pieces: list[Piece]
    legend: tuple[Drawn, Size] | None = None
    board_map: "BoardMap | None" = None


Lister = Callable[[Kit, Component, Size, FontBook, list[Finding]], Listing]


def catalogue(
    kit: Kit,
    sheet_area: Size,
    fonts: FontBook,
    findings: list[Finding],
    list_one: Lister | None = None,
) -> list[Listing]:
    list_one = list_one or listing_of
    listings = []
    findings += _idle_data(kit)
    for component in kit.settings.components.values():
        try:
            listings.append(list_one(kit, component, sheet_area, fonts, findings))
        except KitError as problem:
            findings += problem.findings
    for index, listing in enumerate(listings):
        if isinstance(listing.component, Standees) and listing.pieces:
            # It is to be read before any standee is cut out.
            listings.insert(index, _size_sheet(kit, listings, sheet_area, findings))
            break
    return listings


def pieces_of(listings: Iterable[Listing]) -> list[Piece]:
    return [piece for listing in listings for piece in listing.pieces]


def generated_sheet(kit: Kit, name: str, title: str) -> Sheet:
    """The component of a sheet that pnp-kit adds by itself, under a name that is free."""
    while name in kit.settings.components:
        name += "-2"
    return Sheet(origin=Origin(path=("components", name)), title=title, file="")


def listing_of(
    kit: Kit, component: Component, sheet_area: Size, fonts: FontBook, findings: list[Finding]
) -> Listing:
    # Each kind is imported on demand: a deck should not wait for the map libraries.
    match component:
        case Cards():
            from generator.kinds.cards.pieces import card_pieces

            return Listing(component, card_pieces(kit, component, findings))
        case Counters():
            from generator.kinds.counters.pieces import counter_pieces

            return Listing(component, counter_pieces(kit, component, findings))
        case Standees():
            from generator.kinds.standees.pieces import standee_legend, standee_pieces

            pieces = standee_pieces(kit, component, findings)
            return Listing(component, pieces, legend=standee_legend(kit, component))
        case Board():
            from generator.kinds.board.pieces import board_pieces, lay_out_board
            from generator.kinds.standees.reading import widest_base

            board_map = lay_out_board(kit, component, widest_base(kit), fonts, findings)
            pieces = board_pieces(kit, component, board_map, findings)
            return Listing(component, pieces, board_map=board_map)
        case _:
            from generator.kinds.sheet.pieces import sheet_pieces

            assert isinstance(component, Sheet)
            return Listing(component, sheet_pieces(kit, component, sheet_area, findings))


def _idle_data(kit: Kit) -> Iterator[Finding]:
    """Apart from the listings, which a preview keeps while the sheets are edited."""
    if kit.settings.tables and kit.components(Sheet):
        from generator.checks.rulings_table import misspelt_rulings

        yield from misspelt_rulings(kit)
    yield from cell_faults(kit)
    for component in kit.components(TableComponent):
        yield from unknown_listed_columns(kit, component)
        doubts = list(misspelt_columns(kit, component))
        if isinstance(component, RowComponent):
            doubts += doubted_counts(kit, component)
            doubts += doubted_rows(kit, component)
        yield from doubts
        yield from unshown_columns(kit, component, [finding.subject for finding in doubts])


def _size_sheet(kit: Kit, listings: list[Listing], area: Size, findings: list[Finding]) -> Listing:
    from generator.kinds.standees.size_sheet import NAME, TITLE, size_sheet_pieces

    standees = [piece for piece in pieces_of(listings) if piece.kind == "standee"]
    spots = [listing.board_map.smallest_spot for listing in listings if listing.board_map]
    smallest = min(spots, key=lambda spot: spot[1], default=None)
    sheet = generated_sheet(kit, NAME, TITLE)
    return Listing(sheet, size_sheet_pieces(kit, standees, smallest, area, findings, sheet.key))
