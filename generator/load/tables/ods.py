"""Reads the sheets of an ODS file, which stores each cell's text as it is shown."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice, repeat

from lxml import etree

from generator.load.tables.archive import ArchiveParts
from generator.load.tables.limits import MAX_COLUMNS
from generator.load.tables.number_formats import format_number
from generator.load.tables.worksheet import (
    CellContent,
    Position,
    SheetCells,
    SheetEntry,
    TextRun,
    number_cell,
    shifted,
    stored_number,
    without_struck,
)
from generator.model.table import parse_truth

OFFICE, TABLE, TEXT, STYLE, DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "drawing")
)
_LONGEST_INHERITANCE = 20
_MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72, "pc": 25.4 / 6, "px": 25.4 / 96}

_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SVG = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}"
_LONGEST_GAP = 80
_PICTURE_FORMULA = re.compile(r"\bIMAGE\(", re.IGNORECASE)
_VALUES = (f"{TABLE}formula", f"{OFFICE}value-type")
_SIZES = {"row": ("row-height", 4.52), "column": ("column-width", 22.58)}
"""The property, and the usual size in millimetres."""
_ODS_CELL = (
    rb"<table:table-cell(?![^>]*(?:value=\"[^\"]|IMAGE\())"
    rb"(?:(?![^>]*formula)[^>]*+(?<=/)>"
    rb"|[^>]*+(?<!/)>(?:<text:p ?/>|<text:p></text:p>)</table:table-cell>)"
)
_ODS_ROWS = re.compile(
    rb"(?:<table:table-row\b[^>]*+(?<!/)>(?:%b)*+</table:table-row>)++" % _ODS_CELL
)
_ODS_REPEAT = re.compile(rb'table:number-rows-repeated="(\d{1,9})"')


class OdsStyles:
    """The styles of a file, as far as they change what a sheet shows."""

    def __init__(self, *documents: etree._Element) -> None:
        self._styles = {
            (style.get(f"{STYLE}family", "data"), style.get(f"{STYLE}name", "")): style
            for document in documents
            for group in ("styles", "automatic-styles")
            for style in document.iterfind(f"{OFFICE}{group}/*")
        }

    def get(self, family: str, name: str | None, attribute: str) -> str:
        """A style's own or inherited property. Empty if it has none."""
        for _ in range(_LONGEST_INHERITANCE):
            if (style := self._styles.get((family, name or ""))) is None:
                break
            for holder in (style, *style):
                if value := holder.get(attribute):
                    return value
            name = style.get(f"{STYLE}parent-style-name", "")
        return ""

    def is_struck(self, family: str, name: str | None, otherwise: bool) -> bool:
        # LibreOffice may write either property without the other.
        line = {self.get(family, name, f"{STYLE}text-line-through-{p}") for p in ("style", "type")}
        return "none" not in line if any(line) else otherwise

    def rise(self, text_style: str | None, otherwise: int) -> int:
        """1 for raised text, -1 for lowered text. The style says `super 58%` or `-33% 58%`."""
        position = self.get("text", text_style, f"{STYLE}text-position").partition(" ")[0]
        if not position:
            return otherwise
        return -1 if position.startswith(("sub", "-")) else int(position != "0%")

    def has_only_colour_for_minus(self, cell_style: str | None) -> bool:
        """Whether its number format shows a negative number as a positive one in another colour."""
        data_style = self.get("table-cell", cell_style, f"{STYLE}data-style-name")
        own = self._styles.get(("data", data_style))
        if own is None:
            return False
        names = (other.get(f"{STYLE}apply-style-name", "") for other in own.iterfind(f"{STYLE}map"))
        sections = [*(self._styles.get(("data", name), own) for name in names), own]
        if len(sections) < 2 or sections[1].find(f"{STYLE}text-properties") is None:
            return False
        positive, negative = ("".join(map(str, s.itertext())).split() for s in sections[:2])
        return positive == negative


def millimetres(length: str, otherwise: float) -> float:
    match = re.fullmatch(r"(-?\d*\.?\d+)([a-z]{2})", length)
    return float(match[1]) * _MILLIMETRES.get(match[2], 1) if match else otherwise


def ods_sheets(parts: ArchiveParts, file: str) -> list[SheetEntry]:
    content = etree.fromstring(parts.read("content.xml", _thinned))
    spreadsheet = content.find(f"{OFFICE}body/{OFFICE}spreadsheet")
    if spreadsheet is None:
        raise ValueError("This document is not a spreadsheet.")
    styles = OdsStyles(parts.tree("styles.xml"), content)
    return [
        SheetEntry(
            table.get(f"{TABLE}name", ""),
            styles.get("table", table.get(f"{TABLE}style-name"), f"{TABLE}display") == "false",
            partial(_read, table, styles, file),
        )
        for table in spreadsheet.iterfind(f"{TABLE}table")
    ]


def _read(table: etree._Element, styles: OdsStyles, file: str) -> SheetCells:
    cells, row = SheetCells(file), 1
    each = (repeat(c, _number(c, "columns-repeated")) for c in table.iter(f"{TABLE}table-column"))
    columns = dict(enumerate(islice(chain.from_iterable(each), MAX_COLUMNS)))
    cells.hidden_columns = {at for at, c in columns.items() if _is_hidden(c, "column", styles)}
    for line in table.iter(f"{TABLE}table-row"):
        rows = range(row, row + _number(line, "rows-repeated"))
        if len(line):
            _read_row(line, rows, columns, styles, cells)
        row = rows.stop
    cells.pictures += _pictures_on_page(table, styles)
    cells.finish()
    return cells


def _read_row(
    line: etree._Element,
    rows: range,
    columns: Mapping[int, etree._Element],
    styles: OdsStyles,
    cells: SheetCells,
) -> None:
    found, column = [], 0
    for cell in line.iterchildren(f"{TABLE}table-cell", f"{TABLE}covered-table-cell"):
        start, column = column, column + _number(cell, "columns-repeated")
        cells.pictures += [(rows[0], start) for _ in _pictures(cell)]
        if cell.tag == f"{TABLE}table-cell" and (len(cell) or any(map(cell.get, _VALUES))):
            for at in range(start, min(column, max(start, MAX_COLUMNS) + 1)):
                style = _style(cell, line, columns.get(at))
                found.append((at, cell, _content(cell, style, styles)))
    if all(content.is_blank for _, _, content in found):
        return
    cells.reach((rows[-1], 0))
    for at, cell, content in found:
        below, beside = _number(cell, "rows-spanned") - 1, _number(cell, "columns-spanned") - 1
        for row in rows:
            cells.enter((row, at), content)
            cells.merge((row, at), (row + below, at + beside))
    if _is_hidden(line, "row", styles):
        cells.hidden_rows.update(rows)


def _style(cell: etree._Element, *lines: etree._Element | None) -> str | None:
    usual = (line.get(f"{TABLE}default-cell-style-name") for line in lines if line is not None)
    return cell.get(f"{TABLE}style-name") or next(filter(None, usual), None)


def _content(cell: etree._Element, style: str | None, styles: OdsStyles) -> CellContent:
    formula, kind = cell.get(f"{TABLE}formula", ""), cell.get(f"{OFFICE}value-type")
    is_error = cell.get(f"{_CALC}value-type") == "error"
    is_struck, runs = styles.is_struck("table-cell", style, False), []
    for paragraph in cell.iterchildren(f"{TEXT}p"):
        runs += [*_runs(paragraph, is_struck, styles), TextRun("\n", False)]
    runs = runs or [TextRun(_unformatted(cell), is_struck)]
    whole, text = "".join(run.text for run in runs).strip(), without_struck(runs)
    if _PICTURE_FORMULA.search(formula) and (is_error or not whole or whole.startswith("#")):
        return CellContent(is_picture=True)
    if not whole and formula and kind != "string" and cell.find(f"{TEXT}p") is None:
        return CellContent(formula=formula.removeprefix("of:"))
    if text != whole:
        return CellContent(text, whole)
    if kind == "boolean" and parse_truth(text) is None:
        text = _unformatted(cell)
    elif not is_error and (stored := cell.get(f"{OFFICE}value")):
        value = stored_number(stored)
        # A column that is too narrow shows ###, and scripts write 3.0.
        if set(text) == {"#"} or (text == stored and text.endswith(".0")):
            text = _unformatted(cell)
        elif value < 0 and re.search("[1-9]", text) and styles.has_only_colour_for_minus(style):
            text = "-" + text
        text = number_cell(text, value)
    return CellContent(text, is_error=is_error, is_date=kind in ("date", "time"))


def _unformatted(cell: etree._Element) -> str:
    """For a file that stores a value without its text."""
    if stored := cell.get(f"{OFFICE}value"):
        is_share = cell.get(f"{OFFICE}value-type") == "percentage"
        return format_number(stored_number(stored), "0.##%" if is_share else "").text
    truth, date = cell.get(f"{OFFICE}boolean-value", ""), cell.get(f"{OFFICE}date-value", "")
    date = date.removesuffix("T00:00:00").replace("T", " ")
    return truth.upper() or date or cell.get(f"{OFFICE}string-value", "")


def _runs(
    element: etree._Element, is_struck: bool, styles: OdsStyles, rise: int = 0
) -> Iterator[TextRun]:
    family = "paragraph" if element.tag == f"{TEXT}p" else "text"
    is_struck = styles.is_struck(family, element.get(f"{TEXT}style-name"), is_struck)
    rise = styles.rise(element.get(f"{TEXT}style-name"), rise) if family == "text" else rise
    yield TextRun(shifted(element.text or "", rise), is_struck)
    for child in element:
        if child.tag == f"{TEXT}s":
            yield TextRun(" " * min(int(child.get(f"{TEXT}c", "1")), _LONGEST_GAP), is_struck)
        elif child.tag == f"{TEXT}line-break":
            yield TextRun("\n", is_struck)
        elif child.tag == f"{TEXT}tab":
            yield TextRun("\t", is_struck)
        elif str(child.tag).startswith(TEXT):
            yield from _runs(child, is_struck, styles, rise)
        yield TextRun(shifted(child.tail or "", rise), is_struck)


def _pictures(holder: etree._Element) -> Iterator[etree._Element]:
    """A chart's frame holds a picture of it too."""
    for frame in holder.iter(f"{DRAW}frame"):
        if frame.find(f"{DRAW}image") is not None and frame.find(f"{DRAW}object") is None:
            yield frame


def _pictures_on_page(table: etree._Element, styles: OdsStyles) -> Iterator[Position]:
    for shapes in table.iterchildren(f"{TABLE}shapes"):
        for frame in _pictures(shapes):
            x, y = (millimetres(frame.get(f"{_SVG}{axis}", ""), 0) for axis in "xy")
            row = _index_at(y, table.iter(f"{TABLE}table-row"), "row", styles)
            yield row + 1, _index_at(x, table.iter(f"{TABLE}table-column"), "column", styles)


def _index_at(offset: float, lines: Iterable[etree._Element], kind: str, styles: OdsStyles) -> int:
    """Of the row or column that lies this many millimetres from the first."""
    index, offset = 0, max(offset, 0) + 0.1  # Sizes are stored rounded.
    for line in lines:
        count = _number(line, f"{kind}s-repeated")
        size = 0 if _is_hidden(line, kind, styles) else _size(line, kind, styles)
        if offset < count * size:
            return index + int(offset // size)
        index, offset = index + count, offset - count * size
    return index + int(offset // _SIZES[kind][1])


def _size(line: etree._Element, kind: str, styles: OdsStyles) -> float:
    name, usual = _SIZES[kind]
    length = styles.get(f"table-{kind}", line.get(f"{TABLE}style-name"), STYLE + name)
    return millimetres(length, usual)


def _is_hidden(line: etree._Element, kind: str, styles: OdsStyles) -> bool:
    groups = line.iterancestors(f"{TABLE}table-{kind}-group")
    return (
        line.get(f"{TABLE}visibility", "visible") != "visible"
        or any(group.get(f"{TABLE}display") == "false" for group in groups)
        or _size(line, kind, styles) == 0
    )


def _number(element: etree._Element, of: str) -> int:
    return max(int(element.get(f"{TABLE}number-{of}", "1")), 1)


def _thinned(xml: bytes) -> bytes:
    """Blank rows become one row that is repeated.

    That is many times as fast as parsing them. What the patterns miss, such as a row that is cut
    in two, is parsed and found blank then.
    """

    def repeated(rows: re.Match[bytes]) -> bytes:
        count = rows[0].count(b"</table:table-row>")
        count += sum(int(times) - 1 for times in _ODS_REPEAT.findall(rows[0]))
        return b'<table:table-row table:number-rows-repeated="%d"/>' % count

    return _ODS_ROWS.sub(repeated, xml)
