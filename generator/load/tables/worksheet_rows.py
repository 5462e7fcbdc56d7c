"""The rows of a workbook's sheet, and what its hidden, struck and merged cells mean for a table."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from generator.diagnostics import Finding, Place, error, note, quoted, rows_named
from generator.load.tables.grid import CellGrid, GridRow, TableArea, column_letters
from generator.load.tables.limits import MAX_CELLS, too_large
from generator.load.tables.reading import Reading
from generator.load.tables.worksheet import Position, SheetCells
from generator.model.headers import header_role
from generator.model.table import Row, Table

ERROR_HINT = "Mend its formula in the spreadsheet, or type the value."


def sheet_grid(cells: SheetCells, name: str) -> CellGrid:
    """A cell that is struck out whole keeps its text here, so that the table keeps its shape."""
    texts = cells.struck | {
        at: text for at, text in cells.texts.items() if text or at not in cells.struck
    }
    # A formula without a value may be all that its row holds.
    alone = {row for row, _ in cells.uncalculated} - {
        row for (row, _), text in texts.items() if text
    }
    texts |= {at: formula for at, formula in cells.uncalculated.items() if at[0] in alone}
    rows: dict[int, list[str]] = {}
    for (row, column), text in texts.items():
        if row not in rows:
            rows[row] = [""] * cells.width
        rows[row][column] = text
    records = [GridRow(number, rows[number]) for number in sorted(rows) if any(rows[number])]
    return CellGrid(cells.file, records, name, sheet=cells)


def as_on_sheet(
    table: Table,
    cells: SheetCells,
    columns: Mapping[int, str],
    area: TableArea,
    reading: Reading,
    findings: list[Finding],
) -> Table:
    """`columns` names the table's columns by their positions in the sheet."""
    gone = {at for at in cells.struck if not cells.texts.get(at)}
    hidden = cells.hidden_columns | {column for row, column in gone if row == area.header.number}
    table = replace(table, hidden=frozenset(columns[at] for at in hidden if at in columns))
    rows = _with_merged(table, cells, columns, findings)
    rows = _without_struck(rows, cells, gone, columns, table.hidden, findings)
    rows = _without_hidden(rows, cells, reading, findings)
    table = replace(table, rows=tuple(rows))
    numbers = {row.number for row in rows}

    def place(at: Position) -> Place:
        return Place(cells.file, at[0], columns.get(at[1], column_letters(at[1])))

    def own(positions: list[Position]) -> list[Position]:
        return [at for at in positions if at[0] in numbers and area.owns(at[1])]

    dates = (at for at in reversed(own(cells.dates)) if at[1] not in hidden)
    for at in sorted({at[1]: at for at in dates}.values()):
        message = f"This cell is stored as a date or time, and reads {cells.texts[at]}."
        hint = "If you meant text, such as 1-2 or 3:1, format the column as text and retype it."
        findings.append(note("date-cell", message, place(at), hint))

    def faults() -> Iterator[Finding]:
        known = {fault.place for fault in table.faults}
        for at in own(cells.errors):
            if place(at) not in known:
                message = f"This cell shows the error {cells.texts.get(at, '')}."
                yield error("error-cell", message, place(at), ERROR_HINT)
        for at in own(list(cells.uncalculated)):
            message = f"The file stores no value for the formula {cells.uncalculated[at]}."
            hint = "Open the file in a spreadsheet program and save it, which stores the values."
            yield error("formula-without-value", message, place(at), hint)
        for at in own(cells.pictures):
            if at[1] <= max(columns) + 1:
                message = "A picture lies in this cell, and pictures in a workbook are not printed."
                hint = (
                    'Save it beside the workbook, and type its name in a column "image".\n'
                    "If it is not meant to print, move it away from the table."
                )
                yield error("picture-in-cell", message, place(at), hint)

    return replace(table, faults=(*table.faults, *faults()))


def _with_merged(
    table: Table, cells: SheetCells, columns: Mapping[int, str], findings: list[Finding]
) -> list[Row]:
    """A cell that is merged over several rows holds for each of them."""
    rows = {row.number: dict(row.cells) for row in table.rows}
    end = max(rows, default=0)
    merged = [
        (top, columns[column], min(last, end))
        for (top, column), last in sorted(cells.merged_down)
        if top in rows and column in columns
    ]
    if sum(last - top for top, _, last in merged) > MAX_CELLS:
        raise too_large(f"More than {MAX_CELLS:,} cells are merged.", Place(cells.file))
    for top, column, last in merged:
        for covered in filter(None, map(rows.get, range(top + 1, last + 1))):
            covered[column] = rows[top][column]
    spread = [
        (row, columns[first], [columns[at] for at in columns if first < at <= last])
        for (row, first), last in cells.merged_across
        # A merged cell that is alone in its row is a label.
        if row in rows and first in columns and sum(map(bool, rows[row].values())) > 1
    ]
    for number, column, others in spread:
        rows[number] |= dict.fromkeys(others, rows[number][column])
    if copies := [at for at in merged if header_role(at[1]) == "count" and _is_titled(at, merged)]:
        message = "Name and count are merged over several rows, which may be one piece or several."
        hint = "Put one piece in one row, with line breaks. For several, unmerge the count."
        findings.append(error("merged-cells", message, Place(cells.file, *copies[0][:2]), hint))
    message = "A cell that is merged over several rows counts for each of them."
    findings += (note("merged-cells", message, Place(cells.file, *at[:2])) for at in merged[:1])
    return [row._replace(cells=rows[row.number]) for row in table.rows]


def _is_titled(span: tuple[int, str, int], merged: list[tuple[int, str, int]]) -> bool:
    """Whether a title is merged over the same rows."""
    return any(header_role(column) == "title" for top, column, _ in merged if top == span[0])


def _without_struck(
    rows: list[Row],
    cells: SheetCells,
    gone: set[Position],
    columns: Mapping[int, str],
    hidden: frozenset[str],
    findings: list[Finding],
) -> list[Row]:
    """`gone` are the cells that are struck out whole."""
    numbers = {row.number for row in rows}
    touched = sorted(at for at in cells.struck if at[0] in numbers and at[1] in columns)
    if not touched:
        return rows
    kept, doubts = [], []
    for row in rows:
        struck = {name for index, name in columns.items() if (row.number, index) in gone}
        left = {name: "" if name in struck else cell for name, cell in row.cells.items()}
        if any(cell for name, cell in left.items() if name not in hidden) or not struck:
            kept.append(row._replace(cells=left))
            naming = (name for name in struck if header_role(name) in ("title", "count"))
            doubts += [row.place(name) for name in sorted(naming)]
    texts = quoted(cells.struck[at] for at in touched)
    message = (
        f"What is struck out is not printed: in {texts} ({rows_named(r for r, _ in touched)})."
    )
    findings.append(note("struck-text", message, Place(cells.file, touched[0][0])))
    if doubts:
        where = rows_named(place.line or 0 for place in doubts)
        message = f"The name or count is struck out, but not the rest of the piece ({where})."
        hint = "To drop the piece, strike out its whole row. To keep it, type the cell anew."
        findings.append(error("struck-name", message, doubts[0], hint))
    return kept


def _without_hidden(
    rows: list[Row], cells: SheetCells, reading: Reading, findings: list[Finding]
) -> list[Row]:
    hidden = [row.number for row in rows if row.number in cells.hidden_rows]
    if hidden and reading.source.hidden_rows is None:
        message = (
            f"The sheet hides or filters out {rows_named(hidden)}. "
            "That may be only for looking at it, or to keep them out of the game."
        )
        hint = (
            f"To print them too: {reading.setting('hidden_rows', 'print')}.\n"
            f"To leave them out: {reading.setting('hidden_rows', 'skip')}."
        )
        findings.append(error("hidden-rows", message, Place(cells.file, hidden[0]), hint))
    skips = reading.source.hidden_rows == "skip"
    return [row for row in rows if not (skips and row.number in cells.hidden_rows)]
