"""Whether text lies inside the piece, and inside its safe zone."""

import math

from generator.geometry import Point, Size
from generator.model.piece import Shape

_TOLERANCE = 0.05


def clearance(points: list[Point], size: Size, outline: Shape) -> float:
    """How far inside the cut the outermost point lies; below zero if it lies outside."""
    rx, ry = size.width / 2, size.height / 2
    least = math.inf
    for x, y in points:
        x, y = abs(x - rx), abs(y - ry)
        least = min(least, rx - x, ry - y)
        if outline == "round":
            least = min(least, (1 - math.hypot(x / rx, y / ry)) * min(rx, ry))
        elif outline == "hex":
            least = min(least, ((rx - x) * ry - y * rx / 2) / math.hypot(ry, rx / 2))
    return least + _TOLERANCE
