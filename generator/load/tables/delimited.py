"""Splits CSV and TSV text into records, with whichever separator it uses."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from generator.diagnostics import KitError, Place, error
from generator.load.tables.grid import Grid, Record
from generator.load.tables.header import evidence, follows_a_gap, header_index, starts_a_list
from generator.load.tables.limits import MAX_COLUMNS, cell_too_long, check_extent, too_large

_SEPARATORS = "\t;,|"
_NO_SEPARATOR = "\x01"  # Decoding refuses control characters, so no text holds it.
_SEP_LINE = re.compile(r'"?sep=([^\w"\r\n ])"?[,;\t ]*(\r\n|\r|\n|$)', re.IGNORECASE)
_SAMPLE_RECORDS = 200
_MAX_LINES = 1_100_000  # Excel may save every empty row that it has.
_INVISIBLE = "\ufeff\u200b"


def delimited_grid(text: str, file: str) -> Grid:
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
    return Grid(file, records, separator=separator)


def stray_quote(message: str, place: Place) -> KitError:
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


def _records(lines: list[str], separator: str, file: str, strict: bool) -> Iterator[Record]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    start = number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if any(map(str.strip, cells)):
                trimmed = [cell.strip(_INVISIBLE).strip() for cell in _without_padding(cells)]
                if any(trimmed):
                    yield Record(number, trimmed, "".join(lines[start : reader.line_num]))
            start = reader.line_num
    except csv.Error:
        if not strict:
            return
        if '"' not in lines[start]:
            raise cell_too_long(Place(file, number + 1)) from None
        message = "A cell opens with a quotation mark, and does not end with one."
        raise stray_quote(message, Place(file, number + 1)) from None


def _without_padding(cells: list[str]) -> list[str]:
    """Excel may save every empty column that it has."""
    if len(cells) <= MAX_COLUMNS or any(cells[MAX_COLUMNS:]):
        return cells
    return cells[: max(index for index, cell in enumerate(cells) if cell) + 1]
