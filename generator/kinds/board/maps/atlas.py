"""The Natural Earth coastline, in degrees."""

import json
import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from generator.geometry import Box
from generator.kinds.board.maps.shapes import Points, points_of
from generator.resources import TEMPLATES

ISLET_POINTS, ISLAND_POINTS = 50, 600
"""Land drawn with fewer points spans under 10 and under 40 degrees."""
_FIRST_POINT = 20
"""Characters that hold an arc's first point."""


class Atlas:
    """The bundled TopoJSON. Only the land that is asked for is decoded."""

    def __init__(self) -> None:
        text = (TEMPLATES / "boards" / "land-50m.json").read_text(encoding="utf-8")
        # The arcs stay text: most are never needed, and reading them as JSON is slow.
        start = text.rindex('"arcs":[[[') + len('"arcs":[[[')
        end = text.index("]]]", start)
        self._arcs = text[start:end].split("]],[[")
        file = json.loads(text[:start] + text[end:])
        self._scale, self._origin = file["transform"]["scale"], file["transform"]["translate"]
        self._masses: list[list[list[int]]] = file["objects"]["land"]["geometries"][0]["arcs"]

    def masses(self, area: Box) -> Iterator[list[Points]]:
        """The rings of each land mass near `area`, in degrees that run on past the 180th."""
        (x_scale, y_scale), (x_origin, y_origin) = self._scale, self._origin
        left, top, width, height = area
        for mass in self._masses:
            arc = self._arcs[max(mass[0][0], ~mass[0][0])]
            x, _, y = arc[:_FIRST_POINT].partition("]")[0].partition(",")
            points = arc.count("[") + 0.5 if len(mass) == len(mass[0]) == 1 else math.inf
            reach = 10 if points < ISLET_POINTS else 40 if points < ISLAND_POINTS else 360
            is_level = -reach < int(y) * y_scale + y_origin - top < height + reach
            if is_level and (int(x) * x_scale + x_origin - left + reach) % 360 < width + 2 * reach:
                yield _sorted_out([self._ring(numbers) for numbers in mass])

    def _ring(self, numbers: list[int]) -> Points:
        arcs = []
        for number in numbers:
            typed = self._arcs[max(number, ~number)].replace("],[", ",")
            steps = np.fromstring(typed, int, sep=",").reshape(-1, 2)
            arc = points_of(steps.cumsum(axis=0) * self._scale + self._origin)
            arcs.append(arc if number >= 0 else arc[::-1])
        points = np.concatenate(arcs)
        if np.ptp(points.real) > 180:
            points = np.unwrap(points.real, period=360) + 1j * points.imag
        if abs(points[0] - points[-1]) > 180:  # It goes round the South Pole.
            points = np.append(points, [points[-1].real - 90j, points[0].real - 90j])
        return points


atlas = cache(Atlas)


def _sorted_out(rings: list[Points]) -> list[Points]:
    """The outline first, and each lake on the same turn of the globe."""
    if len(rings) == 1:
        return rings
    outline, *holes = sorted(rings, key=len, reverse=True)
    west = outline.real.min()
    lakes = [hole for hole in holes if np.ptp(hole.real) < 180]
    return [outline, *(lake - 360 * ((lake[0].real - west) // 360) for lake in lakes)]
