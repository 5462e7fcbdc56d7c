"""A digest for each tile of a board, of only what shows on that tile.

A coast is one path across many tiles. So a tile's digest takes just the segments that reach it,
and how often the path winds round the tile's corner, which settles on which side the fill lies.
"""

import hashlib
import math
import re
from collections.abc import Iterator, Mapping
from itertools import chain, repeat
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from generator.drawing.layers import extent
from generator.drawing.svg.attributes import gradient_text, identifier
from generator.export.digests import DIGEST_LENGTH, SVG_NAMESPACE, run_content, shape_looks
from generator.geometry import Box, as_written, scale_of
from generator.model.face import Art, Face, Gradient, Layer, Picture, Shape, Stroke
from generator.typeset.estimate import run_inks

_MITRE_LIMIT = 4
_DECIMALS = 3


def tile_digests(face: Face, windows: Mapping[str, Box]) -> dict[str, str]:
    """Equal for tiles that have the same place on the board and look the same."""
    settings = list(map(_setting, face.layers))
    shapes: list[Shape] = []
    paints: list[tuple[int, bytes]] = []
    others: list[tuple[int, Box, str]] = []
    for index, layer in enumerate(face.layers):
        if isinstance(layer, Art):
            shapes += (
                s._replace(transform=layer.transform @ as_written(s.transform))
                for s in layer.shapes
            )
            paints += ((index, _paint(shape)) for shape in layer.shapes)
        elif isinstance(layer, Picture):
            content = repr((layer.pixels.digest, layer.box, layer.clip)) + layer.blend
            others.append((index, extent(layer), content))
        else:
            others += zip(repeat(index), run_inks(layer), map(run_content, layer.runs))
    drawing = _Segments(shapes) if shapes else None
    digests = {}
    for name, window in windows.items():
        shown = [(index, text.encode()) for index, box, text in others if box.overlaps(window)]
        for path, part in drawing.parts(window) if drawing else ():
            shown.append((paints[path][0], paints[path][1] + part))
        hashed = hashlib.sha256(repr([round(float(side), _DECIMALS) for side in window]).encode())
        for index, part in sorted(shown, key=itemgetter(0)):
            hashed.update(settings[index] + part)
        digests[name] = hashed.hexdigest()[:DIGEST_LENGTH]
    return digests


def _setting(layer: Layer) -> bytes:
    clips = tuple(clip._replace(path=clip.path.data) for clip in layer.clips)  # type: ignore[arg-type]
    return repr((layer.transform, clips, layer.opacity)).encode()


def _paint(shape: Shape) -> bytes:
    """As in `digests`, this text must never change."""
    gradient = ""
    if isinstance(shape.fill, Gradient):
        first = {"xmlns:ns0": SVG_NAMESPACE, "id": identifier(shape.fill)}
        gradient = re.sub("</?", r"\g<0>ns0:", gradient_text(shape.fill, **first)).replace(
            "/>", " />"
        )
    return f"{shape_looks(shape)!r}{gradient}".encode()


def _cubics(shapes: list[Shape]) -> Iterator[tuple[float, ...]]:
    """Each segment's four control points, whether it is stroked, its shape and its subpath.

    Every subpath is closed. The line that closes an open one has no stroke.
    """
    subpath = 0
    for index, shape in enumerate(shapes):
        start = at = tuple[float, ...]()
        for command, values in (*shape.path.segments, ("M", ())):
            if command == "L":
                yield *at, *at, *values, *values, True, index, subpath
            elif command == "C":
                yield *at, *values, True, index, subpath
            elif at != start:
                yield *at, *at, *start, *start, command == "Z", index, subpath
            if command == "M":
                subpath, start = subpath + 1, values
            at = values[-2:] or start


class _Segments:
    """All paths are measured together, because each call to numpy costs more than a short path."""

    def __init__(self, shapes: list[Shape]) -> None:
        table = np.fromiter(chain.from_iterable(_cubics(shapes)), float).reshape(-1, 11)
        is_drawn, (self._path, self._subpath) = table[:, 8] > 0, table[:, 9:].T.astype(np.intp)
        a, b, c, d, e, f = np.array([shape.transform for shape in shapes]).T[:, self._path, None]
        x, y = table[:, 0:8:2], table[:, 1:8:2]
        points = np.stack([a * x + c * y + e, b * x + d * y + f], axis=2)
        points = points.round(_DECIMALS) + 0.0  # Adding 0 turns -0 into 0.
        self._rows = np.column_stack([points.reshape(-1, 8), is_drawn]).astype("<f8")
        # numpy is slow to reduce along a short inner axis.
        self._xs, self._ys = xs, ys = np.ascontiguousarray(points.T)
        reaches = [_reach(shape.stroke) * scale_of(shape.transform) for shape in shapes]
        reach = np.array(reaches)[self._path]
        self._left, self._right = xs.min(axis=0) - reach, xs.max(axis=0) + reach
        self._top, self._bottom = ys.min(axis=0) - reach, ys.max(axis=0) + reach
        self._is_filled = np.array([bool(shape.fill) for shape in shapes])
        self._is_even_odd = np.array([shape.even_odd for shape in shapes])
        self._has_ink = is_drawn | self._is_filled[self._path]
        is_dashed = np.array([bool(shape.stroke and shape.stroke.dashes) for shape in shapes])
        self._dashed = np.flatnonzero(is_dashed[self._path])

    def parts(self, box: Box) -> Iterator[tuple[int, bytes]]:
        """For each path that shows in the box, what of it decides how the box looks."""
        near = self._near(box)
        windings = self._windings(box.x, box.y)
        counts = np.bincount(self._path[near], minlength=len(windings))
        ends = counts.cumsum()
        rows = self._rows[near]
        # Sorted, so that it does not matter where an outline starts.
        rows = rows[np.lexsort((*rows.T, self._path[near]))]
        for path in np.flatnonzero(counts | windings).tolist():
            own = rows[ends[path] - counts[path] : ends[path]]
            yield path, b"%d" % windings[path] + own.tobytes()

    def _near(self, box: Box) -> NDArray[np.bool_]:
        near = self._has_ink & (self._left <= box.right) & (self._right >= box.x)
        near &= (self._top <= box.bottom) & (self._bottom >= box.y)
        # Where a dash falls depends on all of the line before it.
        dashed, subpath = self._dashed, self._subpath
        last_near = np.full(subpath.max(initial=0) + 1, -1)
        reached = dashed[near[dashed]]
        np.maximum.at(last_near, subpath[reached], reached)
        near[dashed] = dashed <= last_near[subpath[dashed]]
        return np.asarray(near)

    def _windings(self, x: float, y: float) -> NDArray[np.intp]:
        """With curves taken as straight: one that passes near the point is in the digest anyway."""
        level = np.flatnonzero((self._ys[0] <= y) != (self._ys[3] <= y))
        (x0, x1), (y0, y1) = self._xs[::3, level], self._ys[::3, level]
        side = np.sign((x1 - x0) * (y - y0) - (x - x0) * (y1 - y0))
        turns = side * (side == np.sign(y1 - y0))
        windings = np.bincount(self._path[level], turns, len(self._is_filled)).astype(np.intp)
        return np.asarray(np.where(self._is_even_odd, windings % 2, windings) * self._is_filled)


def _reach(stroke: Stroke | None) -> float:
    """How far past its path a stroke can put ink."""
    if stroke is None:
        return 0
    corner = (stroke.mitre_limit or _MITRE_LIMIT) if stroke.join == "miter" else 1
    return round(stroke.width, 6) / 2 * max(corner, math.sqrt(2))
