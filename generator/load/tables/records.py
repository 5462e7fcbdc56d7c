"""Makes a `Table` of one block of a grid. No cell is dropped without a finding."""

from collections.abc import Mapping
from dataclasses import replace
from unicodedata import is_normalized, normalize

from generator.diagnostics import Finding, Place, error, warning
from generator.load.tables.cell_text import is_error
from generator.load.tables.grid import Block, Grid, Record, column_cells, column_letters
from generator.load.tables.label_rows import without_label_rows
from generator.load.tables.limits import MAX_CELL_LENGTH, cell_too_long
from generator.load.tables.line_breaks import has_typed_breaks, with_line_breaks
from generator.load.tables.ragged import ragged_rows
from generator.load.tables.reading import Reading
from generator.load.tables.sheet_records import ERROR_HINT, as_on_sheet
from generator.model.table import Row, Table, column_key


def table_of(grid: Grid, block: Block, reading: Reading, findings: list[Finding]) -> Table:
    """Raises `KitError` if its rows cannot be told apart."""
    columns = _columns(block, grid, findings)
    has_breaks = has_typed_breaks(cell for record in block.body for cell in record.cells)
    rows = tuple(_row(record, columns, grid.file, has_breaks) for record in block.body)
    unnamed = frozenset(name for index, name in columns.items() if not block.header.cell(index))
    header_row = block.header.number or block.body[0].number
    table = Table(grid.file, tuple(columns.values()), rows, header_row, unnamed=unnamed)
    table = replace(table, faults=tuple(_error_cells(table)))
    if grid.sheet:
        table = as_on_sheet(table, grid.sheet, columns, block, reading, findings)
    if reading.makes_pieces and not grid.is_structured:
        table = without_label_rows(table, grid, block, reading, findings)
    numbers = {row.number for row in table.rows}
    if grid.separator:
        body = [record for record in block.body if record.number in numbers]
        findings += ragged_rows(grid, block._replace(body=body))
    return replace(table, faults=tuple(f for f in table.faults if f.place.line in numbers))


def _columns(block: Block, grid: Grid, findings: list[Finding]) -> dict[int, str]:
    """A distinct name for each column that has a header or holds anything, by its position."""
    header, typed = block.header, block.header.filled
    reserved, taken = set(map(column_key, typed.values())), set[str]()
    columns = {}
    for index in sorted({*typed, *column_cells(block.body)}):
        letters = column_letters(index)
        name = base = str(typed.get(index, f"column {letters}"))
        if len(name) > MAX_CELL_LENGTH:
            raise cell_too_long(Place(grid.file, header.number))
        uses = 1
        while column_key(name) in (taken if name == typed.get(index) else taken | reserved):
            uses += 1
            name = f"{base} ({uses})"
        taken.add(column_key(name))
        columns[index] = name
        if index in typed and name != base:
            message = f'The header "{base}" is used again in column {letters}, now "{name}".'
            hint = "Give each column a name of its own."
            place = Place(grid.file, header.number, base)
            findings.append(warning("repeated-header", message, place, hint))
    return columns


def _row(record: Record, columns: Mapping[int, str], file: str, has_breaks: bool) -> Row:
    cells = {}
    for index, column in columns.items():
        cell = record.cell(index)
        if len(cell) > MAX_CELL_LENGTH:
            raise cell_too_long(Place(file, record.number, column))
        # macOS may store an accent apart from its letter.
        cell = cell if is_normalized("NFC", cell) else normalize("NFC", cell)
        cells[column] = with_line_breaks(cell, has_breaks)
    return Row(file, record.number, cells)


def _error_cells(table: Table) -> list[Finding]:
    """A CSV file keeps the errors of the sheet that it was saved from."""
    return [
        error("error-cell", f"This cell shows the error {cell}.", row.place(column), ERROR_HINT)
        for row in table.rows
        for column, cell in row.cells.items()
        if is_error(cell)
    ]
