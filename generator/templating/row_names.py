"""`{row.range}` in a cell: another cell of the same row."""

import re
from collections import defaultdict
from functools import cached_property

from generator.model.kit import Kit
from generator.model.table import Row
from generator.model.views import Cell
from generator.words import translated

_ROW_NAME = re.compile(r"(?<![{\\])\{row\.([^{}\n]+)\}")


class RowNames:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    def row_with(self, cell: Cell) -> Row | None:
        file, line, column = cell.place
        rows = self._rows.get((file, cell.place.sheet, line), ())
        return next(
            (row for row in rows if cell in (text := row.get(column), translated(text))), None
        )

    def filled(self, text: str, row: Row | None = None) -> str:
        """`row` serves for a text that is no cell any more."""
        if "{row." not in text:
            return text
        own = (self.row_with(text) if isinstance(text, Cell) else None) or row
        if own is None:
            return text
        return _ROW_NAME.sub(
            lambda name: translated(own.get(name[1])) if own.header(name[1]) else name[0], text
        )

    @cached_property
    def _rows(self) -> dict[tuple[str, str, int | None], list[Row]]:
        rows = defaultdict(list)
        for table in self._kit.tables.values():
            for row in table.rows:
                place = row.place()
                rows[place.file, place.sheet, place.line].append(row)
        return rows
