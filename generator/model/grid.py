"""A map of hexes or squares, as its table and its board's keys state it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Annotated, Literal, NamedTuple

from generator.diagnostics import Finding, Place, counted, error, for_all, quoted, warning
from generator.model.cells import (
    MOST_LINES,
    CellShape,
    GridCell,
    Lattice,
    Numbering,
    Stagger,
    Tops,
    direction_of,
    listed_entries,
    typed_cell,
)
from generator.model.components import TableComponent
from generator.model.coordinates import axes_of, fills_a_grid
from generator.model.names import fold
from generator.model.settings import between
from generator.model.table import Row, Table

_NUMBERED = ("", " no", " no.", " nr", " number", " id", " #")
CELL_COLUMNS: dict[CellShape, tuple[str, ...]] = {
    "hex": (*(f"hex{word}" for word in _NUMBERED), "hexes", "hexagon", "hexfeld"),
    "square": (*(f"square{word}" for word in _NUMBERED), "squares"),
}
_EITHER_SHAPE = ("cell", "coordinate", "coordinates", "coords")
FEATURES = {
    "road": ("road", "roads", "road to"),
    "railway": ("railway", "railways", "rail", "railroad"),
    "river": ("river", "rivers", "river sides"),
    "wall": ("wall", "walls"),
}
ALONG_SIDES = ("river", "wall")
"""The other features run from centre to centre."""
TERRAIN = ("terrain", "terrain type")
CELL_NAME = ("name", "label", "place")
BLANKS = ("", "-", "–", "—", "no", "none", "n/a", "false", "0")
_OFF_MAP = ("off map", "off-map", "offmap")
_FEW = 5

Pair = tuple[GridCell, GridCell]
"""The lesser first. One of them may lie off the map."""
Lines = Annotated[int, between(1, MOST_LINES)]


@dataclass(frozen=True, kw_only=True)
class MapComponent(TableComponent):
    """The keys of a board that decide which cells its grid has, and which of them touch."""

    table: str = ""
    style: Literal["regions", "points", "hex", "square"] | None = None
    grid: tuple[Lines, Lines] | None = None
    """Columns and rows. Cells that the table leaves out are then blank, and not holes."""
    tops: Tops = "flat"
    stagger: Stagger = "even"
    diagonals: bool = False
    numbers: bool | Numbering = True
    """True prints them as the table has them."""
    impassable: tuple[str, ...] = ()
    """Terrains that no piece enters. With "river", only a road or railway crosses one."""

    @property
    def tables(self) -> dict[str, str]:
        return super().tables if self.table else {}


@dataclass(frozen=True)
class GridTable(Table):
    """Only a board makes a table one: a list of units may have a column `hex` too."""

    keys: MapComponent = field(default_factory=lambda: MapComponent(kind="board"))

    @cached_property
    def grid(self) -> "Grid":
        return Grid(self)

    @property
    def cell_column(self) -> str:
        return cell_column(self) or self.columns[0]


def cell_column(table: Table) -> str | None:
    joined = [axes.joined] if (axes := axes_of(table.columns)) else []
    return table.column(*CELL_COLUMNS["hex"], *CELL_COLUMNS["square"], *_EITHER_SHAPE, *joined)


def cell_name(row: Row) -> str:
    """What a cell is called besides its number, such as its town."""
    return next(filter(None, map(row.get, CELL_NAME)), "")


def looks_like_a_grid(table: Table) -> bool:
    """For a table that comes with no `kit.toml`."""
    column = cell_column(table)
    is_of_land = table.column(*TERRAIN, *(h for names in FEATURES.values() for h in names))
    if column is None:
        axes = axes_of(table.columns)
        signs = (is_of_land, axes.shape, fills_a_grid(table)) if axes else ()
        return sum(map(bool, signs)) > 1
    cells = [typed_cell(row.cells[column]) for row in table.rows if row.cells[column].strip()]
    has_numbers = 2 * sum(bool(each and not each.is_short) for each in cells) > len(cells)
    return bool(is_of_land or (column == table.columns[0] and has_numbers))


class GridSpace(NamedTuple):
    name: str
    row: Row
    exits: list[tuple[str, str]]
    """Each neighbour, and what lies between: `road, river`, or nothing."""


class Grid:
    """What cannot be read is left out, and has a finding."""

    def __init__(self, table: GridTable) -> None:
        self._table, self._keys, self._column = table, table.keys, table.cell_column
        keys = table.keys
        is_square = self._column == table.column(*CELL_COLUMNS["square"]) and keys.style != "hex"
        shape: CellShape = "square" if is_square or keys.style == "square" else "hex"
        self.lattice = Lattice(shape, keys.tops, keys.stagger, keys.diagonals)
        self.numbering: Numbering = "0101" if shape == "hex" else "A1"
        self.features: dict[str, set[Pair]] = {feature: set() for feature in FEATURES}
        self._barred = set(map(terrain_key, keys.impassable))
        self._slips: list[Finding] = []
        self._apart: list[Pair] = []
        self._terrain_column = table.column(*TERRAIN)
        self.listed = self._listed_cells()
        """Those that have a row, even if it puts them off the map."""
        self.rows = self._all_cells()
        self.names = {cell: cell.number(self.numbering) for cell in self.rows}
        for feature, headers in FEATURES.items():
            for cell, row in self.rows.items() if (header := table.column(*headers)) else ():
                self._read_feature(feature, cell, row, header)

    def terrain(self, row: Row) -> str:
        terrain = fold(row.get(self._terrain_column)).rstrip(".")
        return "" if terrain in BLANKS else terrain

    @cached_property
    def impassable(self) -> set[GridCell]:
        return {c for c, row in self.rows.items() if terrain_key(self.terrain(row)) in self._barred}

    @cached_property
    def links(self) -> dict[Pair, str]:
        """Every two cells that touch, and what lies between them."""
        pairs = (
            (a, b) for a in self.rows for b in sorted(self.lattice.around(a).values()) if a < b
        )
        return {pair: self._between(pair) for pair in pairs if pair[1] in self.rows}

    def _between(self, pair: Pair) -> str:
        if not self.impassable.isdisjoint(pair):
            return "impassable"
        if self._is_parted(*pair, "wall"):
            return "wall"
        kinds = [name for name, pairs in self.features.items() if pair in pairs]
        is_cut = "river" in self._barred and self._is_parted(*pair, "river")
        return "impassable" if is_cut and set(kinds) <= {"river"} else ", ".join(kinds)

    def _is_parted(self, a: GridCell, b: GridCell, feature: str) -> bool:
        """A diagonal step is open if one of the two ways round the corner is."""
        sides = self.features[feature]
        if not sides or b in self.lattice.sides(a).values():
            return (a, b) in sides
        corners = GridCell(a.column, b.row), GridCell(b.column, a.row)
        return all(_pair(a, corner) in sides or _pair(corner, b) in sides for corner in corners)

    @cached_property
    def _exits(self) -> dict[GridCell, dict[GridCell, str]]:
        exits: dict[GridCell, dict[GridCell, str]] = {
            cell: {} for cell in self.rows if cell not in self.impassable
        }
        for (a, b), kind in self.links.items():
            if not is_barred(kind):
                exits[a][b] = exits[b][a] = kind
        return exits

    @property
    def spaces(self) -> Iterator[GridSpace]:
        """The cells that pieces may enter."""
        for cell, exits in self._exits.items():
            named = [(self.names[other], kind) for other, kind in exits.items()]
            yield GridSpace(self.names[cell], self.rows[cell], named)

    @cached_property
    def findings(self) -> list[Finding]:
        """A fault that many rows share is told once."""
        alike: dict[tuple[str, str], list[Finding]] = defaultdict(list)
        remedy = self._other_lattice()
        for slip in self._slips:
            if remedy and slip.code == "cells-apart":
                alike[slip.code, ""].append(slip._replace(hint=f"{slip.hint} {remedy}"))
            else:
                alike[slip.code, slip.place.column].append(slip)
        told = [
            finding
            for (_, column), group in alike.items()
            for finding in (group if column and len(group) <= _FEW else [for_all(group)])
        ]
        return told or list(self._unreachable())

    def _slip(self, code: str, message: str, place: Place, hint: str, subject: str = "") -> None:
        self._slips.append(error(code, message, place, hint, subject))

    def _listed_cells(self) -> dict[GridCell, Row]:
        word, rows = self.lattice.shape, self._table.rows
        typed = [typed_cell(row.get(self._column)) for row in rows]
        sure = [each for each in typed if each and not each.is_short]
        if isinstance(self._keys.numbers, str):
            self.numbering = self._keys.numbers
        elif sure:
            self.numbering = Counter(each.numbering for each in sure).most_common(1)[0][0]
        # "5" is what a spreadsheet leaves of 0005, but only beside a column 01 and others like it.
        beside = {each.cell.row for each in sure if each.cell.column == 1}
        short = {each.cell.row for each in typed if each and each.is_short}
        has_zero = len(short) > 1 and bool(short & beside) and MOST_LINES not in short
        listed: dict[GridCell, Row] = {}
        for row, each in zip(rows, typed, strict=True):
            place, text = row.place(self._column), row.get(self._column)
            if each is None or (each.is_short and not has_zero):
                what = f"{quoted([text])} is not the number of a {word}."
                hint = (
                    f"For column 3, row 2, write 0302, C2 or 3,2. Each goes up to {MOST_LINES}. "
                    "If a spreadsheet has changed it, format the column as text."
                )
                self._slip("bad-cell-number", what if text else f"No {word} is named.", place, hint)
            elif self.numbering == "A1" and not each.cell.column:
                hint = 'Count the columns from 1, or set numbers = "0101".'
                self._slip("bad-cell-number", "Column 0 has no letter.", place, hint)
            elif (first := listed.setdefault(each.cell, row)) is not row:
                name = each.cell.number(self.numbering)
                hint = f"Give each {word} one row."
                if "." in text or "," in text:
                    hint += " A spreadsheet turns 3.10 into 3.1: format the column as text."
                message = f"{name} is already in row {first.number}."
                self._slip("duplicate-space", message, place, hint, name)
        return listed

    def _all_cells(self) -> dict[GridCell, Row]:
        rows = dict(self.listed)
        if size := self._keys.grid:
            # A table that counts from 0 moves the whole grid.
            left, top = (min([1, *(cell[axis] for cell in rows)]) for axis in (0, 1))
            whole = product(range(left, left + size[0]), range(top, top + size[1]))
            blank = dict.fromkeys(self._table.columns, "")
            rows = {}
            for cell in map(GridCell._make, whole):
                cells = blank | {self._column: cell.number(self.numbering)}
                rows[cell] = self.listed.get(cell) or Row(self._table.file, 0, cells)
            for cell, row in self.listed.items():
                if cell not in rows:
                    name, place = cell.number(self.numbering), row.place(self._column)
                    message = (
                        f"{name} lies outside the grid of {counted(size[0], 'column')} "
                        f"and {counted(size[1], 'row')}."
                    )
                    hint = 'Correct the number, or make "grid" larger.'
                    self._slip("unknown-space", message, place, hint, name)
        return {c: rows[c] for c in sorted(rows) if self.terrain(rows[c]) not in _OFF_MAP}

    def _read_feature(self, feature: str, cell: GridCell, row: Row, header: str | None) -> None:
        """It is enough to state it at one end."""
        text = row.get(header)
        if fold(text) in BLANKS:
            return
        ways = self.lattice.sides(cell) if feature in ALONG_SIDES else self.lattice.around(cell)
        name, place, word = self.names[cell], row.place(header), self.lattice.shape
        for entry in listed_entries(text):
            typed = typed_cell(entry)
            other = typed.cell if typed else ways.get(direction_of(entry))
            way = next((way.upper() for way, there in ways.items() if there == other), "")
            if other and way and (other in self.rows or not typed):
                self.features[feature].add(_pair(cell, other))
                continue
            near = (f"{self.names[c]} ({w.upper()})" for w, c in ways.items() if c in self.rows)
            hint = f"{name} touches {', '.join(near) or 'nothing'}."
            if other is None:
                message = f"{quoted([entry])} is neither a {word} nor a side of {name}."
                hint = f"List the neighbours that share the {feature}. {hint}"
                self._slip("bad-cell-number", message, place, hint)
            elif way:
                there = other.number(self.numbering)
                message = f"{name} lists {there}, which is not on the map."
                hint = f'Add a row for it. For a {feature} at the edge of the map, write "{way}".'
                self._slip("unknown-space", message, place, hint, there)
            else:
                listed = "itself" if other == cell else f"{entry.upper()}, which it does not touch"
                self._apart.append((cell, other))
                self._slip("cells-apart", f"{name} lists {listed}.", place, hint, name)

    def _other_lattice(self) -> str:
        """The key by which all that the table joins would touch, if there is one."""
        if not self._apart:
            return ""
        pairs = [*self._apart, *(pair for each in self.features.values() for pair in each)]
        own = self.lattice
        trials = {"diagonals = true": own._replace(diagonals=True)} if own.shape == "square" else {}
        for tops, stagger in product(_TOPS, _STAGGERS) if own.shape == "hex" else ():
            trials[f'tops = "{tops}" and stagger = "{stagger}"'] = Lattice("hex", tops, stagger)
        for keys, lattice in trials.items():
            if lattice != own and all(b in lattice.around(a).values() for a, b in pairs):
                return f"With {keys} in kit.toml, the whole table would fit."
        return ""

    def _unreachable(self) -> Iterator[Finding]:
        """By the shape of the map alone: a lake or a wall is meant to part cells."""
        groups, left = [], set(self.rows)
        for start in self.rows:
            group = [start] if start in left else []
            left.discard(start)
            for cell in group:
                reached = left.intersection(self.lattice.around(cell).values())
                group += reached
                left -= reached
            groups += [sorted(group)] if group else []
        main, *islands = sorted(groups, key=len, reverse=True) or [[]]
        if not islands:
            return
        apart = sorted(cell for island in islands for cell in island)
        place, name = self.rows[apart[0]].place(self._column), self.names[apart[0]]
        names = quoted(self.names[cell] for cell in apart)
        message = f"{names} cannot be reached from the rest of the map."
        width, height = (max(cell[axis] for cell in self.rows) for axis in (0, 1))
        hint = (
            f"A {self.lattice.shape} without a row is a hole. Add the rows between, or fill them "
            f"all with grid = [{width}, {height}] in kit.toml. If it is meant, accept this finding."
        )
        # A table of only the special cells would print as confetti.
        is_scattered = not self._keys.grid and len(apart) > len(main)
        yield (error if is_scattered else warning)("unreachable-space", message, place, hint, name)


_TOPS: tuple[Tops, ...] = ("flat", "pointy")
_STAGGERS: tuple[Stagger, ...] = ("even", "odd")


def _pair(a: GridCell, b: GridCell) -> Pair:
    return (a, b) if a < b else (b, a)


def is_barred(kind: str) -> bool:
    return kind in ("wall", "impassable")


def terrain_key(terrain: str) -> str:
    """`Hill` and `hills` are one terrain."""
    return re.sub(r"(?<=[sc]h)es$|(?<!s)s$", "", fold(terrain))
