"""Which columns of its table a component names, or else takes by their usual headers."""

from collections.abc import Container, Iterator, Sequence

from generator.diagnostics import Finding, Place, did_you_mean, error
from generator.model.components import Component, RowComponent, TableComponent
from generator.model.headers import COUNT_COLUMNS, is_remarks, says_copies
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.table import TITLE_COLUMNS, Row, Table, column_key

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


def unknown_listed_columns(kit: Kit, component: TableComponent) -> Iterator[Finding]:
    """A slip under `hide` would print what is to stay off the paper."""
    names = (component.table, getattr(component, "repeat_for", ""))
    tables = [kit.tables[name] for name in names if name in kit.tables]
    for key in ("hide", "show"):
        for column in getattr(component, key, ()):
            if not any(table.column(column) for table in tables):
                yield unknown_column(tables[0], column, component.place(key))


def count_column(table: Table, component: RowComponent, findings: list[Finding]) -> str | None:
    named = set(map(column_key, component.named_columns))
    usual = [*COUNT_COLUMNS, *filter(says_copies, table.columns)]
    free = [column for column in usual if column_key(column) not in named]
    return chosen_column(table, component, "count_column", free, findings)


def name_and_count_columns(
    table: Table, component: RowComponent, findings: list[Finding]
) -> tuple[str | None, str | None]:
    count = count_column(table, component, findings)
    return _name_column(table, component, count, findings), count


def _name_column(
    table: Table, component: RowComponent, count: str | None, findings: list[Finding]
) -> str | None:
    """A name leaves the kit in ids and file names, so nothing private may stand in for one."""
    private = hidden_columns(table, component)
    usual = [header for header in TITLE_COLUMNS if table.column(header) not in private]
    others = (c for c in table.columns if c != count and c not in private and not is_remarks(c))
    return chosen_column(table, component, "title_column", usual, findings) or next(others, None)


def hidden_columns(table: Table, component: TableComponent) -> frozenset[str]:
    """Those that `hide` lists, and those that the sheet hides and no key asks for."""
    asked_for = set(map(table.column, component.named_columns))
    return (table.hidden - asked_for).union(filter(None, map(table.column, component.hide)))


def without_columns(row: Row, columns: Container[str]) -> Row:
    return row._replace(cells={c: cell for c, cell in row.cells.items() if c not in columns})
