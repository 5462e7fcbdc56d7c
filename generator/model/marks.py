"""Marks that tell a person where to cut, fold and glue."""

from typing import Literal, NamedTuple

from generator.geometry import Box, Point

Side = Literal["front", "back"]


class Mark(NamedTuple):
    """A line through `points`; for `glue`, the outline of the hatched area."""

    kind: Literal["cut", "fold", "glue", "crop", "align"]
    points: tuple[Point, ...]


class Caption(NamedTuple):
    """A few small words, centred on `at`, such as "base" on a flap."""

    text: str
    at: Point
    turn: int = 0
    points: float = 6.5


class Panel(NamedTuple):
    """Where a piece's front or back lies in its net, turned clockwise by `turn` degrees."""

    side: Side
    box: Box
    turn: int = 0
