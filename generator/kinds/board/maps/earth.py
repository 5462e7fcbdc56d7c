"""The Natural Earth coastline and lakes on paper, by equal-area projections."""

import json
from functools import cache
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box
from generator.kinds.board.maps.shapes import Floats, Points, bounds_of, joined, points_of, xy
from generator.resources import TEMPLATES

EARTH_RADIUS = 6371.0
WIDEST_REGION = 130
"""In degrees. A wider map is a map of the world."""
PACIFIC = 191
"""The longitude of the Bering Strait."""
WORTH_OF_HABIT = 45
"""The degrees by which a map may be wider, if it is then cut there."""


class Projection(NamedTuple):
    """Lambert's azimuthal equal-area projection, or Equal Earth for the world."""

    longitude: float
    latitude: float
    is_world: bool

    def __call__(self, places: Points) -> Points:
        """Kilometres east and south of the centre."""
        return self._flat(self.eastings(places) + 1j * places.imag)

    def eastings(self, places: Points) -> Floats:
        """Degrees east of the centre."""
        return _wrapped(places.real - self.longitude)

    def coast(self, window: Box) -> MultiPolygon:
        """The land in and around `window`, in kilometres, with its lakes."""
        return self._projected(_land_masses(), window)

    def lakes(self, window: Box) -> MultiPolygon:
        return self._projected(_lakes(), window)

    def dry_land(self, window: Box) -> BaseGeometry:
        both = [self.coast(window), self.lakes(window)]
        return shapely.difference(*shapely.make_valid(both, method="structure"))

    def _projected(self, shapes: list[list[Points]], window: Box) -> MultiPolygon:
        seen = self._degrees_around(window)
        frame = shapely.box(
            max(seen.x, -180), max(seen.y, -90), min(seen.right, 180), min(seen.bottom, 90)
        )
        parts: list[Polygon] = []
        for rings, (west, south, east, north) in zip(shapes, _extents(shapes), strict=True):
            if south > seen.bottom or north < seen.y:
                continue
            for turn in (-720, -360, 0, 360):
                shift = turn - self.longitude
                if west + shift < seen.right and east + shift > seen.x:
                    outline, *holes = (xy(ring + shift) for ring in rings)
                    parts.append(Polygon(outline, holes))
        cut = shapely.get_parts(shapely.clip_by_rect(parts, *frame.bounds))
        smooth = shapely.segmentize(joined(cut), 1.0)
        return shapely.transform(smooth, lambda table: xy(self._flat(points_of(table))))

    def _degrees_around(self, window: Box) -> Box:
        grid = (np.arange(-178, 179, 2)[None, :] + 1j * np.arange(-90, 91, 2)[:, None]).ravel()
        flat, wide = self._flat(grid), window.grown(250)
        inside = (wide.x < flat.real) & (flat.real < wide.right)
        inside &= (wide.y < flat.imag) & (flat.imag < wide.bottom)
        return bounds_of(np.append(grid[inside], 1j * self.latitude)).grown(2)

    def _flat(self, places: Points) -> Points:
        east, north = np.radians(places.real), np.radians(places.imag)
        if self.is_world:
            x, y = _equal_earth(east, north)
        else:
            x, y = _lambert(east, north, np.radians(self.latitude))
        return np.asarray(EARTH_RADIUS * (x - 1j * y))


def projection_for(places: Points) -> Projection:
    """Centred on the places, also where they lie on both sides of the 180th meridian."""
    around = np.sort(places.real % 360)
    gaps = np.diff(around, append=around[0] + 360)
    area, cut = bounds_of(places), gaps.argmax()
    is_world = bool(max(360 - gaps[cut], area.height) > WIDEST_REGION)
    # People know the world as it looks when it is cut open in the Pacific.
    pacific = np.searchsorted(around, PACIFIC) - 1
    if is_world and gaps[pacific] > gaps[cut] - WORTH_OF_HABIT:
        cut = pacific
    middle = around[(cut + 1) % len(around)] + (360 - gaps[cut]) / 2
    return Projection(round(float(middle + 180) % 360 - 180), round(area.centre[1]), is_world)


def _extents(shapes: list[list[Points]]) -> list[list[float]]:
    """West, south, east and north of each."""
    corners = xy(np.concatenate([outline for outline, *_ in shapes]))
    starts = np.cumsum([0, *(len(outline) for outline, *_ in shapes[:-1])])
    ends = [most.reduceat(corners, starts) for most in (np.minimum, np.maximum)]
    return list(np.hstack(ends).tolist())


def _wrapped(degrees: Floats) -> Floats:
    return (degrees + 180) % 360 - 180


def _lambert(east: Floats, north: Floats, centre: float) -> tuple[Floats, Floats]:
    towards = np.cos(north) * np.cos(east)
    nearness = 1 + np.sin(centre) * np.sin(north) + np.cos(centre) * towards
    k = np.sqrt(2 / np.maximum(nearness, 1e-9))
    y = np.cos(centre) * np.sin(north) - np.sin(centre) * towards
    return k * np.cos(north) * np.sin(east), k * y


def _equal_earth(east: Floats, north: Floats) -> tuple[Floats, Floats]:
    a1, a2, a3, a4, m = 1.340264, -0.081106, 0.000893, 0.003796, 3**0.5 / 2
    t = np.arcsin(m * np.sin(north))
    slope = a1 + 3 * a2 * t**2 + 7 * a3 * t**6 + 9 * a4 * t**8
    return east * np.cos(t) / (m * slope), a1 * t + a2 * t**3 + a3 * t**7 + a4 * t**9


@cache  # A board of automatic size asks again for each size that it tries.
def _land_masses() -> list[list[Points]]:
    """The rings of each mass in the bundled file, in degrees that run on past the 180th."""
    file = json.loads((TEMPLATES / "boards" / "land-50m.json").read_text(encoding="utf-8"))
    scale, origin = file["transform"]["scale"], file["transform"]["translate"]
    # As in TopoJSON, each point of an arc is a step from the last, but x and y come by turns.
    steps = points_of(np.fromiter(chain.from_iterable(file["arcs"]), float))
    bounds = list(pairwise(accumulate((len(arc) // 2 for arc in file["arcs"]), initial=0)))
    walked = np.concatenate([steps[start:end].cumsum() for start, end in bounds])
    points = points_of(xy(walked) * scale + origin)
    arcs = [points[start:end] for start, end in bounds]
    masses = file["objects"]["land"]["geometries"][0]["arcs"]
    return [_sorted_out([_ring(arcs, numbers) for numbers in mass]) for mass in masses]


@cache
def _lakes() -> list[list[Points]]:
    file = json.loads((TEMPLATES / "boards" / "lakes-50m.json").read_text(encoding="utf-8"))
    return [list(map(points_of, rings)) for rings in file]


def _ring(arcs: list[Points], numbers: list[int]) -> Points:
    points = np.concatenate([arcs[n] if n >= 0 else arcs[~n][::-1] for n in numbers])
    if np.ptp(points.real) > 180:
        points = np.unwrap(points.real, period=360) + 1j * points.imag
    if abs(points[0] - points[-1]) > 180:  # It goes round the South Pole.
        points = np.append(points, [points[-1].real - 90j, points[0].real - 90j])
    return points


def _sorted_out(rings: list[Points]) -> list[Points]:
    """The outline first, and each lake on the same turn of the globe."""
    if len(rings) == 1:
        return rings
    outline, *holes = sorted(rings, key=len, reverse=True)
    west = outline.real.min()
    lakes = [hole for hole in holes if np.ptp(hole.real) < 180]
    return [outline, *(lake - 360 * ((lake[0].real - west) // 360) for lake in lakes)]
