"""Reads the tables of a file: CSV, TSV, XLSX, ODS, JSON or YAML, or else a folder of pictures.

It works in steps. Each weighs evidence, and reports an error where it finds none.

1. `csv_tsv`, `workbook` and `json_yaml` turn bytes into a `CellGrid` for each sheet.
2. `headers` and `areas` find where tables start and end.
3. `make_table` and `label_rows` settle rows that are shifted, hidden, struck, or only labels.
4. `choosing` says which tables hold pieces, and `map_or_deck` tells an edge list from a deck.

`tests/load/test_disturbed_tables.py` disturbs tables of known content, and requires the right
cards or an error. Add a disturbance there before you change a rule.
"""

import re
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path

from generator.diagnostics import Finding, KitError, Place, counted, error, note
from generator.load.encoding import decode_text
from generator.load.files import find_folder, read_bytes
from generator.load.picture_files import PICTURE_SUFFIXES
from generator.load.tables.areas import table_areas
from generator.load.tables.choosing import FoundTable, purposes
from generator.load.tables.csv_tsv import delimited_grid
from generator.load.tables.grid import CellGrid, Reading
from generator.load.tables.headers import header_index
from generator.load.tables.make_table import table_of
from generator.load.tables.picture_folder import picture_table
from generator.model.names import fold
from generator.model.table import Table, column_key

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMAT = re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml|<!doctype|<html|<svg|%PDF|\{\\rtf)", re.I)
_OTHER_SUFFIXES = (".toml", ".gsheet", *PICTURE_SUFFIXES)


def read_tables(
    root: Path, reading: Reading, named_at: Place, findings: list[Finding]
) -> list[FoundTable]:
    """Every table of the file, or of the sheets that are named. Raises `KitError` for none."""
    if find_folder(root, reading.source.file):
        its: list[Finding] = []
        return [FoundTable(picture_table(root, reading.source.file, named_at, its), "", its)]
    found = []
    grids, asked = _grids(root, reading, named_at, findings), reading
    for grid in grids:
        shared: list[Finding] = []
        # An option for all sheets is not meant for those that show their headers.
        is_settled = len(grids) > 1 and grid.records and header_index(grid.records)[1]
        reading = (
            asked._replace(source=replace(asked.source, header_row=None)) if is_settled else asked
        )
        areas = table_areas(grid, reading, shared) if grid.records else []
        for area in areas:
            own = list(shared)
            table = table_of(grid, area, reading, own)
            name = area.title if len(areas) > 1 else ""
            found.append(FoundTable(table, name or (grid.name if area is areas[0] else ""), own))
    if not found:
        hint = "Put the names of the columns in the first row, and a row for each piece below."
        raise KitError(
            error("empty-table", "The table is empty.", Place(reading.source.file), hint)
        )
    return found


def read_table(
    root: Path,
    reading: Reading,
    named_at: Place,
    findings: list[Finding],
    used_sheets: Container[str] = (),
) -> Table:
    """The one table that is meant. `used_sheets` are read as other tables, by their folded names.

    Raises `KitError` if there is none.
    """
    found = read_tables(root, reading, named_at, findings)
    if len({one.table.file for one in found}) > 1:
        found = _of_one_sheet(found, reading, used_sheets, findings)
    if (part := reading.source.part) is not None:
        if part > len(found):
            message = f"There is no part {part}: the file has {counted(len(found), 'table')}."
            raise KitError(error("unknown-sheet", message, named_at, "Lower it, or leave it out."))
        found = [found[part - 1]]
    elif len(found) > 1 and not _are_alike([one.table for one in found]):
        found = [_of_one_part(found, reading, findings)]
    findings += dict.fromkeys(finding for one in found for finding in one.findings)
    rows = tuple(
        row._replace(cells=dict(zip(found[0].table.columns, row.cells.values(), strict=True)))
        for one in found
        for row in one.table.rows
    )
    faults = tuple(fault for one in found for fault in one.table.faults)
    return replace(found[0].table, rows=rows, faults=faults)


def left_out_note(file: str, left_out: Sequence[FoundTable], hint: str) -> list[Finding]:
    names = ", ".join(dict.fromkeys(one.called for one in left_out))
    message = f"Not printed, as notes or workings: {names}."
    return [note("sheet-taken", message, Place(file), hint)] if left_out else []


def _of_one_sheet(
    found: list[FoundTable], reading: Reading, used: Container[str], findings: list[Finding]
) -> list[FoundTable]:
    meant = [one for one, use in zip(found, purposes(found), strict=True) if use != "workings"]
    sheets = list(dict.fromkeys(one.table.place.sheet for one in meant))
    taken, *others = sheets[:1] + [name for name in sheets[1:] if fold(name) not in used]
    file = reading.source.file
    if others:
        message = f"The file has several tables: {', '.join((taken, *others))}. Which is meant?"
        hint = f"Name it: {reading.setting('sheet', taken)}."
        findings.append(error("several-tables", message, Place(file), hint))
    rest = [one for one in found if one.table.place.sheet not in sheets]
    rest = [one for one in rest if fold(one.table.place.sheet) not in used]
    findings += left_out_note(file, rest, f"To choose: {reading.setting('sheet', taken)}.")
    return [one for one in found if one.table.place.sheet == taken]


def _of_one_part(found: list[FoundTable], reading: Reading, findings: list[Finding]) -> FoundTable:
    uses = purposes(found)
    meant = [one for one, use in zip(found, uses, strict=True) if use != "workings"]
    hint = f"Name one by its number from the top: {reading.setting('part', 2)}."
    if len(meant) > 1:
        starts = ", ".join(str(one.table.header_row) for one in found)
        message = f"The file has several tables, at rows {starts}. Which is meant?"
        findings.append(error("several-tables", message, meant[1].table.place, hint))
    else:
        rest = [one for one in found if one is not meant[0]]
        findings += left_out_note(found[0].table.file, rest, hint)
    return meant[0]


def _are_alike(tables: Sequence[Table]) -> bool:
    return len({tuple(map(column_key, table.columns)) for table in tables}) == 1


def _grids(
    root: Path, reading: Reading, named_at: Place, findings: list[Finding]
) -> list[CellGrid]:
    name, sheet = reading.source.file, reading.source.sheet
    data = read_bytes(root, name, named_at)
    if Path(name).name.startswith(("~$", ".~lock.")):
        message = "This is the marker that a spreadsheet program keeps beside an open file."
        raise _not_a_table(message, name, "Name the table itself.")
    if data.startswith(_OLD_OFFICE):
        message = "This workbook has a password, or is in the old XLS format."
        raise _not_a_table(message, name, "Save it as XLSX, without a password.")
    if data.startswith(_ZIP):
        # The readers of workbooks take 30 ms to load, and a CSV file needs none of them.
        from generator.load.tables.workbook import workbook_grids

        return workbook_grids(data, name, sheet)
    suffix = Path(name).suffix.lower()
    if _OTHER_FORMAT.match(data) or suffix in _OTHER_SUFFIXES:
        hint = "Save or download the table as CSV, XLSX or ODS."
        if suffix in PICTURE_SUFFIXES:
            hint = "To print pictures as cards, name their folder."
        raise _not_a_table("This file is not a table.", name, hint)
    text = decode_text(data, name, findings)
    if suffix in (".json", ".yaml", ".yml"):
        # PyYAML takes 20 ms to load.
        from generator.load.tables.json_yaml import structured_grids

        grids = structured_grids(text, name, suffix == ".json", findings)
    else:
        grids = [delimited_grid(text, name)]
    if sheet is None:
        return grids
    if named := [grid for grid in grids if fold(grid.name) in map(fold, sheet.split(","))]:
        return named
    lists = ", ".join(grid.name for grid in grids if grid.name)
    hint = f"Its lists are: {lists}." if lists else "Leave out the sheet's name."
    raise KitError(error("unknown-sheet", f'{name} has no sheet "{sheet}".', named_at, hint))


def _not_a_table(message: str, file: str, hint: str) -> KitError:
    return KitError(error("not-a-table", message, Place(file), hint))
