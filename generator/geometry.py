"""Millimetres, from the top left, with y growing downwards. Only type sizes are in points."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

MM_PER_INCH = 25.4
PT_PER_MM = 72 / MM_PER_INCH
MM_PER_PT = MM_PER_INCH / 72

Point = tuple[float, float]
MATRIX_PLACES = 7
_SHARES = {"Min": 0.0, "Mid": 0.5, "Max": 1.0}


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def fits_in(self, room: "Size") -> bool:
        return self.width <= room.width + 1e-6 and self.height <= room.height + 1e-6

    def __str__(self) -> str:
        return f"{round(self.width, 1):g} × {round(self.height, 1):g} mm"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def centre(self) -> Point:
        return (self.x + self.width / 2, self.y + self.height / 2)

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def holds(self, inner: "Box", slack: float = 0) -> bool:
        outer = self.grown(slack)
        starts_within = outer.x <= inner.x and outer.y <= inner.y
        return starts_within and inner.right <= outer.right and inner.bottom <= outer.bottom

    def overlaps(self, other: "Box") -> bool:
        """Boxes that only share an edge do not overlap."""
        across = min(self.right, other.right) - max(self.x, other.x)
        down = min(self.bottom, other.bottom) - max(self.y, other.y)
        return across > 1e-6 and down > 1e-6


class Matrix(NamedTuple):
    """An affine map, written as in SVG: x' = a·x + c·y + e, y' = b·x + d·y + f."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def __matmul__(self, inner: "Matrix") -> "Matrix":
        """The map that applies `inner` first and then this one."""
        return Matrix(
            self.a * inner.a + self.c * inner.b,
            self.b * inner.a + self.d * inner.b,
            self.a * inner.c + self.c * inner.d,
            self.b * inner.c + self.d * inner.d,
            *self.apply(inner.e, inner.f),
        )

    def apply(self, x: float, y: float) -> Point:
        return (self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f)


IDENTITY = Matrix()


def translation(dx: float, dy: float) -> Matrix:
    return Matrix(e=dx, f=dy)


def scaling(x: float, y: float | None = None) -> Matrix:
    return Matrix(a=x, d=x if y is None else y)


def rotation(degrees: float) -> Matrix:
    """Clockwise on the page, about the origin."""
    angle = math.radians(degrees)
    cos, sin = round(math.cos(angle), 12), round(math.sin(angle), 12)
    return Matrix(cos, sin, -sin, cos)


@lru_cache(maxsize=8192)
def written(value: float, places: int = 4) -> str:
    """Without an exponent, which PDF does not know."""
    return f"{value:z.{places}f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=4096)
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
