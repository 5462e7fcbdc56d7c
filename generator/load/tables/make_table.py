"""Makes a `Table` of one area of a grid. No cell is dropped without a finding."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from unicodedata import is_normalized, normalize

from generator.diagnostics import Finding, Place, error, note, quoted, rows_named, warning
from generator.load.picture_files import is_picture_name
from generator.load.tables.csv_tsv import ragged_rows
from generator.load.tables.grid import (
    CellGrid,
    GridRow,
    Reading,
    TableArea,
    column_cells,
    column_letters,
)
from generator.load.tables.label_rows import without_label_rows
from generator.load.tables.limits import MAX_CELL_LENGTH, cell_too_long, check_merged
from generator.load.tables.worksheet import Position, SheetCells, is_error
from generator.model.headers import header_role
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
        table = _as_on_sheet(table, grid.sheet, columns, area, reading, findings)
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
        _error_cell(cell, row.place(column))
        for row in table.rows
        for column, cell in row.cells.items()
        if is_error(cell)
    ]


def _error_cell(text: str, place: Place) -> Finding:
    hint = "Mend its formula in the spreadsheet, or type the value."
    return error("error-cell", f"This cell shows the error {text}.", place, hint)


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


def _as_on_sheet(
    table: Table,
    cells: SheetCells,
    columns: Mapping[int, str],
    area: TableArea,
    reading: Reading,
    findings: list[Finding],
) -> Table:
    """Heeds a workbook's hidden, struck and merged cells.

    `columns` names the table's columns by their positions in the sheet.
    """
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
                yield _error_cell(cells.texts.get(at, ""), place(at))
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
    check_merged(cells.file, sum(last - top for top, _, last in merged))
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
