"""How a row says what its piece looks like: colour, emblem, picture and template."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from generator.diagnostics import Finding, error
from generator.kinds.rows import entries
from generator.model.colour import parse_colour
from generator.model.columns import (
    back_columns,
    filled_columns,
    name_and_count_columns,
    on_both_sides,
)
from generator.model.components import RowComponent
from generator.model.headers import COUNT_COLUMNS
from generator.model.kit import Kit
from generator.model.notation import names_in
from generator.model.piece import Templated
from generator.model.table import TITLE_COLUMNS, Row, Table, column_key
from generator.model.views import Cell

COLOUR = ("colour", "color")
ICON = ("icon", "emblem", "symbol")
IMAGE = ("image", "picture", "art", "figure")
LABEL = ("label",)
TEMPLATE = ("template",)
APPEARANCE = (*COLOUR, *ICON, *IMAGE, *LABEL, *TEMPLATE)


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


def unshown(table: Table, rows: Sequence[Row], shown: Iterable[str]) -> list[str]:
    """The columns in which `rows` hold something that the bundled template leaves out."""
    left = {*filled_columns(table, rows, shown), *(c for row in rows for c in _outranked(row))}
    return [column for column in table.columns if column in left]


def _outranked(row: Row) -> Iterator[str]:
    """Of two filled columns that mean the same, such as `icon` and `symbol`, the second."""
    for names in (COLOUR, ICON, IMAGE):
        for side in (names, [column for name in names for column in back_columns(name)]):
            yield from [row.header(column) or column for column in side if row.get(column)][1:]


def printed_name(row: Row, column: str | None, other_uses: Iterable[str]) -> Cell:
    """Empty where a table without names is named by a column that is shown in another way."""
    is_taken = column and column_key(column) in map(column_key, other_uses)
    return Cell("" if is_taken else row.get(column), row.place(column))


def usual_rows(kit: Kit, spec: RowComponent) -> list[Row]:
    """Those that are printed with the bundled template."""
    printed = () if spec.template else entries(kit, spec, [])
    return [entry.row for entry in printed if not entry.row.get("template")]


def usual_columns(table: Table, spec: RowComponent) -> list[str]:
    """Those that name, count or select the pieces, or say what they look like."""
    named = filter(None, name_and_count_columns(table, spec, []))
    return [*named, *names_in(spec.where), *on_both_sides(APPEARANCE)]


def column_roles(spec: RowComponent, *on_each_side: Sequence[str]) -> list[Sequence[str]]:
    """For `ColumnUse.roles`."""
    naming = [TITLE_COLUMNS] * (not spec.title_column) + [COUNT_COLUMNS] * (not spec.count_column)
    roles = (COLOUR, ICON, IMAGE, LABEL, TEMPLATE, *on_each_side)
    return [*naming, *roles, *([c for name in role for c in back_columns(name)] for role in roles)]
