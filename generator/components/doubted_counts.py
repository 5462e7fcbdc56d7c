"""Finds a column that may or may not say how many copies each row has."""

from collections.abc import Iterator
from itertools import pairwise

from generator.components.columns import NO_COLUMN, count_column
from generator.diagnostics import Finding, error
from generator.model.components import RowComponent
from generator.model.headers import may_say_copies, says_copies
from generator.model.table import Table, column_key, parse_number

_COUNT_OR_ID = ("#", "num", "n", "x", "card", "cards")
_LARGEST_USUAL_COUNT = 20


def doubted_counts(table: Table, spec: RowComponent) -> Iterator[Finding]:
    """A wrong guess prints fifty of one card and none of another."""
    if spec.count_column:
        return
    named = set(map(column_key, spec.named_columns))
    free = [column for column in table.columns if column_key(column) not in named]
    if taken := count_column(table, spec, []):
        rivals = (c for c in free if c != taken and says_copies(c.removesuffix(" (2)")))
        for rival in rivals:
            differs = any(row.get(rival) != row.get(taken) for row in table.rows)
            if differs and _holds_counts(table, rival) and rival not in table.hidden:
                message = f'Both "{taken}" and "{rival}" may say how many copies to print.'
                choices = (spec.setting("count_column", column) for column in (taken, rival))
                hint = f"Choose one: {', or '.join(choices)}."
                yield error(
                    "unclear-count", message, table.place._replace(column=rival), hint, rival
                )
                return
    elif column := next((c for c in free if _may_count(table, c)), None):
        message = f'"{column}" may say how many copies to print, or be a value on each piece.'
        hint = (
            f"If it counts copies: {spec.setting('count_column', column)}.\n"
            f"If each row is one piece: {spec.setting('count_column', NO_COLUMN)}."
        )
        yield error("unclear-count", message, table.place._replace(column=column), hint, column)


def _may_count(table: Table, column: str) -> bool:
    if not _holds_counts(table, column):
        return False
    if column_key(column) not in _COUNT_OR_ID or (column_key(column) == "x" and table.column("y")):
        return may_say_copies(column)
    # An id rises from row to row, and a count is small.
    numbers = [parse_number(row.get(column)) or 0 for row in table.rows]
    is_rising = all(before < after for before, after in pairwise(numbers))
    is_shuffled_id = sorted(numbers) == list(range(1, len(numbers) + 1)) and len(numbers) > 2
    return max(numbers) <= _LARGEST_USUAL_COUNT and not (is_rising or is_shuffled_id)


def _holds_counts(table: Table, column: str) -> bool:
    cells = [cell for row in table.rows if (cell := row.get(column))]
    numbers = [parse_number(cell) for cell in cells if not cell.startswith("{")]
    counts = sum(isinstance(number, int) and number >= 0 for number in numbers)
    return bool(cells) and counts >= 0.8 * len(numbers)
