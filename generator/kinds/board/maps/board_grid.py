"""The board as a fine grid, on which to search for room."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box, Size
from generator.kinds.board.board_map import Spot
from generator.kinds.board.maps.shapes import (
    Floats,
    Indices,
    Mask,
    Points,
    box_around,
    polygons,
    rings_of,
)

CELL = 1.25
WATER, WILD, OFF_BOARD = -1, -2, -3
EDGE = 4.0
"""Spots, labels and routes keep this far inside the board's edge."""

_BITS = 21
"""Enough to count the cells of a shape of three square metres."""


class BoardGrid:
    def __init__(self, picture: Box, land: BaseGeometry, shares: Sequence[BaseGeometry]) -> None:
        shape = (math.ceil(picture.bottom / CELL), math.ceil(picture.right / CELL))
        self.owner: NDArray[np.int16] = np.full(shape, WATER, np.int16)
        self.taken: Mask = np.zeros(shape, bool)
        """By a spot or a label."""
        self.lined: Mask = np.zeros(shape, bool)
        """By a route to come, which labels and spots avoid if they can."""
        self.paint(self.owner, land, WILD)
        self.is_land: Mask = self.owner == WILD
        for index, share in enumerate(shares):
            self.paint(self.owner, share, index)
        rows, columns = self.cells(picture.grown(-EDGE - CELL))
        inside = np.zeros(shape, bool)
        inside[rows, columns] = True
        self.owner[~inside] = OFF_BOARD

    def cells(self, box: Box) -> tuple[slice, slice]:
        """The rows and columns that `box` touches."""
        height, width = self.owner.shape
        top, left = (max(int(edge / CELL), 0) for edge in (box.y, box.x))
        bottom, right = (max(math.ceil(edge / CELL), 0) for edge in (box.bottom, box.right))
        rows = slice(min(top, height), min(bottom, height))
        return rows, slice(min(left, width), min(right, width))

    def under(self, points: Points) -> tuple[Indices, Indices]:
        height, width = self.owner.shape
        return within(points.imag / CELL, height - 1), within(points.real / CELL, width - 1)

    def take_disc(self, spot: Spot) -> None:
        rows, columns = self.cells(Box(*spot.centre, 0, 0).grown(spot.radius))
        x, y = ((np.arange(cells.start, cells.stop) + 0.5) * CELL for cells in (columns, rows))
        reach = np.hypot(x[None, :] - spot.x, y[:, None] - spot.y)
        self.taken[rows, columns] |= reach < spot.radius + CELL / 2

    def paint(self, layer: NDArray[np.generic], geometry: BaseGeometry, value: int) -> None:
        if geometry.is_empty:
            return
        rows, columns = self.cells(box_around(geometry))
        stencil = Image.new("L", (columns.stop - columns.start, rows.stop - rows.start))
        pen = ImageDraw.Draw(stencil)
        # The largest first, so that a lake does not wipe out its islands.
        for part in sorted(polygons(geometry), key=lambda part: -part.area):
            for number, ring in enumerate(rings_of(part)):
                corners = ring / CELL - (columns.start, rows.start)
                pen.polygon(corners.ravel().tolist(), fill=int(number == 0))
        layer[rows, columns][np.asarray(stencil) > 0] = value


def within(edges: Floats, limit: int) -> Indices:
    return edges.clip(0.0, float(limit)).astype(np.intp)


class Coverage:
    """Counts the marked cells of a window under many boxes or discs at once.

    It holds up to three kinds of mark in the bits of one number, and so counts them together.
    """

    def __init__(self, origin: complex, *kinds: Mask) -> None:
        """A shape that leaves the window is cut off there."""
        self._origin, self._shape = origin, kinds[0].shape
        self._shifts = _BITS * np.arange(len(kinds))[:, None]
        self._sums = np.zeros((self._shape[0] + 1, self._shape[1] + 1), np.int64)
        marks = self._sums[1:, 1:]
        for number, marked in enumerate(kinds):
            np.add(marks, 1 << _BITS * number, out=marks, where=marked)
        np.cumsum(self._sums, axis=1, out=self._sums)
        np.cumsum(self._sums, axis=0, out=self._sums)

    def in_boxes(self, centres: Points, size: Size) -> Floats:
        """For each kind of mark, the share that it has of each box."""
        levels = np.array([-0.5, 0.5]) * size.height
        return self._shares(centres, np.array([size.width / 2]), levels)

    def in_discs(self, centres: Points, radius: float, slabs: int = 15) -> Floats:
        """As `in_boxes`, for a stack of slabs that covers each disc."""
        edges = radius * np.sin(np.linspace(-np.pi / 2, np.pi / 2, slabs + 1))
        inner = np.minimum(np.abs(edges[:-1]), np.abs(edges[1:])) * (edges[:-1] * edges[1:] > 0)
        return self._shares(centres, np.sqrt(radius**2 - inner**2), edges)

    def _shares(self, centres: Points, half_widths: Floats, levels: Floats) -> Floats:
        """The slabs of a shape lie between `levels`, which are measured from its centre."""
        height, width = self._shape
        at = (centres - self._origin) / CELL + (0.5 + 0.5j)
        reaches = np.stack([-half_widths, half_widths])[..., None] / CELL
        left, right = within(at.real + reaches, width)
        rows = within(at.imag + levels[:, None] / CELL, height)
        cells = np.maximum(((right - left) * (rows[1:] - rows[:-1])).sum(axis=0), 1)
        rows *= width + 1
        upper, lower, sums = rows[:-1], rows[1:], self._sums
        slabs = sums.take(lower + right) - sums.take(upper + right)
        slabs -= sums.take(lower + left) - sums.take(upper + left)
        return np.asarray((slabs.sum(axis=0) >> self._shifts & (1 << _BITS) - 1) / cells)
