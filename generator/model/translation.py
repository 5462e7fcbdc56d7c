"""Cells in two languages.

In the table of a deck, a cell is its translation and remembers its `original`. In the table of a
map, and wherever rules look at it, a cell is its original and remembers its `translation`.
`words.translated` and `words.original` give either of any text.
"""

from dataclasses import replace
from typing import Any, Self

from generator.diagnostics import Place
from generator.model.kit import Kit
from generator.model.piece import Piece
from generator.model.table import Row, Shown, Table
from generator.model.views import Cell
from generator.words import original


class Translation(str):
    """The cell of a column such as `text (de)`, in the place of that of `text`."""

    replaces: str
    typed_at: Place
    original: str | None
    """None for a number, a file or a colour: it takes the other's place for all purposes."""

    def __new__(
        cls, text: str, replaces: str = "", typed_at: Place | None = None, is_wording: bool = True
    ) -> Self:
        cell = super().__new__(cls, text)
        cell.replaces, cell.typed_at = replaces, typed_at or Place()
        cell.original = replaces if is_wording else None
        return cell


class _Text(str):
    """Unlike `str`, it can be given a `translation`."""


def paired(source: str, translation: str) -> str:
    """The text `source`, which prints as `translation`."""
    text: Any = Shown(source, source.stored) if isinstance(source, Shown) else _Text(source)
    text.translation = translation
    return text  # type: ignore[no-any-return]


def as_original(text: Any) -> Any:
    """A translation turned round, so that it compares as its original and still prints as it is."""
    if (source := original(text)) is text:
        return text
    turned = paired(source, text)
    return type(text)(turned, text.place) if isinstance(text, Cell) else turned


def original_row(row: Row) -> Row:
    """As it is in the kit's own language."""
    cells = {column: getattr(cell, "replaces", cell) for column, cell in row.cells.items()}
    return row._replace(cells=cells)


def original_table(table: Table) -> Table:
    rows = (r._replace(cells={c: as_original(v) for c, v in r.cells.items()}) for r in table.rows)
    return replace(table, rows=tuple(rows))


def original_kit(kit: Kit) -> Kit:
    """For checks and rules, which hold in the kit's own language."""
    if not any(
        isinstance(cell, Translation) and cell.original is not None
        for table in (kit.tables.values() if kit.translations else ())
        for row in table.rows
        for cell in row.cells.values()
    ):
        return kit
    return replace(kit, tables={name: original_table(t) for name, t in kit.tables.items()})


def original_piece(piece: Piece) -> Piece:
    fields = {column: original(cell) for column, cell in piece.fields.items()}
    return piece._replace(name=original(piece.name), fields=fields)
