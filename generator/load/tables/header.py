"""Finds the header among the first rows of a table."""

from collections.abc import Sequence

from generator.model.headers import COUNT_COLUMNS
from generator.model.neighbours import NEIGHBOUR_COLUMNS
from generator.model.table import TITLE_COLUMNS, column_key, parse_number

_MOST_TITLE_ROWS = 12
_ROWS_COMPARED = 50
_LONGEST_HEADER = 40
_USUAL_HEADERS = {
    column_key(name)
    for name in (
        *(*TITLE_COLUMNS, *NEIGHBOUR_COLUMNS, *COUNT_COLUMNS),
        *("id", "text", "description", "effect", "type", "cost", "image"),
    )
}


def usual_headers(cells: Sequence[str]) -> int:
    short = (cell for cell in cells if 0 < len(cell) <= _LONGEST_HEADER)
    return len(_USUAL_HEADERS.intersection(map(column_key, short)))


def header_index(rows: Sequence[Sequence[str]]) -> int:
    """Which of these rows, none of them blank, is the header. Above it are titles and remarks."""
    widths = [sum(1 for cell in row if cell.strip()) for row in rows[:_ROWS_COMPARED]]
    usual = [usual_headers(row) for row in rows[: _MOST_TITLE_ROWS + 1]]
    wide = sorted(width for width in widths if width > 1) or [1]
    typical = wide[len(wide) // 2]
    is_one_column = widths.count(1) > max(0.8 * len(widths), 4)
    first = next(
        (i for i, width in enumerate(widths[: len(usual)]) if usual[i] or width > 0.6 * typical), 0
    )
    if is_one_column and not usual[first]:
        first = 0
    # A remark such as "Version, 3" can be as wide as the table, so plain header words outrank it.
    for index in range(first + 1, len(usual)):
        has_numbers = any(parse_number(cell) is not None for cell in rows[index])
        is_wider = widths[index] > max(widths[:index])
        outranks = usual[index] > usual[first] if is_wider else usual[index] > 1 > usual[first]
        if outranks and not has_numbers:
            return index
    return first
