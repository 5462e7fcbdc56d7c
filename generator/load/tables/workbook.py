"""Opens an XLSX or ODS file, and chooses the sheet."""

import zipfile
import zlib
from collections.abc import Sequence

from lxml import etree

from generator.diagnostics import Finding, KitError, Place, WorkbookName, did_you_mean, error, note
from generator.load.tables.archive import Parts
from generator.load.tables.header import usual_headers
from generator.load.tables.ods import ods_sheets
from generator.load.tables.records import Record
from generator.load.tables.sheet import SheetCells, SheetEntry
from generator.load.tables.sheet_records import filled_rows, sheet_records
from generator.load.tables.xlsx import xlsx_sheets
from generator.model.names import fold

_MOST_SHEETS_TRIED = 5
_LONGEST_REMARK = 12
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, OSError, EOFError),
    *(LookupError, ValueError, ArithmeticError, RuntimeError),
)


def workbook_records(
    data: bytes, file: str, sheet: str | None, findings: list[Finding]
) -> tuple[str, list[Record]]:
    """The file's name as findings give it, and the rows of the sheet."""
    try:
        parts = Parts(data, file)
        is_ods = "content.xml" in parts
        sheets = ods_sheets(parts, file) if is_ods else xlsx_sheets(parts, file)
        name, cells = _named(sheets, sheet, file) if sheet else _first(sheets, file, findings)
    except _DAMAGE:
        message = "This is not an XLSX or ODS workbook, or it is damaged or has a password."
        hint = "Open it in your spreadsheet program, and save it again as XLSX, ODS or CSV."
        raise KitError(error("not-a-table", message, Place(file), hint)) from None
    if len(sheets) > 1:
        cells.file = WorkbookName(file)
        cells.file.sheet = name
    return cells.file, sheet_records(cells, findings)


def _named(sheets: Sequence[SheetEntry], name: str, file: str) -> tuple[str, SheetCells]:
    for sheet in sheets:
        if fold(sheet.name) == fold(name):
            return sheet.name, sheet.read()
    names = [sheet.name for sheet in sheets]
    hint = did_you_mean(name, names, f"Its sheets are: {', '.join(names)}.")
    raise KitError(error("unknown-sheet", f'There is no sheet "{name}".', Place(file), hint))


def _first(
    sheets: Sequence[SheetEntry], file: str, findings: list[Finding]
) -> tuple[str, SheetCells]:
    """The first visible sheet that holds a table, and not just a few lines about the workbook."""
    visible = [sheet for sheet in sheets if not sheet.is_hidden]
    name, taken = "", SheetCells(file)
    for sheet in visible[:_MOST_SHEETS_TRIED]:
        cells = sheet.read()
        if _is_table(filled_rows(cells)):
            name, taken = sheet.name, cells
            break
        if not taken.texts:
            name, taken = sheet.name, cells
    if others := ", ".join(sheet.name for sheet in visible if sheet.name != name):
        message = f'Read the sheet "{name}". The workbook also has: {others}.'
        hint = 'To choose a sheet, use --sheet, or sheet = "…" under [tables] in kit.toml.'
        findings.append(note("sheet-taken", message, Place(file), hint))
    return name, taken


def _is_table(records: Sequence[Record]) -> bool:
    wide_rows = sum(sum(map(bool, record.cells)) > 1 for record in records)
    is_list = len(records) > _LONGEST_REMARK or any(usual_headers(r.cells) for r in records[:-1])
    return wide_rows > 1 or is_list
