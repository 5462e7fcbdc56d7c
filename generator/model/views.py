"""Rows as templates and expressions see them."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Self

from generator.diagnostics import Place
from generator.model.table import Row, Shown, certain_number, parse_number, parse_truth
from generator.words import original

_QUESTION = re.compile(r"\?* ?(\((y/n|yes/no)\))?\?*$")


class Cell(Shown):
    """A cell's text that remembers where it was typed. It is never Jinja or markup."""

    __slots__ = ("original", "place", "stored", "translation")  # A deck keeps thousands.

    place: Place
    original: str | None
    translation: str | None
    """As in `model.translation`."""

    def __new__(cls, text: str, place: Place) -> Self:
        cell = super().__new__(cls, text, text.stored if isinstance(text, Shown) else None)
        cell.place = place
        cell.original = getattr(text, "original", None)
        cell.translation = getattr(text, "translation", None)
        return cell

    @property
    def meaning(self) -> int | float | None:
        """What the sandbox calculates and compares with. Raises `KitError` if that is in doubt."""
        return certain_number(self, self.place)

    def __float__(self) -> float:
        return float(str(self) if self.meaning is None else self.meaning)

    def __int__(self) -> int:
        return int(str(self) if self.meaning is None else self.meaning)


class RowCell(Cell):
    """A cell that a template asks for by its column. FALSE and no do not hold in an `if`.

    The parts of a piece, such as `card.title`, are plain cells: a card may be called "No".
    """

    @property
    def meaning(self) -> int | float | None:
        number = super().meaning
        return parse_truth(self) if number is None else number

    def __bool__(self) -> bool:
        return parse_truth(self) is not False and (self != "" or bool(self.stored))


class _ExpressionCell(RowCell):
    """In a `where`, a 0 does not hold either."""

    def __bool__(self) -> bool:
        number = parse_number(self)
        return bool(parse_truth(self) if number is None else number)

    def __repr__(self) -> str:
        """Results are remembered by it, and two numbers may be shown alike."""
        return repr(str(self)) if self.stored is None else f"{str(self)!r} ({self.stored})"


def as_text(value: object) -> object:
    """For printing, where a cell that says FALSE is as good as any other."""
    return Cell(value, value.place) if isinstance(value, RowCell) else value


class RowView:
    """`row.cost` or `row["Hit Points"]` in a template: the cell as typed, in any letter case.

    It has no public attributes, so that no column is hidden by one.
    """

    __slots__ = ("_row",)

    def __init__(self, row: Row) -> None:
        self._row = row

    def __getitem__(self, column: str) -> RowCell:
        header = self._row.header(column) if isinstance(column, str) else None
        if header is None:
            raise KeyError(column)
        text = self._row.get(header)
        cell = RowCell(source := original(text), self._row.place(header))
        if source is not text:  # A template's tests go by the original.
            cell.translation = text
        return cell

    def __contains__(self, column: str) -> bool:
        return self._row.header(column) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self._row.cells)


def row_of(view: RowView) -> Row:
    return view._row


def expression_names(row: Row) -> Mapping[str, str]:
    """For expressions: `Hit Points` is `hit_points`, and a cell that holds a number is one."""
    # `rare` outranks `rare?`.
    headers = sorted(row.cells, key=lambda header: not header.endswith(("?", ")")))
    return {expression_name(header): expression_cell(row, header) for header in headers}


def expression_cell(row: Row, column: str) -> str:
    text = original(row.get(column))
    if isinstance(text, Shown) or not _is_word(text):
        return _ExpressionCell(text, row.place(column))
    return text


@lru_cache(maxsize=4096)
def _is_word(text: str) -> bool:
    return parse_number(text) is None and parse_truth(text) is None


@lru_cache(maxsize=1024)
def expression_name(header: str) -> str:
    return "_".join(_QUESTION.sub("", header.casefold()).replace("-", " ").split())
