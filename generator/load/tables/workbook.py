"""Opens an XLSX or ODS file."""

import zipfile
import zlib
from collections.abc import Sequence

from lxml import etree

from generator.diagnostics import KitError, Place, WorkbookName, did_you_mean, error
from generator.load.tables.archive import ArchiveParts
from generator.load.tables.grid import CellGrid, GridRow
from generator.load.tables.ods import ods_sheets
from generator.load.tables.worksheet import SheetCells, SheetEntry
from generator.load.tables.xlsx import xlsx_sheets
from generator.model.names import fold

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, OSError, EOFError),
    *(LookupError, ValueError, ArithmeticError, RuntimeError),
)


def workbook_grids(data: bytes, file: str, sheet: str | None) -> list[CellGrid]:
    """The sheets that `sheet` names, or else the visible ones. Raises `KitError`."""
    try:
        parts = ArchiveParts(data, file)
        entries = (ods_sheets if "content.xml" in parts else xlsx_sheets)(parts, file)
        wanted = _named(entries, sheet, file) if sheet else [e for e in entries if not e.is_hidden]
        return [_grid(entry, file, has_others=len(entries) > 1) for entry in wanted]
    except _DAMAGE:
        message = "This is not an XLSX or ODS workbook, or it is damaged or has a password."
        hint = "Open it in your spreadsheet program, and save it again as XLSX, ODS or CSV."
        raise KitError(error("not-a-table", message, Place(file), hint)) from None


def _grid(entry: SheetEntry, file: str, has_others: bool) -> CellGrid:
    if has_others:
        file = WorkbookName(file)
        file.sheet = entry.name
    try:
        cells = entry.read()
    except KitError as problem:
        placed = (f._replace(place=f.place._replace(file=file)) for f in problem.findings)
        raise KitError(*placed) from None
    cells.file = file
    return _sheet_grid(cells, entry.name)


def _sheet_grid(cells: SheetCells, name: str) -> CellGrid:
    """A cell that is struck out whole keeps its text here, so that the table keeps its shape."""
    left = {at: text for at, text in cells.texts.items() if text or at not in cells.struck}
    texts = cells.struck | left
    # A formula without a value may be all that its row holds.
    filled = {row for (row, _), text in texts.items() if text}
    texts |= {at: formula for at, formula in cells.uncalculated.items() if at[0] not in filled}
    rows: dict[int, list[str]] = {}
    for (row, column), text in texts.items():
        if row not in rows:
            rows[row] = [""] * cells.width
        rows[row][column] = text
    records = [GridRow(number, rows[number]) for number in sorted(rows) if any(rows[number])]
    return CellGrid(cells.file, records, name, sheet=cells)


def _named(entries: Sequence[SheetEntry], names: str, file: str) -> list[SheetEntry]:
    """Commas part several names, unless a sheet is called just so."""
    by_name = {fold(entry.name): entry for entry in entries}
    wanted = [names] if fold(names) in by_name else names.split(",")
    for name in wanted:
        if fold(name) not in by_name:
            known = [entry.name for entry in entries]
            hint = did_you_mean(name, known, f"Its sheets are: {', '.join(known)}.")
            message = f'There is no sheet "{name.strip()}".'
            raise KitError(error("unknown-sheet", message, Place(file), hint))
    return [by_name[name] for name in dict.fromkeys(map(fold, wanted))]
