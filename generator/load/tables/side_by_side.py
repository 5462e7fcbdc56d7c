"""Parts the tables that stand side by side, and a table from jottings beside it."""

from collections.abc import Sequence
from itertools import groupby

from generator.diagnostics import Finding, Place, note, quoted
from generator.load.tables.cell_kinds import is_word, mostly
from generator.load.tables.grid import Grid, Record, column_cells, column_letters
from generator.load.tables.header import (
    header_index,
    is_list,
)
from generator.load.tables.reading import Reading
from generator.load.tables.sum_rows import is_sum_word
from generator.model.headers import header_role
from generator.model.table import column_key


def side_by_side(
    grid: Grid, reading: Reading, findings: list[Finding]
) -> list[tuple[range | None, Sequence[Record]]]:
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


def _parted_at_titles(run: list[int], header: Record) -> list[list[int]]:
    """Tables may touch, as in `Name, Cost, Name, Text`."""
    first = column_key(header.cell(run[0]))
    starts = [i for i, at in enumerate(run) if column_key(header.cell(at)) == first]
    parts = [run[start:end] for start, end in zip(starts, [*starts[1:], len(run)], strict=True)]
    return parts if header_role(first) == "title" and min(map(len, parts)) > 1 else [run]


def _within(records: Sequence[Record], span: range) -> list[Record]:
    blanked = (
        record._replace(cells=[c if i in span else "" for i, c in enumerate(record.cells)])
        for record in records
    )
    return [record for record in blanked if any(record.cells)]


def _is_a_table_apart(own: Sequence[Record], left: Sequence[Record], header: Record) -> bool:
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
    is_tally |= "count" in roles & left_roles or any(
        map(is_sum_word, list(head.filled.values())[1:])
    )
    return is_tally or head.number != header.number
