"""A board's finished geometry, in millimetres from its top left."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from generator.geometry import Box, Point, Size
from generator.kinds.board.keys import BoardStyle
from generator.kinds.board.layout import Layout
from generator.model.colour import INK
from generator.model.link_colours import ANY
from generator.model.links import LAND, RIVER, ROAD, Link

MIN_BORDER = 5.0
"""A shorter shared border does not show a link."""
PORTAGE = 15.0
"""A sea route may cross this much land, at a strait too narrow to draw."""
BADGE = 6.4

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
        "river",
        "slot",
        "colour",
        "cost",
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
    slots: tuple[Line, ...] = ()
    """The four corners of each space for a piece, in the same order."""
    badge: Box | None = None
    """Where a line without such spaces tells its cost and colour."""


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
    route_space: Size | None = None
    """Of each space for a piece, if routes have those."""

    @property
    def owners(self) -> list[Owner]:
        return sorted({space.owner for space in self.spaces if space.owner})

    @cached_property
    def is_network(self) -> bool:
        """Its routes have spaces or colours, and stand out more than its points."""
        has_colours = any(link.colour for link in self.links)
        return self.style == "points" and bool(self.route_space or has_colours)

    @property
    def rivers(self) -> list[Contact]:
        pairs = {link.pair for link in self.links if RIVER in kinds_of(link)}
        return [border for border in self.borders if {border.a, border.b} in pairs]

    @property
    def smallest_spot(self) -> tuple[str, float]:
        """The space's name, and the diameter."""
        space = min(self.spaces, key=lambda space: space.spot.diameter)
        return space.name, space.spot.diameter


def kinds_of(link: Link) -> set[str]:
    """A bridge is both a road and a river."""
    return set(link.kind.split(", "))


def is_open_land(link: Link) -> bool:
    """Whether its regions should share a border that pieces may cross."""
    return kinds_of(link) <= {LAND, ROAD, RIVER} and not link.one_way


def needs_a_line(link: Link) -> bool:
    """Whether a shared border would not say all that there is to say about it."""
    is_marked = ROAD in kinds_of(link) or link.is_route or link.lane
    return bool(is_marked) or not is_open_land(link)


def cost_of(link: Link) -> str:
    return "" if link.length is None else f"{link.length:.10g}"


def badge_size(link: Link) -> Size | None:
    """None if its line needs none."""
    has_sign, figures = link.colour not in ("", ANY), len(cost_of(link))
    width = BADGE * max(0.62 * has_sign + 0.35 * figures + 0.45 * bool(figures), 1)
    return Size(round(width, 2), BADGE) if has_sign or figures else None


def link_details(link: Link, slots: tuple[Line, ...]) -> dict[str, object]:
    """For the manifest."""
    return {
        "length": link.length,
        "colour": link.colour or None,
        "spaces": [list(map(list, slot)) for slot in slots],
    }
