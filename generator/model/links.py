"""A map as its table states it: spaces, and the links between them.

Slips are kept, so that the checker can report them.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from generator.diagnostics import Finding, Place
from generator.model.grid import GridTable
from generator.model.link_colours import plain_colour_name
from generator.model.names import fold
from generator.model.table import Row, Table, parse_number

LAND = "land"
SEA = "sea"
ROAD = "road"
RIVER = "river"
_ONE_WAY = {"one-way", "one way", "oneway", "directed"}
_PLAIN = {"undirected", "two-way", "two way", "normal", "plain", "-", "–"}
_BESIDE_A_LENGTH = {"length", "cost", "distance", "space", "spaces", "long"}


class Link(NamedTuple):
    """A one-way link leads from `a` to `b`."""

    a: str
    b: str
    kind: str = LAND
    one_way: bool = False
    lane: int = 0
    """How many links of the same pair come before it. The second of a double route has 1."""
    length: float | None = None
    colour: str = ""
    """As `link_colours` names it."""

    @property
    def is_route(self) -> bool:
        return self.length is not None or bool(self.colour)

    @property
    def pair(self) -> frozenset[str]:
        return frozenset((self.a, self.b))


class Mention(NamedTuple):
    """A link as seen from one end, such as `Oran (Sea, one-way)` in a `neighbours` cell."""

    name: str
    kind: str
    one_way: bool
    place: Place
    length: float | None = None
    colour: str = ""

    @property
    def is_route(self) -> bool:
        """Only such a link can be doubled in a `neighbours` cell."""
        return self.length is not None or bool(self.colour)

    @property
    def traits(self) -> tuple[str, float | None, str]:
        """What both ends of a link agree in."""
        return self.kind, self.length, self.colour

    def link(self, start: str, end: str) -> Link:
        return Link(start, end, self.kind, self.one_way, 0, self.length, self.colour)


class Space(NamedTuple):
    name: str
    mentions: tuple[Mention, ...]
    row: Row


@dataclass(frozen=True)
class NeighbourList:
    spaces: tuple[Space, ...]
    links: tuple[Link, ...]
    """Each link between known spaces, once."""
    table: Table
    """The one that has the spaces' rows."""
    findings: tuple[Finding, ...] | None = None
    """What came up in reading it. None if each space lists its own links, yet to be compared."""
    is_implied: bool = False
    """Nothing but the links names its spaces."""

    @cached_property
    def _by_name(self) -> dict[str, Space]:
        return {fold(space.name): space for space in reversed(self.spaces)}

    def find(self, name: str) -> Space | None:
        return self._by_name.get(fold(name))


def name_column(table: Table) -> str:
    """Of a table with a row for each space."""
    if isinstance(table, GridTable):
        return table.cell_column  # Its column "name" has the towns.
    return table.column("name") or table.columns[0]


def described(name: str, words: str, place: Place) -> Mention:
    """`words` are such as `Sea, one-way` or `3, red`."""
    mention, kinds = Mention(name, LAND, False, place), []
    for part in filter(None, map(fold, re.split(r";|,(?!\d)|(?<!\d),", words))):
        figures = [
            word for word in part.split() if word[0].isdigit() and parse_number(word) is not None
        ]
        rest = " ".join(w for w in part.split() if w not in (*figures, *_BESIDE_A_LENGTH))
        colour = plain_colour_name(rest)
        if part in _ONE_WAY:
            mention = mention._replace(one_way=True)
        elif len(figures) < 2 and (colour or (figures and not rest)):
            length = parse_number(figures[0]) if figures else mention.length
            mention = mention._replace(length=length, colour=colour or mention.colour)
        elif part not in _PLAIN:
            kinds.append(part)
    kinds = [ROAD, RIVER] if kinds == [RIVER, ROAD] else kinds
    return mention._replace(kind=", ".join(kinds) or LAND)


def in_lanes(links: Iterable[Link]) -> tuple[Link, ...]:
    """With the links of each pair numbered, in a way that the order of rows does not change."""
    of_pair: dict[frozenset[str], list[Link]] = {}
    for link in links:
        of_pair.setdefault(link.pair, []).append(link)
    return tuple(
        link._replace(lane=lane)
        for same in of_pair.values()
        for lane, link in enumerate(sorted(same, key=_lane_order))
    )


def _lane_order(link: Link) -> tuple[str, str, float, str]:
    return link.colour, link.kind, link.length or 0, link.a * link.one_way
