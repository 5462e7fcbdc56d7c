"""Between shapely's geometry, arrays of points and the plain tuples of the model.

In arrays a point is the complex number x + iy, which keeps the arithmetic short.
"""

from collections.abc import Iterable
from itertools import chain, pairwise
from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LinearRing, LineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box, Point
from generator.kinds.board.board_map import Area, Line

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Geometries = NDArray[np.object_]

CRUMB = 10.0
STRETCH = 20.0
_CIRCLE = np.stack([wave(np.arange(64) * np.pi / 32) for wave in (np.cos, np.sin)], axis=-1)


def points_of(pairs: Iterable[Point] | Floats) -> Points:
    table = np.asarray(pairs if isinstance(pairs, np.ndarray) else list(pairs), float)
    return np.ascontiguousarray(table).reshape(-1, 2).view(np.complex128)[:, 0]


def xy(points: Points) -> Floats:
    return np.array(points, complex, order="C")[..., None].view(np.float64)


def dots(points: Points) -> Geometries:
    return np.asarray(shapely.points(xy(points)))


def segments(starts: Points, ends: Points) -> Geometries:
    return np.asarray(shapely.linestrings(xy(np.stack([starts, ends], axis=-1))))


def distances(these: Points, those: Points) -> Floats:
    return np.abs(these[:, None] - those[None, :])


def nearest_gaps(points: Points) -> Floats:
    """From each point to the nearest other."""
    apart = distances(points, points)
    np.fill_diagonal(apart, np.inf)
    return np.asarray(apart.min(axis=1))


def lattice(area: Box, step: float) -> Points:
    """Points in equilateral triangles, all over `area`."""
    ys = np.arange(area.y + step / 4, area.bottom, step * 0.866)
    xs = np.arange(area.x + step / 4, area.right - step / 2, step)
    return np.ravel(xs[None, :] + (np.arange(len(ys)) % 2 * step / 2 + 1j * ys)[:, None])


def hatching(ground: BaseGeometry, degrees: float, step: float) -> list[Line]:
    """Parallel lines across `ground`. Those of neighbouring shapes run on into each other."""
    if ground.is_empty:
        return []
    along = np.exp(-1j * np.radians(degrees))
    corners = points_of(shapely.get_coordinates(ground.envelope)) / along
    levels = 1j * step * np.arange(corners.imag.min() // step, corners.imag.max() / step)
    ends = ((x + levels) * along for x in (corners.real.min(), corners.real.max()))
    return list(map(as_line, lines(shapely.multilinestrings(segments(*ends)) & ground)))


def bounds_of(points: Points) -> Box:
    left, top = float(points.real.min()), float(points.imag.min())
    return Box(left, top, float(points.real.max()) - left, float(points.imag.max()) - top)


def box_around(geometry: BaseGeometry) -> Box:
    left, top, right, bottom = geometry.bounds
    return Box(left, top, right - left, bottom - top)


def rectangle(box: Box) -> Polygon:
    return shapely.box(box.x, box.y, box.right, box.bottom)


def disc(centre: Point, radius: float) -> Polygon:
    return cast(Polygon, shapely.polygons(centre + radius * _CIRCLE))


def polygons(geometry: BaseGeometry) -> list[Polygon]:
    if isinstance(geometry, Polygon):
        return [] if geometry.is_empty else [geometry]
    return [polygon for part in getattr(geometry, "geoms", ()) for polygon in polygons(part)]


def joined(parts: Geometries | list[Polygon]) -> MultiPolygon:
    """Polygons that do not overlap, as one shape."""
    return cast(MultiPolygon, shapely.multipolygons(parts)) if len(parts) else MultiPolygon()


def lines(geometry: BaseGeometry) -> list[LineString]:
    if isinstance(geometry, LineString):
        return [] if geometry.is_empty else [geometry]
    return [line for part in getattr(geometry, "geoms", ()) for line in lines(part)]


def without_specks(geometry: BaseGeometry, least_area: float) -> MultiPolygon:
    """Less its islets and ponds."""
    parts = np.array(polygons(geometry), object)
    parts = parts[shapely.area(parts) >= least_area]
    for i in np.flatnonzero(shapely.get_num_interior_rings(parts)):
        lakes = [hole for hole in parts[i].interiors if Polygon(hole).area >= least_area]
        parts[i] = Polygon(parts[i].exterior, lakes)
    return joined(parts)


def simplified_locally(geometry: BaseGeometry, tolerance: float) -> BaseGeometry:
    """In short stretches. Done at once, a change anywhere would shift corners all round a coast."""

    def ring(corners: Floats) -> Floats:
        cells = corners // STRETCH
        breaks = np.flatnonzero((cells[1:] != cells[:-1]).any(axis=1)) + 1
        if len(breaks) < 3:
            return corners
        twice = np.concatenate([corners[:-1], corners])
        ends = pairwise([*breaks, breaks[0] + len(corners) - 1])
        stretches = [LineString(twice[start : end + 1]) for start, end in ends]
        plain = shapely.simplify(stretches, tolerance, preserve_topology=False)
        return np.concatenate([shapely.get_coordinates(line)[:-1] for line in plain])

    rings = ([ring(corners) for corners in rings_of(part)] for part in polygons(geometry))
    whole = joined([Polygon(outline, holes) for outline, *holes in rings])
    return whole if whole.is_valid else shapely.make_valid(whole, method="structure")


def rings_of(part: BaseGeometry) -> list[Floats]:
    """The corners of a polygon's outline, and then those of its holes."""
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(part)]


def as_line(line: LineString) -> Line:
    return _as_tuples(shapely.get_coordinates(line))


def _as_tuples(corners: Floats) -> Line:
    return tuple(zip(*corners.round(2).T.tolist(), strict=True))


def as_area(geometry: BaseGeometry) -> Area:
    """The largest shape first. The same shapes give the same tuples, however they were made."""
    rounded = shapely.transform(geometry, lambda corners: corners.round(2))
    # Rounding can make an outline cross itself.
    sound = [
        piece
        for part in polygons(rounded)
        for piece in ([part] if part.is_valid else _mended(part))
    ]
    parts = sorted((part.normalize() for part in sound), key=lambda part: -part.area)
    kept = (part for part in parts if part.area > 0.01)
    return tuple(tuple(_as_tuples(ring[:-1]) for ring in rings_of(part)) for part in kept)


def _mended(part: Polygon) -> list[Polygon]:
    """Less the crumbs that hung on it by a thread."""
    pieces = polygons(shapely.set_precision(shapely.make_valid(part, method="structure"), 0.01))
    return [piece for piece in pieces if piece.area > min(CRUMB, part.area / 2)]


def _as_ring(line: Line) -> LinearRing:
    """By way of an array, since shapely would look at each point in Python."""
    corners = np.fromiter(chain.from_iterable(line), float).reshape(-1, 2)
    return cast(LinearRing, shapely.linearrings(corners))


def from_area(area: Area) -> BaseGeometry:
    rings = ([_as_ring(line) for line in shape] for shape in area)
    shape = joined([Polygon(outline, holes) for outline, *holes in rings])
    # Rounding can make two outlines overlap.
    return shape if shape.is_valid else joined(polygons(shapely.make_valid(shape)))
