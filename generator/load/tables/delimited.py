"""Splits CSV and TSV text into records, with whichever separator it uses."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from generator.diagnostics import Finding, KitError, Place, warning
from generator.load.tables.header import header_index, usual_headers
from generator.load.tables.limits import (
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    cell_too_long,
    check_extent,
    too_large,
)
from generator.load.tables.records import Record

_SEPARATORS = "\t;,|"
_NO_SEPARATOR = "\x01"  # Decoding refuses control characters, so no text holds it.
_SEP_LINE = re.compile(r'"?sep=([^\w"\r\n ])"?[,;\t ]*(\r\n|\r|\n|$)', re.IGNORECASE)
_SAMPLE_RECORDS = 200
_MAX_LINES = 1_100_000  # Excel may save every empty row that it has.
_MOST_STRAY_QUOTES = 50


def delimited_records(text: str, file: str, findings: list[Finding]) -> list[Record]:
    """The records that are not blank. As in Excel, a `sep=` line does not count as a row."""
    stated = _SEP_LINE.match(text)
    body = io.StringIO(text[stated.end() if stated else 0 :], newline="")
    lines = list(islice(body, _MAX_LINES + 1))
    if len(lines) > _MAX_LINES:
        raise too_large(f"The file has more than {_MAX_LINES:,} lines.", Place(file))
    separator = stated[1] if stated else _separator(lines)
    strays: list[int] = []
    records, widest = [], 0
    for record in _records(lines, separator, file, strays):
        widest = max(widest, len(record.cells))
        check_extent(file, record.number, widest)
        records.append(record)
    message = "A cell opens with a quotation mark that does not close it. It is kept as typed."
    hint = 'Put the whole cell in quotes and double those inside it: """Halt!"" he said".'
    findings += (
        warning("stray-quote", message, Place(file, row), hint)
        for row in strays[:_MOST_STRAY_QUOTES]
    )
    return records


def _separator(lines: list[str]) -> str:
    opening = list(islice((line for line in lines if not line.isspace()), 20 * _SAMPLE_RECORDS))
    present = [sign for sign in _SEPARATORS if any(sign in line for line in opening)]
    fits = {sign: fit for sign in present if (fit := _fit(opening, sign))}
    return max(fits, key=fits.__getitem__) if fits else _NO_SEPARATOR


def _fit(lines: list[str], separator: str) -> tuple[bool, float, int, int] | None:
    """How well the separator makes a table of the lines; None if it leaves a single column."""
    strays: list[int] = []
    try:
        records = list(islice(_records(lines, separator, "", strays), _SAMPLE_RECORDS))
    except KitError:
        return None
    if not records:
        return False, 0, 0, 0
    start = header_index([record.cells for record in records])
    header, *body = (record.cells for record in records[start:])
    split = [len(cells) for cells in body if len(cells) > 1]
    if len(header) < 2 or (start and len(split) < 0.7 * len(body)):
        return None
    even = sum(1 if width == len(header) else 0.75 * (width < len(header)) for width in split)
    usual = usual_headers(header)
    if not usual and _are_sentences(lines[:_SAMPLE_RECORDS], separator):
        return None
    return usual > 0, even - len(strays) - start, usual, len(header)


def _are_sentences(lines: list[str], separator: str) -> bool:
    """Whether the sign is only punctuation, as in a list of questions with no header."""
    unspaced = re.compile(rf'{re.escape(separator)}(?! [^"])')
    ends_as_one = [line.rstrip().endswith((".", "?", "!")) for line in lines]
    is_prose = ends_as_one[0] and sum(ends_as_one) > len(lines) / 2
    return separator in ",;" and is_prose and not any(map(unspaced.search, lines))


def _records(lines: list[str], separator: str, file: str, strays: list[int]) -> Iterator[Record]:
    start = number = 0
    while start < len(lines):
        offset, rest = start, map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                start, number = offset + reader.line_num, number + 1
                if any(map(str.strip, cells)):
                    yield Record(number, _without_padding(cells), is_padded=False)
            return
        except csv.Error:
            # Left to itself, the csv module would drop the quotes or swallow the rows below.
            line, start, number = lines[start], start + 1, number + 1
            if len(line) > MAX_CELL_LENGTH:
                raise cell_too_long(Place(file, number)) from None
            cells, has_stray = _split_loosely(line.rstrip("\r\n"), separator)
            strays += [number] * has_stray
            if any(map(str.strip, cells)):
                yield Record(number, _without_padding(cells), is_padded=False)


def _without_padding(cells: list[str]) -> list[str]:
    """Excel may save every empty column that it has."""
    if len(cells) <= MAX_COLUMNS or any(cells[MAX_COLUMNS:]):
        return cells
    return cells[: max(index for index, cell in enumerate(cells) if cell) + 1]


def _split_loosely(line: str, separator: str) -> tuple[list[str], bool]:
    sign = re.escape(separator)
    cell = re.compile(rf'(?: *+"((?:[^"]|"")*+)" *|([^{sign}]*)){sign}')
    found = list(cell.finditer(line + separator))
    cells = [match[2] if match[1] is None else match[1].replace('""', '"') for match in found]
    return cells, any((match[2] or "").lstrip().startswith('"') for match in found)
