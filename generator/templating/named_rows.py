"""`tables.realms["Church"]`, and an error wherever a template names a row that is gone."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error, quoted, rows_named
from generator.model.links import name_column
from generator.model.names import fold
from generator.model.neighbours import is_neighbour_list
from generator.model.table import TITLE_COLUMNS, Row, Table
from generator.model.views import RowView


def naming_column(table: Table) -> str | None:
    """The column that surely holds the names of the rows."""
    if is_neighbour_list(table):
        return name_column(table)
    return table.column("name", "title", "id")


class NamedRows(list[Any]):
    """A table in a template: its rows in order, and each by its name."""

    def __init__(self, table: Table) -> None:
        super().__init__(map(RowView, table.rows))
        self._table = table

    @cached_property
    def _column(self) -> str:
        table = self._table
        return naming_column(table) or table.column(*TITLE_COLUMNS) or table.columns[0]

    @cached_property
    def _by_name(self) -> dict[str, list[Row]]:
        rows: dict[str, list[Row]] = {}
        for row in self._table.rows:
            # Not `row.get`: whoever asks for one name has not read all the others.
            rows.setdefault(fold(row.cells.get(self._column, "")), []).append(row)
        return rows

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        if key not in self:
            raise KeyError(key)
        rows = self._by_name[fold(key)]
        if len(rows) > 1:
            where = rows_named(row.number for row in rows)
            message = f'"{key}" may mean {where} of {self._table.file}.'
            hint = "Give them different names, or pick the row in a loop."
            raise KitError(error("unknown-row", message, Place(), hint, str(key)))
        return RowView(rows[0])

    def __contains__(self, item: object) -> bool:
        if not isinstance(item, str):
            return super().__contains__(item)
        rows = self._by_name.get(fold(item), ()) if item.strip() else ()
        return any(row.get(self._column) for row in rows)


def missing_row(rows: NamedRows, name: str, place: Place, remedy: str = "") -> Finding:
    table = rows._table
    names = [own for row in table.rows if (own := row.get(rows._column))]
    message = f'{table.file} has no row named "{name}".'
    hint = did_you_mean(name, names, f"Use one of its names: {quoted(names)}.")
    return error("unknown-row", message, place, f"{hint} {remedy}".strip(), name)


class NameComparisons:
    """`if row.name == "Church"` picks a row by its name too, and must not quietly pick none."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self._tables: dict[tuple[str, str], list[Table]] = {}
        """A file may hold several."""
        for table in tables:
            if column := naming_column(table):
                self._tables.setdefault((table.file, column), []).append(table)
        self._names: dict[tuple[str, str], set[str]] = {}

    def is_missing(self, cell: Place, name: str) -> bool:
        """`cell` is compared with `name`, which the template or a fact spells out."""
        key = cell.file, cell.column
        if key not in self._tables:
            return False
        if key not in self._names:
            rows = (row for table in self._tables[key] for row in table.rows)
            self._names[key] = {"", *(row.cells.get(cell.column, "").strip() for row in rows)}
        return name not in self._names[key]

    def finding(self, cell: Place, name: str) -> Finding:
        rows = NamedRows(self._tables[cell.file, cell.column][0])
        remedy = f'To ask whether there is one, write {{% if "{name}" in tables.NAME %}}.'
        return missing_row(rows, name, Place(), remedy)
