"""Boards: a table becomes a map, and the map a piece.

`model.neighbours.map_of` is the one way from a table to its map, be it a neighbour list, an edge
list or a grid. So checks, `[play]` and the referee sheet serve them all.

- `maps` lays out regions and points.
- `railway` lays out routes. Each track is a springy rod, which grows if its spaces lack room.
- `grid` draws hexes and squares. Whatever wavers depends only on its place, so an edit changes
  only the tiles near it.

The first two give a `BoardMap`, which `maps.verify` measures against the table. They also record a
`Layout`. The pipeline hands back an earlier one through `Job.layouts`, and `maps.holding` keeps
what still fits. With no edit, a map drawn from its own layout must have the same digest.
"""

from collections.abc import Iterator

from generator.diagnostics import Finding, warning
from generator.kinds import appearance
from generator.kinds.board.keys import (
    GRID_KEYS,
    LATITUDE,
    LONGITUDE,
    NOT_FOR_GRIDS,
    NUMBERS,
    Board,
)
from generator.kinds.kind import Job, Kind
from generator.model.columns import ColumnUse, LeftOut, filled_columns, hidden_columns
from generator.model.coordinates import axes_of
from generator.model.edge_headers import edge_columns
from generator.model.grid import CELL_NAME, FEATURES, TERRAIN, GridTable
from generator.model.kit import Kit
from generator.model.neighbours import is_edge_list, list_column
from generator.model.piece import Listing
from generator.model.reads import note_read

_CODES = ("x", "y", *LONGITUDE, *LATITUDE, *appearance.COLOUR, "icon")
_TO_PRINT = 'To print one, head it "number", "owner" or "capital", or set note_column in a kit.'
_IN_A_CELL = 'A cell shows its "terrain", "name", "road", "river", "owner" and "number".'
_ON_A_LINK = 'A link shows its "length" or "cost", its "colour" and its "kind".'


class BoardKind(Kind[Board]):
    keys = Board

    def listing(self, spec: Board, job: Job) -> Listing:
        note_read("settings", "print.overlap")
        table = job.kit.tables[spec.table]
        job.findings.extend(_idle_keys(spec, isinstance(table, GridTable)))
        # A kit without a board should not wait 0.2 s for numpy and shapely.
        if isinstance(table, GridTable):
            from generator.kinds.board.grid.pieces import grid_listing

            return grid_listing(spec, table, job)
        from generator.kinds.board.pieces import map_listing

        return map_listing(spec, job)

    def pinned(self, spec: Board, kit: Kit, layout: dict[str, object]) -> dict[str, str]:
        from generator.kinds.board.pinning import pin_file, pin_text

        is_grid = isinstance(kit.tables[spec.table], GridTable)
        return {} if is_grid else {pin_file(kit, spec, to_write=True): pin_text(layout)}

    def columns(self, spec: Board, kit: Kit) -> ColumnUse:
        table = kit.tables[spec.table]
        if isinstance(table, GridTable):
            return _grid_columns(spec, table)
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


def _idle_keys(spec: Board, is_grid: bool) -> Iterator[Finding]:
    for key in filter(spec.states, NOT_FOR_GRIDS if is_grid else GRID_KEYS):
        message = (
            f'"{key}" does nothing on a board {"of" if is_grid else "without"} hexes or squares.'
        )
        yield warning("unused-option", message, spec.place(key), "Take that line out.")


def _grid_columns(spec: Board, table: GridTable) -> ColumnUse:
    positions = (LONGITUDE, LATITUDE, ["x"], ["y"], ["terrain"])
    roles = [role for role in spec.column_roles if role not in positions]
    roles += (TERRAIN, CELL_NAME, *FEATURES.values())
    # Of two columns that mean the same, only the first is read.
    drawn = [*filter(None, (table.column(*role) for role in roles)), *spec.named_columns]
    drawn.append(spec.number_column or table.column(*NUMBERS) or "")
    lines = filter(None, (table.column(*headers) for headers in FEATURES.values()))
    stating = [table.cell_column, *(c for c in lines if c not in hidden_columns(table, spec))]
    if (axes := axes_of(table.columns)) and axes.joined == table.cell_column:
        stating += axes[:2]
    left = appearance.unshown(table, table.rows, [*drawn, *stating])
    return ColumnUse(
        roles,
        taken=[*stating, *drawn],
        left_out=[LeftOut(spec.table, left, lambda _: _IN_A_CELL)],
        drawn=drawn,
        drawn_codes=_CODES,
        in_manifest=stating,
    )
