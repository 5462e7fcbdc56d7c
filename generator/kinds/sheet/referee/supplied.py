"""What a kit marks as its own addition to a source."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.model.kit import Kit
from generator.model.names import title_of
from generator.model.reads import note_read
from generator.model.table import Row, Table
from generator.typeset.markup import printed_fact
from generator.words import say

MAX_NAMED_ROWS = 20
WHOLE_ROW = ""
_FOR_THE_WHOLE_ROW = {"yes", "true", "x", "all", "1"}
_NOT_SUPPLIED = {"", "no", "false", "0", "-"}


class Supplied(NamedTuple):
    what: str
    detail: str


def supplied(kit: Kit) -> list[Supplied]:
    settings = kit.settings
    note_read(
        "settings", "mark_supplied", *(f"components.{k}.supplied" for k in settings.components)
    )
    return [
        *(item for name, table in kit.tables.items() for item in _supplied_cells(name, table)),
        *(
            Supplied(title_of(name, fact.label), printed_fact(kit.facts[name]))
            for name, fact in settings.facts.items()
            if fact.supplied
        ),
        *(Supplied(c.heading, c.supplied) for c in settings.components.values() if c.supplied),
    ]


def supplied_columns(row: Row) -> list[str]:
    """A `supplied` cell names the supplied columns of its row, or says "yes" for all of them."""
    return [
        row.header(word) or (WHOLE_ROW if word.casefold() in _FOR_THE_WHOLE_ROW else word)
        for word in map(str.strip, re.split("[;,]", row.get("supplied")))
        if word.casefold() not in _NOT_SUPPLIED
    ]


def _supplied_cells(name: str, table: Table) -> Iterator[Supplied]:
    rows_by_column: dict[str, list[Row]] = {}
    for row in table.rows:
        for column in supplied_columns(row):
            rows_by_column.setdefault(column, []).append(row)
    heading = title_of(name.rsplit("/")[-1].partition(".")[0], "")
    order = {column: rank for rank, column in enumerate((WHOLE_ROW, *table.columns))}
    for column in sorted(rows_by_column, key=lambda column: order.get(column, len(order))):
        what = say("supplied.column", table=heading, column=column) if column else heading
        yield Supplied(what, _which(table, rows_by_column[column]))


def _which(table: Table, rows: Sequence[Row]) -> str:
    column = table.column("name", "title") or table.columns[0]
    numbers = {row.number for row in rows}
    others = [row for row in table.rows if row.number not in numbers]
    if not others and len(numbers) > 1:
        return say("supplied.all", count=len(numbers))
    but = 0 < len(others) < len(numbers) / 2
    names = list(dict.fromkeys(row.get(column) for row in (others if but else rows)))
    if len(names) > MAX_NAMED_ROWS:
        return say("supplied.many", count=len(numbers), rows=len(table.rows), file=table.file)
    return say("supplied.all_but" if but else "supplied.named", names=names)
