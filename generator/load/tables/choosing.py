"""Tells the tables of a file that hold pieces from its notes and workings."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from generator.diagnostics import Finding
from generator.load.tables.cell_kinds import is_figure, mostly
from generator.load.tables.map_or_deck import has_the_spaces, map_or_deck
from generator.model.edge_headers import end_headers
from generator.model.headers import header_role, header_words, names_pieces, role_by_ending
from generator.model.names import fold
from generator.model.table import TITLE_COLUMNS, Table, column_key

Purpose = Literal["pieces", "workings", "unclear"]

_WORKINGS = re.compile(
    r"read ?me|start here|intro\w*|cover|about|info|help|instructions?|notes?|notizen|to ?do|"
    r"change ?log|changes|history|log|stats|statistics|summary|overview|totals?|analysis|balance|"
    r"balancing|calc\w*|math|lookups?|lists|config|settings|variables|legend|key|keywords|glossary|"
    r"ideas|scratch|credits|authors|rules|meta\w*|types|(play ?)?test(s|ers|ing)|contacts|feedback|"
    r"budget|costs|quotes|components|bom|manufacturing|.*curve|distribution"
)
_COPY = re.compile(r"old|archived?|backup|copy|cut|unused|draft|all|master|v[0-9]+")
_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|blad|arkusz|лист) ?[0-9]*")
_OFFICE_WORDS = {"email", "mail", "phone", "telephone", "address", "supplier", "assignee", "due"}
_PLAIN_WORDS = {"status", "value", "date", "author", "note", "notes", "comment", "url", "link"}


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
    table, name = found.table, " ".join(header_words(found.name))
    roles = {header_role(column) or role_by_ending(column) for column in table.columns}
    words = {word for column in table.columns for word in header_words(column)}
    if not table.rows:
        return "workings"
    is_of_a_map = any(has_the_spaces(table, o) for o in others if map_or_deck(o) == "map")
    if is_of_a_map or map_or_deck(table, found.name) == "map":
        return "pieces"
    if _WORKINGS.fullmatch(name) or words & _OFFICE_WORDS:
        return "unclear" if {"title", "text"} <= roles else "workings"
    if end_headers(table.columns) and not mostly(is_figure, _cells(table, table.columns[0])):
        return "pieces"
    if any(map(_COPY.fullmatch, name.split())) and _shares_titles(table, others):
        return "unclear"
    if "title" in roles:
        is_a_register = len(words) > 1 and words - _PLAIN_WORDS <= {"name", "title"}
        is_an_index = "text" not in roles and _refers_to(table, others, titles=True)
        return "unclear" if is_a_register or is_an_index else "pieces"
    if _is_a_tally(table, others):
        return "workings"
    first = column_key(table.columns[0])
    if name in (first, f"{first}s") or any(
        other.columns == table.columns for other in others if not table.unnamed
    ):
        return "pieces"
    if len(table.columns) == 1 and table.unnamed:
        is_a_jotting = len(table.rows) < (3 if _UNNAMED_SHEET.fullmatch(name) else 2)
        return "workings" if is_a_jotting else "unclear"
    return "pieces" if names_pieces(first) or header_role(first) == "text" else "unclear"


def _shares_titles(table: Table, others: Sequence[Table]) -> bool:
    def titles(of: Table) -> set[str]:
        return set(map(fold, _cells(of, of.column(*TITLE_COLUMNS) or of.columns[0])))

    return any(titles(table) & titles(other) for other in others)


def _cells(table: Table, column: str) -> list[str]:
    return [cell for row in table.rows if (cell := row.get(column))]


def _is_a_tally(table: Table, others: Sequence[Table]) -> bool:
    """Figures for the columns or values of another table, such as the worth of each resource."""
    figures = [mostly(is_figure, _cells(table, column)) for column in table.columns[1:]]
    is_by_value = mostly(is_figure, _cells(table, table.columns[0]))
    is_by_another = any(other.column(table.columns[0]) for other in others) and is_by_value
    return bool(figures) and all(figures) and (is_by_another or _refers_to(table, others, False))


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
