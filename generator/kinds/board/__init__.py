"""Boards: a neighbour list becomes a map, and the map a piece."""

from generator.kinds import appearance
from generator.kinds.board.keys import LATITUDE, LONGITUDE, NUMBERS, Board
from generator.kinds.kind import Job, Kind
from generator.model.columns import ColumnUse, LeftOut, filled_columns
from generator.model.edge_headers import edge_columns
from generator.model.kit import Kit
from generator.model.neighbours import is_edge_list, list_column
from generator.model.piece import Listing
from generator.model.reads import note_read

_CODES = ("x", "y", *LONGITUDE, *LATITUDE, *appearance.COLOUR, "icon")
_TO_PRINT = 'To print one, head it "number", "owner" or "capital", or set note_column in a kit.'
_ON_A_LINK = 'A link shows its "length" or "cost", its "colour" and its "kind".'


class BoardKind(Kind[Board]):
    keys = Board

    def listing(self, spec: Board, job: Job) -> Listing:
        # A kit without a board should not wait 0.2 s for numpy and shapely.
        from generator.kinds.board.pieces import map_listing

        note_read("settings", "print.overlap")
        return map_listing(spec, job)

    def pinned(self, spec: Board, kit: Kit, layout: dict[str, object]) -> dict[str, str]:
        from generator.kinds.board.pinning import pin_file, pin_text

        return {pin_file(kit, spec): pin_text(layout)}

    def columns(self, spec: Board, kit: Kit) -> ColumnUse:
        table = kit.tables[spec.table]
        drawn = [header for role in spec.column_roles for header in role]
        drawn += (table.column("name") or table.columns[0], *spec.named_columns)
        drawn.append(spec.number_column or table.column(*NUMBERS) or "")
        stating = [*filter(None, [list_column(table)])]
        left_out = []
        if stating or spec.links:
            left = appearance.unshown(table, table.rows, [*drawn, *stating])
            left_out.append(LeftOut(spec.table, left, lambda _: _TO_PRINT))
        name = spec.links or spec.table
        if is_edge_list(links := kit.tables[name]):
            stating = edge_columns(links, spec.hide).used
            left = filled_columns(links, links.rows, [*stating, *spec.hide])
            left_out.append(LeftOut(name, left, lambda _: _ON_A_LINK))
        return ColumnUse(
            spec.column_roles,
            taken=[*stating, table.column("name") or table.columns[0]],
            left_out=left_out,
            drawn=drawn,
            drawn_codes=_CODES,
            in_manifest=stating,
        )
