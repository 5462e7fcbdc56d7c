"""Reads the sheets of an ODS file, which stores each cell's text as it is shown.

Calamine is not used here: it gives no such text, and it expands every repeated row at once.
"""

import datetime
import re
from collections.abc import Iterator, Mapping
from functools import partial

from lxml import etree

from generator.load.tables.cell_text import cell_text
from generator.load.tables.sheet import Position, SheetCells, SheetEntry

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_LONGEST_GAP = 80
_GROUPED = re.compile(r"-?\d{1,3}([.,'’\s]\d{3})+([.,]\d+)?")
_EXPONENT = re.compile(r"-?[\d.,]+E[-+]\d+")
_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:\d+")


def ods_sheets(parts: Mapping[str, bytes], file: str) -> list[SheetEntry]:
    content = etree.fromstring(parts["content.xml"])
    spreadsheet = content.find(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    if spreadsheet is None:
        raise ValueError("This document is not a spreadsheet.")
    hidden = {
        style.get(f"{_STYLE}name")
        for style in content.iterfind(f"{_OFFICE}automatic-styles/{_STYLE}style")
        if any(properties.get(f"{_TABLE}display") == "false" for properties in style)
    }
    return [
        SheetEntry(
            table.get(f"{_TABLE}name", ""),
            table.get(f"{_TABLE}style-name", "") in hidden,
            partial(_read, table, file),
        )
        for table in spreadsheet.iterfind(f"{_TABLE}table")
    ]


def _read(table: etree._Element, file: str) -> SheetCells:
    cells, row = SheetCells(file), 1
    for line in table.iter(f"{_TABLE}table-row"):
        height, column = _number(line, "number-rows-repeated"), 0
        for cell in line.iter(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
            width, text = _number(cell, "number-columns-repeated"), _text(cell)
            if cell.tag == f"{_TABLE}table-cell" and (text or cell.get(f"{_TABLE}formula")):
                cells.reach((row + height - 1, column + width - 1))
                for down in range(row, row + height):
                    for across in range(column, column + width):
                        _enter(cell, text, (down, across), cells)
                    if line.get(f"{_TABLE}visibility", "visible") != "visible":
                        cells.hidden_rows.add(down)
            column += width
        row += height
    return cells


def _enter(cell: etree._Element, text: str, at: Position, cells: SheetCells) -> None:
    formula, kind = cell.get(f"{_TABLE}formula"), cell.get(f"{_OFFICE}value-type")
    if not text:
        if formula and kind != "string" and cell.find(f"{_TEXT}p") is None:
            cells.uncalculated[at] = formula.removeprefix("of:")
        return
    cells.texts[at] = text
    if cell.get(f"{_CALC}value-type") == "error" or (formula and _ERROR.fullmatch(text)):
        cells.errors.append(at)
    if kind in ("date", "time"):
        cells.dates.append(at)
    if (rows := _number(cell, "number-rows-spanned")) > 1:
        cells.merged_down.append((at, at[0] + rows - 1))


def _number(element: etree._Element, attribute: str) -> int:
    return max(int(element.get(f"{_TABLE}{attribute}", "1")), 1)


def _text(cell: etree._Element) -> str:
    shown = "\n".join("".join(_pieces(paragraph)) for paragraph in cell.iterfind(f"{_TEXT}p"))
    kind = cell.get(f"{_OFFICE}value-type")
    if kind == "boolean" and (truth := cell.get(f"{_OFFICE}boolean-value")):
        return cell_text(truth.lower() == "true")
    if kind == "date" and (date := cell.get(f"{_OFFICE}date-value")):
        return cell_text(datetime.datetime.fromisoformat(date))
    if stored := cell.get(f"{_OFFICE}value"):
        value = float(stored)
        is_grouped = abs(value) >= 1000 and _GROUPED.fullmatch(shown)
        is_unformatted = shown == stored and shown.endswith(".0")
        if is_grouped or is_unformatted or _EXPONENT.fullmatch(shown) or not shown.strip("#"):
            return cell_text(value, "0.##%" if kind == "percentage" else "")
    return shown or cell.get(f"{_OFFICE}string-value", "")


def _pieces(element: etree._Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag == f"{_TEXT}s":
            yield " " * min(int(child.get(f"{_TEXT}c", "1")), _LONGEST_GAP)
        elif child.tag == f"{_TEXT}line-break":
            yield "\n"
        elif child.tag == f"{_TEXT}tab":
            yield "\t"
        elif str(child.tag).startswith(_TEXT):
            yield from _pieces(child)
        yield child.tail or ""
