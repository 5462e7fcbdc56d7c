"""What cards, counters and standees share: a piece for each row, with a name and a count."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from generator.components.amounts import component_copies, row_copies
from generator.components.columns import name_and_count_columns
from generator.components.row_slugs import row_slugs, shown_columns
from generator.diagnostics import Finding, KitError, error, note
from generator.model.components import RowComponent
from generator.model.kit import Kit
from generator.model.names import slug
from generator.model.notation import in_jinja
from generator.model.table import TITLE_COLUMNS, Row, Table, parse_number
from generator.model.views import expression_names
from generator.sandbox import evaluate

MAX_COMPONENT_COPIES = 20_000
_SUM_WORDS = ("total", "totals", "sum", "summe", "gesamt", "summa", "totale", "totaal")


class Entry(NamedTuple):
    row: Row
    id: str
    name: str
    copies: int

    @property
    def fields(self) -> dict[str, str]:
        """The row's cells, for `Piece.fields`."""
        return {column: self.row.get(column) for column in self.row.cells}


def entries(
    kit: Kit, component: RowComponent, findings: list[Finding], shown: Sequence[str] = ()
) -> Iterator[Entry]:
    """The rows to print. A blank count is 1, and 0 leaves the row out."""
    title, count = name_and_count_columns(kit.tables[component.table], component, findings)
    return named_entries(kit, component, lambda row: row.get(title), count, findings, shown)


def named_entries(
    kit: Kit,
    component: RowComponent,
    name_of: Callable[[Row], str],
    count_column: str | None,
    findings: list[Finding],
    shown: Sequence[str] = (),
) -> Iterator[Entry]:
    """As `entries`, for a component that has chosen its columns itself.

    `shown` are the columns that the bundled template prints.
    """
    try:
        times, rows = component_copies(kit, component), _selected_rows(kit, component, findings)
    except KitError as problem:
        findings += problem.findings
        return
    rows = _without_sum(rows, kit.tables[component.table], count_column, findings)
    names = [" ".join(name_of(row).split()) for row in rows]
    ids = row_slugs(rows, names, count_column, shown_columns(kit, component, shown))
    total = 0
    for row, name, own_id in zip(rows, names, ids, strict=True):
        try:
            copies = times * row_copies(kit, row, count_column)
        except KitError as problem:
            findings += problem.findings
            continue
        total += copies
        if total > MAX_COMPONENT_COPIES:
            message = f"With this row, {component.heading} has {total:,} pieces."
            hint = f"One component can have {MAX_COMPONENT_COPIES:,}. Lower the counts or split it."
            findings.append(error("too-many-copies", message, row.place(count_column), hint))
            return
        if copies:
            yield Entry(row, f"{component.key}/{own_id}", name, copies)


def _selected_rows(kit: Kit, component: RowComponent, findings: list[Finding]) -> Sequence[Row]:
    rows, facts, place = kit.tables[component.table].rows, kit.facts, component.place("where")
    if not component.where:
        return rows
    from generator.rules.comparisons import nearly_matched

    where = in_jinja(component.where)
    findings += nearly_matched(component.where, rows, place)
    return [r for r in rows if evaluate(where, {**facts, **expression_names(r)}, place)]


def _without_sum(
    rows: Sequence[Row], table: Table, count_column: str | None, findings: list[Finding]
) -> Sequence[Row]:
    """Designers often add up the counts in a last row, which would double the print."""
    if len(table.rows) < 3 or not rows or rows[-1] is not table.rows[-1]:
        return rows
    *above, last = table.rows
    words = [cell for cell in map(last.get, table.columns) if cell and parse_number(cell) is None]
    is_labelled = any(slug(cell).partition("-")[0] in _SUM_WORDS for cell in words)
    is_nameless = not words and not last.get(table.column(*TITLE_COLUMNS) or table.columns[0])
    counts = [parse_number(row.get(count_column)) or 0 for row in above]
    is_sum = parse_number(last.get(count_column)) == sum(counts) > max(counts)
    if not (is_sum and (is_nameless or (is_labelled and len(words) == 1))):
        return rows
    message = "This row only adds up the counts above it, so it is not printed."
    hint = "If it is a piece, move it up."
    findings.append(note("sum-row", message, last.place(count_column), hint))
    return rows[:-1]
