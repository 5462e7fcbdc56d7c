"""Paths as arrays of cubic segments, for measuring many at once."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from generator.drawing.svg import paths
from generator.geometry import IDENTITY, Matrix

_WORTH_ARRAYS = 300
"""Characters."""


class Segments(NamedTuple):
    """Each array has an entry for each segment."""

    points: NDArray[np.float64]
    """Its four control points."""
    path: NDArray[np.intp]
    subpath: NDArray[np.intp]
    """Counted through all the paths."""
    is_drawn: NDArray[np.bool_]
    """False for the line that closes an open subpath, which only a fill has."""


class _Path(NamedTuple):
    points: NDArray[np.float64]
    counts: list[int]
    """Of the segments in each subpath."""
    undrawn: list[int]


def segments_of(outlines: Sequence[tuple[str, Matrix]]) -> Segments:
    """Of one or more paths, each after its matrix. Every subpath is closed."""
    read = [_read(data) for data, _ in outlines]
    sizes = [len(each.points) for each in read]
    path = np.repeat(np.arange(len(read)), sizes)
    counts = [count for each in read for count in each.counts]
    is_drawn = np.ones(len(path), bool)
    starts = np.cumsum([0, *sizes[:-1]]).tolist()
    is_drawn[[s + i for s, each in zip(starts, read, strict=True) for i in each.undrawn]] = False
    points = np.concatenate([each.points for each in read])
    for start, size, (_, matrix) in zip(starts, sizes, outlines, strict=True):
        if matrix != IDENTITY:
            a, b, c, d, e, f = matrix
            x, y = points[start : start + size].transpose(2, 0, 1)
            x[:], y[:] = a * x + c * y + e, b * x + d * y + f
    return Segments(points, path, np.repeat(np.arange(len(counts)), counts), is_drawn)


def _read(data: str) -> _Path:
    is_long = len(data) > _WORTH_ARRAYS
    return _polylines(data) if is_long and paths.is_polylines(data) else _any_path(data)


def _polylines(data: str) -> _Path:
    corners = np.fromstring(data.translate(paths.NO_LINE_COMMANDS), sep=" ").reshape(-1, 2)
    lines = data[1:].replace("L", " ").split("M")
    lengths = np.array([line.count(" ") // 2 + 1 for line in lines])
    last = lengths.cumsum() - 1
    onward = np.arange(1, len(corners) + 1)
    onward[last] -= lengths
    ends = corners[onward]
    has_gap = (corners[last] != ends[last]).any(axis=1)
    points = np.delete(np.stack([corners, corners, ends, ends], axis=1), last[~has_gap], axis=0)
    counts = lengths - 1 + has_gap
    is_open = has_gap & [not line.endswith("Z") for line in lines]
    return _Path(points, counts.tolist(), (counts.cumsum() - 1)[is_open].tolist())


def _any_path(data: str) -> _Path:
    rows: list[tuple[float, ...]] = []
    counts, undrawn, first = [], [], 0
    start = at = tuple[float, ...]()
    for command, values in (*paths.steps(data), ("M", ())):
        if command == "L":
            rows.append(at + at + values + values)
        elif command == "C":
            rows.append(at + values)
        elif at != start:
            undrawn += [len(rows)] * (command == "M")
            rows.append(at + at + start + start)
        if command == "M":
            counts.append(len(rows) - first)
            first, start = len(rows), values
        at = values[-2:] or start
    points = np.fromiter(chain.from_iterable(rows), float, 8 * len(rows))
    return _Path(points.reshape(-1, 4, 2), counts, undrawn)
