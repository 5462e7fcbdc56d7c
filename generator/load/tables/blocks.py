"""Finds the tables in a grid: below titles, one under another, or side by side."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePath
from typing import Literal

from generator.diagnostics import Finding, KitError, Place, error, note, quoted, warning
from generator.load.tables.cell_kinds import LONGEST_HEADER, is_figure, is_prose, is_word, mostly
from generator.load.tables.grid import Block, Grid, Record, column_cells, column_letters
from generator.load.tables.header import (
    MOST_TITLE_ROWS,
    evidence,
    follows_a_gap,
    header_index,
    is_list,
    starts_a_list,
)
from generator.load.tables.reading import Reading
from generator.load.tables.sum_rows import is_sum_word
from generator.model.headers import header_role, is_header_word, is_usual_header
from generator.model.names import slug
from generator.model.table import column_key

_NO_HEADER = Record(0, [])
_ROWS_COMPARED = 30


def blocks_of(grid: Grid, reading: Reading, findings: list[Finding]) -> list[Block]:
    """In reading order. The grid has a record."""
    if grid.is_structured:
        return [Block(grid.records[0], grid.records[1:])]
    blocks = []
    for span, records in _side_by_side(grid, reading, findings):
        part = grid._replace(records=records)
        start, title = _first_header(part, reading, findings)
        stacked = _stacked(part, start, title, reading, findings)
        blocks += [_with_subheaders(block)._replace(span=span) for block in stacked]
    return blocks


def _side_by_side(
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


def _first_header(grid: Grid, reading: Reading, findings: list[Finding]) -> tuple[int | None, str]:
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


def _stacked(
    grid: Grid, start: int | None, title: str, reading: Reading, findings: list[Finding]
) -> Iterator[Block]:
    records = grid.records
    header, first = (_NO_HEADER, 0) if start is None else (records[start], start + 1)
    if start:
        header = _with_groups(header, records[start - 1])
    body: list[Record] = []
    repeats, is_one_column = [], is_list(records)
    for index in range(first, len(records)):
        record = records[index]
        is_repeat = len(header.filled) > 1 and record.filled == header.filled
        if body and not is_one_column and starts_a_list(records, index):
            yield Block(header, body, title)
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
                yield Block(header, own, title)
            header, body, title = record, [], titles[-1] if titles else ""
        else:
            if verdict == "maybe" and reading.source.header_row is None:
                findings.append(_doubted_table(grid.file, record, header, reading))
            body.append(record)
    yield Block(header, body, title)
    if repeats:
        message, place = "This row repeats the header, and is left out.", repeats[0].number
        findings.append(warning("header-as-row", message, Place(grid.file, place), "Delete it."))


def _keys(record: Record) -> dict[int, str]:
    return {index: cell.casefold() for index, cell in record.filled.items()}


def _may_be_a_header(record: Record) -> bool:
    """A quick test that most rows fail."""
    cells = list(record.filled.values())
    are_short = len(cells) > 1 and max(map(len, cells)) <= LONGEST_HEADER
    return are_short and (not any(map(is_figure, cells)) or header_role(cells[0]) == "title")


def _titles_above(records: Sequence[Record], index: int, most: int, is_repeat: bool) -> list[str]:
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
    records: Sequence[Record], index: int, header: Record, body: Sequence[Record], is_set_off: bool
) -> Literal["yes", "maybe", "no"]:
    record = records[index]
    is_known = any(map(is_header_word, record.filled.values()))
    if not body or index == len(records) - 1 or not (is_set_off or is_known):
        return "no"
    weighed = evidence(records, index)
    if weighed.like_cells or (follows_a_gap(records, index + 1) and not weighed.roles):
        return "no"
    above = column_cells([row for row in body[-_ROWS_COMPARED:] if len(row.filled) > 1])
    if any(c in above.get(at, ()) for at, c in record.filled.items()):
        return "no"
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
        return (
            "maybe" if is_doubtful or (are_single_words and _heads_prose(records, index)) else "no"
        )
    differs |= not _keys(record).items().isdisjoint(_keys(header).items())
    if differs and (has_roles or (is_titled and is_worded)):
        return "yes"
    is_titled &= differs or "title" in map(header_role, header.filled.values())
    return "maybe" if has_roles or is_titled or (is_worded and breaks) else "no"


def _heads_prose(records: Sequence[Record], index: int) -> bool:
    """Whether the next two rows both have a sentence under one of its words."""
    below = records[index + 1 : index + 3]
    return len(below) == 2 and any(
        all(is_prose(row.cell(at)) for row in below) for at in records[index].filled
    )


def _doubted_table(file: str, record: Record, header: Record, reading: Reading) -> Finding:
    message = f"This row may start another table, or be a piece: {quoted(record.filled.values())}."
    hint = (
        'If it starts a table, leave a blank row above it and head its columns "name", "text" '
        f"and so on.\nIf it is a piece, say so: {reading.setting('header_row', header.number)}."
    )
    return error("second-header", message, Place(file, record.number), hint)


def _with_subheaders(block: Block) -> Block:
    """A header may take two rows: `Cost` over `Wood` and `Stone`, with `Name` over a blank."""
    if len(block.body) < 2 or not block.header.filled:
        return block
    header, (second, *body) = block.header, block.body
    gaps = [index for index in second.filled if not header.cell(index)]
    columns = column_cells(body[:_ROWS_COMPARED])
    is_under_a_gap = bool(gaps) and all(index in columns for index in gaps)
    has_blank = not second.cell(min(header.filled))
    if not (is_under_a_gap and has_blank and not evidence(block.body, 0).against):
        return block
    width = max(len(header.cells), len(second.cells))
    cells = [second.cell(index) or header.cell(index) for index in range(width)]
    return block._replace(header=_with_groups(header._replace(cells=cells), header), body=body)


def _with_groups(header: Record, groups: Record) -> Record:
    """`Gold` under both `Cost` and `Gain` is `Cost Gold` and `Gain Gold`."""
    cells, group = [], ""
    for index, cell in enumerate(header.cells):
        group = groups.cell(index) or group
        is_repeated = cell and group and header.cells.count(cell) > 1 and len(groups.filled) > 1
        cells.append(f"{group} {cell}" if is_repeated else cell)
    return header._replace(cells=cells)
