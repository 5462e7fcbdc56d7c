"""Boards: a neighbour list becomes a map, and the map a piece."""

from generator.kinds import appearance
from generator.kinds.board.keys import LATITUDE, LONGITUDE, NUMBERS, Board
from generator.kinds.kind import Job, Kind
from generator.kinds.standees.reading import widest_base
from generator.model.columns import ColumnUse, LeftOut
from generator.model.kit import Kit
from generator.model.neighbours import NEIGHBOUR_COLUMNS, is_neighbour_list
from generator.model.piece import Listing
from generator.model.reads import note_read

_CODES = ("x", "y", *LONGITUDE, *LATITUDE, *appearance.COLOUR, "icon")
_TO_PRINT = 'To print one, head it "number", "owner" or "capital", or set note_column in a kit.'


class BoardKind(Kind[Board]):
    keys = Board

    def listing(self, spec: Board, job: Job) -> Listing:
        # A kit without a board should not wait 0.2 s for numpy and shapely.
        from generator.kinds.board.pieces import board_entry, board_pieces, lay_out_board

        note_read("settings", "print.overlap")
        kit, findings = job.kit, job.findings
        board_map = lay_out_board(kit, spec, widest_base(kit), job.fonts, findings)
        pieces = board_pieces(kit, spec, board_map)
        entry = board_entry(pieces[0].id, board_map) if pieces else None
        return Listing(spec, pieces, map_entry=entry, smallest_spot=board_map.smallest_spot)

    def columns(self, spec: Board, kit: Kit) -> ColumnUse:
        table = kit.tables[spec.table]
        drawn = [header for role in spec.column_roles for header in role]
        drawn += (table.column("name") or table.columns[0], *spec.named_columns)
        drawn.append(spec.number_column or table.column(*NUMBERS) or "")
        left = appearance.unshown(table, table.rows, [*drawn, *NEIGHBOUR_COLUMNS])
        return ColumnUse(
            spec.column_roles,
            left_out=[LeftOut(spec.table, left, lambda _: _TO_PRINT)] * is_neighbour_list(table),
            drawn=drawn,
            drawn_codes=_CODES,
            in_manifest=[table.column(*NEIGHBOUR_COLUMNS) or ""],
        )
