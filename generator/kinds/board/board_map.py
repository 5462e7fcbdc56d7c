"""A board's finished geometry, in millimetres from its top left."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from generator.geometry import Box, Point, Size
from generator.kinds.board.keys import BoardStyle
from generator.kinds.board.layout import Layout
from generator.model.colour import INK
from generator.model.neighbours import LAND, Link

MIN_BORDER = 5.0
"""A shorter shared border does not show a link."""
PORTAGE = 15.0
"""A sea route may cross this much land, at a strait too narrow to draw."""

Line = tuple[Point, ...]
Shape = tuple[Line, ...]
"""An outline, and then its holes."""
Area = tuple[Shape, ...]


class TextLine(NamedTuple):
    """One line of text, centred on `at`, which is on its baseline."""

    text: str
    at: Point
    points: float
    family: str = "text"
    bold: bool = False
    italic: bool = False
    colour: str = INK


class Symbol(NamedTuple):
    """A small drawing, such as a number's plate or a legend's sample of a route."""

    kind: Literal[
        "panel",
        "plate",
        "tag",
        "dot",
        "spot",
        "terrain",
        "icon",
        "route",
        "arrow",
        "border",
        "barrier",
        "swatch",
        "owner",
    ]
    style: str = ""
    box: Box = Box(0, 0, 0, 0)


class LabelBlock(NamedTuple):
    """Text and symbols that move as one. They are measured from the block's top left."""

    size: Size
    items: tuple[TextLine | Symbol, ...]


class SpaceLabel(NamedTuple):
    block: LabelBlock
    at: Point

    @property
    def box(self) -> Box:
        return Box(*self.at, *self.block.size)


class Spot(NamedTuple):
    x: float
    y: float
    diameter: float

    @property
    def centre(self) -> Point:
        return (self.x, self.y)

    @property
    def radius(self) -> float:
        return self.diameter / 2


class Owner(NamedTuple):
    name: str
    colour: str
    pattern: int
    """Which hatching tells it from the others in greyscale."""


class MapSpace(NamedTuple):
    name: str
    spot: Spot
    labels: tuple[SpaceLabel, ...]
    """Its name; then its capital's, if that has a dot."""
    capital: Point | None
    territory: Area
    """Empty on a point-to-point map."""
    outlines: Area
    """The territory together with the spot."""
    anchors: tuple[Point, ...]
    """The points that the territory grew from."""
    tint: int
    is_sea: bool = False
    terrain: str = ""
    colour: str = ""
    """The designer's own, in place of the tint."""
    icon: str = ""
    owner: Owner | None = None
    """Only on a board that shows its owners' colours."""
    leaders: tuple[Line, ...] = ()
    """From its label or its spot to the place that is meant."""


class Route(NamedTuple):
    link: Link
    line: Line
    """From `link.a` to `link.b`."""


class Contact(NamedTuple):
    """Where two regions touch."""

    a: str
    b: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class BoardMap:
    size: Size
    style: BoardStyle
    picture: Box
    """The part that the map fills. Below it may be a strip for the legend."""
    land: Area
    has_water: bool
    is_earth: bool
    spaces: tuple[MapSpace, ...]
    links: tuple[Link, ...]
    borders: tuple[Contact, ...]
    barriers: tuple[Contact, ...]
    routes: tuple[Route, ...]
    panels: tuple[SpaceLabel, ...] = ()
    legs: tuple[tuple[Link, Link, Link], ...] = ()
    """Each link that goes round the back of the map, with the links of its two routes."""
    layout: Layout | None = None

    @property
    def owners(self) -> list[Owner]:
        return sorted({space.owner for space in self.spaces if space.owner})

    @property
    def smallest_spot(self) -> tuple[str, float]:
        """The space's name, and the diameter."""
        space = min(self.spaces, key=lambda space: space.spot.diameter)
        return space.name, space.spot.diameter


def is_open_land(link: Link) -> bool:
    """Whether a plain shared border says all that there is to say about the link."""
    return link.kind == LAND and not link.one_way
