"""What is written in a grid's cells, and where it keeps clear of roads and of its neighbours."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from generator.diagnostics import Finding, error, for_all, quoted
from generator.geometry import MM_PER_PT, Box, Size
from generator.kinds.board.board_map import LabelBlock, Owner, SpaceLabel, Symbol, TextLine
from generator.kinds.board.grid.geometry import GridGeometry, Side, as_point
from generator.kinds.board.keys import Board
from generator.kinds.board.labels import (
    MAX_LABEL,
    NOTHING,
    SEA_INK,
    SMALLEST_TYPE,
    SUPPLIED,
    BoardLettering,
    column,
    padded,
    row,
    supplied_columns,
    symbol,
)
from generator.kinds.board.owners import NOBODY
from generator.model.cells import GridCell
from generator.model.colour import INK, WHITE, lightness
from generator.model.grid import CELL_NAME, cell_name
from generator.model.names import fold
from generator.model.table import Row
from generator.typeset.style import Style
from generator.words import one_line

SMALLEST_NUMBER = 6.0
_NUMBER_INK = "#47423a"
_ROAD_CLEARANCE = 0.045
_WIDEST = 1.7
"""Of a label. Both are in cells."""


class CellText(NamedTuple):
    """Measured from the cell's centre."""

    number: SpaceLabel | None
    label: SpaceLabel | None = None
    plate: Box | None = None
    """Behind words that lie on a road, or reach out of their cell."""

    @property
    def boxes(self) -> list[Box]:
        return [each.box for each in (self.number, self.label) if each]


class CellLettering:
    def __init__(
        self,
        spec: Board,
        lettering: BoardLettering,
        rows: Mapping[GridCell, Row],
        owners: Mapping[str, Owner],
        cell: float,
        is_low_ink: bool,
    ) -> None:
        """`owners` are those that have a colour, by their folded names."""
        self._spec, self._set, self._rows, self._cell = spec, lettering, rows, cell
        self._colours, self._is_low_ink = owners, is_low_ink
        self._points = spec.label_size or min(max(0.36 * cell, 7), 16)
        self._figures = Style(points=min(max(0.26 * cell, SMALLEST_NUMBER), 10), colour=_NUMBER_INK)
        typed = (self._text(space, "owner") for space in reversed(list(rows.values())))
        self.owners = {fold(name): name for name in typed if fold(name) not in NOBODY}
        self._numbers: dict[tuple[int, tuple[Side, ...]], tuple[float, float]] = {}
        self._digit = lettering.line("0", self._figures._replace(points=10)).size.width / 10

    def texts(
        self,
        geometry: GridGeometry,
        names: Mapping[GridCell, str],
        roads: Mapping[GridCell, tuple[Side, ...]],
        water: set[GridCell],
        findings: list[Finding],
    ) -> dict[GridCell, CellText]:
        """`roads` are measured from each cell's centre."""
        texts = {
            cell: CellText(self._number(names[cell], geometry, roads.get(cell, ())))
            for cell in self._rows
        }
        homeless = []
        for cell, space in self._rows.items():
            blocks = list(self._wordings(space, cell in water)) if space.number else []
            if not blocks:
                continue
            findings += _invisible(space, (*CELL_NAME, *self._set.columns.values()))
            taken = texts[cell].boxes + boxes_near(geometry, texts, cell)
            if placed := self._placed(blocks, geometry, roads.get(cell, ()), taken):
                texts[cell] = texts[cell]._replace(label=placed[0], plate=placed[1])
            else:
                place = space.place(next(filter(None, map(space.header, CELL_NAME)), None))
                words = quoted([self._name(space)]) if self._name(space) else "What it shows"
                message = f"{words} has no room in {names[cell]}, which is {self._cell:g} mm wide."
                hint = f"Shorten it, or set a larger cell: cell = {1.3 * self._cell:.0f}."
                homeless.append(error("label-too-long", message, place, hint))
        findings += [for_all(homeless)] if homeless else []
        return texts

    def _number(
        self, name: str, geometry: GridGeometry, roads: tuple[Side, ...]
    ) -> SpaceLabel | None:
        """At the top, or else beside the road that leaves there."""
        if not self._spec.numbers:
            return None
        points = self._figures.points
        height = 0.72 * points * MM_PER_PT
        size = Size((len(name) + 0.3 * name[0].isalpha()) * self._digit * points, height)
        if (key := (round(100 * size.width), roads)) not in self._numbers:
            self._numbers[key] = self._number_place(size, geometry, roads)
        line = TextLine(name, (size.width / 2, height), points, colour=_NUMBER_INK)
        return SpaceLabel(LabelBlock(size, (line,)), self._numbers[key])

    def _number_place(
        self, size: Size, geometry: GridGeometry, roads: Sequence[Side]
    ) -> tuple[float, float]:
        cell, aside = self._cell, size.width / 2 + 0.08 * self._cell
        margin = 0.08 * cell
        if geometry.is_hex:
            xs = [0, -aside, aside]
        else:
            corner = cell / 2 - margin - size.width / 2 - 0.01
            xs = [-corner, corner, 0]
        places = (
            (0.4 * rank + step / 4, Box(x - size.width / 2, (step / 50 - 0.5) * cell, *size))
            for (rank, x), step in product(enumerate(xs), range(23))
        )
        inside = [box for _, box in sorted(places) if geometry.depth(box) >= margin]
        clear = (box for box in inside if not self._is_crossed(box, roads))
        return next(clear, inside[0] if inside else Box(-size.width / 2, -size.height, *size))[:2]

    def _is_crossed(self, box: Box, roads: Sequence[Side]) -> bool:
        room = box.grown(_ROAD_CLEARANCE * self._cell)
        left, top, right, bottom = room.x, room.y, room.right, room.bottom
        points = (a + (b - a) * n / 12 for a, b in roads for n in range(13))
        return any(left <= p.real <= right and top <= p.imag <= bottom for p in points)

    def _placed(
        self,
        blocks: Sequence[tuple[LabelBlock, Size]],
        geometry: GridGeometry,
        roads: Sequence[Side],
        taken: Sequence[Box],
    ) -> tuple[SpaceLabel, Box | None] | None:
        """A name alone stands low, which leaves the middle to the terrain."""
        cell, best, least = self._cell, None, math.inf
        for (rank, (block, words)), step in product(enumerate(blocks), range(-8, 9)):
            width, height = block.size
            has_marks = height > words.height
            cost = 0.5 * rank + 2.5 * abs(step / 24 - (0.08 if has_marks else 0.22))
            box = Box(-width / 2, step * cell / 24 - height / 2, width, height)
            if cost >= least or width > _WIDEST * cell:
                continue
            lines = Box(-words.width / 2, box.bottom - words.height, *words)
            is_outside = geometry.depth(lines) < 0.3
            is_crossed = bool(words.width) and self._is_crossed(lines, roads)
            cost += 3 * is_outside + 1.5 * is_crossed
            is_free = cost < least and not any(map(box.grown(0.35).overlaps, taken))
            if is_free and geometry.depth(Box(0, box.y, 0, height)) >= 0.3:
                plate = Box(lines.x - 0.5, lines.y - 0.1, lines.width + 1, lines.height + 0.3)
                needs_plate = bool(words.width) and (is_outside or is_crossed)
                best, least = (SpaceLabel(block, box[:2]), plate if needs_plate else None), cost
        return best

    def _wordings(self, space: Row, is_water: bool) -> Iterator[tuple[LabelBlock, Size]]:
        """From large and on one line to small and narrow, each with the size of its words."""
        name, note = self._name(space), self._text(space, "note")
        capital = one_line(self._set.capitals.name(space), 2 * MAX_LABEL)
        name, second = name or capital, capital if name and fold(name) != fold(capital) else ""
        side, icon = 0.42 * self._cell * (0.7 if name else 1), space.get("icon")
        marks = [
            symbol(Symbol("icon", icon), Size(side, side)) if icon else NOTHING,
            self.star(self._points) if self._set.capitals.has_one(space) else NOTHING,
            self._holding(space),
            self._set.line(SUPPLIED * bool(supplied_columns(space)), Style(points=self._points)),
        ]
        if not (name or note or any(mark.items for mark in marks)):
            return
        colour = SEA_INK if is_water else INK
        look = Style("heading", bold=not is_water, italic=is_water, colour=colour)
        sizes = dict.fromkeys(max(scale * self._points, SMALLEST_TYPE) for scale in (1, 0.85, 0.72))
        shapes = (([name], 1.3 * self._cell), (_halves(name), 0.7 * self._cell))
        for points, (parts, width) in product(sizes, shapes):
            small = Style(points=0.8 * points, italic=True)
            lines = [self._set.wrapped(part, look._replace(points=points), width) for part in parts]
            lines += (self._set.wrapped(more, small, width) for more in (second, note))
            words = column(lines, 0.1)
            yield column([row(marks, 0.5), words], 0.5), words.size

    def star(self, points: float) -> LabelBlock:
        return symbol(Symbol("dot"), Size(0.5 * points, 0.5 * points))

    def _holding(self, space: Row) -> LabelBlock:
        owner = self.owners.get(fold(self._text(space, "owner")), "")
        figures = self._text(space, "number")
        words = f"{figures} {self._set.unit_word(space)}".strip() if figures not in NOBODY else ""
        return self.tag(owner, words, self._points) if owner or words else NOTHING

    def tag(self, owner: str, words: str, points: float) -> LabelBlock:
        """The owner is told by as few letters as will do, and by colour if the board asks."""
        own = self._colours.get(fold(owner))
        fill = WHITE if self._is_low_ink or not owner else own.colour if own else INK
        look = Style(points=points, bold=True, colour=WHITE if lightness(fill) < 0.55 else INK)
        text = self._set.line(f"{self._initials(owner)} {words}".strip(), look)
        return padded(Symbol("tag", fill), text, 0.13 * points, 0.035 * points)

    def _initials(self, owner: str) -> str:
        others = [fold(str(one_line(n))) for key, n in self.owners.items() if key != fold(owner)]
        owner = str(one_line(owner))
        starts = (owner[:length] for length in range(1, len(owner)))
        start = next((s for s in starts if not any(o.startswith(fold(s)) for o in others)), owner)
        return start + ":" * start[-1:].isdigit()

    def _name(self, space: Row) -> str:
        return one_line(cell_name(space), 2 * MAX_LABEL)

    def _text(self, space: Row, part: str) -> str:
        return one_line(space.get(self._set.columns[part]), 2 * MAX_LABEL)


def _invisible(space: Row, columns: Sequence[str]) -> Iterator[Finding]:
    for header in filter(None, columns):
        if code := next((c for c in space.get(header) if c < " " and not c.isspace()), ""):
            message = f"This holds the invisible character U+{ord(code):04X}."
            yield error("bad-label", message, space.place(header), "Type the cell again.")


def _halves(name: str) -> list[str]:
    """Parted after the hyphen nearest to its middle, if it has one."""
    hyphens = [n + 1 for n, letter in enumerate(name) if letter == "-"]
    at = min(hyphens, key=lambda n: abs(n - len(name) / 2), default=0)
    return [name[:at], name[at:]]


def boxes_near(
    geometry: GridGeometry,
    texts: Mapping[GridCell, CellText],
    cell: GridCell,
    labels_only: bool = False,
) -> list[Box]:
    """What the cells round about have written, measured from this cell's centre."""
    boxes = []
    for other in geometry.lattice._replace(diagonals=True).around(cell).values():
        if (text := texts.get(other)) and (text.plate or not labels_only):
            offset = as_point(geometry.centre(other) - geometry.centre(cell))
            boxes += [box.moved(*offset) for box in text.boxes[-1 if labels_only else 0 :]]
    return boxes
