"""Finds the tables in a grid: below titles, one under another, or side by side."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from generator.diagnostics import Finding, Place, error, note, quoted, warning
from generator.load.tables.cell_kinds import LONGEST_HEADER, is_figure, is_prose, is_word, mostly
from generator.load.tables.grid import (
    CellGrid,
    GridRow,
    Reading,
    TableArea,
    column_cells,
    column_letters,
)
from generator.load.tables.headers import (
    ROWS_COMPARED,
    evidence,
    first_header,
    follows_a_gap,
    header_index,
    is_list,
    starts_a_list,
    with_groups,
    with_subheaders,
)
from generator.load.tables.label_rows import is_sum_word
from generator.model.headers import header_role, is_header_word
from generator.model.table import column_key

_NO_HEADER = GridRow(0, [])


def table_areas(grid: CellGrid, reading: Reading, findings: list[Finding]) -> list[TableArea]:
    """In reading order. The grid has a record."""
    if grid.is_structured:
        return [TableArea(grid.records[0], grid.records[1:])]
    areas = []
    for span, records in _side_by_side(grid, reading, findings):
        part = grid._replace(records=records)
        start, title = first_header(part, reading, findings)
        found = _stacked(part, start, title, reading, findings)
        areas += [with_subheaders(area)._replace(span=span) for area in found]
    return areas


def _side_by_side(
    grid: CellGrid, reading: Reading, findings: list[Finding]
) -> list[tuple[range | None, Sequence[GridRow]]]:
    """An empty column parts two tables, or a table from jottings. Else it is only a spacer."""
    used = column_cells(grid.records)
    runs = [
        list(run) for is_used, run in groupby(range(max(used) + 1), used.__contains__) if is_used
    ]
    header = grid.records[header_index(grid.records, reading.known_columns)[0]]
    runs = [part for run in runs for part in _parted_at_titles(run, header)]
    if len(runs) == 1:
        return [(None, grid.records)]
    spans: list[range] = []
    for run in runs:
        span = range(run[0], run[-1] + 1)
        records = _within(grid.records, span)
        if spans and _is_a_table_apart(records, _within(grid.records, spans[-1]), header):
            spans.append(span)
        elif any(map(header.cell, span)):
            spans[-1:] = [range(spans[-1].start if spans else span.start, span.stop)]
        elif not is_list(grid.records):
            first = records[0]
            message = f"Left out beside the table: {quoted(first.filled.values())}."
            place = Place(grid.file, first.number, column_letters(min(first.filled)))
            hint = f"If it belongs to the table, give its column a header in row {header.number}."
            findings.append(note("beside-table", message, place, hint))
        else:
            return [(None, grid.records)]
    return [(span, _within(grid.records, span)) for span in spans]


def _parted_at_titles(run: list[int], header: GridRow) -> list[list[int]]:
    """Tables may touch, as in `Name, Cost, Name, Text`."""
    first = column_key(header.cell(run[0]))
    starts = [i for i, at in enumerate(run) if column_key(header.cell(at)) == first]
    parts = [run[start:end] for start, end in zip(starts, [*starts[1:], len(run)], strict=True)]
    return parts if header_role(first) == "title" and min(map(len, parts)) > 1 else [run]


def _within(records: Sequence[GridRow], span: range) -> list[GridRow]:
    blanked = (
        record._replace(cells=[c if i in span else "" for i, c in enumerate(record.cells)])
        for record in records
    )
    return [record for record in blanked if any(record.cells)]


def _is_a_table_apart(own: Sequence[GridRow], left: Sequence[GridRow], header: GridRow) -> bool:
    start, is_shown = header_index(own)
    head, left_head = own[start], left[header_index(left)[0]]
    if not is_shown or len(own) - start < 2:
        return False
    roles, left_roles = ({*map(header_role, row.filled.values())} for row in (head, left_head))
    first, left_first = (column_key(next(iter(row.filled.values()))) for row in (head, left_head))
    if first == left_first or "title" in roles & left_roles:
        return True
    if len(head.filled) < 2:
        return False
    # A tally starts with values of the table that it counts, and ends on another row.
    values = {cell for row in left for cell in row.cells if is_word(cell)}
    labels = [row.cell(min(head.filled)) for row in own[start + 1 :]]
    is_tally = own[-1].number != left[-1].number and mostly(values.__contains__, labels)
    is_tally |= "count" in roles & left_roles
    is_tally |= any(map(is_sum_word, list(head.filled.values())[1:]))
    return is_tally or head.number != header.number


def _stacked(
    grid: CellGrid, start: int | None, title: str, reading: Reading, findings: list[Finding]
) -> Iterator[TableArea]:
    """Parts the tables that stand one under another."""
    records = grid.records
    header, first = (_NO_HEADER, 0) if start is None else (records[start], start + 1)
    if start:
        header = with_groups(header, records[start - 1])
    body: list[GridRow] = []
    repeats, is_one_column = [], is_list(records)
    for index in range(first, len(records)):
        record = records[index]
        is_repeat = len(header.filled) > 1 and record.filled == header.filled
        if body and not is_one_column and starts_a_list(records, index):
            yield TableArea(header, body, title)
            header, body, title = record, [], ""
            continue
        if not is_repeat and (is_one_column or not _may_be_a_header(record)):
            body.append(record)
            continue
        titles = _titles_above(records, index, len(body), is_repeat)
        is_set_off = bool(titles) or follows_a_gap(records, index)
        verdict = "yes" if is_repeat else _starts_a_table(records, index, header, body, is_set_off)
        if is_repeat and not is_set_off:
            repeats.append(record)
        elif verdict == "yes":
            if own := body[: len(body) - len(titles)]:
                yield TableArea(header, own, title)
            header, body, title = record, [], titles[-1] if titles else ""
        else:
            if verdict == "maybe" and reading.source.header_row is None:
                findings.append(_doubted_table(grid.file, record, header, reading))
            body.append(record)
    yield TableArea(header, body, title)
    if repeats:
        message, place = "This row repeats the header, and is left out.", repeats[0].number
        findings.append(warning("header-as-row", message, Place(grid.file, place), "Delete it."))


def _keys(record: GridRow) -> dict[int, str]:
    return {index: cell.casefold() for index, cell in record.filled.items()}


def _may_be_a_header(record: GridRow) -> bool:
    """A quick test that most rows fail."""
    cells = list(record.filled.values())
    are_short = len(cells) > 1 and max(map(len, cells)) <= LONGEST_HEADER
    return are_short and (not any(map(is_figure, cells)) or header_role(cells[0]) == "title")


def _titles_above(records: Sequence[GridRow], index: int, most: int, is_repeat: bool) -> list[str]:
    """The single cells between a gap and this row."""
    titles: list[str] = []
    for at in range(index - 1, index - 1 - min(most, 3), -1):
        if len(records[at].filled) > 1:
            break
        titles[:0] = records[at].filled.values()
        if follows_a_gap(records, at):
            return titles
    return titles[-1:] if is_repeat and not follows_a_gap(records, index) else []


def _starts_a_table(
    records: Sequence[GridRow],
    index: int,
    header: GridRow,
    body: Sequence[GridRow],
    is_set_off: bool,
) -> Literal["yes", "maybe", "no"]:
    record = records[index]
    is_known = any(map(is_header_word, record.filled.values()))
    if not body or index == len(records) - 1 or not (is_set_off or is_known):
        return "no"
    recent = [row for row in body[-ROWS_COMPARED:] if len(row.cells) - row.cells.count("") > 1]
    if any(row.cell(at) == cell for at, cell in record.filled.items() for row in recent):
        return "no"
    weighed = evidence(records, index)
    if weighed.like_cells or (follows_a_gap(records, index + 1) and not weighed.roles):
        return "no"
    above = column_cells(recent)
    if not above and not weighed.roles:
        return "no"
    numeric = [at for at, cells in above.items() if mostly(is_figure, cells)]
    breaks = bool(numeric) and all(is_word(record.cell(at)) for at in numeric if record.cell(at))
    breaks = breaks and any(map(record.cell, numeric))
    is_wider = bool(header.filled) and max(record.filled) > max(header.filled)
    # A short text among long ones is no contrast.
    in_prose = (record.cell(at) for at, cells in above.items() if mostly(is_prose, cells))
    contrasts = weighed.contrasts - sum(not is_header_word(cell) for cell in in_prose)
    differs = breaks or is_wider or contrasts > 0
    is_worded = weighed.known > 1 and weighed.known > weighed.cells / 2
    has_roles = len(weighed.roles) > 1 and is_worded
    # In a list of words and their translations, "name" is a word like any other.
    is_translated = all(header_role(cell) == "title" for cell in record.filled.values())
    is_titled = "title" in weighed.roles and not is_translated
    if is_set_off:
        if has_roles or is_titled or (differs and is_worded) or (is_wider and weighed.is_header):
            return "yes"
        are_single_words = not any(" " in cell for cell in record.filled.values())
        stands_out = are_single_words and (weighed.contrasts or weighed.styled == weighed.cells)
        is_doubtful = differs or stands_out or (is_worded and weighed.roles)
        is_doubtful = is_doubtful or (are_single_words and _heads_prose(records, index))
        return "maybe" if is_doubtful else "no"
    differs |= not _keys(record).items().isdisjoint(_keys(header).items())
    if differs and (has_roles or (is_titled and is_worded)):
        return "yes"
    is_titled &= differs or "title" in map(header_role, header.filled.values())
    return "maybe" if has_roles or is_titled or (is_worded and breaks) else "no"


def _heads_prose(records: Sequence[GridRow], index: int) -> bool:
    """Whether the next two rows both have a sentence under one of its words."""
    below = records[index + 1 : index + 3]
    return len(below) == 2 and any(
        all(is_prose(row.cell(at)) for row in below) for at in records[index].filled
    )


def _doubted_table(file: str, record: GridRow, header: GridRow, reading: Reading) -> Finding:
    message = f"This row may start another table, or be a piece: {quoted(record.filled.values())}."
    hint = (
        'If it starts a table, leave a blank row above it and head its columns "name", "text" '
        f"and so on.\nIf it is a piece, say so: {reading.setting('header_row', header.number)}."
    )
    return error("second-header", message, Place(file, record.number), hint)
