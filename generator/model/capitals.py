"""A map's column of capitals, which may name them or only tick them."""

from generator.model.names import fold
from generator.model.table import Row, Table, parse_truth

_TICKS = dict.fromkeys(("yes", "true", "x", "×", "✓", "✔", "☑", "*", "★"), True)
_TICKS |= dict.fromkeys(("", "no", "false", "none", "n/a", "-", "–", "—", "☐"), False)
_LETTERS = {"y": True, "1": True, "n": False, "0": False}


class Capitals:
    def __init__(self, table: Table, column: str | None) -> None:
        self._column = column
        header = table.column(column) if column else None
        cells = {fold(row.cells[header]) for row in table.rows} if header else set()
        others = {cell: _LETTERS.get(cell, parse_truth(cell)) for cell in cells - _TICKS.keys()}
        # "Tak" is a Polish yes, but a town where the column has other names.
        self._ticks = {**_TICKS, **others} if None not in others.values() else _TICKS

    def has_one(self, space: Row) -> bool:
        return self._ticks.get(fold(space.get(self._column))) is not False

    def name(self, space: Row) -> str:
        """Empty if the space has no capital, or one that is only ticked."""
        cell = space.get(self._column)
        return "" if fold(cell) in self._ticks else cell
