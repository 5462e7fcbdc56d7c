"""The headers of an edge list: a table with a row for each link."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from generator.model.table import Table, column_key

SPACES_COLUMNS = (
    *("length", "spaces", "trains", "cars", "segments", "steps", "distance", "dist", "len"),
    *("route length", "länge", "felder", "entfernung", "longueur", "longitud"),
)
COST_COLUMNS = (
    *("cost", "weight", "price", "toll", "fare", "time", "minutes", "days", "km", "miles"),
    *("connection cost", "move cost", "movement cost", "kosten", "coût", "coste"),
)
COLOUR_COLUMNS = ("colour", "color", "route colour", "route color", "farbe", "couleur")
_FIRST_COLOURS, _SECOND_COLOURS = (
    [
        name
        for word in ("colour", "color")
        for name in (f"{word} {n}", f"{word}{n}", f"{word} {x}", f"{nth} {word}")
    ]
    for n, x, nth in ((1, "a", "first"), (2, "b", "second"))
)
DOUBLE_COLUMNS = ("double", "double route", "is double", "parallel", "doppelt")
KIND_COLUMNS = ("kind", "type", "route type", "link type", "mode", "transport", "art", "typ")
ONE_WAY_COLUMNS = ("one way", "oneway", "directed")
FLAG_COLUMNS = ("tunnel", "ferry", "bridge", "sea", "road", "river")
"""A yes in one of these gives the link that kind."""

_DIRECTIONS = (
    *(("from", "to"), ("source", "target"), ("source", "destination"), ("source", "dest")),
    *(("origin", "destination"), ("origin", "dest"), ("src", "dst"), ("src", "dest")),
    *(("start", "end"), ("start", "destination"), ("start", "finish"), ("departure", "arrival")),
    *(("von", "nach"), ("start", "ziel"), ("de", "à"), ("de", "vers"), ("départ", "arrivée")),
    *(("origen", "destino"), ("desde", "hasta"), ("da", "a"), ("van", "naar")),
)
_NUMBERINGS = (("a", "b"), ("1", "2"), ("one", "two"), ("first", "second"), ("u", "v"))
_PLACES = (
    *("city", "town", "station", "stop", "node", "vertex", "space", "place", "location", "point"),
    *("region", "territory", "area", "zone", "country", "province", "state", "realm", "room"),
    *("port", "planet", "system", "island", "site", "end", "endpoint", "stadt", "ort", "ville"),
)
_BESIDE = (
    *("neighbour", "neighbor", "adjacent", "adjacent to", "borders", "border", "connects to"),
    *("connected to", "connection", "connections", "leads to", "next to"),
)


class EdgeColumns(NamedTuple):
    start: str
    end: str
    length: str | None
    colour: str | None
    second_colour: str | None
    double: str | None
    kind: str | None
    one_way: str | None
    flags: tuple[str, ...]

    @property
    def used(self) -> list[str]:
        return [*filter(None, self[:-1]), *self.flags]

    @property
    def is_cost(self) -> bool:
        return column_key(self.length or "") in COST_COLUMNS


@lru_cache(maxsize=256)
def end_headers(headers: tuple[str, ...]) -> tuple[str, str] | None:
    """The two that say where a link starts and ends, such as `City A` and `City B`."""
    words = {header: _words(header) for header in headers[:20]}
    for one, other in combinations(words, 2):
        for start, end in ((one, other), (other, one)):
            if _are_ends(words[start], words[end]):
                return start, end
    return None


def _words(header: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header)
    return re.findall(r"[^\W\d_]+|\d+", column_key(spaced))


def _are_ends(start: Sequence[str], end: Sequence[str]) -> bool:
    shared = set(start) & set(end)
    own = tuple(" ".join(word for word in words if word not in shared) for words in (start, end))
    is_of_places = not shared.isdisjoint(_PLACES)
    if own in _DIRECTIONS:
        return is_of_places or shared <= {"id", "name"}
    if own in _NUMBERINGS or own == ("", "2"):
        return is_of_places
    return " ".join(start) in (*_PLACES, "name") and " ".join(end) in _BESIDE


def edge_columns(table: Table, hide: Collection[str] = ()) -> EdgeColumns:
    """Without the usual headers, the first two columns are the ends."""
    start, end = end_headers(table.columns) or table.columns[:2]
    # A unit may follow, as in "Distance (km)".
    others = {
        column_key(column.partition("(")[0]): column
        for column in reversed(table.columns)
        if column not in (start, end, *table.hidden, *map(table.column, hide))
    }

    def first(*usual: str) -> str | None:
        return next((others[header] for header in usual if header in others), None)

    return EdgeColumns(
        start,
        end,
        first(*SPACES_COLUMNS, *COST_COLUMNS),
        first(*COLOUR_COLUMNS, *_FIRST_COLOURS),
        first(*_SECOND_COLOURS),
        first(*DOUBLE_COLUMNS),
        first(*KIND_COLUMNS),
        first(*ONE_WAY_COLUMNS),
        tuple(filter(None, map(first, FLAG_COLUMNS))),
    )
