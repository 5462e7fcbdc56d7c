"""The board as a fine grid, on which to search for room."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box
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


class Ground:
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
    return edges.astype(np.intp).clip(0, limit)
