"""A grid whose table gives each cell's column and row in two columns of its own."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from generator.model.cells import CellShape, GridCell, Lattice, typed_cell
from generator.model.table import Table, column_key, parse_number

_AXES = (("column", "row"), ("col", "row"), ("x", "y"), ("q", "r"), ("spalte", "zeile"))
_SHAPES: tuple[CellShape | None, ...] = ("hex", "square", None)
PAIR = re.compile(r"(?<![0-9])(-?[0-9]{1,2}) ?[,:] ?(-?[0-9]{1,2})(?![0-9])")


class Axes(NamedTuple):
    across: str
    down: str
    shape: CellShape | None
    """If the headers tell it."""
    is_axial: bool

    @property
    def joined(self) -> str:
        """The header of the column of numbers that is made of the two."""
        return f"{self.across}, {self.down}"


def axes_of(headers: Iterable[str]) -> Axes | None:
    """Such as `column` and `row`, or `hex x` and `hex y`."""
    typed = {column_key(header): header for header in headers}
    for shape, (x, y) in product(_SHAPES, _AXES):
        across = typed.get(column_key(f"{shape or ''} {x}".strip()))
        down = typed.get(column_key(f"{shape} {y}")) or typed.get(y)
        if across and down:
            return Axes(across, down, "hex" if x == "q" else shape, x == "q")
    return None


def coordinates(table: Table, axes: Axes) -> list[GridCell | None]:
    """Of each row, as typed. None unless both are whole numbers."""
    pairs = ([_line(row.cells[column]) for column in axes[:2]] for row in table.rows)
    return [None if x is None or y is None else GridCell(x, y) for x, y in pairs]


def _line(text: str) -> int | None:
    """`3`, or `C`."""
    if text.strip().isalpha() and (lettered := typed_cell(f"{text.strip()}1")):
        return lettered.cell.column
    number = parse_number(text)
    return int(number) if number is not None and number % 1 == 0 else None


def fills_a_grid(table: Table) -> bool:
    """Whether most of its rows touch another. Towns at their positions lie far apart."""
    axes = axes_of(table.columns)
    cells = set(filter(None, coordinates(table, axes))) if axes else set()
    touching = sum(not cells.isdisjoint(Lattice("square").sides(cell).values()) for cell in cells)
    return touching > max(len(table.rows) / 2, 2)


def renumbering(
    cells: Sequence[GridCell], axes: Axes, lattice: Lattice
) -> Callable[[GridCell], GridCell]:
    """From coordinates as typed to cells. Those that a cell's number can hold stay as they are."""
    is_flat, is_odd = lattice.tops == "flat", lattice.stagger == "odd"

    def start(axis: int, own: Iterable[GridCell]) -> int:
        least = min((cell[axis] for cell in own), default=1)
        # An even step leaves the same lines staggered.
        return 1 - least if axes.is_axial else (2 - least) // 2 * 2 * (least < 0)

    def unskewed(cell: GridCell) -> GridCell:
        line, along = cell if is_flat else cell[::-1]
        line += first_line
        along += (line - 1 + is_odd) // 2 * axes.is_axial
        return GridCell(line, along) if is_flat else GridCell(along, line)

    first_line = start(int(not is_flat), cells)
    step = start(int(is_flat), map(unskewed, cells))

    def renumbered(cell: GridCell) -> GridCell:
        column, row = unskewed(cell)
        return GridCell(column, row + step) if is_flat else GridCell(column + step, row)

    return renumbered
