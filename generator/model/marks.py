"""Marks that tell a person where to cut, fold and glue."""

from typing import Literal, NamedTuple

from generator.geometry import Box, Matrix, Point

Side = Literal["front", "back"]
MarkKind = Literal["cut", "ring", "outline", "fold", "glue", "crop", "corner", "align", "seam"]
HAIRLINE = 0.1
"""The width of a corner mark."""


class Mark(NamedTuple):
    """A line through `points`.

    For `glue` they outline the hatched area. An `outline` is the cut round a shaped piece, and a
    `ring` the cut along the ellipse in the box that has them as opposite corners. An `align` mark
    is an arrow from its base to its tip. A `crop` mark lies off the pieces, in line with a cut, and
    a `corner` mark carries it on along a piece's edge.
    """

    kind: MarkKind
    points: tuple[Point, ...]

    def transformed(self, matrix: Matrix) -> "Mark":
        return Mark(self.kind, tuple(matrix.apply(*point) for point in self.points))


class Caption(NamedTuple):
    """A few small words, centred on `at`, such as "base" on a flap."""

    text: str
    at: Point
    turn: int = 0
    points: float = 6.5
    heading: bool = False
    align: Literal["centre", "left"] = "centre"
    """With `left`, the words start at `at`."""


class Panel(NamedTuple):
    """Where a piece's front or back lies in its net, turned clockwise by `turn` degrees."""

    side: Side
    box: Box
    turn: int = 0
