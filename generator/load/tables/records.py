"""Makes a `Table` of the rows of a file. No cell is dropped without a finding."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, Place, counted, error, note, warning
from generator.load.tables.header import header_index
from generator.load.tables.limits import MAX_CELL_LENGTH, cell_too_long
from generator.model.table import Row, Table, column_key, trimmed

_MOST_RAGGED_ROWS = 20
_PATH = re.compile(r"[^\n.]*\.(png|jpe?g|svg|md|ttf|otf)", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))


class Record(NamedTuple):
    """A row that is not blank."""

    number: int
    cells: list[str]
    is_padded: bool
    """In a workbook every row has every column, so none can be ragged."""


def table_of(records: Sequence[Record], file: str, findings: list[Finding]) -> Table:
    if not records:
        hint = "Put the names of the columns in the first row, and a row for each piece below."
        raise KitError(error("empty-table", "The table is empty.", Place(file), hint))
    start = header_index([record.cells for record in records])
    header, *body = records[start:]
    if start:
        findings.append(_title_note(records[:start], header, file))
    body = _without_repeated_header(header, body, file, findings)
    columns = _columns(header, body, file, findings)
    if not header.is_padded:
        findings += _ragged_rows(header, body, columns, file)
    rows = tuple(_row(record, columns, file) for record in body)
    return Table(file, tuple(columns.values()), rows, header.number)


def column_letters(index: int) -> str:
    """A for 0, as a spreadsheet program names it."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def _title_note(titles: Sequence[Record], header: Record, file: str) -> Finding:
    words = " / ".join(" ".join(" ".join(record.cells).split()) for record in titles)
    message = f'Row {header.number} is the header. Left out above it: "{words[:200]}".'
    hint = "If that is wrong, give every column a name in the first row."
    return note("title-rows", message, Place(file, titles[0].number), hint)


def _without_repeated_header(
    header: Record, body: list[Record], file: str, findings: list[Finding]
) -> list[Record]:
    if sum(map(bool, header.cells)) < 2:
        return body
    message, hint = "This row repeats the header, and is left out.", "Delete the row."
    findings += (
        warning("header-as-row", message, Place(file, record.number), hint)
        for record in body
        if record.cells == header.cells
    )
    return [record for record in body if record.cells != header.cells]


def _columns(
    header: Record, body: Sequence[Record], file: str, findings: list[Finding]
) -> dict[int, str]:
    """A distinct name for each column that has a header or holds anything, by its position."""
    typed = {i: cell.translate(_INVISIBLE).strip() for i, cell in enumerate(header.cells)}
    typed = {index: name for index, name in typed.items() if name}
    first_use: dict[int, int] = {}
    for record in body:
        for index, cell in enumerate(record.cells):
            if index not in typed and cell.strip():
                first_use.setdefault(index, record.number)
    reserved, taken = set(map(column_key, typed.values())), set[str]()
    columns = {}
    for index in sorted({*typed, *first_use}):
        letters = column_letters(index)
        name = base = typed.get(index, f"column {letters}")
        if len(name) > MAX_CELL_LENGTH:
            raise cell_too_long(Place(file, header.number))
        uses = 1
        while column_key(name) in (taken if name == typed.get(index) else taken | reserved):
            uses += 1
            name = f"{base} ({uses})"
        taken.add(column_key(name))
        columns[index] = name
        if index in typed and name != base:
            message = f'The header "{base}" is used again in column {letters}, now "{name}".'
            place, hint = Place(file, header.number, base), "Give each column a name of its own."
            findings.append(warning("repeated-header", message, place, hint))
        elif index not in typed and (header.is_padded or index < len(header.cells)):
            message = f'Column {letters} holds something but has no header. It is now "{name}".'
            place, hint = Place(file, first_use[index], name), f"Name it in row {header.number}."
            findings.append(warning("unnamed-column", message, place, hint))
    return columns


def _ragged_rows(
    header: Record, body: Sequence[Record], columns: dict[int, str], file: str
) -> list[Finding]:
    width = max(index for index, cell in enumerate(header.cells) if cell.strip()) + 1
    # Some programs end every row with separators. Only a row that has more than most is odd.
    lengths = sorted(len(record.cells) for record in body) or [0]
    padded = max(len(header.cells), lengths[len(lengths) // 5])
    found = []
    for number, cells, _ in body:
        extra = [i for i in range(len(header.cells), len(cells)) if cells[i].strip()]
        if extra:
            column, outcome = columns[extra[0]], f'The rest is kept, from "{columns[extra[0]]}" on.'
            hint = "If a cell holds the separator, put the cell in quotes. Else add a header."
        elif len(cells) > padded:
            column, outcome = "", "The extra is blank, but cells may have moved to the right."
            hint = "If a cell holds the separator, put the cell in quotes. Else shorten the row."
        elif len(cells) < width:
            column = next((name for i, name in columns.items() if i >= len(cells)), "")
            outcome = f'It is empty from "{column}" on.'
            hint = "Check that nothing is missing or has moved left, and fill up the row."
        else:
            continue
        has = counted(len(cells), "cell")
        message = f"This row has {has}, and the header {width}. {outcome}"
        found.append(warning("ragged-row", message, Place(file, number, column), hint))
    shown, rest = found[:_MOST_RAGGED_ROWS], found[_MOST_RAGGED_ROWS:]
    if rest:
        message = f"From this row on, {len(rest)} more have too few or too many cells."
        shown.append(rest[0]._replace(message=message))
    return shown


def _row(record: Record, columns: dict[int, str], file: str) -> Row:
    cells = {}
    for index, column in columns.items():
        cell = trimmed(record.cells[index]) if index < len(record.cells) else ""
        if len(cell) > MAX_CELL_LENGTH:
            raise cell_too_long(Place(file, record.number, column))
        # A typed \n is a line break, but not in "art\nun.png".
        if "\\n" in cell and not _PATH.fullmatch(cell):
            cell = cell.replace("\\n", "\n")
        cells[column] = cell
    return Row(file, record.number, cells)
