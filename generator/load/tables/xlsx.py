"""Reads the sheets of an XLSX file, with each cell as the sheet shows it."""

import io
import posixpath
import re
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cached_property, partial
from typing import NamedTuple

from lxml import etree

from generator.load.tables.archive import ArchiveParts
from generator.load.tables.limits import MAX_COLUMNS, check_merged
from generator.load.tables.number_formats import format_number, format_text, serial_of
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
from generator.model.table import Shown, parse_number

# Excel shows 5 to 8, 14 and 22 by the computer's country, which the file does not name.
_BUILT_IN_FORMATS = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00"},
    **dict.fromkeys((5, 6), "$#,##0;($#,##0)"),
    **dict.fromkeys((7, 8), "$#,##0.00;($#,##0.00)"),
    **{12: "# ?/?", 13: "# ??/??", 14: "m/d/yyyy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy"},
    **{18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "m/d/yyyy h:mm"},
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
    **{41: "#,##0;(#,##0);-", 42: "$#,##0;$(#,##0);$-", 43: "#,##0.00;(#,##0.00);-"},
    **{44: "$#,##0.00;$(#,##0.00);$-", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0"},
    **{48: "##0.0E+0", 49: "@"},
    # East Asian dates and times, whose words differ by country.
    **dict.fromkeys((*range(27, 32), *range(34, 37), *range(50, 59)), "yyyy/m/d"),
    **{32: "h:mm", 33: "h:mm:ss"},
}
_RISES = {"superscript": 1, "subscript": -1}
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")

RichText = list[tuple[str, bool | None]]
"""Stretches of text, and whether each is struck. None leaves that to the cell's style."""

_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d+)")
_PICTURE_FORMULA = re.compile(r"\b(IMAGE|DISPIMG)\(", re.IGNORECASE)
_USUAL_WIDTH, _USUAL_HEIGHT = 609_600, 190_500  # Of a cell, in a drawing's units.

_MOST_ALTERNATIVES = 50


class CellStyle(NamedTuple):
    number_format: str = ""
    is_struck: bool = False


class PartLink(NamedTuple):
    kind: str
    part: str


class XlsxBook:
    """What the sheets share: strings, styles and the links between parts."""

    def __init__(self, parts: ArchiveParts) -> None:
        self.parts = parts
        main = (link.part for link in self.links("").values() if link.kind == "officeDocument")
        part = next(main, "xl/workbook.xml")
        self.root = etree.fromstring(parts.read(part))
        self.own_links = self.links(part)
        self.from_1904 = _is_on(self.root.find("{*}workbookPr"), "date1904")
        self.awaits_calculation = _is_on(self.root.find("{*}calcPr"), "fullCalcOnLoad")

    def links(self, part: str) -> dict[str, PartLink]:
        folder, name = posixpath.split(part)
        return {
            link.get("Id", ""): PartLink(
                posixpath.basename(link.get("Type", "")),
                posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in self.parts.tree(posixpath.join(folder, "_rels", f"{name}.rels"))
        }

    @cached_property
    def strings(self) -> list[RichText]:
        return [_rich_text(item) for item in self._shared("sharedStrings").iterfind("{*}si")]

    @cached_property
    def styles(self) -> dict[str, CellStyle]:
        """By a cell's `s`."""
        styles = self._shared("styles")
        codes = {str(number): code for number, code in _BUILT_IN_FORMATS.items()}
        for own in styles.iterfind("{*}numFmts/{*}numFmt"):
            codes[own.get("numFmtId", "")] = own.get("formatCode", "")
        fonts = enumerate(styles.iterfind("{*}fonts/{*}font"))
        struck = {str(index) for index, font in fonts if _is_struck(font)}
        return {
            str(index): CellStyle(codes.get(xf.get("numFmtId", ""), ""), xf.get("fontId") in struck)
            for index, xf in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }

    def _shared(self, kind: str) -> etree._Element:
        linked = (link.part for link in self.own_links.values() if link.kind == kind)
        return self.parts.tree(next(linked, f"xl/{kind}.xml"))


def _rich_text(item: etree._Element) -> RichText:
    """Without the reading aids (`rPh`) of Japanese text."""
    stretches: RichText = [(_unescaped(item.findtext("{*}t") or ""), None)]
    for run in item.iterfind("{*}r"):
        font = run.find("{*}rPr")
        position = run.find("{*}rPr/{*}vertAlign")
        rise = 0 if position is None else _RISES.get(position.get("val", ""), 0)
        text = shifted(_unescaped(run.findtext("{*}t") or ""), rise)
        stretches.append((text, None if font is None else _is_struck(font)))
    return stretches


def _runs_of(text: RichText, style: CellStyle) -> list[TextRun]:
    return [TextRun(words, style.is_struck if struck is None else struck) for words, struck in text]


def _unescaped(text: str) -> str:
    """Excel writes a carriage return as `_x000D_`."""
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)


def _is_on(element: etree._Element | None, attribute: str, default: str = "") -> bool:
    return element is not None and element.get(attribute, default) in ("1", "true")


def _is_struck(font: etree._Element) -> bool:
    return _is_on(font.find("{*}strike"), "val", "1")


def xlsx_sheets(parts: ArchiveParts, file: str) -> list[SheetEntry]:
    book, sheets = XlsxBook(parts), []
    for sheet in book.root.iterfind("{*}sheets/{*}sheet"):
        link_id = next((v for key, v in sheet.items() if str(key).endswith("}id")), "")
        link = book.own_links.get(str(link_id))
        name, is_hidden = sheet.get("name", ""), sheet.get("state", "visible") != "visible"
        if link and link.kind not in ("chartsheet", "dialogsheet"):
            sheets.append(SheetEntry(name, is_hidden, partial(_read, book, link.part, file)))
    return sheets


def _read(book: XlsxBook, part: str, file: str) -> SheetCells:
    reader = _SheetReader(book, SheetCells(file))
    reader.read(book.parts.read(part, _thinner(book)))
    reader.cells.pictures += _floating_pictures(book, part)
    reader.cells.finish()
    return reader.cells


class _SheetReader:
    def __init__(self, book: XlsxBook, cells: SheetCells) -> None:
        self._book = book
        self.cells = cells
        self._contents: dict[Position, CellContent] = {}
        self._merges: list[tuple[Position, Position]] = []
        self._shared_formulas: dict[str, str] = {}
        self._results: dict[Position, tuple[str, str]] = {}
        """Each formula with its stored value."""

    def read(self, xml: bytes) -> None:
        row = 0
        for _, element in etree.iterparse(
            io.BytesIO(xml), tag=("{*}row", "{*}col", "{*}mergeCell")
        ):
            if element.tag.endswith("row"):
                row = int(element.get("r", row + 1))
                self._read_row(element, row)
            elif element.tag.endswith("mergeCell"):
                self._merges.append(_corners(element.get("ref", "")))
            elif _is_hidden(element, "width"):
                first, last = int(element.get("min", 1)), int(element.get("max", 0))
                self.cells.hidden_columns.update(range(max(first, 1) - 1, min(last, MAX_COLUMNS)))
            element.clear()
        self._doubt_zeros()
        self._drop_covered()
        for at, content in self._contents.items():
            self.cells.enter(at, content)
        for first_cell, last_cell in self._merges:
            self.cells.merge(first_cell, last_cell)

    def _read_row(self, line: etree._Element, row: int) -> None:
        column = -1
        for cell in line.iterchildren("{*}c"):
            at = _position(cell.get("r", "")) if cell.get("r") else (row, column + 1)
            column = at[1]
            if len(cell):
                content = self._contents[at] = self._content(cell, at)
                if content.text or content.formula:
                    self.cells.reach(at)
        if column >= 0 and _is_hidden(line, "ht"):
            self.cells.hidden_rows.add(row)

    def _content(self, cell: etree._Element, at: Position) -> CellContent:
        kind, value, formula = cell.get("t", "n"), cell.findtext("{*}v"), self._formula(cell)
        style = self._book.styles.get(cell.get("s", "0"), CellStyle())
        # A picture that is placed in a cell is an error for programs that do not know of them.
        is_placed = bool(cell.get("vm")) and value == "#VALUE!"
        has_no_text = kind == "e" or not value or value == "0" or "DISPIMG(" in value
        if is_placed or (has_no_text and _PICTURE_FORMULA.search(formula)):
            return CellContent(is_picture=True)
        if (inline := cell.find("{*}is")) is not None:
            return _text(_rich_text(inline), style)
        if not value:
            is_empty_text = kind == "inlineStr" or (kind == "str" and value is not None)
            return CellContent(formula="" if is_empty_text else formula)
        if formula:
            self._results[at] = formula, value
        if kind == "s":
            return _text(self._book.strings[int(value)], style)
        if kind in ("str", "inlineStr"):
            return _text([(_unescaped(value), None)], style)
        content = self._value(kind, value, style)
        return CellContent(whole=str(content.text)) if style.is_struck else content

    def _value(self, kind: str, value: str, style: CellStyle) -> CellContent:
        if kind == "e":
            return CellContent(value, is_error=True)
        if kind == "b":
            return CellContent("TRUE" if value in ("1", "true") else "FALSE")
        from_1904, code = self._book.from_1904, style.number_format
        if kind == "d":
            day = "" if "-" in value[:5] else "1899-12-30T"
            number = serial_of(datetime.fromisoformat(day + value.lstrip("T")), from_1904)
            code = code or "yyyy-mm-dd"
        else:
            number = stored_number(value)
        text, is_date = format_number(number, code, from_1904=from_1904)
        return CellContent(text if is_date else number_cell(text, number), is_date=is_date)

    def _formula(self, cell: etree._Element) -> str:
        """Of cells that share a formula, only the first spells it out."""
        formula = cell.find("{*}f")
        if formula is None:
            return ""
        if formula.text and (group := formula.get("si")):
            self._shared_formulas[group] = formula.text
        return "=" + (formula.text or self._shared_formulas.get(formula.get("si", ""), "…"))

    def _doubt_zeros(self) -> None:
        """Some scripts store 0 for every formula, and ask the spreadsheet program to calculate."""
        if self._book.awaits_calculation and all(v == "0" for _, v in self._results.values()):
            self._contents |= {at: CellContent(formula=f) for at, (f, _) in self._results.items()}

    def _drop_covered(self) -> None:
        """A merged cell may hide what its other cells held."""
        covered = 0
        for (top, left), (bottom, right) in self._merges:
            rows = range(top, min(bottom, self.cells.height) + 1)
            columns = range(left, min(right + 1, self.cells.width))
            covered += len(rows) * max(len(columns), 1)
            check_merged(self.cells.file, covered)
            for at in ((row, column) for row in rows for column in columns):
                if at != (top, left):
                    self._contents.pop(at, None)


def _text(rich: RichText, style: CellStyle) -> CellContent:
    runs = _runs_of(rich, style)
    whole, kept = "".join(run.text for run in runs).strip(), without_struck(runs)
    shown = format_text(kept, style.number_format).strip() if kept else ""
    if shown != kept and (number := parse_number(kept)) is not None:
        shown = Shown(shown, number)
    return CellContent(shown, whole if whole != kept else "")


def _floating_pictures(book: XlsxBook, part: str) -> Iterator[Position]:
    for link in book.links(part).values():
        for anchor in book.parts.tree(link.part).iter() if link.kind == "drawing" else ():
            if not str(anchor.tag).endswith("Anchor") or anchor.find(".//{*}blipFill") is None:
                continue
            if (point := anchor.find("{*}pos")) is not None:
                x, y = (max(int(point.get(axis, 0)), 0) for axis in "xy")
                yield y // _USUAL_HEIGHT + 1, x // _USUAL_WIDTH
            else:
                row, column = (anchor.findtext(f"{{*}}from/{{*}}{n}") for n in ("row", "col"))
                yield int(row or 0) + 1, int(column or 0)


def _is_hidden(line: etree._Element, size: str) -> bool:
    """The rows and columns of a collapsed group are marked as hidden too."""
    return _is_on(line, "hidden") or float(line.get(size, 1)) == 0


def _corners(reference: str) -> tuple[Position, Position]:
    first, _, last = reference.partition(":")
    return _position(first), _position(last or first)


def _position(reference: str) -> Position:
    match = _REFERENCE.fullmatch(reference.upper())
    if match is None:
        raise ValueError(f"{reference} is not a cell.")
    column = 0
    for letter in match[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(match[2]), column - 1


def _thinner(book: XlsxBook) -> Callable[[bytes], bytes]:
    """Takes blank cells out of a sheet's XML.

    That is many times as fast as parsing them. What the patterns miss, such as a row that is cut
    in two, is parsed and found blank then.
    """
    empty = [str(at) for at, text in enumerate(book.strings) if not any(t.strip() for t, _ in text)]
    no_zero = [
        s for s, style in book.styles.items() if not format_number(0, style.number_format).text
    ]
    # A formula that is shared, or makes a picture, is needed for its cell or for the next ones.
    own_formula = r"<f>(?![^<]*(?i:IMAGE\())[^<]*+</f>"
    formula = rf"(?:{own_formula}|<f [^>]*+(?<=/)>)"
    no_value = r"(?:<v ?/>|<v> *</v>)"
    no_text = r"<is ?/>|<is>(?:<t[^>]*+>(?:(?<=/>)| *</t>))?</is>"

    def cell(formula: str, *more: str) -> str:
        kinds = (
            rf"[^>]*+>(?:(?<=/>)|(?:{no_value}|{no_text})?</c>)",
            rf'[^>]*t="str"[^>]*+>{formula}{no_value}</c>',
            rf'[^>]*t="s"[^>]*+><v>{_one_of(empty)}</v></c>',
        )
        return rf"<c\b(?:{'|'.join((*kinds, *more))})"

    hidden_zero = rf'(?![^>]*t="[^n])[^>]* s="{_one_of(no_zero)}"[^>]*+>{formula}?<v>0</v></c>'
    row = rf"<row\b[^>]*+>(?:(?<=/>)|(?:{cell(formula, hidden_zero)})*+</row>)"
    # Rows and cells without a reference are counted, so only those before one with it can go.
    steps = (
        (re.compile(rf"(?:{row}(?=<row r=))++".encode()), b""),
        (re.compile(row.encode()), b"<row/>"),
        (re.compile(rf"(?:{cell(own_formula)}(?=<c r=|</row>))++".encode()), b""),
    )

    def thinned(xml: bytes) -> bytes:
        for pattern, replacement in steps:
            xml = pattern.sub(replacement, xml)
        return xml

    return thinned


def _one_of(numbers: list[str]) -> str:
    return f"(?:{'|'.join(numbers[:_MOST_ALTERNATIVES]) or '(?!)'})"
