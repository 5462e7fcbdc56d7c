"""Reads a table file: CSV, TSV, XLSX or ODS, told apart by what the file holds."""

import re
from pathlib import Path

from generator.diagnostics import Finding, KitError, Place, error
from generator.load.encoding import decode_text
from generator.load.files import read_bytes
from generator.load.tables.delimited import delimited_records
from generator.load.tables.records import table_of
from generator.model.table import Table

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMAT = re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml|<!doctype|<html|<svg|%PDF|\{\\rtf)", re.I)
_OTHER_SUFFIXES = (".json", ".toml", ".yaml", ".yml", ".png", ".jpg", ".jpeg", ".gsheet")


def read_table(
    root: Path, name: str, named_at: Place, findings: list[Finding], sheet: str | None = None
) -> Table:
    """Raises `KitError` if the file cannot be read as a table."""
    data = read_bytes(root, name, named_at)
    if Path(name).name.startswith(("~$", ".~lock.")):
        message = "This is the marker that a spreadsheet program keeps beside an open file."
        raise _not_a_table(message, name, "Name the table itself.")
    if data.startswith(_OLD_OFFICE):
        message = "This workbook has a password, or is in the old XLS format."
        raise _not_a_table(message, name, "Save it as XLSX, without a password.")
    if data.startswith(_ZIP):
        from generator.load.tables.workbook import workbook_records

        file, records = workbook_records(data, name, sheet, findings)
        return table_of(records, file, findings)
    if _OTHER_FORMAT.match(data) or name.lower().endswith(_OTHER_SUFFIXES):
        hint = "Save or download the table as CSV, XLSX or ODS."
        raise _not_a_table("This file is not a table.", name, hint)
    if sheet is not None:
        message = f'{name} is plain text, so it has no sheet "{sheet}".'
        raise KitError(error("unknown-sheet", message, named_at, "Leave out the sheet's name."))
    records = delimited_records(decode_text(data, name, findings), name, findings)
    return table_of(records, name, findings)


def _not_a_table(message: str, file: str, hint: str) -> KitError:
    return KitError(error("not-a-table", message, Place(file), hint))
