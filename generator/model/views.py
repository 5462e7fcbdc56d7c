"""Rows as templates and expressions see them."""

from collections.abc import Iterator, Mapping

from generator.diagnostics import Place
from generator.model.table import Row, Shown, parse_number


class Cell(Shown):
    """A cell's text that remembers where it was typed. It is never Jinja or markup."""

    place: Place

    def __new__(cls, text: str, place: Place) -> "Cell":
        cell = super().__new__(cls, text, text.stored if isinstance(text, Shown) else None)
        cell.place = place
        return cell


class RowView:
    """`row.cost` or `row["Hit Points"]` in a template: the cell as typed, in any letter case.

    It has no public attributes, so that no column is hidden by one.
    """

    __slots__ = ("_row",)

    def __init__(self, row: Row) -> None:
        self._row = row

    def __getitem__(self, column: str) -> Cell:
        header = self._row.header(column) if isinstance(column, str) else None
        if header is None:
            raise KeyError(column)
        return Cell(self._row.get(header), self._row.place(header))

    def __contains__(self, column: str) -> bool:
        return self._row.header(column) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self._row.cells)


def row_of(view: RowView) -> Row:
    return view._row


def expression_names(row: Row) -> Mapping[str, int | float | str]:
    """For expressions: `Hit Points` is `hit_points`, and a cell that holds a number is one."""
    names: dict[str, int | float | str] = {}
    for header, text in row.cells.items():
        number = parse_number(text)
        names[expression_name(header)] = text.strip() if number is None else number
    return names


def expression_name(header: str) -> str:
    return "_".join(header.casefold().replace("-", " ").split())
