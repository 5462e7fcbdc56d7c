"""Reads the sheets of an XLSX file.

Calamine gives the values. The XML is read first for what it leaves out (number formats, errors,
formulas without a value), and because it would fill the memory for one cell in the far corner.
"""

import datetime
import io
import posixpath
import re
import zipfile
from collections.abc import Mapping
from functools import partial

from lxml import etree
from python_calamine import CalamineWorkbook

from generator.load.tables.cell_text import cell_text
from generator.load.tables.sheet import Position, SheetCells, SheetEntry

_BUILT_IN_FORMATS = {"1": "0", "2": "0.00", "3": "0", "4": "0.00", "9": "0%", "10": "0.00%"}
_BUILT_IN_FORMATS |= {"12": "# ?/?", "13": "# ??/??", "18": "h:mm AM/PM", "19": "h:mm:ss AM/PM"}
_BUILT_IN_FORMATS |= {"20": "h:mm", "21": "h:mm:ss", "45": "mm:ss", "46": "[h]:mm:ss"}
_DATE_OR_TIME = (datetime.date, datetime.time, datetime.timedelta)
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d+)")
_ERROR_TYPE = re.compile(rb'(<(?:\w+:)?c\s[^<>]*?)\bt="e"')
_STRING_COUNT = re.compile(rb"""\suniqueCount\s*=\s*["'][^"']*["']""")


def xlsx_sheets(parts: Mapping[str, bytes], file: str) -> list[SheetEntry]:
    relations = etree.fromstring(parts["xl/_rels/workbook.xml.rels"])
    targets = {relation.get("Id"): relation.get("Target", "") for relation in relations}
    sheets = []
    for sheet in etree.fromstring(parts["xl/workbook.xml"]).iterfind("{*}sheets/{*}sheet"):
        relation = next((v for key, v in sheet.items() if str(key).endswith("}id")), "")
        part = posixpath.normpath(posixpath.join("/xl", targets[str(relation)])).lstrip("/")
        name, is_hidden = sheet.get("name", ""), sheet.get("state", "visible") != "visible"
        if "chartsheets/" not in part:
            sheets.append(SheetEntry(name, is_hidden, partial(_read, parts, part, name, file)))
    return sheets


def _read(parts: Mapping[str, bytes], part: str, name: str, file: str) -> SheetCells:
    cells, formats = SheetCells(file), _number_formats(parts)
    styles = _scan(parts[part], cells)
    if not styles:
        return cells
    with CalamineWorkbook.from_filelike(_repacked(parts, part)) as workbook:
        rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    for row, values in enumerate(rows, start=1):
        for column, value in enumerate(values):
            if value != "" and (at := (row, column)) not in cells.texts:
                cells.reach(at)
                cells.texts[at] = cell_text(value, formats.get(styles.get(at, ""), ""))
                cells.dates += [at] * isinstance(value, _DATE_OR_TIME)
    return cells


def _repacked(parts: Mapping[str, bytes], sheet: str) -> io.BytesIO:
    """Only what has been measured, in a form that is safe for Calamine.

    It reserves memory for any stated count of strings, and refuses errors such as #SPILL!.
    """
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            if name == sheet:
                archive.writestr(name, _ERROR_TYPE.sub(rb'\1t="str"', part))
            else:
                archive.writestr(name, _STRING_COUNT.sub(b"", part, count=1))
    packed.seek(0)
    return packed


def _number_formats(parts: Mapping[str, bytes]) -> dict[str, str]:
    """By the index of the cell style."""
    styles = etree.fromstring(parts.get("xl/styles.xml", b"<styleSheet/>"))
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = _BUILT_IN_FORMATS | {f.get("numFmtId", ""): f.get("formatCode", "") for f in own}
    used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index): codes.get(style.get("numFmtId", ""), "") for index, style in used}


def _scan(xml: bytes, cells: SheetCells) -> dict[Position, str]:
    """Notes in `cells` what Calamine does not tell. Returns the style of each filled cell."""
    styles, row, lowest = {}, 0, 0
    for _, element in etree.iterparse(io.BytesIO(xml), tag=("{*}row", "{*}mergeCell")):
        if element.tag.endswith("mergeCell"):
            first, _, last = element.get("ref", "").partition(":")
            if last and _position(last)[0] > _position(first)[0]:
                cells.merged_down.append((_position(first), _position(last)[0]))
            continue
        row, column = int(element.get("r", row + 1)), -1
        if element.get("hidden") in ("1", "true"):
            cells.hidden_rows.add(row)
        for cell in element.iterfind("{*}c"):
            at = _position(cell.get("r")) if cell.get("r") else (row, column + 1)
            column = at[1]
            if len(cell):
                lowest = max(lowest, at[0])
                cells.reach((lowest, column))
                styles[at] = cell.get("s", "")
                _inspect(cell, at, cells)
        element.clear()
    return styles


def _inspect(cell: etree._Element, at: Position, cells: SheetCells) -> None:
    kind, value = cell.get("t"), cell.findtext("{*}v")
    if kind == "e" and value:
        cells.texts[at] = value
        cells.errors.append(at)
    elif not value and (formula := cell.findtext("{*}f")) is not None:
        is_empty_text = kind == "inlineStr" or (kind == "str" and value is not None)
        if not is_empty_text:
            cells.uncalculated[at] = f"={formula}"


def _position(reference: str) -> Position:
    match = _REFERENCE.fullmatch(reference.upper())
    if match is None:
        raise ValueError(f"{reference} is not a cell.")
    column = 0
    for letter in match[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(match[2]), column - 1
