"""One sheet of a workbook, as the XLSX and ODS readers hand it over."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.load.tables.limits import check_extent

Position = tuple[int, int]
"""The row from 1, and the column from 0."""


@dataclass
class SheetCells:
    file: str
    texts: dict[Position, str] = field(default_factory=dict)
    uncalculated: dict[Position, str] = field(default_factory=dict)
    """Formulas for which the file stores no value."""
    errors: list[Position] = field(default_factory=list)
    dates: list[Position] = field(default_factory=list)
    """And times."""
    merged_down: list[tuple[Position, int]] = field(default_factory=list)
    """The top cell, and the last row that it covers."""
    hidden_rows: set[int] = field(default_factory=set)
    width: int = 0

    def reach(self, position: Position) -> None:
        """Raises `KitError` if a cell here makes the table too large."""
        self.width = max(self.width, position[1] + 1)
        check_extent(self.file, position[0], self.width)


class SheetEntry(NamedTuple):
    name: str
    is_hidden: bool
    read: Callable[[], SheetCells]
