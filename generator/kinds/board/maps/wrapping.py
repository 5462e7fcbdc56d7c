"""Links that leave by one side of the map and come back by the other.

Each is routed as two legs, from its spaces to a gate at either edge. A gate is a site without
land, whose label names the far end.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from generator.diagnostics import Finding, Place, error, warning
from generator.geometry import Box
from generator.kinds.board.board_map import BoardMap, Route, SpaceLabel, Spot
from generator.kinds.board.maps.request import MapRequest, Site
from generator.kinds.board.maps.shapes import Points, disc, from_area, rectangle
from generator.model.links import Link

SIGN_MARGIN = 3.0
ABOVE_LINE = 2.6
_GATE = "\0"
"""No space's name holds this."""


class Gate(NamedTuple):
    link: Link
    leg: Link
    space: int
    spot: Spot
    sign: SpaceLabel
    edge: float

    @property
    def name(self) -> str:
        return self.leg.b if self.leg.b.startswith(_GATE) else self.leg.a

    def extended(self, route: Route) -> Route:
        """On under the sign, to the very edge."""
        tail = (self.spot.centre, (self.edge, self.spot.y))
        line = (*route.line, *tail) if self.name == self.leg.b else (*tail[::-1], *route.line)
        return route._replace(line=line)


def gates_for(
    request: MapRequest, links: tuple[Link, ...], homes: Points, picture: Box, room: float = 0
) -> list[Gate]:
    """Two for each link, that of its `a` first, both at one height. Each has `room` to spare."""

    def ends(link: Link) -> list[int]:
        return sorted(request.pairs[link], key=lambda i: homes[i].real)

    def height(link: Link) -> float:
        west, east = homes[ends(link)]
        before, after = west.real - picture.x, picture.right - east.real
        return float((west.imag * after + east.imag * before) / (before + after))

    gates: list[Gate] = []
    for number, link in enumerate(sorted(links, key=height)):
        west, east = ends(link)
        names = (request.sites[i].name for i in (east, west))
        signs = [request.sign(name, link.one_way and name == link.a) for name in names]
        tall = max(sign.size.height for sign in signs) + ABOVE_LINE + 6 + room
        widths = [sign.size.width + 2 * SIGN_MARGIN for sign in signs]
        ys = np.arange(picture.y + tall, max(picture.bottom - 6 - room, picture.y + tall + 1))
        costs = np.abs(ys - height(link))
        for gate in gates:
            costs += 1e4 * (np.abs(ys - gate.spot.y) < tall + 2)
        reach = request.spot / 2 + 6
        is_near = homes.real < picture.x + widths[0] + reach
        for home in homes[is_near | (homes.real > picture.right - widths[1] - reach)]:
            costs += 1e3 * (np.abs(ys - tall / 3 - home.imag) < reach + tall / 3)
        y, made = round(float(ys[costs.argmin()]), 2), {}
        sides = ((west, picture.x, 1), (east, picture.right, -1))
        for (space, edge, inwards), sign, width in zip(sides, signs, widths, strict=True):
            x, name = round(edge + inwards * width, 2), f"{_GATE}{number} {space}"
            at = round(min(edge, x) + SIGN_MARGIN, 2), round(y - ABOVE_LINE - sign.size.height, 2)
            leg = (
                link._replace(b=name) if space == request.pairs[link][0] else link._replace(a=name)
            )
            made[space] = Gate(
                link, leg, space, Spot(x, y, 1), SpaceLabel(sign, at), round(edge, 2)
            )
        gates += (made[space] for space in request.pairs[link])
    return gates


def with_gates(request: MapRequest, gates: list[Gate]) -> MapRequest:
    """`request` has only the links that stay on the map."""
    sites = (*request.sites, *(Site(gate.name, ()) for gate in gates))
    return replace(request, sites=sites, links=(*request.links, *(gate.leg for gate in gates)))


def without_legs(board: BoardMap) -> BoardMap:
    """What stays on the map."""
    gone = {link for three in board.legs for link in three}
    return replace(
        board,
        links=tuple(link for link in board.links if link not in gone),
        routes=tuple(route for route in board.routes if route.link not in gone),
    )


def verify_legs(board: BoardMap, places: Mapping[str, Place]) -> Iterator[Finding]:
    """Each starts in its space and ends at an edge, opposite the other; it touches nothing."""
    if not board.legs:
        return
    lines = {route.link: route.line for route in board.routes}
    slots = {route.link: len(route.slots) for route in board.routes}
    regions = {space.name: from_area(space.outlines) for space in board.spaces}
    things = [disc(space.spot.centre, space.spot.radius - 0.3) for space in board.spaces]
    things += [rectangle(label.box) for space in board.spaces for label in space.labels]
    things += [rectangle(panel.box) for panel in board.panels]
    for link, first, second in board.legs:
        out, back, place = lines[first], lines[second], places[link.a]
        named = f"The route {link.a} – {link.b}"
        ends = ((link.a, out[0]), (link.b, back[-1]))
        is_apart = (
            abs(out[-1][0] - back[0][0]) < board.picture.width - 1 or out[-1][1] != back[0][1]
        )
        is_short = board.route_space and slots[first] + slots[second] != (link.length or 0)
        if (
            is_apart
            or is_short
            or any(regions[name].distance(shapely.Point(end)) > 1 for name, end in ends)
        ):
            hint = "Set wrap = false, and please report this."
            yield error("map-untrue", f"{named} stops short.", place, hint, link.a)
        elif shapely.intersects(shapely.MultiLineString([out, back]), things).any():
            message = f"{named} runs into a spot or a label on its way to the edge."
            yield warning("map-crowded", message, place, "Give the board a larger size.", link.a)
