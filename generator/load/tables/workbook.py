"""Opens an XLSX or ODS file."""

import zipfile
import zlib
from collections.abc import Sequence

from lxml import etree

from generator.diagnostics import KitError, Place, WorkbookName, did_you_mean, error
from generator.load.tables.archive import Parts
from generator.load.tables.grid import CellGrid
from generator.load.tables.ods import ods_sheets
from generator.load.tables.worksheet import SheetEntry
from generator.load.tables.worksheet_rows import sheet_grid
from generator.load.tables.xlsx import xlsx_sheets
from generator.model.names import fold

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, OSError, EOFError),
    *(LookupError, ValueError, ArithmeticError, RuntimeError),
)


def workbook_grids(data: bytes, file: str, sheet: str | None) -> list[CellGrid]:
    """The sheets that `sheet` names, or else the visible ones. Raises `KitError`."""
    try:
        parts = Parts(data, file)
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
    return sheet_grid(cells, entry.name)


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
