"""Parts the tables that stand one under another."""

from collections.abc import Iterator, Sequence
from typing import Literal

from generator.diagnostics import Finding, Place, error, quoted, warning
from generator.load.tables.cell_kinds import LONGEST_HEADER, is_figure, is_prose, is_word, mostly
from generator.load.tables.grid import Block, Grid, Record, column_cells
from generator.load.tables.header import (
    evidence,
    follows_a_gap,
    is_list,
    starts_a_list,
)
from generator.load.tables.reading import Reading
from generator.load.tables.subheaders import with_groups
from generator.model.headers import header_role, is_header_word

_NO_HEADER = Record(0, [])
_ROWS_COMPARED = 30


def stacked(
    grid: Grid, start: int | None, title: str, reading: Reading, findings: list[Finding]
) -> Iterator[Block]:
    records = grid.records
    header, first = (_NO_HEADER, 0) if start is None else (records[start], start + 1)
    if start:
        header = with_groups(header, records[start - 1])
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
    recent = [row for row in body[-_ROWS_COMPARED:] if len(row.cells) - row.cells.count("") > 1]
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
