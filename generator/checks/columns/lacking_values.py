"""Reports the cells that lack their values, where something prints or uses them."""

from collections.abc import Iterable, Iterator, Sequence

from generator.checks.columns.usage import Usage
from generator.diagnostics import Finding, for_all
from generator.model.columns import count_column, hidden_columns
from generator.model.components import Component, RowComponent, TableComponent
from generator.model.headers import is_remarks
from generator.model.table import Table, parse_number


def cell_faults(usage: Usage) -> Iterator[Finding]:
    for name, table in usage.kit.tables.items():
        if table.faults:
            readers = usage.readers(name)
            idle, dropped = _idle_columns(usage, name, readers), _dropped_rows(table, readers)
            used = (f for f in table.faults if f.place.column not in idle)
            yield from once_for_each_column(f for f in used if f.place.line not in dropped)


def once_for_each_column(faults: Iterable[Finding]) -> Iterator[Finding]:
    groups: dict[tuple[str, str], list[Finding]] = {}
    for fault in faults:
        groups.setdefault((fault.code, fault.place.column), []).append(fault)
    return map(for_all, groups.values())


def _idle_columns(usage: Usage, name: str, readers: Sequence[Component]) -> list[str]:
    table = usage.kit.tables[name]
    idle = set(table.columns) if readers else set(table.hidden)
    for reader in readers:
        if isinstance(reader, TableComponent):
            has_text = table.column("text", "effect", "description") is not None
            idle &= {*hidden_columns(table, reader), *filter(is_remarks, table.columns * has_text)}
        if isinstance(reader, RowComponent):
            idle -= {count_column(table, reader, [])}
    return usage.unused(name, sorted(idle), but_by="hide")


def _dropped_rows(table: Table, readers: Sequence[Component]) -> set[int]:
    """Those with a count of 0."""
    columns = [count_column(table, r, []) if isinstance(r, RowComponent) else None for r in readers]
    zeros = (row for row in table.rows if all(parse_number(row.get(c)) == 0 for c in columns))
    return {row.number for row in zeros if columns}
