"""Routes of spaces that leave by one side of the map and come back by the other.

Each becomes two tracks, from its cities to a gate at either edge, and they share its spaces.
A gate is a city that never moves and is not drawn. Its label names the far end.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from generator.geometry import Box, Size
from generator.kinds.board.board_map import Route, SpaceLabel
from generator.kinds.board.maps.request import LabelOption, MapRequest, Site
from generator.kinds.board.maps.shapes import Points
from generator.kinds.board.maps.wrapping import Gate, gates_for
from generator.kinds.board.railway.network import LANE_GAP, Tracks
from generator.model.links import Link

INSET = 3.0
"""From the edge to a gate's rim, and to its sign."""


@dataclass(frozen=True)
class Edges:
    request: MapRequest
    """With the gates as its last sites, and two legs in place of each link that wraps."""
    tracks: Tracks
    gates: tuple[Gate, ...] = ()
    legs: tuple[tuple[Link, Link, Link], ...] = ()

    @property
    def places(self) -> Points:
        return np.array([complex(*gate.spot.centre) for gate in self.gates], complex)

    def extended(self, route: Route) -> Route:
        for gate in self.gates:
            if gate.name in route.link.pair:
                return gate._replace(leg=route.link).extended(route)
        return route


def side_room(request: MapRequest, tracks: Tracks, wrapped: Sequence[Link], homes: Points) -> float:
    """What the map needs beyond its outermost cities, on each side."""
    pairs = {tuple(sorted(request.pairs[link])) for link in wrapped}
    lacking = [
        needs - np.ptp(homes.real) + np.ptp(homes[ends].real)
        for ends, needs in zip(tracks.ends, tracks.needs, strict=True)
        if tuple(ends) in pairs
    ]
    # The spaces may not halve evenly, and a sign needs room even where they are few.
    return float(max(*lacking, 30) / 2 + tracks.space.width / 2 + request.spot + 2 * INSET)


def with_edges(
    request: MapRequest, space: Size, wrapped: Sequence[Link], homes: Points, picture: Box
) -> Edges:
    lanes: dict[frozenset[str], list[Link]] = {}
    for link in wrapped:
        lanes.setdefault(link.pair, []).append(link)
    # A sign says "from" only if no lane leads out.
    firsts = tuple(k[0]._replace(one_way=len(k) == 1 and k[0].one_way) for k in lanes.values())
    apart = request.spot + max(map(len, lanes.values()), default=0) * space.height
    found = gates_for(replace(request, links=firsts), firsts, homes, picture, apart)
    widths = (max(request.spot, len(lanes[g.link.pair]) * (space.height + LANE_GAP)) for g in found)
    gates = [
        _at_the_edge(gate, homes[gate.space], width / 2, picture)
        for gate, width in zip(found, widths, strict=True)
    ]
    legs = []
    for two in zip(gates[::2], gates[1::2], strict=True):
        by_city = {request.sites[gate.space].name: gate for gate in two}
        for link in lanes[two[0].link.pair]:
            out, back = by_city[link.a], by_city[link.b]
            there, rest = (abs(complex(*g.spot.centre) - homes[g.space]) for g in (out, back))
            first = round((link.length or 0) * there / (there + rest))
            second = (link.length or 0) - first
            leaving = link._replace(b=out.name, length=first or None)
            legs.append((link, leaving, link._replace(a=back.name, length=second or None)))
    sites = (*request.sites, *(Site(g.name, (LabelOption(g.sign.block),)) for g in gates))
    staying = (link for link in request.links if link.pair not in lanes)
    cut = replace(request, sites=sites, links=(*staying, *(k for _, *two in legs for k in two)))
    signs = [complex(*gate.sign.box.centre) - complex(*gate.spot.centre) for gate in gates]
    return Edges(cut, Tracks(cut, space, signs), tuple(gates), tuple(legs))


def _at_the_edge(gate: Gate, city: complex, radius: float, picture: Box) -> Gate:
    """The sign lies on the side that the track does not turn to."""
    is_west, (width, height) = gate.edge < picture.centre[0], gate.sign.block.size
    x = gate.edge + (INSET + radius) * (1 if is_west else -1)
    left = gate.edge + INSET if is_west else gate.edge - INSET - width
    top = gate.spot.y + (radius + 1 if city.imag < gate.spot.y else -radius - 1 - height)
    sign = SpaceLabel(gate.sign.block, (round(left, 2), round(top, 2)))
    return gate._replace(spot=gate.spot._replace(x=round(x, 2)), sign=sign)
