"""Batches: the flat pieces that can lie in one grid."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from generator.impose.backs import backs_of
from generator.impose.grid import Grid
from generator.model.components import Component, CutComponent, Stock
from generator.model.paper import Backs, PrintSettings
from generator.model.piece import Artwork, DrawnComponent, Flat, Piece

SCISSOR_ROOM = 2.0
"""Between round pieces."""


class Copy(NamedTuple):
    component: Component
    artwork: Artwork


class Batch(NamedTuple):
    grid: Grid
    stock: Stock
    backs: Backs
    copies: Sequence[Copy] = ()


def batches(
    components: Sequence[DrawnComponent], settings: PrintSettings, reverse: Backs
) -> Iterator[Batch]:
    """In order. Components that follow each other run on in one batch if they are cut alike."""
    parts: list[tuple[Batch, list[Copy]]] = []
    for drawn in components:
        by_grid: dict[Grid, list[Copy]] = {}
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


def _grid(piece: Piece, component: Component) -> Grid:
    cut = component if isinstance(component, CutComponent) else None
    if cut and cut.gap is not None:
        gap_x = gap_y = cut.gap
    elif piece.shape == "round":
        gap_x = gap_y = max(2 * piece.bleed, SCISSOR_ROOM)
    elif piece.shape == "square" and isinstance(piece.on_paper, Flat) and piece.on_paper.in_strips:
        gap_x, gap_y = 0, 2 * piece.bleed
    else:
        gap_x = gap_y = 2 * piece.bleed
    return Grid(
        piece.size, piece.shape, piece.bleed, gap_x, gap_y, cut.cut_marks if cut else "crop"
    )
