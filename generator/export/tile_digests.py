"""A digest for each tile of a board, of only what shows on that tile.

A coast is one path across many tiles. So a tile's digest takes just the segments that reach it,
and how often the path winds round the tile's corner, which settles on which side the fill lies.
"""

import hashlib
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple
from xml.etree.ElementTree import fromstring, tostring

import numpy as np
from numpy.typing import NDArray

from generator.export.manifest import DIGEST_LENGTH, run_content
from generator.export.output import checksum
from generator.geometry import IDENTITY, Box, Matrix
from generator.model.face import Art, Face, Layer, Picture, Text
from generator.render.svg import paths
from generator.render.svg.shapes import extent, text_extent
from generator.render.svg.values import around, corners, numbers, scale_of

_MITRE_LIMIT = 4
_DECIMALS = 3


class _Outline(NamedTuple):
    segments: NDArray[np.float64]
    """The four control points of each, on the face."""
    starts: NDArray[np.int64]
    """For each segment, the index of the first segment of its subpath."""
    is_drawn: NDArray[np.bool_]
    """False for the line that closes an open subpath, which only a fill has."""


def tile_digests(face: Face, windows: Mapping[str, Box]) -> dict[str, str]:
    """Equal for tiles that have the same place on the board and look the same."""
    hashes = {
        name: hashlib.sha256(repr([round(float(side), _DECIMALS) for side in window]).encode())
        for name, window in windows.items()
    }
    for layer in face.layers:
        through = repr((layer.transform, layer.clips, layer.opacity)).encode()
        for name, shown in _shown(layer, windows):
            hashes[name].update(through + shown)
    return {name: hashed.hexdigest()[:DIGEST_LENGTH] for name, hashed in hashes.items()}


def _shown(layer: Layer, windows: Mapping[str, Box]) -> Iterator[tuple[str, bytes]]:
    if isinstance(layer, Art):
        yield from _shown_art(layer, windows)
        return
    if isinstance(layer, Picture):
        parts = [(extent(layer), repr((checksum(layer.data), layer.box, layer.clip)))]
    else:
        # Accents and swashes reach past the box of a line.
        inks = ((text_extent(Text((run,))).grown(run.points / 5), run) for run in layer.runs)
        parts = [(around(corners(ink, layer.transform)), run_content(run)) for ink, run in inks]
    for box, content in parts:
        yield from ((name, content.encode()) for name in windows if box.overlaps(windows[name]))


def _shown_art(art: Art, windows: Mapping[str, Box]) -> Iterator[tuple[str, bytes]]:
    gradients: dict[str, bytes] = {}
    for element in fromstring(art.svg):
        looks = dict(element.attrib)
        if "d" not in looks:
            gradients = {f"url(#{gradient.get('id')})": tostring(gradient) for gradient in element}
            continue
        stated = looks.get("transform", "").removeprefix("matrix(").removesuffix(")")
        matrix = art.transform @ (Matrix(*numbers(stated)) if stated else IDENTITY)
        outline = _outline(looks.pop("d"), matrix)
        if not len(outline.segments):
            continue
        paint = repr(looks).encode() + gradients.get(looks.get("fill", ""), b"")
        reach = _reach(looks) * scale_of(matrix)
        # numpy is slow to reduce along a short inner axis.
        points = np.ascontiguousarray(outline.segments.swapaxes(0, 1))
        low, high = points.min(axis=0) - reach, points.max(axis=0) + reach
        (left, top), (right, bottom) = low.min(axis=0), high.max(axis=0)
        for name, box in windows.items():
            if left <= box.right and right >= box.x and top <= box.bottom and bottom >= box.y:
                across = (low[:, 0] <= box.right) & (high[:, 0] >= box.x)
                near = across & (low[:, 1] <= box.bottom) & (high[:, 1] >= box.y)
                if part := _part(outline, near, looks, box):
                    yield name, paint + part


def _reach(looks: Mapping[str, str]) -> float:
    """How far past its path a stroke can put ink."""
    if looks.get("stroke", "none") == "none":
        return 0
    is_mitred = "stroke-linejoin" not in looks
    corner = float(looks.get("stroke-miterlimit", _MITRE_LIMIT)) if is_mitred else 1
    return float(looks.get("stroke-width", 1)) / 2 * max(corner, 2**0.5)


def _part(outline: _Outline, near: NDArray[np.bool_], looks: Mapping[str, str], box: Box) -> bytes:
    """What of a path decides how the box looks; empty if nothing does."""
    is_filled = looks.get("fill") != "none"
    near = near if is_filled else near & outline.is_drawn
    winding = _winding(outline.segments, box.x, box.y) if is_filled else 0
    winding = winding % 2 if looks.get("fill-rule") == "evenodd" else winding
    if not winding and not near.any():
        return b""
    if "stroke-dasharray" in looks:
        # Where a dash falls depends on all of the line before it.
        last_near = np.full(len(near), -1)
        np.maximum.at(last_near, outline.starts[near], np.flatnonzero(near))
        near = np.arange(len(near)) <= last_near[outline.starts]
    rows = np.column_stack([outline.segments[near].reshape(-1, 8), outline.is_drawn[near]])
    return b"%d" % winding + rows[np.lexsort(rows.T)].astype("<f8").tobytes()


def _winding(segments: NDArray[np.float64], x: float, y: float) -> int:
    """With curves taken as straight: one that passes near the point is in the digest anyway."""
    (x0, y0), (x1, y1) = segments[:, 0].T, segments[:, 3].T
    side = (x1 - x0) * (y - y0) - (x - x0) * (y1 - y0)
    down, up = (y0 <= y) & (y1 > y) & (side > 0), (y0 > y) & (y1 <= y) & (side < 0)
    return int(down.sum() - up.sum())


def _outline(data: str, matrix: Matrix) -> _Outline:
    rows: list[tuple[float, ...]] = []
    starts: list[int] = []
    open_ends = []
    first = 0
    start = at = tuple[float, ...]()
    for command, values in (*paths.steps(data), ("M", ())):
        if command == "L":
            rows.append(at + at + values + values)
        elif command == "C":
            rows.append(at + values)
        elif at != start:
            open_ends += [len(rows)] * (command == "M")
            rows.append(at + at + start + start)
        if command == "M":
            starts += [first] * (len(rows) - first)
            first, start = len(rows), values
        at = values[-2:] or start
    points = np.fromiter(chain.from_iterable(rows), float, 8 * len(rows)).reshape(-1, 4, 2)
    x, y = points[..., 0], points[..., 1]
    a, b, c, d, e, f = matrix
    placed = np.stack([a * x + c * y + e, b * x + d * y + f], axis=-1)
    is_drawn = np.ones(len(rows), dtype=bool)
    is_drawn[open_ends] = False
    # Adding 0 turns -0 into 0.
    return _Outline(placed.round(_DECIMALS) + 0.0, np.array(starts, dtype=np.int64), is_drawn)
