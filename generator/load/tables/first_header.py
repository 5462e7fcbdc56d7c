"""Settles where the first table starts, or stops if its first row may be a piece."""

from collections.abc import Sequence
from pathlib import PurePath

from generator.diagnostics import Finding, KitError, Place, error, note, quoted, warning
from generator.load.tables.cell_kinds import mostly
from generator.load.tables.grid import Grid, Record
from generator.load.tables.header import (
    MOST_TITLE_ROWS,
    evidence,
    follows_a_gap,
    header_index,
    is_list,
)
from generator.load.tables.reading import Reading
from generator.model.headers import header_role, is_header_word, is_usual_header
from generator.model.names import slug


def first_header(grid: Grid, reading: Reading, findings: list[Finding]) -> tuple[int | None, str]:
    """Its index, or None if there is no header; and the title above it."""
    records, stated = grid.records, reading.source.header_row
    if stated == 0:
        return None, ""
    if stated:
        start = next((i for i, record in enumerate(records) if record.number == stated), None)
        if start is None:
            message = f"Row {stated} is named as the header, but it is empty."
            hint = "Give the number of the row that names the columns, or 0 if there is none."
            raise KitError(error("no-header", message, Place(grid.file, stated), hint))
    else:
        start, is_shown = header_index(records, reading.known_columns)
        if _is_transposed(records[start:]):
            findings.append(_transposed(grid.file, records[start], reading))
        elif not is_shown and not reading.expects_header:
            if is_list(records) and reading.name is None:
                return _list_start(grid, reading, findings), ""
            findings.append(_doubted_header(grid.file, records[start], reading, records))
    titles = [" ".join(" ".join(record.cells).split()) for record in records[:start]]
    if titles:
        words = " / ".join(titles)[:200]
        message = f'Row {records[start].number} is the header. Left out above it: "{words}".'
        hint = f"If that is wrong, name the header: {reading.setting('header_row', 1)}."
        findings.append(note("title-rows", message, Place(grid.file, records[0].number), hint))
    return start, titles[-1] if titles and len(records[start - 1].filled) == 1 else ""


def _list_start(grid: Grid, reading: Reading, findings: list[Finding]) -> int | None:
    """A list of words seldom has a header. One that it has stands out."""
    first, *others = (next(iter(record.filled.values())) for record in grid.records)
    own_names = [slug(PurePath(grid.file).stem), slug(grid.name)]
    own_names += (own_names[0].removesuffix("s"), own_names[1].removesuffix("s"))
    if others and (slug(first) in own_names or first.endswith(":")):
        return 0
    weighed = evidence([record._replace(cells=record.cells * 2) for record in grid.records], 0)
    is_plural = first.endswith("s") and not any(word.endswith("s") for word in others)
    is_set_off = len(others) > 1 and follows_a_gap(grid.records, 1)
    has_header_below = bool(others) and is_usual_header(others[0])
    if is_plural or is_set_off or has_header_below or weighed.is_header:
        findings.append(_doubted_header(grid.file, grid.records[0], reading))
    else:
        message = f"The list has no header, so {quoted([first])} is printed like the other rows."
        hint = 'Put "name" in a row above the first card, in place of any other heading.'
        findings.append(
            warning("no-header", message, Place(grid.file, grid.records[0].number), hint)
        )
    return None


def _doubted_header(
    file: str, record: Record, reading: Reading, records: Sequence[Record] = ()
) -> Finding:
    cells = quoted(record.filled.values())
    hint = (
        f"If it names the columns, say so: {reading.setting('header_row', record.number)}.\n"
        "If it is a piece, add a row above it such as: name, text, count. "
        f"Or use {reading.setting('header_row', 0)}."
    )
    opening = range(min(len(records), MOST_TITLE_ROWS + 1))
    if later := next((records[i] for i in opening if len(evidence(records, i).roles) > 1), None):
        setting = reading.setting("header_row", later.number)
        hint = f"If it is only a remark above the header in row {later.number}: {setting}.\n{hint}"
    message = f"This row may name the columns, or be the first piece: {cells}."
    return error("no-header", message, Place(file, record.number), hint)


def _is_transposed(records: Sequence[Record]) -> bool:
    first, *across = records[0].filled.values()
    down = [record.cell(min(records[0].filled)) for record in records[1:]]
    is_headed = header_role(first) == "title" and across and not any(map(is_header_word, across))
    return bool(is_headed) and any(map(header_role, down)) and mostly(is_header_word, down)


def _transposed(file: str, record: Record, reading: Reading) -> Finding:
    message = "The headers seem to run down the first column, with a piece in each other column."
    hint = (
        'If so, copy the table and paste it with "Transpose".\n'
        f"If each row is a piece, say so: {reading.setting('header_row', record.number)}."
    )
    return error("no-header", message, Place(file, record.number), hint)
