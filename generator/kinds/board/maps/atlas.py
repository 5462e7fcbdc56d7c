"""The Natural Earth coastline, in degrees."""

import json
from functools import cache

import numpy as np

from generator.kinds.board.maps.shapes import Points, points_of
from generator.resources import TEMPLATES


@cache  # Takes 70 ms, and a board of automatic size asks again for each size that it tries.
def _land_masses() -> list[list[Points]]:
    """The rings of each mass in the bundled TopoJSON, in degrees that run on past the 180th."""
    file = json.loads((TEMPLATES / "boards" / "land-50m.json").read_text(encoding="utf-8"))
    scale, origin = file["transform"]["scale"], file["transform"]["translate"]
    arcs = [points_of(np.cumsum(steps, axis=0) * scale + origin) for steps in file["arcs"]]
    masses = file["objects"]["land"]["geometries"][0]["arcs"]
    return [_sorted_out([_ring(arcs, numbers) for numbers in mass]) for mass in masses]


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
