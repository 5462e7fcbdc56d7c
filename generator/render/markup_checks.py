"""Finds braces, brackets and tags that print as typed, where something else may be meant."""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from html import unescape

from generator.diagnostics import Finding, Place, did_you_mean, error, note, suggesting
from generator.drawing.icons import ICON, all_icons, common_icons, is_icon_in_braces
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.near_misses import near_miss
from generator.model.notation import REFERENCE, reference_target, reference_text
from generator.model.table import TITLE_COLUMNS, column_key
from generator.model.views import Cell
from generator.templating.cells import Source
from generator.templating.row_names import RowNames
from generator.templating.rule_names import RULE, RuleNames
from generator.typeset.markup import BRACES, FACTS, spellings

_LONGEST_NAME = 80
_OWNERS = (FACTS, "fact.", "icons.", "icon.")
_HTML = re.compile(
    r"</?(?:[biusp]|br|hr|em|strong|su[bp]|span|div|font|img|[uo]l|li|small|center|h[1-6])"
    r"(?:\s+[a-z-]+=[^<>]*)?\s*/?>|</a>|&#?\w{2,8};",
    re.IGNORECASE,
)

Origin = Place | Source | Cell
"""Of a text: a line of a sheet, a drawing that it is part of, or the cell that it is."""


class MarkupChecker:
    def __init__(self, kit: Kit, rows: RowNames, rules: RuleNames) -> None:
        self._kit = kit
        self._rows, self._rules = rows, rules
        self._facts = kit.facts
        self._icons = {*kit.settings.icons, *map(fold, kit.settings.icons)}
        self._meant: dict[str, str | None] = {}

    def findings(self, text: str, origin: Origin) -> Iterator[tuple[Finding, Hashable]]:
        """Each with what it is told once for; None if that is each place."""
        for typed in BRACES.findall(text):
            is_name = len(typed) <= _LONGEST_NAME and typed[0] == "{"
            if is_name and (finding := self._about_braces(typed, origin)):
                yield finding, finding.subject if finding.code == "icon-or-word" else None
        for reference in REFERENCE.finditer(text) if "[[" in text else ():
            if fold(reference_target(reference)[1]) in self._row_names:
                place = _place_of(reference[0], origin)
                message = f"{reference[0]} is printed with its brackets."
                hint = f"Only a sheet's own text has references. Write {reference_text(reference)}."
                yield note("printed-brackets", message, place, hint), (place.file, place.column)
        tags = (tag for tag in _HTML.findall(text) if tag[0] == "<" or unescape(tag) != tag)
        if (tag := next(tags, "")) and (cell := _cell_with(tag, origin)):
            message = f"Cells are not HTML, so {tag} and its like are printed as typed."
            hint = "Write *italic* and **bold**. Type line breaks and signs such as & themselves."
            table = (cell.place.file, cell.place.sheet)
            yield note("html-in-cell", message, cell.place, hint), table

    def _about_braces(self, typed: str, origin: Origin) -> Finding | None:
        name, place = typed[1:-1], _place_of(typed, origin)
        if name.startswith(RULE):
            return self._rules.fault(name, place)
        if name.startswith(FACTS) and self._is_fact(name.removeprefix(FACTS)):
            return None
        is_fact = self._is_fact(name)
        is_icon = (
            s in self._icons or s in common_icons() or s.startswith(ICON) for s in spellings(name)
        )
        if not is_fact and any(is_icon):
            return None
        cell = _cell_with(typed, origin)
        columns = self._other_columns(cell) if cell else self._template_columns(typed, origin)
        key = column_key(name.removeprefix("row."))
        column = next((c for c in columns if column_key(c) == key), None)
        if column and is_fact:
            message = f'{typed} may mean the fact "{name}" or this row\'s column "{column}".'
            hint = f"Write {{{FACTS}{name}}} for the fact, or {_for(column, cell)} for the column."
            return error("fact-or-column", message, place, hint, name)
        if is_fact:
            return None
        icon = fold(name) if spellings(name) else ""
        if column and len(name) > 1:  # {G} is a sign of mana, whatever the columns are.
            hint = f"For the column, write {_for(column, cell)}."
        elif cell and name.startswith("row."):
            hint = did_you_mean(typed, [_for(c, cell) for c in columns], "Name another column.")
        elif is_icon_in_braces(icon):
            hint = f"{{{ICON}{icon}}} says so. To print the braces, write \\{typed}."
            return note("icon-or-word", f"{typed} is printed as an icon.", place, hint, name)
        elif meant := self._nearest(typed):
            hint = suggesting(f"{{{meant}}}")
        elif icon in all_icons():
            message = f"{typed} is printed with its braces."
            return note(
                "icon-or-word", message, place, f"For the icon, write {{{ICON}{icon}}}.", name
            )
        else:
            return None
        message = f"{typed} is no fact or icon, so it would print with its braces."
        hint += f" To print the braces, write \\{typed}."
        return error("printed-braces", message, place, hint, name)

    def _is_fact(self, name: str) -> bool:
        return any(spelling in self._facts for spelling in spellings(name))

    def _nearest(self, typed: str) -> str | None:
        if typed not in self._meant:
            name = typed.strip("{} ")
            name = next((name.removeprefix(o) for o in _OWNERS if name.startswith(o)), name)
            declared = [*self._kit.settings.icons, *self._facts]
            if len(name) == 1 and name not in declared:  # {T} is another sign than {t}.
                declared = []
            # Among so many icons, only the same letters tell a slip: {player} is no {prayer}.
            letters = sorted(column_key(name))
            alike = sorted(icon for icon in common_icons() if sorted(column_key(icon)) == letters)
            self._meant[typed] = near_miss(name, [*declared, *alike], loosely=True)
        return self._meant[typed]

    def _other_columns(self, cell: Cell) -> Sequence[str]:
        """A cell cannot mean itself, so `{range}` in the column "range" is the fact."""
        row = self._rows.row_with(cell)
        return [column for column in row.cells if column != cell.place.column] if row else ()

    def _template_columns(self, typed: str, origin: Origin) -> Sequence[str]:
        """Those of the row, if `typed` stands in a template that is filled in for each row."""
        if isinstance(origin, Source):
            return list(origin.row) if origin.row is not None and typed in origin.text else ()
        return self._sheet_columns.get(_place_of(typed, origin).file, ())

    @cached_property
    def _sheet_columns(self) -> dict[str, Sequence[str]]:
        sheets = (sheet for sheet in self._kit.markdown if sheet.table and sheet.is_template)
        return {sheet.file: self._kit.tables[sheet.table].columns for sheet in sheets}

    @cached_property
    def _row_names(self) -> set[str]:
        named = ((table, table.column(*TITLE_COLUMNS)) for table in self._kit.tables.values())
        names = {fold(row.get(column)) for table, column in named for row in table.rows}
        return {name for name in names if re.search(r"[^\W\d]", name)}


def _for(column: str, cell: Cell | None) -> str:
    """How a cell, or else a template, names the column."""
    if cell:
        return f"{{row.{column}}}"
    return f"{{{{ row.{column} }}}}" if column.isidentifier() else f'{{{{ row["{column}"] }}}}'


def _cell_with(typed: str, origin: Origin) -> Cell | None:
    if not isinstance(origin, Source):
        return origin if isinstance(origin, Cell) else None
    row = origin.row
    cells = [*origin.printed, *(() if row is None else (row[column] for column in row))]
    return next((cell for cell in cells if typed in cell), None)


def _place_of(typed: str, origin: Origin) -> Place:
    if cell := _cell_with(typed, origin):
        return cell.place
    if isinstance(origin, Source):
        return origin.place(typed)
    return origin if isinstance(origin, Place) else origin.place
