"""The board as a fine grid, on which to search for room."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box, Size
from generator.maps.shapes import Floats, Indices, Mask, Points, polygons
from generator.model.board_map import Spot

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
        """By a straight route, which labels avoid if they can."""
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
        return slice(min(top, height), min(bottom, height)), slice(
            min(left, width), min(right, width)
        )

    def under(self, points: Points) -> tuple[Indices, Indices]:
        height, width = self.owner.shape
        rows, columns = (points.imag / CELL).astype(int), (points.real / CELL).astype(int)
        return rows.clip(0, height - 1), columns.clip(0, width - 1)

    def take_disc(self, spot: Spot) -> None:
        rows, columns = self.cells(Box(*spot.centre, 0, 0).grown(spot.radius))
        x, y = ((np.arange(cells.start, cells.stop) + 0.5) * CELL for cells in (columns, rows))
        reach = np.hypot(x[None, :] - spot.x, y[:, None] - spot.y)
        self.taken[rows, columns] |= reach < spot.radius + CELL / 2

    def paint(self, layer: NDArray[np.generic], geometry: BaseGeometry, value: int) -> None:
        for part in polygons(geometry):
            left, top, right, bottom = part.bounds
            rows, columns = self.cells(Box(left, top, right - left, bottom - top))
            stencil = Image.new("L", (columns.stop - columns.start, rows.stop - rows.start))
            pen = ImageDraw.Draw(stencil)
            for ring, ink in [(part.exterior, 1), *((hole, 0) for hole in part.interiors)]:
                corners = shapely.get_coordinates(ring) / CELL - (columns.start, rows.start)
                pen.polygon(corners.ravel().tolist(), fill=ink)
            layer[rows, columns][np.asarray(stencil) > 0] = value


class Tally:
    """Counts the marked cells of a window under many boxes or discs at once."""

    def __init__(self, marked: Mask, origin: complex, beyond: bool = False) -> None:
        """`beyond` says how to count a shape that leaves the window."""
        self._sums = np.zeros((marked.shape[0] + 1, marked.shape[1] + 1), np.int32)
        self._sums[1:, 1:] = marked.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
        self._origin, self._beyond = origin, beyond

    def in_boxes(self, centres: Points, size: Size) -> Floats:
        """The marked share of each box."""
        return self._share(
            centres[:, None], np.array([size.width / 2]), np.array([size.height / 2])
        )

    def in_discs(self, centres: Points, radius: float) -> Floats:
        """The marked share of a stack of slabs that covers each disc."""
        edges = radius * np.sin(np.linspace(-np.pi / 2, np.pi / 2, 16))
        inner = np.minimum(np.abs(edges[:-1]), np.abs(edges[1:])) * (edges[:-1] * edges[1:] > 0)
        middles = centres[:, None] + 1j * (edges[:-1] + edges[1:]) / 2
        return self._share(middles, np.sqrt(radius**2 - inner**2), np.diff(edges) / 2)

    def _share(self, middles: Points, half_widths: Floats, half_heights: Floats) -> Floats:
        if not (self._beyond or self._sums[-1, -1]):
            return np.zeros(len(middles))
        height, width = (side - 1 for side in self._sums.shape)
        x, y = (middles.real - self._origin.real), (middles.imag - self._origin.imag)
        left, right = (np.rint((x + s * half_widths) / CELL).astype(int) for s in (-1, 1))
        top, bottom = (np.rint((y + s * half_heights) / CELL).astype(int) for s in (-1, 1))
        whole = ((right - left) * (bottom - top)).sum(axis=1)
        left, right = (np.minimum(np.maximum(edge, 0), width) for edge in (left, right))
        top, bottom = (np.minimum(np.maximum(edge, 0), height) for edge in (top, bottom))
        upto, upper, lower = self._sums.take, top * (width + 1), bottom * (width + 1)
        slabs = upto(lower + right) - upto(upper + right) - upto(lower + left) + upto(upper + left)
        count = slabs.sum(axis=1)
        if self._beyond:
            count = count + whole - ((right - left) * (bottom - top)).sum(axis=1)
        return np.asarray(count / np.maximum(whole, 1))
