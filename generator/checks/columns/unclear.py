"""Finds a column that may or may not say how many copies each row has, or which rows print."""

import re
from collections.abc import Iterator
from itertools import pairwise

from generator.checks.columns.usage import Usage
from generator.diagnostics import Finding, error, rows_named
from generator.model.columns import NO_COLUMN, count_column, name_and_count_columns
from generator.model.components import RowComponent
from generator.model.headers import header_role, header_words, may_say_copies, says_copies
from generator.model.notation import names_in
from generator.model.table import Table, column_key, parse_number, parse_truth
from generator.model.views import expression_name

_COUNT_OR_ID = ("#", "num", "n", "x", "card", "cards")
_COUNT_OR_VALUE = (("number",), ("total",), ("no",), ("nr",))
_COUNTED_NAME = re.compile(r"\d\d? ?[x×] \S.*|.+ (\([x×] ?\d\d?\)|[x×] ?\d\d?)", re.IGNORECASE)
_LARGEST_USUAL_COUNT = 20
_PRINT = (
    *("print", "to print", "print it", "print card", "include", "included", "include in deck"),
    *("in deck", "in print", "enabled", "drucken", "imprimer", "imprimir"),
)
_SKIP = ("skip", "exclude", "excluded", "disabled", "do not print", "no print")
_TICKS = dict.fromkeys("xy1✓✔", True) | dict.fromkeys("n0-✗", False)


def unclear_counts(usage: Usage, spec: RowComponent) -> Iterator[Finding]:
    """A wrong guess prints fifty of one card and none of another."""
    table = usage.kit.tables[spec.table]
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
    elif column := next(
        (c for c in free if _may_count(table, c) or _is_idle_number(usage, spec, c)), None
    ):
        message = f'"{column}" may say how many copies to print, or be a value on each piece.'
        hint = (
            f"If it counts copies: {spec.setting('count_column', column)}.\n"
            f"If each row is one piece: {spec.setting('count_column', NO_COLUMN)}."
        )
        yield error("unclear-count", message, table.place._replace(column=column), hint, column)
    else:
        yield from _counts_in_names(table, spec)


def _counts_in_names(table: Table, spec: RowComponent) -> Iterator[Finding]:
    """As in a deck list: `3x Scout`, `Scout (x3)`."""
    title, _ = name_and_count_columns(table, spec, [])
    counted = [row for row in table.rows if _COUNTED_NAME.fullmatch(row.get(title))]
    # One "2x Damage" is a name. A number in brackets is set apart from the name.
    is_set_apart = any(row.get(title).endswith(")") for row in counted)
    if is_set_apart or len(counted) > max(len(table.rows) / 3, 1):
        message = f'"{counted[0].get(title)}" may say how many copies to print, or be a name.'
        hint = (
            'If it counts copies, move the numbers to a column headed "count".\n'
            f"If each row is one piece: {spec.setting('count_column', NO_COLUMN)}."
        )
        yield error("unclear-count", message, counted[0].place(title), hint, title or "")


def _is_idle_number(usage: Usage, spec: RowComponent, column: str) -> bool:
    """`Number` or `Total` is a value beside a suit, as a sum, or for a template that reads it."""
    table = usage.kit.tables[spec.table]
    if not usage.uses[spec.key].number_may_count or header_words(column) not in _COUNT_OR_VALUE:
        return False
    others = [other for other in table.columns if other != column]
    title, _ = name_and_count_columns(table, spec, [])
    titles = {row.get(title) for row in table.rows}
    is_a_list_of_cards = title != column and len(titles) == len(table.rows)
    has_suits = table.column("suit") or "colour" in map(header_role, others)
    is_total = header_words(column) == ("total",)
    may_be_a_sum = is_total and _may_be_a_sum(table, column, others)
    if has_suits or may_be_a_sum or not is_a_list_of_cards or not _holds_counts(table, column):
        return False
    return (is_total or _is_no_id(table, column)) and bool(usage.unused(spec.table, [column]))


def _may_be_a_sum(table: Table, column: str, others: list[str]) -> bool:
    """Of the row's other figures, with or without its cost."""

    def sums(columns: list[str]) -> list[float]:
        return [sum(parse_number(row.get(c)) or 0 for c in columns) for row in table.rows]

    figures, totals = [other for other in others if _holds_counts(table, other)], sums([column])
    values = [figure for figure in figures if header_role(figure) != "cost"]
    is_large = max(totals, default=0) > _LARGEST_USUAL_COUNT
    return len(figures) > 1 and (is_large or totals in (sums(figures), sums(values)))


def _may_count(table: Table, column: str) -> bool:
    if not _holds_counts(table, column):
        return False
    if column_key(column) not in _COUNT_OR_ID or (column_key(column) == "x" and table.column("y")):
        return may_say_copies(column)
    return column_key(column) == "x" or _is_no_id(table, column)


def _is_no_id(table: Table, column: str) -> bool:
    """An id rises from row to row, and a count is small."""
    numbers = [parse_number(row.get(column)) or 0 for row in table.rows]
    is_rising = all(before < after for before, after in pairwise(numbers))
    is_shuffled_id = sorted(numbers) == list(range(1, len(numbers) + 1)) and len(numbers) > 2
    return max(numbers) <= _LARGEST_USUAL_COUNT and not (is_rising or is_shuffled_id)


def _holds_counts(table: Table, column: str) -> bool:
    cells = [cell for row in table.rows if (cell := row.get(column))]
    numbers = [parse_number(cell) for cell in cells if not cell.startswith("{")]
    counts = sum(isinstance(number, int) and number >= 0 for number in numbers)
    return bool(cells) and counts >= 0.8 * len(numbers)


def unclear_rows(usage: Usage, spec: RowComponent) -> Iterator[Finding]:
    """A column such as `Print?`."""
    table = usage.kit.tables[spec.table]
    headed = [c for c in table.columns if _question(c) in (*_PRINT, *_SKIP)]
    for column in usage.unused(spec.table, headed):
        name = expression_name(column)
        cells = dict.fromkeys(str(row.get(column)) for row in table.rows)
        says = {cell: _TICKS.get(cell.lower(), parse_truth(cell)) for cell in cells if cell}
        answers = [says[cell] for row in table.rows if (cell := row.get(column))]
        if 2 * answers.count(None) >= len(answers) or name in names_in(spec.where):
            continue
        if _question(column) in _SKIP:
            noes = [cell for cell in cells if says.get(cell)]
        else:  # Beside a yes, a blank is a no.
            noes = [cell for cell in cells if says.get(cell, True not in answers) is False]
        if off := [row for row in table.rows if row.get(column) in noes]:
            rows = rows_named(row.number for row in off)
            message = f'"{column}" may keep {rows} off the paper, or be only a reminder.'
            test = f"{name} not in {noes}"
            where = spec.setting("where", f"({spec.where}) and {test}" if spec.where else test)
            hint = (
                f"To print every row: {spec.setting('hide', [*spec.hide, column])}.\n"
                f"To leave those out, add this too: {where}."
            )
            yield error("unclear-rows", message, off[0].place(column), hint, column)


def _question(header: str) -> str:
    """`Print (y/n)` asks what `Print?` does."""
    return " ".join(header_words(expression_name(header)))
