"""A neighbour list, as typed: slips are kept, so that the checker can report them."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from generator.diagnostics import Place
from generator.model.names import fold
from generator.model.table import Row, Table

NEIGHBOUR_COLUMNS = ("neighbours", "neighbors")
LAND = "land"
SEA = "sea"
_ONE_WAY = {"one-way", "one way", "oneway"}
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^()\[\]]*[)\]])")
_WITH_KIND = re.compile(r"(.+?)\s*[(\[]([^()\[\]]*)[)\]]")


class Mention(NamedTuple):
    """One entry of a `neighbours` cell: `Sicily (Sea)`, `Oran (Sea, one-way)`."""

    name: str
    kind: str
    one_way: bool
    place: Place


class Space(NamedTuple):
    name: str
    mentions: tuple[Mention, ...]
    row: Row


class Link(NamedTuple):
    """A one-way link leads from `a` to `b`."""

    a: str
    b: str
    kind: str = LAND
    one_way: bool = False


@dataclass(frozen=True)
class NeighbourList:
    spaces: tuple[Space, ...]

    @cached_property
    def _by_name(self) -> dict[str, Space]:
        return {fold(space.name): space for space in reversed(self.spaces)}

    def find(self, name: str) -> Space | None:
        return self._by_name.get(fold(name))

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """Each linked pair of known spaces, once. Where its ends disagree, the first counts."""
        links: dict[tuple[str, str], Link] = {}
        for space in self.spaces:
            for mention in space.mentions:
                other = self.find(mention.name)
                if other is None or fold(other.name) == fold(space.name):
                    continue
                if reverse := links.get((other.name, space.name)):
                    links[other.name, space.name] = reverse._replace(one_way=False)
                else:
                    link = Link(space.name, other.name, mention.kind, mention.one_way)
                    links.setdefault((space.name, other.name), link)
        return tuple(links.values())


def is_neighbour_list(table: Table) -> bool:
    return table.column(*NEIGHBOUR_COLUMNS) is not None


def neighbour_list(table: Table) -> NeighbourList:
    """Names come from the `name` column, or else from the first."""
    name_column = table.column("name") or table.columns[0]
    column = table.column(*NEIGHBOUR_COLUMNS)
    known = {fold(row.get(name_column)) for row in table.rows}
    return NeighbourList(
        tuple(
            Space(row.get(name_column), tuple(_mentions(row, column, known)), row)
            for row in table.rows
        )
    )


def _mentions(row: Row, column: str | None, known: Container[str]) -> Iterator[Mention]:
    place = row.place(column)
    for part in re.split(r"[;\n](?![^()\[\]]*[)\]])", row.get(column)):
        # A space's own name may hold a comma.
        is_one = fold(_mention(part.strip(), place, known).name) in known
        for entry in [part] if is_one else _COMMA_OUTSIDE_BRACKETS.split(part):
            if entry.strip():
                yield _mention(entry.strip(), place, known)


def _mention(entry: str, place: Place, known: Container[str]) -> Mention:
    marked = None if fold(entry) in known else _WITH_KIND.fullmatch(entry)
    if marked is None:
        return Mention(entry, LAND, False, place)
    words = [fold(word) for word in re.split("[,;]", marked[2]) if word.strip()]
    kind = ", ".join(word for word in words if word not in _ONE_WAY) or LAND
    return Mention(marked[1], kind, not _ONE_WAY.isdisjoint(words), place)
