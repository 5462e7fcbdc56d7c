"""The rows of a file or sheet, and how to read them, before it is known which make a table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.load.tables.worksheet import SheetCells
from generator.model.kit import TableSource
from generator.model.settings import setting_words


class Reading(NamedTuple):
    source: TableSource
    name: str | None = None
    """Its name in the kit; None for a bare file."""
    makes_pieces: bool = True
    """Else it is data for sheets and checks, which see its labels and totals too."""
    known_columns: frozenset[str] = frozenset()
    """The keys of columns that the kit or an option names."""
    expects_header: bool = False
    """Something reads it by its headers, and would miss them."""

    def setting(self, key: str, value: str | int) -> str:
        """For a hint: what to type to give `key` this value."""
        return setting_words(key, value, None if self.name is None else ("tables", self.name))


class GridRow(NamedTuple):
    """A row that is not blank."""

    number: int
    cells: list[str]
    """Trimmed."""
    typed: str = ""
    """As it stands in a CSV file, where a separator can be stray or missing."""

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> dict[int, str]:
        return {index: cell for index, cell in enumerate(self.cells) if cell}


class CellGrid(NamedTuple):
    file: str
    records: Sequence[GridRow]
    name: str = ""
    """Of the sheet, or the key of a list in JSON or YAML."""
    separator: str = ""
    sheet: SheetCells | None = None
    """What else a workbook says of the cells."""
    is_structured: bool = False
    """Its format says that it is one table, and that the first record is the header."""


class TableArea(NamedTuple):
    """One table of a grid."""

    header: GridRow
    """Its number is 0 if the table has none."""
    body: Sequence[GridRow]
    title: str = ""
    span: range | None = None
    """Its columns, if something else stands beside it."""

    def owns(self, column: int) -> bool:
        return self.span is None or column in self.span


def column_letters(index: int) -> str:
    """A for 0, as a spreadsheet program names it."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def column_cells(records: Sequence[GridRow]) -> Mapping[int, list[str]]:
    """The filled cells of each column."""
    columns: dict[int, list[str]] = {}
    for record in records:
        for index, cell in record.filled.items():
            columns.setdefault(index, []).append(cell)
    return columns
