"""Finds braces and brackets that print as typed, where something else was probably meant."""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

from generator.diagnostics import Finding, Place, note, suggesting, warning
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.near_misses import near_miss
from generator.model.references import REFERENCE, reference_target, reference_text
from generator.model.sheets import Sheet
from generator.model.table import TITLE_COLUMNS, column_key
from generator.render.cells import Source
from generator.render.pictures import bundled_icons
from generator.typeset.markup import BRACES, spellings

_LONGEST_NAME = 80
_OWNERS = ("facts.", "fact.", "icons.", "icon.", "icon:")


class MarkupChecker:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._facts = kit.facts
        self._icons = {*kit.settings.icons, *map(fold, kit.settings.icons)}
        self._meant: dict[str, str | None] = {}

    def findings(self, text: str, origin: Place | Source) -> Iterator[tuple[Finding, Hashable]]:
        """Each with what it is told once for; None if that is each place."""
        for typed in BRACES.findall(text):
            if len(typed) <= _LONGEST_NAME and (finding := self._about_braces(typed, origin)):
                yield finding, None
        for reference in REFERENCE.finditer(text) if "[[" in text else ():
            if fold(reference_target(reference)[1]) in self._row_names:
                place = _place_of(reference[0], origin)
                message = f"{reference[0]} is printed with its brackets."
                hint = f"Only a sheet's own text has references. Write {reference_text(reference)}."
                yield note("printed-brackets", message, place, hint), (place.file, place.column)

    def _about_braces(self, typed: str, origin: Place | Source) -> Finding | None:
        name = typed[1:-1]
        is_fact = any(spelling in self._facts for spelling in spellings(name))
        if not is_fact and any(s in self._icons or s in bundled_icons() for s in spellings(name)):
            return None
        key = column_key(name.removeprefix("row."))
        column = next((c for c in self._columns(typed, origin) if column_key(c) == key), None)
        if column:
            written = f"row.{column}" if column.isidentifier() else f'row["{column}"]'
            hint = f"For the column, write {{{{ {written} }}}}."
            if is_fact:
                message = f'{typed} prints the fact, not this row\'s "{column}".'
                hint += f" For the fact, {{{{ facts.{name} }}}} leaves no doubt."
                return note("fact-or-column", message, _place_of(typed, origin), hint, name)
        elif not is_fact and (meant := self._nearest(typed)):
            hint = suggesting(f"{{{meant}}}")
        else:
            return None
        message = f"{typed} is no fact or icon, so it is printed with its braces."
        return warning("printed-braces", message, _place_of(typed, origin), hint, name)

    def _nearest(self, typed: str) -> str | None:
        if typed not in self._meant:
            name = typed.strip("{} ")
            name = next((name.removeprefix(o) for o in _OWNERS if name.startswith(o)), name)
            declared = [*self._kit.settings.icons, *self._facts]
            if len(name) == 1 and name not in declared:  # {T} is another sign than {t}.
                declared = []
            # Among so many icons, only the same letters tell a slip: {player} is no {prayer}.
            letters = sorted(column_key(name))
            alike = sorted(icon for icon in bundled_icons() if sorted(column_key(icon)) == letters)
            self._meant[typed] = near_miss(name, [*declared, *alike], loosely=True)
        return self._meant[typed]

    def _columns(self, typed: str, origin: Place | Source) -> Sequence[str]:
        """Those of the row, if `typed` stands in a template that is filled in for each row."""
        if isinstance(origin, Place):
            return self._sheet_columns.get(origin.file, ())
        return list(origin.row) if origin.row is not None and typed in origin.text else ()

    @cached_property
    def _sheet_columns(self) -> dict[str, Sequence[str]]:
        sheets = (sheet for sheet in self._kit.components(Sheet) if sheet.table and sheet.jinja)
        return {sheet.file: self._kit.tables[sheet.table].columns for sheet in sheets}

    @cached_property
    def _row_names(self) -> set[str]:
        named = ((table, table.column(*TITLE_COLUMNS)) for table in self._kit.tables.values())
        names = {fold(row.get(column)) for table, column in named for row in table.rows}
        return {name for name in names if re.search(r"[^\W\d]", name)}


def _place_of(typed: str, origin: Place | Source) -> Place:
    if isinstance(origin, Place):
        return origin
    row = origin.row
    cells = [*origin.printed, *(() if row is None else (row[column] for column in row))]
    return next((cell.place for cell in cells if typed in cell), None) or origin.place(typed)
