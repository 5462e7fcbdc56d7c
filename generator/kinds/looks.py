"""How a row says what its piece looks like: colour, emblem, picture and template."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from generator.diagnostics import Finding, error
from generator.model.colour import parse_colour
from generator.model.columns import name_and_count_columns
from generator.model.components import RowComponent
from generator.model.headers import is_remarks
from generator.model.piece import Templated
from generator.model.table import Row, Table, column_key
from generator.model.views import Cell

COLOUR = ("colour", "color")
ICON = ("icon", "emblem", "symbol")
IMAGE = ("image", "picture", "art", "figure")
LABEL = ("label",)
TEMPLATE = ("template",)
APPEARANCE = (*COLOUR, *ICON, *IMAGE, *LABEL, *TEMPLATE)
REMARKS = ("notes", "note", "comment", "comments", "supplied", "id")
"""Columns that are for the designer, and that nobody expects on a piece."""


class Cells(NamedTuple):
    """The cells of one side of a piece. The first row that fills a column gives its cell."""

    rows: tuple[Row, ...]
    back: bool = False

    def own(self, names: Iterable[str]) -> Cell:
        """The cell typed for this very side; empty if there is none."""
        columns = [c for name in names for c in (back_columns(name) if self.back else (name,))]
        for row in self.rows:
            for column in columns:
                if row.get(column):
                    return Cell(row.get(column), row.place(column))
        return Cell("", self.rows[0].place())

    def get(self, names: Iterable[str]) -> Cell:
        """A back shows the front's cell where it has none of its own."""
        return self.own(names) or self._replace(back=False).own(names)

    def colour(self, usual: str, findings: list[Finding]) -> str:
        cell = self.get(COLOUR)
        try:
            return parse_colour(cell) if cell else usual
        except ValueError as remedy:
            message = f'"{cell}" is not a colour.'
            findings.append(error("bad-colour", message, cell.place, str(remedy)))
            return usual

    def emblem(self) -> Cell:
        icon = self.get(ICON)
        return Cell(icon_href(icon), icon.place) if icon else icon

    def design(self, usual: Templated) -> Templated:
        """`usual`, with this side's own template if the row names one."""
        named = self.own(TEMPLATE)
        return usual._replace(template=str(named), place=named.place) if named else usual


def icon_href(cell: str) -> str:
    """Of an icon or a picture file. `{name}` is how cells write icons elsewhere."""
    return cell if "." in cell else f"icon:{cell.removeprefix('icon:').strip('{}')}"


def back_columns(name: str) -> tuple[str, ...]:
    return f"back {name}", f"{name} back", f"reduced {name}"


def on_both_sides(names: Iterable[str]) -> list[str]:
    return [column for name in names for column in (name, *back_columns(name))]


def unshown(table: Table, rows: Iterable[Row], shown: Iterable[str]) -> list[str]:
    """The columns in which `rows` hold something that the bundled template leaves out."""
    known = set(map(column_key, (*shown, *REMARKS)))
    others = [c for c in table.columns if column_key(c) not in known and not is_remarks(c)]
    filled = {column for row in rows for column in (*others, *_outranked(row)) if row.get(column)}
    return [column for column in table.columns if column in filled]


def _outranked(row: Row) -> Iterator[str]:
    """Of two filled columns that mean the same, such as `icon` and `symbol`, the second."""
    for names in (COLOUR, ICON, IMAGE):
        for side in (names, [column for name in names for column in back_columns(name)]):
            yield from [row.header(column) or column for column in side if row.get(column)][1:]


def printed_name(row: Row, column: str | None, other_uses: Iterable[str]) -> Cell:
    """Empty where a table without names is named by a column that is shown in another way."""
    is_taken = column and column_key(column) in map(column_key, other_uses)
    return Cell("" if is_taken else row.get(column), row.place(column))


def choosing_columns(table: Table, spec: RowComponent) -> list[str]:
    """The columns that name, count or select the pieces."""
    named = filter(None, name_and_count_columns(table, spec, []))
    return [*named, *re.findall(r"\w+", spec.where)]
