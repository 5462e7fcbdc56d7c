"""From a brief to a finished map."""

from collections.abc import Callable, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from generator.geometry import Size
from generator.kinds.board.board_map import MIN_BORDER, BoardMap, Contact, MapSpace, is_open_land
from generator.kinds.board.keys import MAX_BOARD_SIDE
from generator.kinds.board.maps.brief import Brief, Pair
from generator.kinds.board.maps.ground import Ground
from generator.kinds.board.maps.panels import Panel, with_panels
from generator.kinds.board.maps.partition import SEEMS_TOUCHING, TOUCHING, contacts
from generator.kinds.board.maps.plan import Plan, plan
from generator.kinds.board.maps.routes import Router, straight_line
from generator.kinds.board.maps.seat import CRAMPED, CROWDED, Seat
from generator.kinds.board.maps.seating import fixed_spots, take_seats
from generator.kinds.board.maps.shapes import (
    as_area,
    as_line,
    disc,
    lines,
    points_of,
    without_specks,
    xy,
)
from generator.kinds.board.maps.stage import Stage, natural_size, stage
from generator.kinds.board.maps.territory import Territories, territories
from generator.kinds.board.maps.tints import choose_tints
from generator.model.neighbours import Link

LANE = 4.0
FEW_SPACES = 60
GROWTH = 1.13
GROWTH_WORK = 1200
"""Spaces seated in all, before a board of automatic size stops growing."""


def draw_map(brief: Brief, panels: Callable[[BoardMap], Sequence[Panel]]) -> BoardMap:
    """`panels` gives the title, the legend and their like for a map that has none yet."""
    planned = plan(brief)
    if brief.size is None:
        drawn = _grown(brief, planned).finished()
        return with_panels(drawn, panels(drawn))
    # Panels that find no room on the map get a strip below it, and the map makes way.
    size, strip = brief.size, 0.0
    for _ in range(3):
        drawn = _Draft(
            brief, stage(brief, planned, Size(size.width, size.height - strip))
        ).finished()
        board = with_panels(drawn, panels(drawn), size.height)
        if board.size.height <= size.height or strip >= size.height / 2:
            break
        strip = min(strip + board.size.height - size.height, size.height / 2)
    return board


def _grown(brief: Brief, planned: Plan) -> "_Draft":
    """On the smallest board, of a rising series, that seats every space."""
    for attempt in range(max(2, min(12, GROWTH_WORK // len(brief.sites)))):
        size = natural_size(brief, planned, GROWTH**attempt)
        draft = _Draft(brief, stage(brief, planned, size))
        is_choosy = attempt < 2 and not brief.on_earth and len(brief.sites) <= FEW_SPACES
        tolerance = CRAMPED if is_choosy else CROWDED
        is_short = any(seat.falls_short(brief.spot, tolerance) for seat in draft.seats)
        if max(size) >= MAX_BOARD_SIDE or not is_short:
            break
    return draft


class _Draft:
    def __init__(self, brief: Brief, staged: Stage) -> None:
        self.brief, self.stage = brief, staged
        self.found: Territories = territories(brief, staged)
        self.ground = Ground(staged.picture, self.found.land, self.found.shares)
        spots = fixed_spots(brief, staged) if brief.style == "points" else []
        for a, b in brief.pairs.values() if spots else ():
            line = straight_line(spots[a], spots[b])
            self.ground.paint(self.ground.lined, line.buffer(0.6, quad_segs=1), True)
        self.seats: list[Seat] = take_seats(brief, staged, self.ground, self.found.shares, spots)

    def finished(self) -> BoardMap:
        brief, names = self.brief, [site.name for site in self.brief.sites]
        pairs = {link: (min(pair), max(pair)) for link, pair in brief.pairs.items()}
        open_pairs = {pair for link, pair in pairs.items() if is_open_land(link)}
        for may_clear_lanes in (True, False):
            discs = [disc(seat.spot.centre, seat.spot.radius + 0.05) for seat in self.seats]
            shares = _less_foreign_spots(self.found.shares, discs)
            regions = [s if s.contains(d) else s | d for s, d in zip(shares, discs, strict=True)]
            met = contacts(
                regions if brief.style == "regions" else [],
                lambda pair: TOUCHING if pair in open_pairs else SEEMS_TOUCHING,
            )
            bordering = {pair for pair in open_pairs if pair in met and _is_border(regions, pair)}
            routed = [link for link, pair in pairs.items() if pair not in bordering]
            router = Router(brief, self.ground, self.seats, regions)
            routes = router.routes(routed, met)
            aground = [route.link for route in routes if router.is_aground(route)]
            if not (aground and may_clear_lanes and self._clear_lanes(aground, regions, met)):
                break
        middles = points_of((a.real.mean(), a.imag.mean()) for a in self.stage.anchors)
        tints = choose_tints(middles, [*met, *pairs.values()])
        seeds = self.found.seeds

        def contact(pair: Pair) -> Contact:
            return Contact(names[pair[0]], names[pair[1]], tuple(map(as_line, lines(met[pair]))))

        spaces = tuple(
            MapSpace(
                site.name,
                seat.spot,
                seat.labels,
                seat.capital,
                as_area(shares[i]),
                as_area(regions[i]),
                tuple(map(tuple, xy(seeds.at[seeds.owners == i]).round(2).tolist())),
                tints[i],
                site.is_sea,
                site.terrain,
                site.colour,
                site.icon,
            )
            for i, (site, seat) in enumerate(zip(brief.sites, self.seats, strict=True))
        )
        return BoardMap(
            size=self.stage.size,
            style=brief.style,
            picture=self.stage.picture,
            land=() if brief.has_background else as_area(self.found.land),
            has_water=brief.has_water,
            is_earth=brief.on_earth,
            spaces=spaces,
            links=brief.links,
            borders=tuple(contact(pair) for pair in met if pair in open_pairs),
            barriers=tuple(contact(pair) for pair in met if pair not in open_pairs),
            routes=tuple(routes),
        )

    def _clear_lanes(
        self, aground: list[Link], regions: list[BaseGeometry], met: dict[Pair, BaseGeometry]
    ) -> bool:
        """Seats everyone again, if it is only labels and spots that bar these routes' water."""
        self.ground.taken[:] = False
        specks = [Seat(seat.spot._replace(diameter=1), (), None, 0) for seat in self.seats]
        router = Router(self.brief, self.ground, specks, regions)
        lanes = [route for route in router.routes(aground, met) if not router.is_aground(route)]
        for lane in lanes:
            water = shapely.LineString(lane.line).buffer(LANE, quad_segs=2) - self.found.land
            self.ground.paint(self.ground.lined, water, True)
        if lanes:
            self.seats = take_seats(self.brief, self.stage, self.ground, self.found.shares, [])
        return bool(lanes)


def _less_foreign_spots(
    shares: list[BaseGeometry], discs: list[shapely.Polygon]
) -> list[BaseGeometry]:
    """An island's spot may lie in a sea space."""
    shares = list(shares)
    for spot, share in shapely.STRtree(shares).query(discs, "intersects").T.tolist():
        if spot != share:
            shares[share] = without_specks(shares[share] - discs[spot], 0.1)
    return shares


def _is_border(regions: list[BaseGeometry], pair: Pair) -> bool:
    """Whether one unbroken stretch is long enough, with something to spare."""
    shared = shapely.MultiLineString(lines(regions[pair[0]].boundary & regions[pair[1]].boundary))
    return any(line.length >= MIN_BORDER + 1 for line in lines(shapely.line_merge(shared)))
