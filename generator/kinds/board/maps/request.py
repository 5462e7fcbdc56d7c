"""What a map is asked to show."""

import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from generator.diagnostics import Place
from generator.geometry import Point, Size
from generator.kinds.board.board_map import LabelBlock, Owner
from generator.kinds.board.keys import BoardStyle
from generator.kinds.board.layout import Layout
from generator.model.links import Link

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

    @property
    def points(self) -> tuple[Point, ...]:
        """All that the designer gave it, its position first."""
        return (self.position, *self.anchors) if self.position else self.anchors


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
    may_choose_style: bool = False
    wraps: bool | None = None
    """Whether long links go round the back. None: on a map of the world."""
    sign: Callable[[str, bool], LabelBlock] = lambda *_: LabelBlock(Size(0, 0), ())
    """For the edge of the map: the name of the space at a route's far end, and whether
    the route only comes from there."""
    held: Layout | None = None
    """The layout to keep to. Its spaces have today's names."""
    has_new_frame: bool = False
    """The size, corners or style are not those of `held`."""

    def shape(self, site: Site) -> int:
        """The seed of its coast."""
        before = self.held.spaces.get(site.name) if self.held else None
        return before.shape if before and before.shape else zlib.crc32(site.name.encode())

    @property
    def has_water(self) -> bool:
        return not self.has_background and (self.on_earth or self.style == "regions")

    @cached_property
    def pairs(self) -> dict[Link, Pair]:
        index = {site.name: i for i, site in enumerate(self.sites)}
        return {link: (index[link.a], index[link.b]) for link in self.links}

    @cached_property
    def lanes(self) -> Counter[frozenset[str]]:
        """How many links each pair has."""
        return Counter(link.pair for link in self.links)
