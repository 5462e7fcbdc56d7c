"""What a map is asked to show."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from generator.diagnostics import Place
from generator.geometry import Point, Size
from generator.kinds.board.board_map import LabelBlock, Owner
from generator.kinds.board.keys import BoardStyle
from generator.model.neighbours import Link

Pair = tuple[int, int]
"""Two sites, by their place in the list."""


class LabelOption(NamedTuple):
    """One way to set a space's label. Of those that fit, the one with the least `cost` wins."""

    block: LabelBlock
    cost: float = 0
    names_capital: bool = False


class Site(NamedTuple):
    """A space before it is drawn. Its points are in the designer's unit."""

    name: str
    label_options: tuple[LabelOption, ...]
    position: Point | None = None
    anchors: tuple[Point, ...] = ()
    capital: LabelBlock | None = None
    """The name to set beside a dot at `position`."""
    is_sea: bool = False
    terrain: str = ""
    colour: str = ""
    icon: str = ""
    owner: Owner | None = None


@dataclass(frozen=True, kw_only=True)
class MapRequest:
    sites: tuple[Site, ...]
    links: tuple[Link, ...]
    spot: float
    place: Place
    style: BoardStyle = "regions"
    size: Size | None = None
    seed: int = 1
    on_earth: bool = False
    """Points are longitude and latitude."""
    wilds: tuple[Point, ...] = ()
    """Points on land that belongs to no space."""
    corners: tuple[Point, Point] | None = None
    has_background: bool = False

    @property
    def has_water(self) -> bool:
        return not self.has_background and (self.on_earth or self.style == "regions")

    @cached_property
    def pairs(self) -> dict[Link, Pair]:
        index = {site.name: i for i, site in enumerate(self.sites)}
        return {link: (index[link.a], index[link.b]) for link in self.links}
