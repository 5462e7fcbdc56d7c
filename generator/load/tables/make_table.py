"""Makes a `Table` of one area of a grid. No cell is dropped without a finding."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from unicodedata import is_normalized, normalize

from generator.diagnostics import Finding, Place, error, warning
from generator.load.picture_files import is_picture_name
from generator.load.tables.csv_tsv import ragged_rows
from generator.load.tables.grid import CellGrid, GridRow, TableArea, column_cells, column_letters
from generator.load.tables.label_rows import without_label_rows
from generator.load.tables.limits import MAX_CELL_LENGTH, cell_too_long
from generator.load.tables.reading import Reading
from generator.load.tables.worksheet import is_error
from generator.load.tables.worksheet_rows import ERROR_HINT, as_on_sheet
from generator.model.table import Row, Table, column_key

_TYPED = re.compile(r"\\n")
_PATH = re.compile(r"(?:[A-Za-z]:|\\)\\\S*|\S*\\[^n\s]\S*")
_FILE_NAME = re.compile(r"[^\n.]*\w\.[A-Za-z]{2,4}")
# In `yes\no` the n starts a word. In `Draw\nor pass` it cannot.
_IN_A_WORD = re.compile(r"(?<=[^\W\d_])\\n(?=[aeiouyäöüéèá])")
_BEFORE_A_WORD = re.compile(
    r"\\n(a|add|after|all|an|and|any|are|as|at|attack|each|every|if|in|into|is|it|of|on|once|only|"
    r"or|other|unless|until|up|use|you|your)\b"
)


def table_of(grid: CellGrid, area: TableArea, reading: Reading, findings: list[Finding]) -> Table:
    """Raises `KitError` if its rows cannot be told apart."""
    columns = _columns(area, grid, findings)
    has_breaks = _has_typed_breaks(cell for record in area.body for cell in record.cells)
    rows = tuple(_row(record, columns, grid.file, has_breaks) for record in area.body)
    unnamed = frozenset(name for index, name in columns.items() if not area.header.cell(index))
    header_row = area.header.number or area.body[0].number
    table = Table(grid.file, tuple(columns.values()), rows, header_row, unnamed=unnamed)
    table = replace(table, faults=tuple(_error_cells(table)))
    if grid.sheet:
        table = as_on_sheet(table, grid.sheet, columns, area, reading, findings)
    if reading.makes_pieces and not grid.is_structured:
        table = without_label_rows(table, grid, area, reading, findings)
    numbers = {row.number for row in table.rows}
    if grid.separator:
        body = [record for record in area.body if record.number in numbers]
        findings += ragged_rows(grid, area._replace(body=body))
    return replace(table, faults=tuple(f for f in table.faults if f.place.line in numbers))


def _columns(area: TableArea, grid: CellGrid, findings: list[Finding]) -> dict[int, str]:
    """A distinct name for each column that has a header or holds anything, by its position."""
    header, typed = area.header, area.header.filled
    reserved, taken = set(map(column_key, typed.values())), set[str]()
    columns = {}
    for index in sorted({*typed, *column_cells(area.body)}):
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


def _row(record: GridRow, columns: Mapping[int, str], file: str, has_breaks: bool) -> Row:
    cells = {}
    for index, column in columns.items():
        cell = record.cell(index)
        if len(cell) > MAX_CELL_LENGTH:
            raise cell_too_long(Place(file, record.number, column))
        # macOS may store an accent apart from its letter.
        cell = cell if is_normalized("NFC", cell) else normalize("NFC", cell)
        cells[column] = _with_line_breaks(cell, has_breaks)
    return Row(file, record.number, cells)


def _error_cells(table: Table) -> list[Finding]:
    """A CSV file keeps the errors of the sheet that it was saved from."""
    return [
        error("error-cell", f"This cell shows the error {cell}.", row.place(column), ERROR_HINT)
        for row in table.rows
        for column, cell in row.cells.items()
        if is_error(cell)
    ]


def _has_typed_breaks(cells: Iterable[str]) -> bool:
    """Whether some cell shows that its author types line breaks."""
    return any(_with_line_breaks(cell, False) != cell for cell in cells)


def _with_line_breaks(cell: str, are_usual: bool) -> str:
    r"""Tells a typed `\n` that means a line break from a backslash that is part of the text."""
    if "\\n" not in cell or _FILE_NAME.fullmatch(cell) or is_picture_name(cell):
        return cell
    paths = [found.span() for found in _PATH.finditer(cell)]

    def read(found: re.Match[str]) -> str:
        at = found.start()
        is_doubtful = _IN_A_WORD.match(cell, at) and not _BEFORE_A_WORD.match(cell, at)
        is_in_a_path = any(start <= at < end for start, end in paths)
        is_no = re.match(r"\\no\b", cell[at : at + 4])
        return found[0] if is_in_a_path or is_no or (is_doubtful and not are_usual) else "\n"

    return _TYPED.sub(read, cell)
