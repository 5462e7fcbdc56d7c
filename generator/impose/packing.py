"""Shares batches of flat pieces out over the fewest sheets, in blocks that straight cuts part."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from generator.diagnostics import Finding
from generator.impose.backs import backs_of
from generator.impose.frame import SLACK, Frame, frames, too_large
from generator.impose.grid import TICK, PieceGrid
from generator.model.components import Component, CutComponent, Stock
from generator.model.paper import ON_REVERSE, Backs, PrintSettings
from generator.model.piece import Artwork, DrawnComponent, Flat, Piece

SCISSOR_ROOM = 2.0
"""Between round pieces."""
BLOCK_GAP = 2 * TICK + 2


class Copy(NamedTuple):
    component: Component
    artwork: Artwork


class Batch(NamedTuple):
    grid: PieceGrid
    stock: Stock
    backs: Backs
    copies: Sequence[Copy] = ()


def batches(
    components: Sequence[DrawnComponent], settings: PrintSettings, reverse: Backs
) -> Iterator[Batch]:
    """In order. Components that follow each other run on in one batch if they are cut alike."""
    parts: list[tuple[Batch, list[Copy]]] = []
    for drawn in components:
        by_grid: dict[PieceGrid, list[Copy]] = {}
        stock, backs = drawn.component.stock, backs_of(drawn, settings, reverse)
        for artwork in drawn.artworks:
            piece = artwork.piece
            copy = Copy(
                drawn.component, artwork._replace(back=None) if backs == "none" else artwork
            )
            if piece.copies:
                by_grid.setdefault(_grid(piece, drawn.component), []).extend([copy] * piece.copies)
        parts += ((Batch(grid, stock, backs), copies) for grid, copies in by_grid.items())
    for batch, alike in groupby(parts, key=lambda part: part[0]):
        yield batch._replace(copies=[copy for _, copies in alike for copy in copies])


def _grid(piece: Piece, component: Component) -> PieceGrid:
    cut = component if isinstance(component, CutComponent) else None
    if cut and cut.gap is not None:
        gap_x = gap_y = cut.gap
    elif piece.shape == "round":
        gap_x = gap_y = max(2 * piece.bleed, SCISSOR_ROOM)
    elif piece.shape == "square" and isinstance(piece.on_paper, Flat) and piece.on_paper.in_strips:
        gap_x, gap_y = 0, 2 * piece.bleed
    else:
        gap_x = gap_y = 2 * piece.bleed
    return PieceGrid(
        piece.size, piece.shape, piece.bleed, gap_x, gap_y, cut.cut_marks if cut else "crop"
    )


class Fit(NamedTuple):
    """How a batch lies in a frame. `top` and `left` are measured from the first block."""

    grid: PieceGrid
    turn: int
    columns: int
    rows: int
    top: float
    left: float = 0

    @property
    def capacity(self) -> int:
        return self.columns * self.rows


class Block(NamedTuple):
    fit: Fit
    copies: Sequence[Copy]

    @property
    def bottom(self) -> float:
        rows = math.ceil(len(self.copies) / self.fit.columns)
        return self.fit.top + self.fit.grid.extent(self.fit.columns, rows).height


@dataclass
class PackedSheet:
    frame: Frame
    stock: Stock
    backs: Backs
    blocks: list[Block]


def packed(
    batches: Iterable[Batch], settings: PrintSettings, findings: list[Finding]
) -> list[PackedSheet]:
    sheets: list[PackedSheet] = []
    for batch in batches:
        options = _options(batch, settings)
        if not options:
            findings.append(_too_large(batch, settings))
            continue
        copies = _shared(sheets[-1], batch, options, settings) if sheets else batch.copies
        frame, fit = max(options, key=lambda option: min(option[1].capacity, len(copies)))
        for start in range(0, len(copies), fit.capacity):
            block = Block(fit, copies[start : start + fit.capacity])
            sheets.append(PackedSheet(frame, batch.stock, batch.backs, [block]))
    return sheets


def _options(batch: Batch, settings: PrintSettings) -> list[tuple[Frame, Fit]]:
    """Upright pieces come first, so that they win a tie."""
    options = [(f, fit) for f in frames(settings, batch.backs) for fit in _fits(batch.grid, f, 0)]
    return sorted(options, key=lambda option: option[1].turn)


def _fits(grid: PieceGrid, frame: Frame, top: float) -> Iterator[Fit]:
    for turn in (0, 90) if grid.shape != "hex" else (0,):
        turned = grid._replace(cell=grid.cell.turned()) if turn else grid
        columns, rows = turned.columns_in(frame.room.width), turned.rows_in(frame.room.height - top)
        if columns and rows:
            yield Fit(turned, turn, columns, rows, top)


def _sheets_for(count: int, options: Sequence[tuple[Frame, Fit]]) -> int:
    return math.ceil(count / max(fit.capacity for _, fit in options))


def _shared(
    sheet: PackedSheet, batch: Batch, options: Sequence[tuple[Frame, Fit]], settings: PrintSettings
) -> Sequence[Copy]:
    """Puts copies on the sheet if that saves paper, and returns the others."""
    copies = batch.copies
    if not _may_share(sheet, batch, settings):
        return copies
    rest, needed = _room_below(sheet, batch), _sheets_for(len(copies), options)
    if rest and _sheets_for(max(0, len(copies) - rest.capacity), options) < needed:
        sheet.blocks.append(Block(rest, copies[: rest.capacity]))
        copies = copies[rest.capacity :]
    elif needed == 1 and (blocks := next(_set_beside(sheet, batch), None)):
        sheet.blocks, copies = blocks, ()
    else:
        return copies
    if batch.backs != "none":
        sheet.backs = batch.backs
    return copies


def _may_share(sheet: PackedSheet, batch: Batch, settings: PrintSettings) -> bool:
    alike = sheet.backs == batch.backs or (batch.backs == "none" and sheet.backs in ON_REVERSE)
    gains_a_reverse = (
        sheet.backs == "none"
        and batch.backs in ON_REVERSE
        and sheet.frame in frames(settings, batch.backs)
    )
    return sheet.stock == batch.stock and (alike or gains_a_reverse)


def _room_below(sheet: PackedSheet, batch: Batch) -> Fit | None:
    top = max(b.bottom + _gap(b.fit.grid, batch.grid, axis=1) for b in sheet.blocks)
    fits = _fits(batch.grid, sheet.frame, top)
    return max(fits, key=lambda fit: min(fit.capacity, len(batch.copies)), default=None)


def _set_beside(sheet: PackedSheet, batch: Batch) -> Iterator[list[Block]]:
    """The sheet's blocks with one of them narrowed, and the whole batch to the right of it."""
    if sheet.backs == "fold" or any(block.fit.left for block in sheet.blocks):
        return
    for fit in _fits(batch.grid, sheet.frame, 0):
        for columns in range(1, min(fit.columns, len(batch.copies)) + 1):
            added = _in_columns(Block(fit, batch.copies), columns)
            for index in range(len(sheet.blocks)):
                if blocks := _with_neighbour(sheet, index, added):
                    yield blocks


def _with_neighbour(sheet: PackedSheet, index: int, added: Block) -> list[Block] | None:
    room, (block, *below) = sheet.frame.room, sheet.blocks[index:]
    grid, own = block.fit.grid, added.fit.grid
    gap = _gap(grid, own, axis=0)
    columns = grid.columns_in(room.width - gap - own.extent(added.fit.columns, 1).width)
    if not columns:
        return None
    narrowed = _in_columns(block, min(columns, len(block.copies)))
    left = grid.extent(narrowed.fit.columns, 1).width + gap
    outer_bleed = own.bleed - own.rim[1]
    added = added._replace(fit=added.fit._replace(top=block.fit.top + outer_bleed, left=left))
    growth = max(narrowed.bottom, added.bottom + outer_bleed) - block.bottom
    moved = (b._replace(fit=b.fit._replace(top=b.fit.top + growth)) for b in below)
    blocks = [*sheet.blocks[:index], narrowed, *moved, added]
    return blocks if max(b.bottom for b in blocks) <= room.height + SLACK else None


def _in_columns(block: Block, columns: int) -> Block:
    rows = math.ceil(len(block.copies) / columns)
    return block._replace(fit=block.fit._replace(columns=columns, rows=rows))


def _gap(one: PieceGrid, other: PieceGrid, axis: int) -> float:
    """Between two blocks: their outer bleed, their crop marks, and room to cut them apart."""
    return BLOCK_GAP + sum(grid.bleed - grid.rim[axis] for grid in (one, other))


def _too_large(batch: Batch, settings: PrintSettings) -> Finding:
    component, artwork = batch.copies[0]
    others = len({copy.artwork.piece.id for copy in batch.copies}) - 1
    what = f'"{artwork.piece.name}"' + (f" (and {others} more)" if others else "")
    if batch.backs == "fold":
        what += ", with its back beside it for the fold, needs twice"
    else:
        what += ", with its bleed, measures" if any(batch.grid.rim) else " measures"
    return too_large(
        artwork.piece,
        what,
        batch.grid.extent(1, 1),
        component.place("size") if component.key else artwork.piece.place,
        settings,
        lambda other: bool(_options(batch, other)),
    )
