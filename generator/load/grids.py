"""Makes a `GridTable` of each table that a board draws as hexes or squares."""

from dataclasses import fields, replace

from generator.diagnostics import Finding, error, suggesting
from generator.model.grid import GridTable, MapComponent, cell_column
from generator.model.kit import Kit
from generator.model.neighbours import NEIGHBOUR_COLUMNS
from generator.model.table import Table

_SHAPES = ("hex", "square")


def with_grids(kit: Kit) -> Kit:
    """A grid without a table gets an empty one, so that later stages need no second case."""
    tables, components = dict(kit.tables), dict(kit.settings.components)
    findings: list[Finding] = []
    for board in kit.components(MapComponent):
        is_asked_for = bool(board.grid) or board.style in _SHAPES
        if not board.table and is_asked_for:
            components[board.key] = board = replace(board, table=f"{board.key} (grid)")
            tables[board.table] = Table(board.table, (board.style or "hex",), (), header_row=0)
        table = tables.get(board.table)
        if problem := _problem(board, table, is_asked_for):
            is_misspelt = not table and any(f.hint == suggesting("table") for f in kit.findings)
            findings += [] if is_misspelt or (not table and board.states("table")) else [problem]
            del components[board.key]
        elif table and (is_asked_for or _has_cells(table, board)):
            tables[board.table] = _as_grid(table, board)
    settings = replace(kit.settings, components=components)
    return replace(kit, settings=settings, tables=tables, findings=(*kit.findings, *findings))


def _has_cells(table: Table, board: MapComponent) -> bool:
    return bool(cell_column(table)) and not (board.style or table.column(*NEIGHBOUR_COLUMNS))


def _problem(board: MapComponent, table: Table | None, is_grid: bool) -> Finding | None:
    if table is None:
        hint = 'Add a line "table = …" there. For blank hexes, grid = [20, 15] will do.'
        return error("missing-key", f'[components.{board.key}] needs "table".', board.place(), hint)
    if board.grid and board.style not in (None, *_SHAPES):
        message, hint = f'A grid cannot have the style "{board.style}".', 'Use "hex" or "square".'
        return error("bad-value", message, board.place("style"), hint)
    if is_grid and not cell_column(table):
        word = board.style or "hex"
        message = f'{table.file} is a grid, but has no column "{word}".'
        hint = f'Head the column of numbers "{word}". Column 3, row 2 is 0302, C2 or 3,2.'
        return error("missing-column", message, table.place, hint)
    if isinstance(table, GridTable):
        for key in ("style", "grid", "tops", "stagger", "diagonals", "impassable"):
            if getattr(board, key) != getattr(table.keys, key):
                message = f'Two boards draw {table.file}, and differ in "{key}".'
                hint = f"Write the same under [components.{table.keys.key}], or copy the table."
                return error("bad-value", message, board.place(key), hint)
    return None


def _as_grid(table: Table, board: MapComponent) -> GridTable:
    """With each number as it prints: then 302 for 0302 is no edit, and a template finds it."""
    typed = GridTable(**{f.name: getattr(table, f.name) for f in fields(Table)}, keys=board)
    grid, column = typed.grid, typed.cell_column
    numbers = {row.number: cell.number(grid.numbering) for cell, row in grid.listed.items()}
    rows = (
        row._replace(cells={**row.cells, column: numbers.get(row.number, row.cells[column])})
        for row in table.rows
    )
    return replace(typed, rows=tuple(rows))
