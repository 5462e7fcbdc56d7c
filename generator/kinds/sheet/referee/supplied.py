"""What a kit adds where its game's source is silent."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.model.kit import Kit
from generator.model.names import title_of
from generator.model.reads import note_read
from generator.model.table import Row, Table
from generator.play.odds.wording import listed

MAX_NAMED_ROWS = 20
_WHOLE_ROW = {"yes", "true", "x", "all", "1"}
_NOT_SUPPLIED = {"", "no", "false", "0", "-"}


class Supplied(NamedTuple):
    what: str
    detail: str


def supplied(kit: Kit) -> list[Supplied]:
    settings = kit.settings
    note_read("settings", *(f"components.{key}.supplied" for key in settings.components))
    return [
        *(item for name, table in kit.tables.items() for item in _supplied_cells(name, table)),
        *(
            Supplied(title_of(name, fact.label), _shown(kit.facts[name]))
            for name, fact in settings.facts.items()
            if fact.supplied
        ),
        *(Supplied(c.heading, c.supplied) for c in settings.components.values() if c.supplied),
    ]


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _supplied_cells(name: str, table: Table) -> Iterator[Supplied]:
    """A `supplied` cell names the supplied columns of its row, or says "yes" for all of them."""
    rows_by_column: dict[str, list[Row]] = {}
    for row in table.rows if table.column("supplied") else ():
        for word in map(str.strip, re.split("[;,]", row.get("supplied"))):
            column = table.column(word) or ("" if word.casefold() in _WHOLE_ROW else word)
            if word.casefold() not in _NOT_SUPPLIED:
                rows_by_column.setdefault(column, []).append(row)
    heading = title_of(name.rsplit("/")[-1].partition(".")[0], "")
    order = {column: rank for rank, column in enumerate(("", *table.columns))}
    for column in sorted(rows_by_column, key=lambda column: order.get(column, len(order))):
        what = f"{heading}: {column}" if column else heading
        yield Supplied(what, _which(table, rows_by_column[column]))


def _which(table: Table, rows: Sequence[Row]) -> str:
    column = table.column("name", "title") or table.columns[0]
    numbers = {row.number for row in rows}
    others = [row for row in table.rows if row.number not in numbers]
    if not others:
        return f"All {len(numbers)}." if len(numbers) > 1 else f"{rows[0].get(column)}."
    but = len(others) < len(numbers) / 2
    names = list(dict.fromkeys(row.get(column) for row in (others if but else rows)))
    if len(names) > MAX_NAMED_ROWS:
        return f"{len(numbers)} of {len(table.rows)}, marked in {table.file}."
    return f"{'All but ' if but else ''}{listed(names)}."
