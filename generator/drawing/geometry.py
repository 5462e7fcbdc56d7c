"""Sums with boxes and matrices, and how their numbers are written."""

import math
from collections.abc import Iterable

from generator.geometry import IDENTITY, Box, Matrix, Point, translation

MATRIX_PLACES = 7
_SHARES = {"Min": 0.0, "Mid": 0.5, "Max": 1.0}


def written(value: float, places: int = 4) -> str:
    """Without an exponent, which PDF does not know."""
    return f"{value:z.{places}f}".rstrip("0").rstrip(".")


def written_matrix(matrix: Matrix) -> str:
    return " ".join([written(value, MATRIX_PLACES) for value in matrix])


def as_written(matrix: Matrix) -> Matrix:
    return Matrix(*(round(value, MATRIX_PLACES) for value in matrix))


def fitting(content: Box, room: Box, aspect: str = "") -> Matrix:
    """Puts `content` into `room` as the `preserveAspectRatio` value `aspect` says."""
    across, down = room.width / content.width, room.height / content.height
    if "none" not in aspect:
        across = down = max(across, down) if "slice" in aspect else min(across, down)
    at_x = next((s for name, s in _SHARES.items() if f"x{name}" in aspect), 0.5)
    at_y = next((s for name, s in _SHARES.items() if f"Y{name}" in aspect), 0.5)
    x = room.x + (room.width - content.width * across) * at_x - content.x * across
    y = room.y + (room.height - content.height * down) * at_y - content.y * down
    return Matrix(across, 0, 0, down, x, y)


def scale_of(matrix: Matrix) -> float:
    return math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))


def corners(area: Box, matrix: Matrix = IDENTITY) -> list[Point]:
    return [matrix.apply(x, y) for x in (area.x, area.right) for y in (area.y, area.bottom)]


def around(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def shared(one: Box, other: Box) -> Box:
    """Where both are. It has no width or no height if they do not meet."""
    x, y = max(one.x, other.x), max(one.y, other.y)
    right, bottom = min(one.right, other.right), min(one.bottom, other.bottom)
    return Box(x, y, max(right - x, 0), max(bottom - y, 0))


def inverse(m: Matrix) -> Matrix:
    area = (m.a * m.d - m.b * m.c) or 1e-12
    return Matrix(m.d / area, -m.b / area, -m.c / area, m.a / area) @ translation(-m.e, -m.f)
