"""Holds a finished map against its neighbour list.

This measures the final geometry afresh, and shares no reasoning with the code that made it.
"""

import math
from collections.abc import Iterator, Mapping

import shapely
from shapely import LineString, MultiLineString, Point
from shapely.geometry.base import BaseGeometry

from generator.diagnostics import Finding, Place, counted, error, warning
from generator.kinds.board.board_map import (
    MIN_BORDER,
    PORTAGE,
    BoardMap,
    Route,
    is_open_land,
    needs_a_line,
)
from generator.kinds.board.maps.joining import cuts
from generator.kinds.board.maps.shapes import from_area, polygons, rectangle
from generator.kinds.board.maps.wrapping import verify_legs, without_legs
from generator.model.link_colours import ANY
from generator.model.links import SEA, Link
from generator.model.names import sentence

HAIR = 0.05
SPECK = 10.0
ANCHOR_SLACK = 5.5
MORE_ROOM = "Give the board a larger size, or move the spaces apart."
ROUTE_ROOM = (
    "Check its length against those of the routes around it. Or try another seed, a larger size, "
    'a smaller route_space, or lengths = "cost".'
)
OTHER_SEED = "Move one of the spaces a little, or try another seed; and please report this."


def verify(
    board: BoardMap, links: tuple[Link, ...], spot: float, places: Mapping[str, Place]
) -> list[Finding]:
    """`spot` is the diameter that each space needs, and `places` says where each is typed."""
    wrapped = {link for link, *_ in board.legs}
    checker = _MapChecker(without_legs(board), tuple(k for k in links if k not in wrapped), places)
    return [
        *checker.links_shown(),
        *checker.route_spaces(board),
        *checker.barriers(),
        *checker.coasts(),
        *checker.realms(),
        *checker.tints(),
        *checker.spots(spot),
        *checker.collisions(),
        *verify_legs(board, places),
    ]


class _MapChecker:
    def __init__(self, board: BoardMap, links: tuple[Link, ...], places: Mapping[str, Place]):
        self.board, self.links, self.places = board, links, places
        self.spaces = {space.name: space for space in board.spaces}
        self.regions = {space.name: from_area(space.outlines) for space in board.spaces}
        self.land = from_area(board.land)
        names, shapes = list(self.regions), list(self.regions.values())
        near = shapely.STRtree(shapes).query(shapes, "dwithin", HAIR).T.tolist()
        self.touching = {
            frozenset((names[i], names[j])): shapes[i].boundary & shapes[j].boundary
            for i, j in sorted(near)
            if i < j and board.style == "regions"
        }

    def _untrue(self, name: str, message: str) -> Finding:
        return error("map-untrue", message, self.places[name], OTHER_SEED, name)

    def links_shown(self) -> Iterator[Finding]:
        routes = {route.link: route for route in self.board.routes}
        for link in self.links:
            edge = self.touching.get(frozenset((link.a, link.b)))
            route = routes.pop(link, None)
            if route is None:
                if needs_a_line(link) or edge is None or edge.length < MIN_BORDER:
                    yield self._untrue(link.a, f"The map does not show {_named(link)}.")
                continue
            ends = ((route.line[0], link.a), (route.line[-1], link.b))
            if any(self.regions[name].distance(Point(end)) > 1 for end, name in ends):
                yield self._untrue(link.a, f"The route {_named(link)} stops short.")
            if link.kind == SEA and self.board.has_water:
                yield from self._by_water(route)
        for link in routes:
            yield self._untrue(link.a, f"The map shows {_named(link)}, which is not listed.")

    def route_spaces(self, board: BoardMap) -> Iterator[Finding]:
        """As many as the link is long, all of one size, on its line, and clear of all else."""
        size, whole = board.route_space, {leg: k for k, *legs in board.legs for leg in legs}
        for leg, line, slots, badge in board.routes:
            link = whole.get(leg, leg)
            sides = [sorted(map(math.dist, slot, (*slot[1:], slot[0]))) for slot in slots]
            is_true = len(slots) == ((leg.length or 0) if size else 0) and all(
                abs(side - wanted) < HAIR
                for own in sides
                for side, wanted in zip(own, sorted(2 * list(size or ())), strict=True)
            )
            is_told = bool(slots or badge) or (leg.length is None and leg.colour in ("", ANY))
            if not (is_true and is_told):
                yield self._untrue(link.a, f"The route {_named(link)} is not drawn as listed.")
            elif not all(LineString(line).intersects(shapely.Polygon(slot)) for slot in slots):
                yield self._untrue(link.a, f"A space of {_named(link)} lies off its route.")
        routes = [r._replace(link=whole.get(r.link, r.link)) for r in board.routes]
        owners = [route.link for route in routes for _ in route.slots]
        shapes = [shapely.Polygon(slot) for route in routes for slot in route.slots]
        things: list[tuple[str, Link | None, BaseGeometry]] = [
            (f"the route {_named(link)}", None, s) for link, s in zip(owners, shapes, strict=True)
        ]
        things += [(f"the route {_named(r.link)}", r.link, LineString(r.line)) for r in routes]
        things += [(what, None, shape) for _, what, shape in self._solids()]
        things.append(("the edge of the board", None, rectangle(self.board.picture).exterior))
        met = shapely.STRtree(shapes).query([shape for *_, shape in things], "intersects")
        clashes = [
            (owners[j], things[i][0])
            for i, j in sorted(met.T.tolist())
            if i > j and things[i][1] != owners[j]
        ]
        if clashes:
            link, other = clashes[0]
            other = "each other" if other == f"the route {_named(link)}" else other
            message = f"The spaces of {_named(link)} find no room, and run into {other}."
            if more := len({link.pair for link, _ in clashes}) - 1:
                message += f" The same goes for {counted(more, 'other route')}."
            yield error("route-does-not-fit", message, self.places[link.a], ROUTE_ROOM, link.a)

    def _by_water(self, route: Route) -> Iterator[Finding]:
        line, link = LineString(route.line), route.link
        ashore = line & self.land
        abroad = (ashore - self.regions[link.a] - self.regions[link.b]).length
        if self.board.style == "regions" and (
            abroad > PORTAGE or ashore.length > line.length - HAIR
        ):
            message = f"The sea route {_named(link)} finds no way by water, and crosses land."
            hint = "Give both a coast on one sea, try another seed, or use another kind of link."
            yield warning("sea-route-over-land", message, self.places[link.a], hint, link.a)

    def barriers(self) -> Iterator[Finding]:
        crossable = {frozenset((k.a, k.b)) for k in self.links if is_open_land(k)}
        drawn = {frozenset((b.a, b.b)): MultiLineString(b.lines) for b in self.board.barriers}
        for pair, edge in self.touching.items():
            a, b = sorted(pair)
            if pair in crossable and pair in drawn:
                yield self._untrue(a, f"A barrier parts {a} and {b}, which are neighbours.")
            elif pair not in crossable and not (
                pair in drawn and (edge - drawn[pair].buffer(0.5, quad_segs=2)).length < 0.5
            ):
                yield self._untrue(a, f"{a} and {b} touch, with no link and no barrier.")

    def coasts(self) -> Iterator[Finding]:
        """Each part of a territory holds one of its own points, or is an island of its own."""
        masses = polygons(self.land)
        islands = shapely.STRtree(masses)
        for space in self.board.spaces if masses else ():
            own = shapely.MultiPoint(space.anchors)
            parts = [] if space.is_sea else polygons(from_area(space.territory))
            for part in parts:
                # Rounding may have pinched a tip off the rest.
                if (
                    part.distance(own) > ANCHOR_SLACK
                    and shapely.dwithin(part, parts, HAIR).sum() < 2
                ):
                    mass = masses[islands.nearest(part.representative_point())]
                    if part.area < 0.95 * mass.area - 1:
                        yield self._untrue(space.name, f"{space.name} spills onto a foreign coast.")

    def realms(self) -> Iterator[Finding]:
        lands = [from_area(() if space.is_sea else space.territory) for space in self.board.spaces]
        for owner in sorted({cut.owner for cut in cuts(self.land, lands) if cut.part.area > SPECK}):
            name = self.board.spaces[owner].name
            message = f"{name} lies in two parts, with no way round the land of others."
            hint = "Move or remove the anchor in the smaller part, or add anchors between the two."
            yield warning("realm-in-two", message, self.places[name], hint, name)

    def tints(self) -> Iterator[Finding]:
        for pair in self.touching:
            a, b = (self.spaces[name] for name in sorted(pair))
            if a.tint == b.tint:
                yield self._untrue(a.name, f"{a.name} and {b.name} touch, and share a tint.")

    def spots(self, needed: float) -> Iterator[Finding]:
        names, regions = list(self.regions), shapely.STRtree(list(self.regions.values()))
        edge = rectangle(self.board.picture).exterior
        for name, space in self.spaces.items():
            centre, radius = Point(space.spot.centre), space.spot.radius
            if space.spot.diameter < needed - HAIR:
                message = (
                    f"{name} has room for a spot of {round(space.spot.diameter, 1):g} mm, "
                    f"but needs {round(needed, 1):g} mm."
                )
                yield warning("spot-too-small", message, self.places[name], MORE_ROOM, name)
            if not self.regions[name].covers(centre.buffer(radius * 0.99)):
                yield self._untrue(name, f"The spot of {name} lies outside its region.")
            if edge.distance(centre) < radius - HAIR:
                yield self._collision(name, f"The spot of {name}", "the edge of the board")
            for other in sorted(regions.query(centre, "dwithin", radius - HAIR).tolist()):
                if names[other] != name:
                    yield self._collision(name, f"The spot of {name}", names[other])

    def _solids(self) -> list[tuple[str, str, BaseGeometry]]:
        """Each with the space that it is reported at, and what it is called."""
        first = self.board.spaces[0].name
        things: list[tuple[str, str, BaseGeometry]] = []
        for name, space in self.spaces.items():
            spot = Point(space.spot.centre).buffer(space.spot.radius * 0.99 - HAIR)
            things.append((name, f"the spot of {name}", spot))
            things += [(name, f"the label of {name}", rectangle(k.box)) for k in space.labels]
            if space.capital and not spot.contains(Point(space.capital)):
                things.append((name, f"the capital of {name}", Point(space.capital).buffer(1)))
        things += [
            (first, "the title, legend or track", rectangle(p.box)) for p in self.board.panels
        ]
        return things

    def collisions(self) -> Iterator[Finding]:
        things = self._solids()
        solid = len(things)
        things += [
            (route.link.a, f"the badge of {_named(route.link)}", rectangle(route.badge))
            for route in self.board.routes
            if route.badge
        ]
        things += [
            (route.link.a, f"the route {_named(route.link)}", LineString(route.line))
            for route in self.board.routes
        ]
        shapes = [shape for _, _, shape in things]
        for i, j in sorted(shapely.STRtree(shapes[:solid]).query(shapes, "intersects").T.tolist()):
            if j < i:
                name, what, _ = things[i]
                yield self._collision(name, sentence(what), things[j][1])
        yield from self._misplaced_labels()

    def _misplaced_labels(self) -> Iterator[Finding]:
        ashore = [name for name, space in self.spaces.items() if not space.is_sea]
        regions = shapely.STRtree([self.regions[name] for name in ashore])
        frame = rectangle(self.board.picture)
        for name, space in self.spaces.items():
            box = rectangle(space.labels[0].box)
            if not frame.covers(box):
                yield self._collision(name, f"The label of {name}", "the edge of the board")
            for other in (ashore[i] for i in sorted(regions.query(box, "intersects").tolist())):
                if other != name and (box & self.regions[other]).area > box.area / 4:
                    yield self._collision(name, f"The label of {name}", other)

    def _collision(self, name: str, this: str, that: str) -> Finding:
        message = f"{this} runs into {that}."
        return warning("map-crowded", message, self.places[name], MORE_ROOM, name)


def _named(link: Link) -> str:
    return f"{link.a} – {link.b}"
