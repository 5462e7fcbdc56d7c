"""Opens an XLSX or ODS file, chooses the sheet, and reports the cells that need a look."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence

from lxml import etree
from python_calamine import CalamineError

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error, note, warning
from generator.load.tables.header import header_index, usual_headers
from generator.load.tables.limits import MAX_CELLS, MAX_UNPACKED_BYTES, too_large
from generator.load.tables.ods import ods_sheets
from generator.load.tables.records import Record, column_letters
from generator.load.tables.sheet import Position, SheetCells, SheetEntry
from generator.load.tables.xlsx import xlsx_sheets
from generator.model.names import fold

_MOST_CELL_FINDINGS = 50
_MOST_SHEETS_TRIED = 5
_LONGEST_REMARK = 12
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, CalamineError, OSError, EOFError),
    *(LookupError, ValueError, ArithmeticError, RuntimeError),
)


def workbook_records(
    data: bytes, file: str, sheet: str | None, findings: list[Finding]
) -> list[Record]:
    try:
        parts = _xml_parts(data, file)
        is_ods = "content.xml" in parts
        sheets = ods_sheets(parts, file) if is_ods else xlsx_sheets(parts, file)
        cells = _named(sheets, sheet, file) if sheet else _first(sheets, file, findings)
    except _DAMAGE:
        message = "This is not an XLSX or ODS workbook, or it is damaged or has a password."
        hint = "Open it in your spreadsheet program, and save it again as XLSX, ODS or CSV."
        raise KitError(error("not-a-table", message, Place(file), hint)) from None
    records = _records(cells)
    if records:
        header = records[header_index([record.cells for record in records])]
        findings += _cell_findings(cells, header)
        findings += _fill_merged(cells, header, records)
    return records


def _xml_parts(data: bytes, file: str) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [m for m in archive.infolist() if m.filename.lower().endswith((".xml", ".rels"))]
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            message = f"Unpacked, the workbook has more than {MAX_UNPACKED_BYTES // 10**6} MB."
            raise too_large(message, Place(file))
        parts = {}
        for member in members:
            with archive.open(member) as part:
                parts[member.filename.replace("\\", "/")] = part.read(member.file_size)
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in parts.values()):
        raise ValueError("No spreadsheet program writes XML entities.")
    return parts


def _named(sheets: Sequence[SheetEntry], name: str, file: str) -> SheetCells:
    for sheet in sheets:
        if fold(sheet.name) == fold(name):
            return sheet.read()
    names = [sheet.name for sheet in sheets]
    hint = did_you_mean(name, names, f"Its sheets are: {', '.join(names)}.")
    raise KitError(error("unknown-sheet", f'There is no sheet "{name}".', Place(file), hint))


def _first(sheets: Sequence[SheetEntry], file: str, findings: list[Finding]) -> SheetCells:
    """The first visible sheet that holds a table, and not just a few lines about the workbook."""
    visible = [sheet for sheet in sheets if not sheet.is_hidden]
    name, taken = "", SheetCells(file)
    for sheet in visible[:_MOST_SHEETS_TRIED]:
        cells = sheet.read()
        if _is_table(_records(cells)):
            name, taken = sheet.name, cells
            break
        if not taken.texts:
            name, taken = sheet.name, cells
    if others := ", ".join(sheet.name for sheet in visible if sheet.name != name):
        message = f'Read the sheet "{name}". The workbook also has: {others}.'
        hint = 'To choose a sheet, use --sheet, or sheet = "…" under [tables] in kit.toml.'
        findings.append(note("sheet-taken", message, Place(file), hint))
    return taken


def _is_table(records: Sequence[Record]) -> bool:
    wide_rows = sum(sum(map(bool, record.cells)) > 1 for record in records)
    is_list = len(records) > _LONGEST_REMARK or any(usual_headers(r.cells) for r in records[:-1])
    return wide_rows > 1 or is_list


def _records(cells: SheetCells) -> list[Record]:
    rows: dict[int, list[str]] = {}
    for (row, column), text in cells.texts.items():
        if text.strip():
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
        message = f"This cell is stored as a date, and reads {cells.texts[position]}."
        hint = "If you typed something else, such as 1-2, format the column as text and retype it."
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
