"""How much of many shapes lies on marked cells of the ground."""

import numpy as np

from generator.geometry import Size
from generator.kinds.board.maps.ground import CELL, within
from generator.kinds.board.maps.shapes import Floats, Mask, Points

_BITS = 21
"""Enough to count the cells of a shape of three square metres."""


class Tally:
    """Counts the marked cells of a window under many boxes or discs at once.

    It holds up to three kinds of mark in the bits of one number, and so counts them together.
    """

    def __init__(self, origin: complex, *kinds: Mask) -> None:
        """A shape that leaves the window is cut off there."""
        self._origin, self._shape = origin, kinds[0].shape
        self._shifts = _BITS * np.arange(len(kinds))[:, None]
        self._sums = np.zeros((self._shape[0] + 1, self._shape[1] + 1), np.int64)
        marks = sum(marked * np.int64(1 << _BITS * number) for number, marked in enumerate(kinds))
        np.cumsum(marks, axis=1, out=self._sums[1:, 1:])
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
        left, right = within(
            at.real + np.stack([-half_widths, half_widths])[..., None] / CELL, width
        )
        rows = within(at.imag + levels[:, None] / CELL, height)
        cells = np.maximum(((right - left) * (rows[1:] - rows[:-1])).sum(axis=0), 1)
        rows *= width + 1
        upper, lower, sums = rows[:-1], rows[1:], self._sums
        slabs = sums.take(lower + right) - sums.take(upper + right)
        slabs -= sums.take(lower + left) - sums.take(upper + left)
        return np.asarray((slabs.sum(axis=0) >> self._shifts & (1 << _BITS) - 1) / cells)
