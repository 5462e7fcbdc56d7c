"""Splits CSV and TSV text into rows, and finds those that a stray or missing sign has moved."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from statistics import median_low

from generator.diagnostics import (
    Finding,
    KitError,
    Place,
    counted,
    error,
    quoted,
    rows_named,
    warning,
)
from generator.load.tables.cell_kinds import is_figure, is_prose, is_word, mostly
from generator.load.tables.grid import CellGrid, GridRow, TableArea, column_cells
from generator.load.tables.headers import evidence, follows_a_gap, header_index, starts_a_list
from generator.load.tables.limits import MAX_COLUMNS, cell_too_long, check_extent, too_large
from generator.model.headers import header_role, header_words

_SEPARATORS = "\t;,|"
_NO_SEPARATOR = "\x01"  # Decoding refuses control characters, so no text holds it.
_SEP_LINE = re.compile(r'"?sep=([^\w"\r\n ])"?[,;\t ]*(\r\n|\r|\n|$)', re.IGNORECASE)
_SAMPLE_RECORDS = 200
_MAX_LINES = 1_100_000  # Excel may save every empty row that it has.
_INVISIBLE = "\ufeff\u200b"

_QUOTED = re.compile(r'"[^"]*"')
_IDS = [(word,) for word in ("id", "no", "nr", "number", "code", "#")]
_SENTENCE_ENDS = (".", "!", "?")
_NAMES = {",": "comma", ";": "semicolon", "\t": "tab"}


def delimited_grid(text: str, file: str) -> CellGrid:
    """As in Excel, a `sep=` line does not count as a row. Raises `KitError`."""
    stated = _SEP_LINE.match(text)
    body = io.StringIO(text[stated.end() if stated else 0 :], newline="")
    lines = list(islice(body, _MAX_LINES + 1))
    if len(lines) > _MAX_LINES:
        raise too_large(f"The file has more than {_MAX_LINES:,} lines.", Place(file))
    separator = stated[1] if stated else _separator(lines)
    lines = _as_strict_csv(lines, separator)
    records, widest = [], 0
    for record in _records(lines, separator, file, strict=True):
        widest = max(widest, len(record.cells))
        check_extent(file, record.number, widest)
        records.append(record)
    return CellGrid(file, records, separator=separator)


def _stray_quote(message: str, place: Place) -> KitError:
    hint = (
        'To print the mark, put the whole cell in quotes and double those inside it: """Halt!"" '
        'he said".\nIf it only wraps the cell, close it at the end of the cell, or delete it.'
    )
    return KitError(error("stray-quote", message, place, hint))


def _as_strict_csv(lines: list[str], separator: str) -> list[str]:
    """Mends two habits of typing: a space after a closing quote, and `"Halt!" he said`."""
    sign = re.escape(separator)
    spaced = re.compile(rf'(?<!")((?:"")*") +(?={sign}|[\r\n]|$)')
    words = rf'(?:[^"{sign}\r\n]|{sign} )'
    speech = re.compile(rf'(?:^|(?<={sign}))"(?!{sign}){words}+"[ .!?:—–-][^{sign}\r\n]*')

    def wrapped(cell: re.Match[str]) -> str:
        return cell[0] if cell[0].count('"') % 2 else '"' + cell[0].replace('"', '""') + '"'

    return [speech.sub(wrapped, spaced.sub(r"\1", line)) if '"' in line else line for line in lines]


def _separator(lines: list[str]) -> str:
    opening = list(islice((line for line in lines if not line.isspace()), 20 * _SAMPLE_RECORDS))
    present = [sign for sign in _SEPARATORS if any(sign in line for line in opening)]
    fits = {sign: fit for sign in present if (fit := _fit(lines[: 20 * _SAMPLE_RECORDS], sign))}
    return max(fits, key=fits.__getitem__) if fits else _NO_SEPARATOR


def _fit(lines: list[str], separator: str) -> tuple[bool, float, int, int] | None:
    """How well the separator makes a table of the lines; None if it leaves a single column."""
    records = list(islice(_records(lines, separator, "", strict=False), _SAMPLE_RECORDS))
    if not records:
        return False, 0, 0, 0
    start, _ = header_index(records)
    if starts_a_list(records, start):  # A table with several columns may follow.
        after_gaps = (i for i in range(len(records)) if follows_a_gap(records, i))
        start = next((i for i in after_gaps if len(evidence(records, i).roles) > 1), start)
    header, *body = (record.cells for record in records[start:])
    split = [len(cells) for cells in body if len(cells) > 1]
    usual = len(evidence(records, start).roles)
    if len(header) < 2 or (start and not usual and len(split) < 0.7 * len(body)):
        return None
    even = sum(1 if width == len(header) else 0.75 * (width < len(header)) for width in split)
    if not usual and _are_sentences([record.typed for record in records], separator):
        return None
    return usual > 0, even - start, usual, len(header)


def _are_sentences(lines: list[str], separator: str) -> bool:
    """Whether the sign is only punctuation, as in a list of questions with no header."""
    unspaced = re.compile(rf'{re.escape(separator)}(?! [^"])')
    ends_as_one = [line.rstrip().endswith((".", "?", "!")) for line in lines]
    is_prose = ends_as_one[0] and sum(ends_as_one) > len(lines) / 2
    return separator in ",;" and is_prose and not any(map(unspaced.search, lines))


def _records(lines: list[str], separator: str, file: str, strict: bool) -> Iterator[GridRow]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    start = number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if any(map(str.strip, cells)):
                trimmed = [cell.strip(_INVISIBLE).strip() for cell in _without_padding(cells)]
                if any(trimmed):
                    yield GridRow(number, trimmed, "".join(lines[start : reader.line_num]))
            start = reader.line_num
    except csv.Error:
        if not strict:
            return
        if '"' not in lines[start]:
            raise cell_too_long(Place(file, number + 1)) from None
        message = "A cell opens with a quotation mark, and does not end with one."
        raise _stray_quote(message, Place(file, number + 1)) from None


def _without_padding(cells: list[str]) -> list[str]:
    """Excel may save every empty column that it has."""
    if len(cells) <= MAX_COLUMNS or any(cells[MAX_COLUMNS:]):
        return cells
    return cells[: max(index for index, cell in enumerate(cells) if cell) + 1]


def ragged_rows(grid: CellGrid, area: TableArea) -> Iterator[Finding]:
    """Raises `KitError` if a pair of stray quotation marks has swallowed rows."""
    if not area.header.filled or area.span is not None:
        return
    rows = _Rows(area, grid.separator)
    # What has swallowed rows may look like a title or a label.
    for record in (*area.body, *(row for row in grid.records if len(row.filled) == 1)):
        if rows.has_swallowed(record):
            message = "A quotation mark here pairs with one further down, and joins several rows."
            raise _stray_quote(message, Place(grid.file, record.number))
    sign = _NAMES.get(grid.separator, f'"{grid.separator}"')
    if moved := [record for record in area.body if rows.has_stray_separator(record)]:
        first = moved[0]
        cut = rows.cut_text(first)
        doubt = f"The {sign} in {quoted([cut])}" if cut else f"One {sign}"
        lengths = f"{rows.lengths(first)} " * (len(first.cells) != rows.width)
        message = f"{lengths}{doubt} may part two cells, or belong to a text."
        hint = (
            f'If it belongs to a text, put that cell in quotes: "{cut or "Move, then shoot"}".\n'
            f"If not, delete the spare {sign} or the space after it, or give the column a header."
        )
        yield error("ragged-row", message + _likewise(moved), Place(grid.file, first.number), hint)
    short = [record for record in area.body if len(record.cells) < rows.width]
    split = (record for record in short if len(record.cells) > 1 and record not in moved)
    if moved_left := [record for record in split if rows.misfits(record)]:
        first = moved_left[0]
        message = f"{rows.lengths(first)} Its last cells may be blank, or a {sign} be missing."
        hint = f"Add the {sign} where a cell is blank, also at the end of the row."
        place = Place(grid.file, first.number)
        yield error("ragged-row", message + _likewise(moved_left), place, hint)
    elif short and not moved:
        first, column = short[0], area.header.cell(len(short[0].cells))
        message = f'{rows.lengths(first)} It is blank from "{column}" on.{_likewise(short)}'
        hint = f"Add a {sign} for each blank cell."
        yield warning("ragged-row", message, Place(grid.file, first.number, column), hint)


def _likewise(records: Sequence[GridRow]) -> str:
    others = [record.number for record in records[1:]]
    return f" The same goes for {rows_named(others)}." if others else ""


class _Rows:
    """What the rows of one table are usually like."""

    def __init__(self, area: TableArea, separator: str) -> None:
        self._header, self._separator = area.header, separator
        self.width = max(area.header.filled) + 1
        self._length = len(area.header.cells)
        self._regular = [row for row in area.body if self.width <= len(row.cells) <= self._length]
        self._columns: Mapping[int, list[str]] = column_cells(self._regular[:200])
        self._first_rows = column_cells(area.body[:200])
        self._lengths = {len(row.cells) for row in area.body if len(row.filled) > 1}
        self._usual_length = median_low([len(row.cells) for row in area.body] or [0])
        # In a file that spaces all its cells, a space after the separator says nothing.
        self._is_spaced = separator not in ",;" or f"{separator} " in area.header.typed

    def lengths(self, record: GridRow) -> str:
        return f"This row has {counted(len(record.cells), 'cell')}, and the header {self.width}."

    def has_swallowed(self, record: GridRow) -> bool:
        lines = record.typed.splitlines()
        if len(lines) < 2 or self.width < 2:
            return False
        sign = re.escape(self._separator) + ("" if self._is_spaced else "(?! )")
        filled = [len(re.findall(sign, line)) for line in lines if line.strip()]
        within = sum(len(re.findall(sign, cell)) for cell in record.cells if "\n" in cell)
        whole_rows = sum(count >= self.width - 1 for count in filled)
        is_rows = min(filled[0], filled[-1]) >= self.width - 1 and whole_rows > len(filled) / 2
        return is_rows and within >= self.width - 1

    def has_stray_separator(self, record: GridRow) -> bool:
        if any(record.cells[self._length :]):
            return len(record.filled) > 1
        cut = self._cut_at(record)
        if len(record.cells) <= self._length:
            is_cut = cut is not None and self._continues(record, cut)
            is_cut = is_cut or self._broken_sentence(record) is not None
            return is_cut or self._is_pushed_right(record) or self._has_lost_thousands(record)
        # The spare cells are blank. Some programs, and some people, end a row with a separator.
        if cut is not None or self.misfits(record) or self._cut_number(record):
            return True
        last = self.width - 1
        is_last_needed = all(row.cell(last) for row in self._regular) and bool(self._regular)
        return bool(record.cell(last)) and not (len(self._lengths) == 1 or is_last_needed)

    def misfits(self, record: GridRow) -> bool:
        """Whether a word stands among figures, or a figure among sentences."""
        return any(self._misfits(record.cell(index), index) for index in record.filled)

    def cut_text(self, record: GridRow) -> str:
        """The text that the separator may have cut in two."""
        if (at := self._cut_at(record)) is not None:
            return f"{record.cells[at - 1]}{self._separator} {record.cells[at]}"
        if (at := self._broken_sentence(record)) is not None:
            return f"{record.cells[at - 1]}{self._separator}{record.cells[at]}"
        return self._cut_number(record)

    def _misfits(self, cell: str, index: int) -> bool:
        others = self._columns.get(index, [])
        role = header_role(self._header.cell(index))
        is_numeric = mostly(is_figure, others) if others else role in ("count", "cost")
        is_worded = mostly(is_word, others) if others else role == "text"
        return (is_numeric and is_word(cell)) or (is_worded and is_figure(cell))

    def _is_pushed_right(self, record: GridRow) -> bool:
        """Whether a figure stands among words, right of a blank among figures."""
        return any(
            is_figure(cell)
            and not record.cell(index - 1)
            and mostly(is_figure, self._columns.get(index - 1, []))
            and header_role(self._header.cell(index)) in ("title", "text")
            and any(map(is_word, self._columns.get(index, [])))
            and any(record.cells[index + 1 :])
            for index, cell in record.filled.items()
        )

    def _has_lost_thousands(self, record: GridRow) -> bool:
        """Whether `1,000` has left `000` in a column that pads no other number."""
        if not any(cell.startswith("0") for cell in record.cells):
            return False
        zeros = self._cut_number(record).partition(",")[2]
        if not zeros.startswith("0") or zeros not in record.cells:
            return False
        column = self._columns.get(record.cells.index(zeros), [])
        is_id = header_words(self._header.cell(record.cells.index(zeros)))[-1:] in _IDS
        return not is_id and not any(len(c) == 3 and c != zeros and c[0] == "0" for c in column)

    def _cut_at(self, record: GridRow) -> int | None:
        """The first cell that follows the separator as the rest of a sentence would."""
        if self._is_spaced or f"{self._separator} " not in record.typed:
            return None
        unquoted = _QUOTED.sub("\0", record.typed)
        for index in range(1, len(record.cells)):
            before, cell = record.cells[index - 1 : index + 1]
            joined = f"{before}{self._separator} {cell}"
            if before and cell and joined in unquoted and f"{joined} " not in unquoted:
                return index
        return None

    def _broken_sentence(self, record: GridRow) -> int | None:
        """The cell that ends a sentence from the cell before, with no space to give it away.

        Only in a file typed by hand, whose rows differ in length, and where that is unusual.
        """
        if self._separator not in ",;" or min(self._lengths, default=self.width) >= self.width:
            return None
        for index, (before, cell) in enumerate(pairwise(record.cells), start=1):
            is_open = is_word(before) and not before.endswith(_SENTENCE_ENDS)
            if not (is_open and cell[:1].islower() and cell.endswith(_SENTENCE_ENDS)):
                continue
            sentences = [other for other in self._first_rows.get(index - 1, []) if other != before]
            is_typed_so = f"{before}{self._separator}{cell}" in record.typed
            if is_typed_so and mostly(lambda other: other.endswith(_SENTENCE_ENDS), sentences):
                return index
        return None

    def _continues(self, record: GridRow, index: int) -> bool:
        """For a row of the right length, which may have left out its last, blank cell."""
        before, cell = record.cells[index - 1 : index + 1]
        if not is_word(before) or not is_word(cell):
            return False
        others = [other for other in self._columns.get(index, []) if other != cell]
        is_odd_start = cell[0].islower() and not any(other[0].islower() for other in others)
        is_numeric = mostly(is_figure, others)
        is_in_a_text = is_prose(before) or header_role(self._header.cell(index - 1)) == "text"
        is_longer = max(record.filled) >= self.width or len(record.cells) > self._usual_length
        return is_longer or is_numeric or (is_odd_start and is_in_a_text)

    def _cut_number(self, record: GridRow) -> str:
        found = re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", _QUOTED.sub("", record.typed))
        return found[0] if found and self._separator == "," else ""
