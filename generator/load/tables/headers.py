"""Weighs whether a row is a header, finds the first one, and reads one that takes two rows."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, Place, error, note, quoted, warning
from generator.load.tables.cell_kinds import (
    LONGEST_HEADER,
    is_figure,
    is_file,
    is_marked_as_label,
    is_prose,
    is_remark_key,
    is_word,
    mostly,
)
from generator.load.tables.grid import CellGrid, GridRow, Reading, TableArea, column_cells
from generator.model.cells import typed_cell
from generator.model.coordinates import axes_of
from generator.model.edge_headers import end_headers
from generator.model.grid import CELL_COLUMNS
from generator.model.headers import header_role, is_header_word, is_usual_header
from generator.model.names import slug
from generator.model.table import column_key

MOST_TITLE_ROWS = 12
ROWS_COMPARED = 30
_NUMBERED = re.compile(r"(\D*)([0-9]{1,2})")


class Evidence(NamedTuple):
    """How many of a row's cells speak for its being a header, and how many against."""

    cells: int
    roles: frozenset[str]
    """Such as the title and the count. Two words for one role are one."""
    known: int
    """Words that often head a column."""
    contrasts: int
    """A word above figures, file names or sentences."""
    styled: int
    """Capitals above a column that has none, or a place in a numbered series."""
    figures: int
    like_cells: int
    """A sentence above sentences, a file's name, or a value that comes again below."""

    @property
    def against(self) -> int:
        return self.figures + self.like_cells

    @property
    def is_header(self) -> bool:
        if "title" in self.roles and not self.like_cells:
            return True  # Columns may be headed 1, 2 and 3.
        score = len(self.roles) + self.known + 2 * self.contrasts + self.styled
        return score - 3 * self.against >= 2


def evidence(records: Sequence[GridRow], index: int, named: Container[str] = ()) -> Evidence:
    """`named` are the keys of columns that the kit asks for."""
    row = records[index]
    columns = column_cells(_rows_below(records, index))
    is_lettered = all(len(cell) == 1 for cell in row.filled.values())
    in_series = _series(list(row.filled.values()))
    is_known = any(map(is_header_word, row.filled.values()))
    roles, known, contrasts, styled, figures, like_cells = set[str](), 0, 0, 0, 0, 0
    for at, cell in row.filled.items():
        below, is_short = columns.get(at, []), len(cell) <= LONGEST_HEADER
        role = is_short and (header_role(cell) or (cell if column_key(cell) in named else None))
        if role:
            roles.add(role)
        if cell in in_series:
            styled += 1
        elif not role and is_figure(cell):
            figures += 1
        elif not role and _is_like(cell, below):
            like_cells += 1
        elif is_short:
            known += bool(role) or is_header_word(cell)
            contrasts += (is_word(cell) or is_lettered) and _contrasts(cell, below, is_known)
            styled += is_word(cell) and _is_styled(cell, below)
    filled = len(row.filled)
    if not like_cells and (_heads_links(row, columns) or axes_of(row.filled.values())):
        roles |= {"start", "end"}
    return Evidence(filled, frozenset(roles), known, contrasts, styled, figures, like_cells)


def _heads_links(row: GridRow, columns: Mapping[int, Sequence[str]]) -> bool:
    """As `City A, City B` does, or two words that are not among the names that recur below."""
    if end_headers(tuple(row.filled.values())):
        return True
    first, second = (columns.get(at, ()) for at in [*row.filled, -1, -1][:2])
    if first == second:  # Nothing links only to itself, and a plain list is weighed as two columns.
        return False
    starts, ends = set(first), set(second)
    is_apart = (starts | ends).isdisjoint(row.cells) and len(row.filled) == 2
    return is_apart and 2 * len(starts & ends) > len(starts | ends) > 2


def header_index(records: Sequence[GridRow], named: Container[str] = ()) -> tuple[int, bool]:
    """Which record is the first header, and whether the file shows that it is one.

    Above it are titles and remarks.
    """
    opening = range(min(len(records), MOST_TITLE_ROWS + 1))
    if is_list(records):
        if _heads_cells(records):
            return 0, True
        set_off = (i for i in opening if not i or follows_a_gap(records, i))
        heads = (i for i in set_off if _heads_a_list(records[i], named))
        return next(((i, True) for i in heads), (0, False))
    if starts_a_list(records, 0):
        return 0, True
    found: tuple[int, Evidence] | None = None
    for index in opening:
        weighed = evidence(records, index, named)
        is_wide = weighed.cells > 1 or (len(records[index].cells) > 1 and "title" in weighed.roles)
        is_candidate = is_wide and weighed.is_header and _are_titles(records, index, weighed)
        if is_candidate and (found is None or _outranks(weighed, found[1])):
            found = index, weighed
    if found:
        return found[0], True
    if len(records[0].cells) == 1 and _heads_a_list(records[0], named):
        return 0, True  # The separators below are punctuation.
    rows = (i for i in opening if len(records[i].filled) > 1 and not _is_remark(records[i]))
    return next(rows, 0), False


def _heads_cells(records: Sequence[GridRow]) -> bool:
    """ "Square" is a card in a list of shapes, but the header above A1 and A2."""
    first, *below = (next(iter(record.filled.values())) for record in records[:ROWS_COMPARED])
    is_for_cells = any(column_key(first) in headers for headers in CELL_COLUMNS.values())
    return is_for_cells and mostly(typed_cell, below)


def is_list(records: Sequence[GridRow]) -> bool:
    """Whether it has one column, but for a stray cell here and there."""
    widths = [len(record.filled) for record in records[:50]]
    is_narrow = widths.count(1) == len(widths) or widths.count(1) > max(0.8 * len(widths), 4)
    opening = records[: MOST_TITLE_ROWS + 1]
    return is_narrow and not any(sum(map(is_usual_header, row.cells)) > 1 for row in opening)


def starts_a_list(records: Sequence[GridRow], index: int) -> bool:
    """Whether a table of one column starts here. "Cards" above two remarks is a title."""
    opening = records[index : index + 3]
    if (index and not follows_a_gap(records, index)) or [len(r.filled) for r in opening] != [1] * 3:
        return False
    (first,) = opening[0].filled.values()
    return is_usual_header(first) and not first.lower().endswith("s")


def follows_a_gap(records: Sequence[GridRow], index: int) -> bool:
    return index > 0 and records[index].number > records[index - 1].number + 1


def _heads_a_list(record: GridRow, named: Container[str]) -> bool:
    first = next(iter(record.filled.values()))
    return is_usual_header(first) or header_role(first) is not None or column_key(first) in named


def _rows_below(records: Sequence[GridRow], index: int) -> list[GridRow]:
    """Without labels, and up to a gap, after which another table may start."""
    below: list[GridRow] = []
    for at in range(index + 1, min(len(records), index + 1 + ROWS_COMPARED)):
        if below and follows_a_gap(records, at):
            break
        if len(records[at].filled) > 1 and records[at].cells != records[index].cells:
            below.append(records[at])
    return below


def _is_like(cell: str, below: Sequence[str]) -> bool:
    ends_as_sentence = cell.endswith((".", "!", "。")) or len(cell) > LONGEST_HEADER
    is_sentence = cell.count(" ") > 3 or (ends_as_sentence and " " in cell)
    is_prose_too = is_prose(cell) and mostly(is_prose, below) and not is_header_word(cell)
    return is_file(cell) or cell in below or is_prose_too or (is_sentence and not below)


def _contrasts(cell: str, below: Sequence[str], is_known: bool) -> bool:
    """`is_known` says that the row has a header word. Else a few sentences prove nothing."""
    are_sentences = len(below) > (1 if is_known else 3) and all(map(is_prose, below))
    is_over_prose = are_sentences and not is_prose(cell)
    return is_over_prose or mostly(is_figure, below) or mostly(is_file, below)


def _series(cells: Sequence[str]) -> Sequence[str]:
    """The last cells, if they count from 1: `Clue 1, Clue 2`, or `1, 2, 3` after a header word."""
    if not (last := _NUMBERED.fullmatch(cells[-1])):
        return ()
    series = [f"{last[1]}{number}" for number in range(1, int(last[2]) + 1)]
    is_plain = len(series) > 1 if last[1] else len(series) > 2 and is_header_word(cells[0])
    return series if is_plain and list(cells[-len(series) :]) == series else ()


def _is_styled(cell: str, below: Sequence[str]) -> bool:
    if len(below) < 2:
        return False
    if cell[0].islower():
        return all(other[0].isupper() for other in below)
    is_shouted = cell.isupper() and not any(map(str.isupper, below))
    return is_shouted or (cell[0].isupper() and all(other[0].islower() for other in below))


def _is_remark(record: GridRow) -> bool:
    """Such as `Version, 3`."""
    cells = list(record.filled.values())
    are_pairs = all(key.endswith(":") for key in cells[::2]) and not cells[-1].endswith(":")
    is_short = len(cells) < 3 and (is_marked_as_label(cells[0]) or is_remark_key(cells[0]))
    return is_short or are_pairs


def _are_titles(records: Sequence[GridRow], index: int, header: Evidence) -> bool:
    """Whether no piece is among the rows above. One of them may name groups of columns."""
    wide = [i for i in range(index) if len(records[i].filled) > 1 and not _is_remark(records[i])]
    if not wide:
        return True
    above = evidence(records, wide[0])
    if len(wide) > 1 or (above.is_header and len(above.roles) > 1):
        return False
    is_narrower = above.cells < header.cells
    is_plain_header = len(header.roles) > 1 and not header.against
    if above.against:
        return is_plain_header and is_narrower and above.cells == 2
    return is_plain_header or (is_narrower and bool(header.roles or not above.is_header))


def _outranks(later: Evidence, first: Evidence) -> bool:
    has_more_roles = len(later.roles) > max(len(first.roles), later.cells <= first.cells)
    is_wider = later.cells > first.cells and later.known >= first.known and bool(later.contrasts)
    return not later.against and (has_more_roles or (is_wider and bool(later.roles)))


def first_header(
    grid: CellGrid, reading: Reading, findings: list[Finding]
) -> tuple[int | None, str]:
    """Its index, or None if there is no header; and the title above it.

    It is an error if the first row may as well be a piece.
    """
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


def _list_start(grid: CellGrid, reading: Reading, findings: list[Finding]) -> int | None:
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
        place = Place(grid.file, grid.records[0].number)
        findings.append(warning("no-header", message, place, hint))
    return None


def _doubted_header(
    file: str, record: GridRow, reading: Reading, records: Sequence[GridRow] = ()
) -> Finding:
    cells = quoted(record.filled.values())
    hint = (
        f"If it names the columns, say so: {reading.setting('header_row', record.number)}.\n"
        "If it is a piece, add a row above it such as: name, text, count. "
        f"Or use {reading.setting('header_row', 0)}."
    )
    names = Counter(cell for row in records for cell in row.cells[:2] if not is_figure(cell))
    if len(record.filled) > 1 and 2 * sum(n > 1 for n in names.values()) > len(names) > 2:
        hint += "\nIf each row is a link of a map, add a row above them: from, to."
    opening = range(min(len(records), MOST_TITLE_ROWS + 1))
    if later := next((records[i] for i in opening if len(evidence(records, i).roles) > 1), None):
        setting = reading.setting("header_row", later.number)
        hint = f"If it is only a remark above the header in row {later.number}: {setting}.\n{hint}"
    message = f"This row may name the columns, or be the first piece: {cells}."
    return error("no-header", message, Place(file, record.number), hint)


def _is_transposed(records: Sequence[GridRow]) -> bool:
    first, *across = records[0].filled.values()
    down = [record.cell(min(records[0].filled)) for record in records[1:]]
    is_headed = header_role(first) == "title" and across and not any(map(is_header_word, across))
    return bool(is_headed) and any(map(header_role, down)) and mostly(is_header_word, down)


def _transposed(file: str, record: GridRow, reading: Reading) -> Finding:
    message = "The headers seem to run down the first column, with a piece in each other column."
    hint = (
        'If so, copy the table and paste it with "Transpose".\n'
        f"If each row is a piece, say so: {reading.setting('header_row', record.number)}."
    )
    return error("no-header", message, Place(file, record.number), hint)


def with_subheaders(area: TableArea) -> TableArea:
    """A header may take two rows: `Cost` over `Wood` and `Stone`, with `Name` over a blank."""
    if len(area.body) < 2 or not area.header.filled:
        return area
    header, (second, *body) = area.header, area.body
    gaps = [index for index in second.filled if not header.cell(index)]
    columns = column_cells(body[:ROWS_COMPARED])
    is_under_a_gap = bool(gaps) and all(index in columns for index in gaps)
    has_blank = not second.cell(min(header.filled))
    if not (is_under_a_gap and has_blank and not evidence(area.body, 0).against):
        return area
    width = max(len(header.cells), len(second.cells))
    cells = [second.cell(index) or header.cell(index) for index in range(width)]
    return area._replace(header=with_groups(header._replace(cells=cells), header), body=body)


def with_groups(header: GridRow, groups: GridRow) -> GridRow:
    """`Gold` under both `Cost` and `Gain` is `Cost Gold` and `Gain Gold`."""
    cells, group = [], ""
    for index, cell in enumerate(header.cells):
        group = groups.cell(index) or group
        is_repeated = cell and group and header.cells.count(cell) > 1 and len(groups.filled) > 1
        cells.append(f"{group} {cell}" if is_repeated else cell)
    return header._replace(cells=cells)
