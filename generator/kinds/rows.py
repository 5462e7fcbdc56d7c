"""What cards, counters and standees share: a piece for each row, with a name and a count."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from generator.checks.comparisons import nearly_matched
from generator.diagnostics import Finding, KitError, error
from generator.kinds.amounts import component_copies, row_copies
from generator.kinds.row_slugs import row_slugs, shown_columns
from generator.model.columns import name_and_count_columns
from generator.model.components import RowComponent
from generator.model.kit import Kit
from generator.model.notation import in_jinja
from generator.model.reads import note_read
from generator.model.table import Row
from generator.model.views import expression_names
from generator.templating.sandbox import evaluate

MAX_COMPONENT_COPIES = 20_000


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
    note_read("tables", component.table)
    if not component.where:
        return rows
    where = in_jinja(component.where)
    others = (getattr(each, "where", "") for each in kit.settings.components.values())
    findings += nearly_matched(component.where, rows, place, others)
    return [r for r in rows if evaluate(where, {**facts, **expression_names(r)}, place)]
