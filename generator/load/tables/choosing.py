"""Tells the tables of a file that hold pieces from its notes and workings."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from generator.diagnostics import Finding
from generator.load.tables.cell_kinds import is_figure, is_prose, mostly
from generator.model.headers import header_role, header_words, is_header_word, role_by_ending
from generator.model.names import fold
from generator.model.neighbours import is_neighbour_list
from generator.model.table import Table, column_key

Purpose = Literal["pieces", "workings", "unclear"]

_WORKINGS = re.compile(
    r"read ?me|about|info|help|instructions?|notes?|to ?do|change ?log|changes|history|log|stats|"
    r"statistics|summary|overview|totals?|analysis|balance|balancing|calc\w*|math|lookups?|lists|"
    r"config|settings|legend|key|glossary|ideas|old|archive|backup|scratch|credits|rules|meta\w*"
)
_SHORTEST_LIST = 4


class FoundTable(NamedTuple):
    table: Table
    name: str
    """Its title, or its sheet's name; empty if it has neither."""
    findings: Sequence[Finding]
    """They count only if the table is used."""

    @property
    def called(self) -> str:
        return f'"{self.name}"' if self.name else f"the table at row {self.table.header_row}"


def purposes(found: Sequence[FoundTable]) -> list[Purpose]:
    """Where no table shows that it holds pieces, all do that are not workings."""
    each = [_purpose(one, [o.table for o in found if o is not one]) for one in found]
    if "pieces" in each:
        return each
    if "unclear" in each:
        return ["pieces" if purpose == "unclear" else purpose for purpose in each]
    largest = max(found, key=lambda one: len(one.table.rows) * len(one.table.columns))
    return ["pieces" if one is largest else "workings" for one in found]


def _purpose(found: FoundTable, others: Sequence[Table]) -> Purpose:
    table = found.table
    roles = {header_role(column) or role_by_ending(column) for column in table.columns}
    is_named_as_workings = _WORKINGS.fullmatch(" ".join(header_words(found.name)))
    if not table.rows:
        return "workings"
    if is_neighbour_list(table):
        return "pieces"
    if "title" in roles:
        is_a_list_of_others = "text" not in roles and _refers_to(table, others, titles=True)
        return "unclear" if is_named_as_workings or is_a_list_of_others else "pieces"
    if is_named_as_workings or _is_a_tally(table, others):
        return "workings"
    if len(table.columns) == 1 and table.unnamed:
        return "workings" if len(table.rows) < _SHORTEST_LIST else "unclear"
    first = column_key(table.columns[0])
    is_named_for_it = fold(found.name) in (first, f"{first}s")
    is_like_another = any(other.columns == table.columns for other in others)
    has_text = "text" in roles or any(mostly(is_prose, _cells(table, c)) for c in table.columns)
    is_headed = any(map(is_header_word, table.columns))
    is_plain = is_named_for_it or is_like_another or (has_text and is_headed) or "count" in roles
    return "pieces" if is_plain else "unclear"


def _cells(table: Table, column: str) -> list[str]:
    return [cell for row in table.rows if (cell := row.get(column))]


def _is_a_tally(table: Table, others: Sequence[Table]) -> bool:
    """Figures for the columns or values of another table, such as the worth of each resource."""
    figures = [mostly(is_figure, _cells(table, column)) for column in table.columns[1:]]
    return bool(figures) and all(figures) and _refers_to(table, others, titles=False)


def _refers_to(table: Table, others: Sequence[Table], titles: bool) -> bool:
    """Whether its first column holds another table's titles, or else its headers or values."""
    labels = [fold(cell) for cell in _cells(table, table.columns[0])]
    for other in others:
        if other.columns == table.columns:
            continue
        columns = [c for c in other.columns if (header_role(c) == "title") == titles]
        known = {fold(cell) for c in columns for cell in _cells(other, c) if not is_figure(cell)}
        known |= set() if titles else set(map(fold, other.columns))
        has_more = (len(other.columns), len(other.rows)) > (len(table.columns), len(table.rows))
        if (has_more or not titles) and mostly(
            (known | {f"{k}s" for k in known}).__contains__, labels
        ):
            return True
    return False
