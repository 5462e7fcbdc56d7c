"""Places the badge that tells a line's cost and colour, near its middle and clear of the rest."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box
from generator.kinds.board.board_map import Route, badge_size
from generator.kinds.board.maps.shapes import rectangle

SHARES = np.linspace(0.05, 0.95, 37)


def with_badges(routes: Sequence[Route], solids: Sequence[BaseGeometry]) -> list[Route]:
    """`solids` are the spots and labels. The shortest routes choose first."""
    lines = [shapely.LineString(route.line) for route in routes]
    taken, crossed, placed = list(solids), shapely.STRtree(lines), list(routes)
    for index in np.argsort(shapely.length(lines), kind="stable").tolist():
        route = routes[index]
        if route.slots or not (size := badge_size(route.link)):
            continue
        # An arrow takes the end.
        shares = SHARES * max(1 - 5 * route.link.one_way / (lines[index].length or 1), 0.5)
        x, y = shapely.get_coordinates(lines[index].interpolate(shares, normalized=True)).T
        x, y = x - size.width / 2, y - size.height / 2
        boxes = shapely.box(x, y, x + size.width, y + size.height)
        costs = np.abs(SHARES - 0.5)
        for air in (0.1, 1):
            costs += 10 * np.isin(
                range(len(x)), shapely.STRtree(taken).query(boxes, "dwithin", air)[0]
            )
        near, others = crossed.query(boxes, "dwithin", 1)
        costs += 2 * np.bincount(near[others != index], minlength=len(x))
        best = costs.round(6).argmin()
        box = Box(round(float(x[best]), 2), round(float(y[best]), 2), *size)
        placed[index] = route._replace(badge=box)
        taken.append(rectangle(box))
    return placed
