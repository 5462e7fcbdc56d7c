"""The rows of a workbook's sheet, with findings for the cells that need a look."""

from collections.abc import Iterator, Sequence

from generator.diagnostics import Finding, Place, note, warning
from generator.load.tables.header import header_index
from generator.load.tables.limits import MAX_CELLS, too_large
from generator.load.tables.records import Record, column_letters
from generator.load.tables.sheet import Position, SheetCells

_MOST_CELL_FINDINGS = 50


def sheet_records(cells: SheetCells, findings: list[Finding]) -> list[Record]:
    records = filled_rows(cells)
    if records:
        header = records[header_index([record.cells for record in records])]
        findings += _cell_findings(cells, header)
        findings += _fill_merged(cells, header, records)
    return records


def filled_rows(cells: SheetCells) -> list[Record]:
    rows: dict[int, list[str]] = {}
    for (row, column), text in cells.texts.items():
        if row not in rows:
            rows[row] = [""] * cells.width
        rows[row][column] = text
    return [Record(number, rows[number], is_padded=True) for number in sorted(rows)]


def _place(cells: SheetCells, header: Record, position: Position) -> Place:
    row, column = position
    return Place(cells.file, row, header.cells[column].strip() or column_letters(column))


def _cell_findings(cells: SheetCells, header: Record) -> Iterator[Finding]:
    uncalculated = [(at, text) for at, text in cells.uncalculated.items() if at[0] >= header.number]
    for position, formula in uncalculated[:_MOST_CELL_FINDINGS]:
        message = f"The file stores no value for the formula {formula}, so the cell is empty."
        hint = "Open the file in a spreadsheet program and save it, which stores the values."
        yield warning("formula-without-value", message, _place(cells, header, position), hint)
    for position in cells.errors[:_MOST_CELL_FINDINGS]:
        message = f"This cell shows the error {cells.texts.get(position, '')}."
        yield warning("error-cell", message, _place(cells, header, position), "Mend its formula.")
    first_dates = {at[1]: at for at in reversed(cells.dates) if at[0] > header.number}
    for position in sorted(first_dates.values()):
        message = f"This cell is stored as a date or time, and reads {cells.texts[position]}."
        hint = "If you meant text, such as 1-2 or 3:1, format the column as text and retype it."
        yield note("date-cell", message, _place(cells, header, position), hint)
    if hidden := sorted(cells.hidden_rows.intersection(row for row, _ in cells.texts)):
        message = f"Hidden rows are read like the others. This sheet has {len(hidden)}."
        hint = "To leave a row out of the print, give it a count of 0."
        yield note("hidden-rows", message, Place(cells.file, hidden[0]), hint)


def _fill_merged(cells: SheetCells, header: Record, records: Sequence[Record]) -> list[Finding]:
    """A cell that is merged over several rows holds for each of them."""
    rows = {record.number: record.cells for record in records}
    merged = [
        (top, min(last, records[-1].number))
        for top, last in sorted(cells.merged_down)
        if top[0] > header.number and top in cells.texts
    ]
    if sum(last - top[0] for top, last in merged) > MAX_CELLS:
        raise too_large(f"More than {MAX_CELLS:,} cells are merged.", Place(cells.file))
    for (row, column), last in merged:
        for covered in filter(None, map(rows.get, range(row + 1, last + 1))):
            covered[column] = cells.texts[row, column]
    message = "A cell that is merged over several rows counts for each of them."
    return [note("merged-cells", message, _place(cells, header, top)) for top, _ in merged[:1]]
