"""A digest for each tile of a board, of only what shows on that tile.

A coast is one path across many tiles. So a tile's digest takes just the segments that reach it,
and how often the path winds round the tile's corner, which settles on which side the fill lies.
"""

import hashlib
from collections.abc import Iterator, Mapping
from itertools import repeat
from operator import itemgetter
from typing import NamedTuple
from xml.etree.ElementTree import fromstring, tostring

import numpy as np
from numpy.typing import NDArray

from generator.drawing.svg.shapes import extent, run_inks
from generator.drawing.svg.values import numbers, scale_of
from generator.export.manifest import DIGEST_LENGTH, run_content
from generator.export.output import checksum
from generator.export.segments import segments_of
from generator.geometry import Box, Matrix
from generator.model.face import Art, Face, Picture

_MITRE_LIMIT = 4
_DECIMALS = 3


class _Shape(NamedTuple):
    layer: int
    data: str
    matrix: Matrix
    looks: Mapping[str, str]
    paint: bytes


def tile_digests(face: Face, windows: Mapping[str, Box]) -> dict[str, str]:
    """Equal for tiles that have the same place on the board and look the same."""
    settings = [repr((each.transform, each.clips, each.opacity)).encode() for each in face.layers]
    shapes: list[_Shape] = []
    others: list[tuple[int, Box, str]] = []
    for index, layer in enumerate(face.layers):
        if isinstance(layer, Art):
            shapes += _shapes(index, layer)
        elif isinstance(layer, Picture):
            content = repr((checksum(layer.data), layer.box, layer.clip))
            others.append((index, extent(layer), content))
        else:
            others += zip(repeat(index), run_inks(layer), map(run_content, layer.runs))
    drawing = _Drawing(shapes) if shapes else None
    digests = {}
    for name, window in windows.items():
        shown = [(index, text.encode()) for index, box, text in others if box.overlaps(window)]
        for path, part in drawing.parts(window) if drawing else ():
            shown.append((shapes[path].layer, shapes[path].paint + part))
        hashed = hashlib.sha256(repr([round(float(side), _DECIMALS) for side in window]).encode())
        for index, part in sorted(shown, key=itemgetter(0)):
            hashed.update(settings[index] + part)
        digests[name] = hashed.hexdigest()[:DIGEST_LENGTH]
    return digests


def _shapes(layer: int, art: Art) -> Iterator[_Shape]:
    gradients: dict[str, bytes] = {}
    for element in fromstring(art.svg):
        looks = dict(element.attrib)
        if "d" not in looks:
            gradients = {f"url(#{gradient.get('id')})": tostring(gradient) for gradient in element}
            continue
        data = looks.pop("d")
        stated = looks.get("transform", "").removeprefix("matrix(").removesuffix(")")
        matrix = art.transform @ Matrix(*numbers(stated)) if stated else art.transform
        paint = repr(looks).encode() + gradients.get(looks.get("fill", ""), b"")
        yield _Shape(layer, data, matrix, looks, paint)


class _Drawing:
    """All paths are measured together, because each call to numpy costs more than a short path."""

    def __init__(self, shapes: list[_Shape]) -> None:
        looks = [shape.looks for shape in shapes]
        outlines = [(shape.data, shape.matrix) for shape in shapes]
        points, self._path, self._subpath, is_drawn = segments_of(outlines)
        points = points.round(_DECIMALS) + 0.0  # Adding 0 turns -0 into 0.
        self._rows = np.column_stack([points.reshape(-1, 8), is_drawn]).astype("<f8")
        # numpy is slow to reduce along a short inner axis.
        self._xs, self._ys = xs, ys = np.ascontiguousarray(points.T)
        reaches = [_reach(shape.looks) * scale_of(shape.matrix) for shape in shapes]
        reach = np.array(reaches)[self._path]
        self._left, self._right = xs.min(axis=0) - reach, xs.max(axis=0) + reach
        self._top, self._bottom = ys.min(axis=0) - reach, ys.max(axis=0) + reach
        self._is_filled = np.array([look.get("fill") != "none" for look in looks])
        self._is_even_odd = np.array([look.get("fill-rule") == "evenodd" for look in looks])
        self._has_ink = is_drawn | self._is_filled[self._path]
        is_dashed = np.array(["stroke-dasharray" in look for look in looks])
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


def _reach(looks: Mapping[str, str]) -> float:
    """How far past its path a stroke can put ink."""
    if looks.get("stroke", "none") == "none":
        return 0
    is_mitred = "stroke-linejoin" not in looks
    corner = float(looks.get("stroke-miterlimit", _MITRE_LIMIT)) if is_mitred else 1
    return float(looks.get("stroke-width", 1)) / 2 * max(corner, 2**0.5)
