"""The cells of a grid: how their numbers are typed, and which of them touch."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from generator.model.names import fold

MOST_LINES = 99
"""Columns, or rows: each has two digits of a cell's number."""
CellShape = Literal["hex", "square"]
Tops = Literal["flat", "pointy"]
Stagger = Literal["even", "odd"]
Numbering = Literal["0101", "A1", "1,1"]

# A spreadsheet strips the zero of 0302, and a script may add ".0" to what is left.
_NUMBER = re.compile(
    r"(?P<digits>[0-9]{3,4})(?:\.0)?"
    r"|(?P<letters>[a-z]{1,2})[ -]?(?P<row>[0-9]{1,2})"
    r"|(?P<x>[0-9]{1,2}) ?[-,./:] ?(?P<y>[0-9]{1,2})"
    r"|(?P<short>[0-9]{1,2})"
)
_ENTRY = re.compile(rf"(?:{_NUMBER.pattern})(?!\w)|(?:north|south)[ -](?:east|west)|[^\s;,/|+&()]+")
_AROUND = "'\"#=()[] "
_COMPASS = {"north": "n", "east": "e", "south": "s", "west": "w"}


class GridCell(NamedTuple):
    column: int
    row: int

    def number(self, numbering: Numbering) -> str:
        if numbering == "A1":
            first, last = divmod(self.column - 1, 26)
            return f"{chr(64 + first) * bool(first)}{chr(65 + last)}{self.row}"
        return f"{self.column},{self.row}" if numbering == "1,1" else "{:02}{:02}".format(*self)


class TypedCell(NamedTuple):
    cell: GridCell
    numbering: Numbering
    is_short: bool = False
    """It is only a row: that of column 00, or a slip."""


def typed_cell(text: str) -> TypedCell | None:
    """Column 3, row 2 is `0302`, `302`, `C2` or `3,2`."""
    found = _NUMBER.fullmatch(fold(text).strip(_AROUND))
    if found is None:
        return None
    if found["x"]:
        return TypedCell(GridCell(int(found["x"]), int(found["y"])), "1,1")
    if letters := found["letters"]:
        column = sum((ord(letter) - 96) * 26**n for n, letter in enumerate(reversed(letters)))
        cell = GridCell(column, int(found["row"]))
        return TypedCell(cell, "A1") if column <= MOST_LINES else None
    cell = GridCell(*divmod(int(found["digits"] or found["short"]), 100))
    return TypedCell(cell, "0101", bool(found["short"]))


def listed_entries(text: str) -> list[str]:
    """The numbers and directions in a list, whatever parts them."""
    entries = (found[0].strip(_AROUND + ".") for found in _ENTRY.finditer(fold(text)))
    return [entry for entry in entries if entry not in ("", "and")]


def direction_of(entry: str) -> str:
    """`North-East` gives `ne`."""
    return re.sub("|".join([*_COMPASS, "[ -]"]), lambda word: _COMPASS.get(word[0], ""), entry)


def other_spellings(name: str) -> Iterator[str]:
    """What a spreadsheet makes of a space's name, if that is a number such as `0302`."""
    if re.fullmatch(r"0[0-9]{3}", name):
        yield str(int(name))


class Lattice(NamedTuple):
    shape: CellShape = "hex"
    tops: Tops = "flat"
    stagger: Stagger = "even"
    """The columns that sit lower or, with pointy tops, the rows that sit further right."""
    diagonals: bool = False

    def is_shifted(self, cell: GridCell) -> bool:
        line = cell.column if self.tops == "flat" else cell.row
        return self.shape == "hex" and line % 2 == (self.stagger == "odd")

    def sides(self, cell: GridCell) -> dict[str, GridCell]:
        """What lies across each side, by its direction, clockwise from the top."""
        steps = _steps(self, self.is_shifted(cell))
        return {way: GridCell(cell.column + x, cell.row + y) for way, x, y in steps}

    def around(self, cell: GridCell) -> dict[str, GridCell]:
        """With those that touch only at a corner, if they count."""
        corners = _CORNERS if self.diagonals and self.shape == "square" else ()
        return self.sides(cell) | {
            w: GridCell(cell.column + x, cell.row + y) for w, x, y in corners
        }


_CORNERS = (("ne", 1, -1), ("se", 1, 1), ("sw", -1, 1), ("nw", -1, -1))


def _steps(lattice: Lattice, shift: int) -> tuple[tuple[str, int, int], ...]:
    if lattice.shape == "square":
        return ("n", 0, -1), ("e", 1, 0), ("s", 0, 1), ("w", -1, 0)
    if lattice.tops == "flat":
        east = ("ne", 1, shift - 1), ("se", 1, shift)
        return ("n", 0, -1), *east, ("s", 0, 1), ("sw", -1, shift), ("nw", -1, shift - 1)
    east = ("ne", shift, -1), ("e", 1, 0)
    return *east, ("se", shift, 1), ("sw", shift - 1, 1), ("w", -1, 0), ("nw", shift - 1, -1)
