"""Which columns of its table a component names, or else takes by their usual headers."""

from collections.abc import Sequence

from generator.diagnostics import Finding, Place, did_you_mean, error
from generator.model.components import Component, RowComponent
from generator.model.headers import COUNT_COLUMNS
from generator.model.names import fold
from generator.model.table import TITLE_COLUMNS, Table

NO_COLUMN = "none"


def chosen_column(
    table: Table, component: Component, key: str, usual: Sequence[str], findings: list[Finding]
) -> str | None:
    """The column that the component's `key` names, or else the first with a usual name."""
    named: str = getattr(component, key)
    if not named:
        return table.column(*usual)
    column = table.column(named)
    if column is None and fold(named) != NO_COLUMN:
        findings.append(unknown_column(table, named, component.place(key)))
    return column


def unknown_column(table: Table, name: str, place: Place) -> Finding:
    hint = did_you_mean(name, table.columns, f"Its columns are: {', '.join(table.columns)}.")
    return error("unknown-column", f'{table.file} has no column "{name}".', place, hint)


def name_and_count_columns(
    table: Table, component: RowComponent, findings: list[Finding]
) -> tuple[str | None, str | None]:
    count = chosen_column(table, component, "count_column", COUNT_COLUMNS, findings)
    name = chosen_column(table, component, "title_column", TITLE_COLUMNS, findings)
    return name or next((column for column in table.columns if column != count), None), count
