"""Equal pieces in rows: where each lies, how far its bleed reaches, and where to cut."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from generator.geometry import Box, Point, Size
from generator.impose.frame import SLACK, nearest_in
from generator.model.components import CutMarks
from generator.model.marks import HAIRLINE, Mark, MarkKind
from generator.model.piece import Shape

TICK = 3.0
"""How far a crop mark reaches beyond the art."""
ARM = 1.5
"""How far a corner mark runs along an edge, so that the strips keep their marks."""
ARM_SHARE = 0.05
"""On a small piece it runs only this share of the shorter side."""

Span = tuple[float, float]
Edges = dict[Span, int]
"""Along one straight cut: -1 where the waste lies before it, 1 after it, 0 where it is shared."""


class PieceGrid(NamedTuple):
    """The pattern in which pieces of one size repeat."""

    cell: Size
    shape: Shape = "square"
    bleed: float = 0
    gap_x: float = 0
    gap_y: float = 0
    cut_marks: CutMarks = "crop"

    @property
    def rim(self) -> Point:
        """The bleed that a piece keeps between neighbours: across, and down."""
        return min(self.bleed, self.gap_x / 2), min(self.bleed, self.gap_y / 2)

    @property
    def stagger(self) -> float:
        """With every other row moved by half, touching hexagons have their edges in line."""
        return self.cell.width / 2 if self.shape == "hex" and self.gap_x == 0 else 0

    def columns_in(self, width: float) -> int:
        free = width - 2 * self.rim[0] + SLACK
        if free < self.cell.width:
            return 0
        return max(1, int((free - self.stagger + self.gap_x) / (self.cell.width + self.gap_x)))

    def rows_in(self, height: float) -> int:
        free = height - 2 * self.rim[1] + SLACK
        return max(0, int((free + self.gap_y) / (self.cell.height + self.gap_y)))

    def extent(self, columns: int, rows: int) -> Size:
        width = columns * (self.cell.width + self.gap_x) - self.gap_x + 2 * self.rim[0]
        height = rows * (self.cell.height + self.gap_y) - self.gap_y + 2 * self.rim[1]
        return Size(width + (self.stagger if columns > 1 else 0), height)


class GridLayout(NamedTuple):
    boxes: tuple[Box, ...]
    clips: tuple[Box, ...]
    marks: tuple[Mark, ...]


@lru_cache(maxsize=64)  # Full pages are all alike, and each PDF has them again.
def lay_out(
    grid: PieceGrid, count: int, columns: int, at: Point, room: Box, mark_room: Box
) -> GridLayout:
    """`count` pieces in reading order. Bleed stays in `room`, and marks in `mark_room`."""
    width, height = grid.cell
    boxes, clips = [], []
    for index in range(count):
        row, column = divmod(index, columns)
        shift = grid.stagger if row % 2 and columns > 1 else 0
        x = at[0] + grid.rim[0] + column * (width + grid.gap_x) + shift
        box = Box(x, at[1] + grid.rim[1] + row * (height + grid.gap_y), width, height)
        boxes.append(box)
        last_in_row = column == columns - 1 or index == count - 1
        # The cell after the last piece is empty, but that piece's bleed reaches into it.
        last_in_column = index + columns > count or (index + columns == count and column == 0)
        clips.append(_clip(grid, box, (column == 0, row == 0, last_in_row, last_in_column), room))
    marks = (
        Mark(mark.kind, tuple(nearest_in(mark_room, point) for point in mark.points))
        for mark in _cut_marks(grid, boxes)
    )
    return GridLayout(tuple(boxes), tuple(clips), tuple(m for m in marks if len(set(m.points)) > 1))


def _clip(grid: PieceGrid, box: Box, open_sides: tuple[bool, ...], room: Box) -> Box:
    """`open_sides` tells which of left, top, right and bottom have no neighbour."""
    if not grid.bleed:
        return box
    if grid.shape != "square":
        dx, dy = (min(grid.rim) * side / max(box.size) for side in box.size)
        return Box(box.x - dx, box.y - dy, box.width + 2 * dx, box.height + 2 * dy)
    left, top, right, bottom = (
        grid.bleed if is_open else rim
        for is_open, rim in zip(open_sides, grid.rim * 2, strict=True)
    )
    x0, y0 = nearest_in(room, (box.x - left, box.y - top))
    x1, y1 = nearest_in(room, (box.right + right, box.bottom + bottom))
    return Box(x0, y0, x1 - x0, y1 - y0)


def _cut_marks(grid: PieceGrid, boxes: Sequence[Box]) -> Iterator[Mark]:
    if grid.cut_marks == "none":
        return
    if grid.shape != "square":
        yield from (_outline(grid.shape, box) for box in boxes)
        return
    down: dict[float, Edges] = {}
    across: dict[float, Edges] = {}
    for box in boxes:
        x0, y0, x1, y1 = (round(at, 5) for at in (box.x, box.y, box.right, box.bottom))
        for cuts, span, ats in ((down, (y0, y1), (x0, x1)), (across, (x0, x1), (y0, y1))):
            for at, outwards in zip(ats, (-1, 1), strict=True):
                edges = cuts.setdefault(at, {})
                edges[span] = edges.get(span, 0) + outwards
    for at, edges in down.items():
        yield from (Mark(k, ((x, a), (x, b))) for k, x, (a, b) in _strokes(grid, at, edges))
    for at, edges in across.items():
        yield from (Mark(k, ((a, y), (b, y))) for k, y, (a, b) in _strokes(grid, at, edges))


def _strokes(grid: PieceGrid, at: float, edges: Edges) -> Iterator[tuple[MarkKind, float, Span]]:
    """The stretches to draw of the straight cut that lies `at` a place on the other axis."""
    spans = sorted(edges)
    reach = grid.bleed + TICK
    start, end = spans[0][0], spans[-1][1]
    if grid.cut_marks == "lines":
        yield "cut", at, (start - reach, end + reach)
        return
    between = ((before[1], after[0]) for before, after in pairwise(spans))
    for span in ((start - reach, start), *between, (end, end + reach)):
        yield "crop", at, span
    if grid.cut_marks == "crop":
        arm = min(ARM, ARM_SHARE * min(grid.cell))
        for (first, last), outwards in edges.items():
            beside = at + outwards * HAIRLINE / 2
            yield "corner", beside, (first, first + arm)
            yield "corner", beside, (last - arm, last)


def _outline(shape: Shape, box: Box) -> Mark:
    if shape == "round":
        return Mark("ring", ((box.x, box.y), (box.right, box.bottom)))
    near, far, middle = box.x + box.width / 4, box.right - box.width / 4, box.centre[1]
    upper = ((box.x, middle), (near, box.y), (far, box.y), (box.right, middle))
    return Mark("outline", (*upper, (far, box.bottom), (near, box.bottom), upper[0]))
