"""Which columns a component names or takes by their usual headers, and what it does with them."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from generator.diagnostics import Finding, Place, did_you_mean, error
from generator.model.components import Component, RowComponent, TableComponent
from generator.model.headers import COUNT_COLUMNS, is_remarks, says_copies
from generator.model.names import fold
from generator.model.table import TITLE_COLUMNS, Row, Table, column_key

NO_COLUMN = "none"
REMARKS = ("notes", "note", "comment", "comments", "supplied", "id")
"""Columns that are for the designer, and that nobody expects on a piece."""


class LeftOut(NamedTuple):
    """The filled columns of a table for which a bundled design has no place."""

    table: str
    columns: list[str]
    remedy: Callable[[list[str]], str]


class ColumnUse(NamedTuple):
    """What a kind does with the columns of one component, for the checks and the manifest."""

    roles: Sequence[Sequence[str]] = ()
    """The headers that have a meaning without a key; those that mean the same together."""
    taken: Collection[str] = ()
    """The columns that serve for something, whatever their headers."""
    left_out: Sequence[LeftOut] = ()
    prints_all: bool = False
    can_show: bool = False
    """The key `show` puts a column on the piece."""
    number_may_count: bool = False
    """A column "Number" or "Total" that nothing uses may be meant as the copies."""
    template_names: Mapping[str, Collection[str]] = {}
    """The columns left to the kit's own template, each with other names that reach it there."""
    drawn: Collection[str] = ()
    """The columns whose words it draws without a template."""
    drawn_codes: Collection[str] = ()
    """Those of them that shape the drawing without being spelt out, as a position does."""
    in_manifest: Collection[str] = ()
    """The columns that a piece's entry in the manifest tells in any case."""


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


def back_columns(name: str) -> tuple[str, ...]:
    return f"back {name}", f"{name} back", f"reduced {name}"


def on_both_sides(names: Iterable[str]) -> list[str]:
    return [column for name in names for column in (name, *back_columns(name))]


def filled_columns(table: Table, rows: Iterable[Row], but: Iterable[str]) -> list[str]:
    """Those in which `rows` hold something, other than remarks for the designer."""
    known = set(map(column_key, (*but, *REMARKS)))
    others = [c for c in table.columns if column_key(c) not in known and not is_remarks(c)]
    filled = {column for row in rows for column in others if row.get(column)}
    return [column for column in others if column in filled]
