"""Shares batches of flat pieces out over the fewest sheets, as blocks one below the other."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from generator.diagnostics import Finding
from generator.impose.batches import Batch, Copy
from generator.impose.frame import ON_REVERSE, Frame, frames
from generator.impose.grid import TICK, Grid
from generator.impose.oversize import too_large
from generator.model.components import Stock
from generator.model.paper import Backs, PrintSettings

BLOCK_GAP = 2 * TICK + 2


class Fit(NamedTuple):
    """How a batch lies in a frame. `top` is measured from the top of the first block."""

    grid: Grid
    turn: int
    columns: int
    rows: int
    top: float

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
        copies = batch.copies
        needed = _sheets_for(len(copies), options)
        rest = _room_left(sheets[-1], batch, settings) if sheets else None
        if rest and _sheets_for(max(0, len(copies) - rest.capacity), options) < needed:
            sheets[-1].blocks.append(Block(rest, copies[: rest.capacity]))
            if batch.backs != "none":
                sheets[-1].backs = batch.backs
            copies = copies[rest.capacity :]
        frame, fit = max(options, key=lambda option: min(option[1].capacity, len(copies)))
        for start in range(0, len(copies), fit.capacity):
            block = Block(fit, copies[start : start + fit.capacity])
            sheets.append(PackedSheet(frame, batch.stock, batch.backs, [block]))
    return sheets


def _options(batch: Batch, settings: PrintSettings) -> list[tuple[Frame, Fit]]:
    """Upright pieces come first, so that they win a tie."""
    options = [(f, fit) for f in frames(settings, batch.backs) for fit in _fits(batch.grid, f, 0)]
    return sorted(options, key=lambda option: option[1].turn)


def _fits(grid: Grid, frame: Frame, top: float) -> Iterator[Fit]:
    for turn in (0, 90) if grid.shape != "hex" else (0,):
        turned = grid._replace(cell=grid.cell.turned()) if turn else grid
        columns, rows = turned.columns_in(frame.room.width), turned.rows_in(frame.room.height - top)
        if columns and rows:
            yield Fit(turned, turn, columns, rows, top)


def _sheets_for(count: int, options: Sequence[tuple[Frame, Fit]]) -> int:
    return math.ceil(count / max(fit.capacity for _, fit in options))


def _room_left(sheet: PackedSheet, batch: Batch, settings: PrintSettings) -> Fit | None:
    """How the batch would lie under what is on the sheet, if they may share it."""
    alike = sheet.backs == batch.backs or (batch.backs == "none" and sheet.backs in ON_REVERSE)
    gains_a_reverse = (
        sheet.backs == "none"
        and batch.backs in ON_REVERSE
        and sheet.frame in frames(settings, batch.backs)
    )
    if sheet.stock != batch.stock or not (alike or gains_a_reverse):
        return None
    last = sheet.blocks[-1]
    outer_bleed = sum(grid.bleed - grid.rim[1] for grid in (last.fit.grid, batch.grid))
    fits = _fits(batch.grid, sheet.frame, last.bottom + outer_bleed + BLOCK_GAP)
    return max(fits, key=lambda fit: min(fit.capacity, len(batch.copies)), default=None)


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
