"""Reads the sheets of an XLSX file, with each cell as the sheet shows it."""

import io
import re
from collections.abc import Iterator
from datetime import datetime
from functools import partial

from lxml import etree

from generator.diagnostics import Place
from generator.load.tables.archive import Parts
from generator.load.tables.blank_cells import xlsx_thinner
from generator.load.tables.cell_text import number_cell, stored_number, without_struck
from generator.load.tables.date_formats import serial_of
from generator.load.tables.limits import MAX_CELLS, MAX_COLUMNS, too_large
from generator.load.tables.number_formats import format_number, format_text
from generator.load.tables.sheet import Content, Position, SheetCells, SheetEntry
from generator.load.tables.xlsx_book import (
    Book,
    RichText,
    Style,
    is_on,
    rich_text,
    runs_of,
    unescaped,
)
from generator.model.table import Shown, parse_number

_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d+)")
_PICTURE_FORMULA = re.compile(r"\b(IMAGE|DISPIMG)\(", re.IGNORECASE)
_USUAL_WIDTH, _USUAL_HEIGHT = 609_600, 190_500  # Of a cell, in a drawing's units.


def xlsx_sheets(parts: Parts, file: str) -> list[SheetEntry]:
    book, sheets = Book(parts), []
    for sheet in book.root.iterfind("{*}sheets/{*}sheet"):
        link_id = next((v for key, v in sheet.items() if str(key).endswith("}id")), "")
        link = book.own_links.get(str(link_id))
        name, is_hidden = sheet.get("name", ""), sheet.get("state", "visible") != "visible"
        if link and link.kind not in ("chartsheet", "dialogsheet"):
            sheets.append(SheetEntry(name, is_hidden, partial(_read, book, link.part, file)))
    return sheets


def _read(book: Book, part: str, file: str) -> SheetCells:
    reader = _SheetReader(book, SheetCells(file))
    reader.read(book.parts.read(part, xlsx_thinner(book)))
    reader.cells.pictures += _floating_pictures(book, part)
    reader.cells.finish()
    return reader.cells


class _SheetReader:
    def __init__(self, book: Book, cells: SheetCells) -> None:
        self._book = book
        self.cells = cells
        self._contents: dict[Position, Content] = {}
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

    def _content(self, cell: etree._Element, at: Position) -> Content:
        kind, value, formula = cell.get("t", "n"), cell.findtext("{*}v"), self._formula(cell)
        style = self._book.styles.get(cell.get("s", "0"), Style())
        # A picture that is placed in a cell is an error for programs that do not know of them.
        is_placed = bool(cell.get("vm")) and value == "#VALUE!"
        has_no_text = kind == "e" or not value or value == "0" or "DISPIMG(" in value
        if is_placed or (has_no_text and _PICTURE_FORMULA.search(formula)):
            return Content(is_picture=True)
        if (inline := cell.find("{*}is")) is not None:
            return _text(rich_text(inline), style)
        if not value:
            is_empty_text = kind == "inlineStr" or (kind == "str" and value is not None)
            return Content(formula="" if is_empty_text else formula)
        if formula:
            self._results[at] = formula, value
        if kind == "s":
            return _text(self._book.strings[int(value)], style)
        if kind in ("str", "inlineStr"):
            return _text([(unescaped(value), None)], style)
        content = self._value(kind, value, style)
        return Content(whole=str(content.text)) if style.is_struck else content

    def _value(self, kind: str, value: str, style: Style) -> Content:
        if kind == "e":
            return Content(value, is_error=True)
        if kind == "b":
            return Content("TRUE" if value in ("1", "true") else "FALSE")
        from_1904, code = self._book.from_1904, style.number_format
        if kind == "d":
            day = "" if "-" in value[:5] else "1899-12-30T"
            number = serial_of(datetime.fromisoformat(day + value.lstrip("T")), from_1904)
            code = code or "yyyy-mm-dd"
        else:
            number = stored_number(value)
        text, is_date = format_number(number, code, from_1904=from_1904)
        return Content(text if is_date else number_cell(text, number), is_date=is_date)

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
            self._contents |= {at: Content(formula=f) for at, (f, _) in self._results.items()}

    def _drop_covered(self) -> None:
        """A merged cell may hide what its other cells held."""
        covered = 0
        for (top, left), (bottom, right) in self._merges:
            rows = range(top, min(bottom, self.cells.height) + 1)
            columns = range(left, min(right + 1, self.cells.width))
            covered += len(rows) * max(len(columns), 1)
            if covered > MAX_CELLS:
                raise too_large(
                    f"More than {MAX_CELLS:,} cells are merged.", Place(self.cells.file)
                )
            for at in ((row, column) for row in rows for column in columns):
                if at != (top, left):
                    self._contents.pop(at, None)


def _text(rich: RichText, style: Style) -> Content:
    runs = runs_of(rich, style)
    whole, kept = "".join(run.text for run in runs).strip(), without_struck(runs)
    shown = format_text(kept, style.number_format).strip() if kept else ""
    if shown != kept and (number := parse_number(kept)) is not None:
        shown = Shown(shown, number)
    return Content(shown, whole if whole != kept else "")


def _floating_pictures(book: Book, part: str) -> Iterator[Position]:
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
    return is_on(line, "hidden") or float(line.get(size, 1)) == 0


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
