"""Between shapely's geometry, arrays of points and the plain tuples of the model.

In arrays a point is the complex number x + iy, which keeps the arithmetic short.
"""

from collections.abc import Iterable

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box, Point
from generator.model.board_map import Area, Line

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Geometries = NDArray[np.object_]


def points_of(pairs: Iterable[Point] | Floats) -> Points:
    table = np.asarray(pairs if isinstance(pairs, np.ndarray) else list(pairs), float)
    return np.ascontiguousarray(table).reshape(-1, 2).view(np.complex128)[:, 0]


def xy(points: Points) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)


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


def bounds_of(points: Points) -> Box:
    left, top = float(points.real.min()), float(points.imag.min())
    return Box(left, top, float(points.real.max()) - left, float(points.imag.max()) - top)


def rectangle(box: Box) -> Polygon:
    return shapely.box(box.x, box.y, box.right, box.bottom)


def disc(centre: Point, radius: float) -> Polygon:
    return shapely.Point(centre).buffer(radius, quad_segs=16)


def polygons(geometry: BaseGeometry) -> list[Polygon]:
    if isinstance(geometry, Polygon):
        return [] if geometry.is_empty else [geometry]
    return [polygon for part in getattr(geometry, "geoms", ()) for polygon in polygons(part)]


def lines(geometry: BaseGeometry) -> list[LineString]:
    if isinstance(geometry, LineString):
        return [] if geometry.is_empty else [geometry]
    return [line for part in getattr(geometry, "geoms", ()) for line in lines(part)]


def without_specks(geometry: BaseGeometry, least_area: float) -> MultiPolygon:
    """Less its islets and ponds."""
    return MultiPolygon(
        [
            Polygon(p.exterior, [hole for hole in p.interiors if Polygon(hole).area >= least_area])
            for p in polygons(geometry)
            if p.area >= least_area
        ]
    )


def as_line(line: LineString) -> Line:
    return tuple(map(tuple, shapely.get_coordinates(line).round(2).tolist()))


def as_area(geometry: BaseGeometry) -> Area:
    """The largest shape first. The same shapes give the same tuples, however they were made."""
    largest_first = sorted(polygons(shapely.normalize(geometry)), key=lambda part: -part.area)
    return tuple(
        tuple(as_line(ring)[:-1] for ring in (part.exterior, *part.interiors))
        for part in largest_first
        if part.area > 0.01
    )


def from_area(area: Area) -> BaseGeometry:
    shape = MultiPolygon(
        [Polygon(np.array(rings[0]), [np.array(hole) for hole in rings[1:]]) for rings in area]
    )
    # Rounding can make an outline touch itself.
    return shape if shape.is_valid else MultiPolygon(polygons(shapely.make_valid(shape)))
