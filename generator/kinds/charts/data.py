"""What a chart shows, before anything is measured."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from generator.geometry import Point

Unit = Literal["number", "percent", "points"]
"""The last two are for shares of 1, and for changes of such shares."""
Line = Sequence[Point]


class Chance(float):
    """It calculates as a share of 1, and a sheet prints it as a percentage."""


class Value(NamedTuple):
    amount: float
    interval: tuple[float, float] | None = None
    colour: str = ""
    """In place of its series' colour."""
    is_faint: bool = False
    """It is drawn hollow, since it matters less."""
    mark: float | None = None
    """Among bars: a dashed line to compare just this one with."""


class Series(NamedTuple):
    name: str
    values: Sequence[Value | None]
    """One for each label."""
    unit: Unit = "number"
    colour: str = ""
    mark: float | None = None
    """A dashed line to compare with."""
    reach: float = 0
    """The scale goes at least this far."""
    as_dots: bool = False
    """Among bars."""
    is_faint: bool = False
    """Among lines: it is grey and has no name."""


@dataclass(frozen=True)
class Plot:
    """Several series of bars stand side by side, and those of columns on top of each other."""

    form: Literal["bars", "columns", "lines"]
    labels: Sequence[str]
    series: Sequence[Series]
    title: str = ""
    axis: str = ""
    """What the labels under columns and lines stand for."""
    height: float = 36
    """Of the area of columns and lines."""
    stacked: bool = False
    """Bars too lie end to end."""
    one_scale: bool = True
    """For all bars of one unit, so that they can be compared."""
    headings: Mapping[int, str] = field(default_factory=dict)
    """Above the bars of these labels."""
    singled_out: tuple[int, str] | None = None
    """A label under columns or lines, and what is special about it."""
    note: str = ""
    """Small print below it."""


class Swatch(NamedTuple):
    colour: str
    pattern: int = 0
    """Which hatching tells it from others in greyscale; 0 for none."""
    hatch_colour: str = ""


class MapArea(NamedTuple):
    name: str
    rings: Sequence[Line]
    """Its outlines and their holes."""
    centre: Point
    swatch: Swatch
    figure: str = ""
    """Stands under its name."""


class MapLink(NamedTuple):
    lines: Sequence[Line]
    style: Literal["plain", "strong", "unused"] = "plain"


@dataclass(frozen=True)
class HeatMap:
    """In any unit of length. Where names crowd each other, the earlier areas keep theirs."""

    areas: Sequence[MapArea]
    links: Sequence[MapLink]
    key: Sequence[tuple[Swatch | MapLink, str]]
    title: str = ""
    height: float = 95
    """At most."""
    note: str = ""


@dataclass(frozen=True)
class Abreast:
    """Charts that stand side by side if there is room."""

    charts: Sequence[Plot | HeatMap]


Chart = Plot | HeatMap | Abreast
