"""Lays out a grid's board, and makes its piece and its entry in `manifest.json`."""

import math
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from generator.diagnostics import Finding, KitError, error
from generator.geometry import Box, Size
from generator.kinds.amounts import component_copies
from generator.kinds.board.board_map import LabelBlock, SpaceLabel, Symbol, link_details
from generator.kinds.board.grid.art import grid_sketch
from generator.kinds.board.grid.geometry import GridGeometry, as_point
from generator.kinds.board.grid.grid_map import GridMap, cell_size
from generator.kinds.board.grid.legend import GAP, heading, legend_shapes, strip
from generator.kinds.board.keys import LABEL_PARTS, MAX_BOARD_SIDE, Board
from generator.kinds.board.labels import BoardLettering
from generator.kinds.board.track import Track
from generator.kinds.kind import Job
from generator.load.decode import decode
from generator.model.cells import MOST_LINES, GridCell, Lattice
from generator.model.columns import unknown_column
from generator.model.grid import Grid, GridTable, is_barred
from generator.model.links import LAND, Link
from generator.model.piece import Drawn, Listing, Piece, Tiled
from generator.model.settings import Origin, Section, between

MARGIN = 5.0
NARROWEST_STRIP = 110.0


@dataclass(frozen=True, kw_only=True)
class _Held(Section):
    """What a grid keeps of an earlier build."""

    cell: Annotated[float, between(1, MAX_BOARD_SIDE)]
    cell_key: float
    spot_key: float
    seams: tuple[tuple[float, ...], tuple[float, ...]] = ((), ())


class _Surround(NamedTuple):
    title: LabelBlock
    strip: LabelBlock

    @property
    def height(self) -> float:
        """All that the board needs besides the cells."""
        return 2 * MARGIN + sum(block.size.height + GAP for block in self if block.items)


def grid_listing(spec: Board, table: GridTable, job: Job) -> Listing:
    kit, findings = job.kit, job.findings
    cell = cell_size(kit, spec, table.grid.lattice, findings)
    keys = {"cell_key": spec.cell or 0, "spot_key": spec.spot or 0}
    held = decode(_Held, job.layouts.get(spec.key), Origin(), [])
    if held and (held.cell_key, held.spot_key) == tuple(keys.values()):
        cell = max(cell, held.cell)  # Smaller pieces need no new board.
    for key in (f"{part}_column" for part in (*LABEL_PARTS, "note")):
        if (column := getattr(spec, key)) and table.column(column) is None:
            findings.append(unknown_column(table, column, spec.place(key)))
    lettering = BoardLettering(kit, spec, cell, job.fonts, findings)
    track = Track(kit, spec, lettering, findings)

    def around(width: float, legends: list[LabelBlock]) -> _Surround:
        below = strip([track.shapes(Size(width + 19, 0)), legends], width)
        return _Surround(heading(kit, spec, lettering, width), below)

    if spec.size and not (spec.grid or table.rows):
        width, height = spec.size[0] - 2 * MARGIN, spec.size[1]
        room = Size(width, height - around(width, []).height)
        table = replace(table, keys=replace(spec, grid=_filling(room, table.grid.lattice, cell)))
    grid = Grid(table)  # Read anew, since a piece must know which cells it was made from.
    geometry = _geometry(spec, table, grid, cell)
    grid_map = GridMap(kit, spec, table, geometry, grid, lettering, findings)
    width = spec.size[0] - 2 * MARGIN if spec.size else max(geometry.size.width, NARROWEST_STRIP)
    surround = around(width, legend_shapes(grid_map, lettering))
    size, panels = _laid_out(spec, geometry, surround, width, findings)
    piece = Piece(
        id=f"{spec.key}/map",
        kind="board",
        name=spec.heading,
        size=size,
        front=Drawn(grid_sketch(kit, grid_map, size, panels)),
        copies=component_copies(kit, spec),
        place=spec.place(),
        on_paper=Tiled(
            _keep_clear(grid_map, panels), held.seams if held and held.cell == cell else ((), ())
        ),
        on_table="board",
        is_low_ink=not spec.background,
    )
    if not piece.copies:
        return Listing(spec, [])
    smallest = next(iter(grid.names.values())), cell
    entry = _entry(piece, grid_map) | {"layout": {"cell": cell, **keys}}
    return Listing(spec, [piece], map_entry=entry, smallest_spot=smallest)


def _laid_out(
    spec: Board, geometry: GridGeometry, surround: _Surround, width: float, findings: list[Finding]
) -> tuple[Size, list[SpaceLabel]]:
    """Moves the cells to their place. The legend is below them, so it moves none as it grows."""
    title, below = surround
    width = max(width, geometry.size.width, title.size.width, below.size.width)
    needed = Size(width + 2 * MARGIN - 1e-6, geometry.size.height + surround.height - 1e-6)
    size, spare = Size(*map(math.ceil, needed)), 0.0
    if spec.size and needed.fits_in(Size(*spec.size)):
        size, spare = Size(*spec.size), spec.size[1] - needed.height
    elif spec.size:
        message = f"With cells of {geometry.cell:g} mm and its legend, the board is {size}."
        hint = 'Leave "size" out, or set a smaller "cell". To count columns and rows, use "grid".'
        findings.append(error("board-outgrows-size", message, spec.place("size"), hint))
    top = MARGIN + title.size.height + GAP + spare / 2
    geometry.move_to((round((size.width - geometry.size.width) / 2, 2), round(top, 2)))
    at = ((size.width - below.size.width) / 2, size.height - MARGIN - below.size.height)
    return size, [SpaceLabel(title, (MARGIN, MARGIN)), SpaceLabel(below, at)]


def _filling(room: Size, lattice: Lattice, cell: float) -> tuple[int, int]:
    """The most columns and rows that fit."""

    def fits(columns: int, rows: int) -> bool:
        corners = {
            GridCell(max(c, 1), max(r, 1))
            for c in (1, min(2, columns), columns - 1, columns)
            for r in (1, min(2, rows), rows - 1, rows)
        }
        return GridGeometry(lattice, corners, cell, 0).size.fits_in(room)

    lines = range(1, MOST_LINES + 1)
    return max(sum(fits(n, 2) for n in lines), 1), max(sum(fits(2, n) for n in lines), 1)


def _geometry(spec: Board, table: GridTable, grid: Grid, cell: float) -> GridGeometry:
    if not grid.rows:
        hint = f"Add a row for each {grid.lattice.shape}, or count columns and rows: grid = [9, 7]."
        place = table.place if table.header_row else spec.place()
        empty = error("empty-board", "The board has no spaces.", place, hint)
        raise KitError(*[empty] * (not grid.findings))
    geometry = GridGeometry(grid.lattice, grid.rows, cell, spec.seed)
    if max(geometry.size) > MAX_BOARD_SIDE:
        message = f"The grid measures {geometry.size}; a side can have {MAX_BOARD_SIDE} mm."
        hint = 'Set a smaller "cell", or split it into several boards.'
        raise KitError(error("board-too-large", message, spec.place("cell"), hint))
    return geometry


def _keep_clear(grid_map: GridMap, panels: list[SpaceLabel]) -> tuple[Box, ...]:
    """Names count most. A few numbers stand for all those in their columns and rows."""
    boxes: list[Box] = []
    left, top = (min(cell[axis] for cell in grid_map.rows) for axis in (0, 1))
    for cell, text in grid_map.texts.items():
        centre = as_point(grid_map.geometry.centre(cell))
        if text.label:
            boxes += [text.label.box.moved(*centre)] * 3
        if text.number and min(cell.column - left, cell.row - top) < 2:
            boxes.append(text.number.box.moved(*centre))
    title, below = panels
    symbols = (item for item in below.block.items if isinstance(item, Symbol))
    return (*boxes, title.box, *(item.box.moved(*below.at).grown(-0.3) for item in symbols))


def _entry(piece: Piece, grid_map: GridMap) -> dict[str, object]:
    grid, geometry = grid_map.grid, grid_map.geometry
    terrains = {cell: area.name for area in grid_map.terrains.values() for cell in area.cells}

    def space(cell: GridCell) -> dict[str, object]:
        centre = as_point(geometry.centre(cell))
        boxes = (box.moved(*centre) for box in grid_map.texts[cell].boxes)
        return {
            "name": grid.names[cell],
            "terrain": terrains[cell],
            "outlines": [[list(as_point(corner)) for corner in geometry.corners(cell)]],
            "holes": [],
            "stand": [*centre, geometry.cell],
            "labels": [[round(length, 2) for length in box] for box in boxes],
        }

    def link(a: GridCell, b: GridCell, kind: str) -> dict[str, object]:
        is_border = b in grid.lattice.sides(a).values()
        return {
            "a": grid.names[a],
            "b": grid.names[b],
            "kind": kind or LAND,
            "one_way": False,
            **link_details(Link(grid.names[a], grid.names[b]), ()),
            "drawn": "border" if is_border else "corner",
            "route": [],
        }

    return {
        "id": piece.id,
        "size": list(piece.size),
        "style": grid.lattice.shape,
        "spaces": list(map(space, grid.rows)),
        "links": [link(a, b, kind) for (a, b), kind in grid.links.items()],
        "barriers": [
            [grid.names[c] for c in pair] for pair, k in grid.links.items() if is_barred(k)
        ],
    }
