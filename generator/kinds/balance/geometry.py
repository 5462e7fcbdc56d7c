"""Where the game's spaces and links lie, by the manifest entry that a board of any style has."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import Any, NamedTuple

from generator.diagnostics import KitError
from generator.geometry import Point, around
from generator.kinds.board.keys import Board
from generator.kinds.charts.data import Line
from generator.kinds.kind import Job
from generator.kinds.registry import listing_of
from generator.model.components import Component
from generator.model.names import fold
from generator.model.settings import Origin
from generator.play.balance.results import Border, border
from generator.play.game import Game

_MOST_NAMED = 60
_FEW = 12
_SPARSE = 0.3
"""Spaces that cover less of the map than this are only points."""
_DISC = 0.3
"""Of the usual distance to the nearest other space."""


class Geometry(NamedTuple):
    rings: Mapping[str, Sequence[Line]]
    centres: Mapping[str, Point]
    routes: Mapping[Border, Sequence[Line]]
    """Of the links that are no shared border."""
    is_printed: bool

    @property
    def is_crowded(self) -> bool:
        return len(self.centres) > _MOST_NAMED

    @property
    def height(self) -> float:
        """On the page, at most. Names need more room than numbers."""
        return 110 if self.is_crowded else min(135, 25 + 17 * math.sqrt(len(self.centres)))

    @property
    def is_small(self) -> bool:
        """Whether it reads well in half of a page's width."""
        box = around(point for rings in self.rings.values() for ring in rings for point in ring)
        return len(self.centres) <= _FEW or box.height > 1.2 * box.width


def board_geometry(game: Game, job: Job) -> Geometry:
    """A map that is not printed is laid out as a board would be; failing that, it is a grid."""
    for spec in _boards(game, job):
        try:
            entry = listing_of(spec, job._replace(findings=[])).map_entry
        except KitError:
            continue
        is_printed = spec in job.kit.settings.components.values()
        if found := entry and _from_entry(entry, game, is_printed):
            return _with_large_points(found)
    return _grid(game)


def _boards(game: Game, job: Job) -> Iterator[Component]:
    kit, table = job.kit, game.play.map
    boards = [spec for spec in kit.settings.components.values() if spec.kind == "board"]
    yield from (spec for spec in boards if kit.reads_table(spec, table))
    yield from (spec for spec in boards if not kit.reads_table(spec, table))
    yield Board(
        origin=Origin(path=("components", table)), table=table, style="points", legend=False
    )


def _from_entry(entry: Mapping[str, Any], game: Game, is_printed: bool) -> Geometry | None:
    """None if the board lacks one of the game's spaces."""
    names = {fold(name): name for name in game.start}
    spaces = {names[key]: s for s in entry["spaces"] if (key := fold(s["name"])) in names}
    if len(spaces) < len(names):
        return None
    routes: dict[Border, list[Line]] = {}
    for link in entry["links"]:
        a, b = names.get(fold(link["a"])), names.get(fold(link["b"]))
        if a and b and link.get("route"):
            # One that leaves by an edge of the board and returns by the other has two legs.
            lines = map(_line, link.get("legs") or [link["route"]])
            routes.setdefault(border(a, b), []).extend(lines)
    return Geometry(
        {n: [*map(_line, (*s["outlines"], *s.get("holes", ())))] for n, s in spaces.items()},
        {name: (space["stand"][0], space["stand"][1]) for name, space in spaces.items()},
        routes,
        is_printed,
    )


def _line(points: Sequence[Sequence[float]]) -> Line:
    return [(x, y) for x, y in points]


def _with_large_points(geometry: Geometry) -> Geometry:
    """At the scale of a page, a station would be too small to show a tint."""
    boxes = [around(p for ring in rings for p in ring) for rings in geometry.rings.values()]
    whole, centres = around(geometry.centres.values()), list(geometry.centres.values())
    covered = sum(box.width * box.height for box in boxes)
    is_all_round = all(abs(box.width / box.height - 1) < 0.05 for box in boxes)
    if not centres[1:] or not is_all_round or covered > _SPARSE * whole.width * whole.height:
        return geometry
    nearest = [min(math.dist(a, b) for b in centres if b is not a) for a in centres]
    usual = _DISC * median(nearest)
    rings = {
        name: [_disc(centre, max(box.width / 2, min(usual, 0.48 * room)))]
        for (name, centre), box, room in zip(geometry.centres.items(), boxes, nearest, strict=True)
    }
    return geometry._replace(rings=rings)


def _disc(centre: Point, radius: float) -> Line:
    turns = (math.tau * step / 36 for step in range(36))
    return [(centre[0] + radius * math.cos(t), centre[1] + radius * math.sin(t)) for t in turns]


def _grid(game: Game) -> Geometry:
    """Column by column, by the steps that it takes to get there from the first space."""
    steps = game.distances(list(game.start)[:1])
    names = [*steps, *(name for name in game.start if name not in steps)]
    rows = math.ceil(math.sqrt(len(names) / 1.6))
    centres = {name: (float(i // rows), float(i % rows)) for i, name in enumerate(names)}
    return Geometry({name: [_disc(at, 0.42)] for name, at in centres.items()}, centres, {}, False)
