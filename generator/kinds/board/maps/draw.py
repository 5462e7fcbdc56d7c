"""From a request to a finished map."""

from collections.abc import Callable, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from generator.geometry import Size
from generator.kinds.board.board_map import (
    MIN_BORDER,
    BoardMap,
    Contact,
    MapSpace,
    Spot,
    is_open_land,
)
from generator.kinds.board.keys import MAX_BOARD_SIDE
from generator.kinds.board.maps.board_grid import BoardGrid
from generator.kinds.board.maps.panel_placement import MapPanel, with_panels
from generator.kinds.board.maps.partition import SEEMS_TOUCHING, TOUCHING, contacts
from generator.kinds.board.maps.plan import MapPlan, ScaledPlan, natural_size, plan, scale_plan
from generator.kinds.board.maps.request import MapRequest, Pair
from generator.kinds.board.maps.routes import Router, straight_line
from generator.kinds.board.maps.shapes import (
    as_area,
    as_line,
    disc,
    lines,
    points_of,
    without_specks,
    xy,
)
from generator.kinds.board.maps.spots import (
    CRAMPED,
    CROWDED,
    SpotPlacement,
    SpotPlacer,
    fixed_spots,
)
from generator.kinds.board.maps.territory import Territories, choose_tints, territories
from generator.model.neighbours import Link

LANE = 4.0
FEW_SPACES = 60
GROWTH = 1.13
GROWTH_WORK = 1200
"""Spaces placed in all, before a board of automatic size stops growing."""


def draw_map(request: MapRequest, panels: Callable[[BoardMap], Sequence[MapPanel]]) -> BoardMap:
    """`panels` gives the title, the legend and their like for a map that has none yet."""
    planned = plan(request)
    if request.size is None:
        drawn = _grown(request, planned).finished()
        return with_panels(drawn, panels(drawn))
    # Panels that find no room on the map get a strip below it, and the map makes way.
    size, strip = request.size, 0.0
    for _ in range(3):
        scaled = scale_plan(request, planned, Size(size.width, size.height - strip))
        drawn = _Attempt(request, scaled).finished()
        board = with_panels(drawn, panels(drawn), size.height)
        if board.size.height <= size.height or strip >= size.height / 2:
            break
        strip = min(strip + board.size.height - size.height, size.height / 2)
    return board


def _grown(request: MapRequest, planned: MapPlan) -> "_Attempt":
    """On the smallest board, of a rising series, that has room for every space."""
    for attempt in range(max(2, min(12, GROWTH_WORK // len(request.sites)))):
        size = natural_size(request, planned, GROWTH**attempt)
        tried = _Attempt(request, scale_plan(request, planned, size))
        is_choosy = attempt < 2 and not request.on_earth and len(request.sites) <= FEW_SPACES
        tolerance = CRAMPED if is_choosy else CROWDED
        is_short = any(placed.falls_short(request.spot, tolerance) for placed in tried.placements)
        if max(size) >= MAX_BOARD_SIDE or not is_short:
            break
    return tried


class _Attempt:
    def __init__(self, request: MapRequest, scaled: ScaledPlan) -> None:
        self.request, self.scaled = request, scaled
        self.found: Territories = territories(request, scaled)
        self.grid = BoardGrid(scaled.picture, self.found.land, self.found.shares)
        spots = fixed_spots(request, scaled) if request.style == "points" else []
        for a, b in request.pairs.values() if spots else ():
            line = straight_line(spots[a], spots[b])
            self.grid.paint(self.grid.lined, line.buffer(0.6, quad_segs=1), True)
        self.placements = self._placed(spots)

    def _placed(self, spots: list[Spot]) -> list[SpotPlacement]:
        return SpotPlacer(
            self.request, self.scaled, self.grid, self.found.shares, spots
        ).place_all()

    def finished(self) -> BoardMap:
        request, names = self.request, [site.name for site in self.request.sites]
        pairs = {link: (min(pair), max(pair)) for link, pair in request.pairs.items()}
        open_pairs = {pair for link, pair in pairs.items() if is_open_land(link)}
        for may_clear_lanes in (True, False):
            discs = [disc(p.spot.centre, p.spot.radius + 0.05) for p in self.placements]
            shares = _less_foreign_spots(self.found.shares, discs)
            regions = [s if s.contains(d) else s | d for s, d in zip(shares, discs, strict=True)]
            met = contacts(
                regions if request.style == "regions" else [],
                lambda pair: TOUCHING if pair in open_pairs else SEEMS_TOUCHING,
            )
            bordering = {pair for pair in open_pairs if pair in met and _is_border(regions, pair)}
            routed = [link for link, pair in pairs.items() if pair not in bordering]
            router = Router(request, self.grid, self.placements, regions)
            routes = router.routes(routed, met)
            aground = [route.link for route in routes if router.is_aground(route)]
            if not (aground and may_clear_lanes and self._clear_lanes(aground, regions, met)):
                break
        middles = points_of((a.real.mean(), a.imag.mean()) for a in self.scaled.anchors)
        tints = choose_tints(middles, [*met, *pairs.values()])
        seeds = self.found.seeds

        def contact(pair: Pair) -> Contact:
            return Contact(names[pair[0]], names[pair[1]], tuple(map(as_line, lines(met[pair]))))

        spaces = tuple(
            MapSpace(
                site.name,
                placed.spot,
                placed.labels,
                placed.capital,
                as_area(shares[i]),
                as_area(regions[i]),
                tuple(map(tuple, xy(seeds.at[seeds.owners == i]).round(2).tolist())),
                tints[i],
                site.is_sea,
                site.terrain,
                site.colour,
                site.icon,
                site.owner,
            )
            for i, (site, placed) in enumerate(zip(request.sites, self.placements, strict=True))
        )
        return BoardMap(
            size=self.scaled.size,
            style=request.style,
            picture=self.scaled.picture,
            land=() if request.has_background else as_area(self.found.land),
            has_water=request.has_water,
            is_earth=request.on_earth,
            spaces=spaces,
            links=request.links,
            borders=tuple(contact(pair) for pair in met if pair in open_pairs),
            barriers=tuple(contact(pair) for pair in met if pair not in open_pairs),
            routes=tuple(routes),
        )

    def _clear_lanes(
        self, aground: list[Link], regions: list[BaseGeometry], met: dict[Pair, BaseGeometry]
    ) -> bool:
        """Places all spaces again, if it is only labels and spots that bar these routes' water."""
        self.grid.taken[:] = False
        specks = [SpotPlacement(p.spot._replace(diameter=1), (), None, 0) for p in self.placements]
        router = Router(self.request, self.grid, specks, regions)
        lanes = [route for route in router.routes(aground, met) if not router.is_aground(route)]
        for lane in lanes:
            water = shapely.LineString(lane.line).buffer(LANE, quad_segs=2) - self.found.land
            self.grid.paint(self.grid.lined, water, True)
        if lanes:
            self.placements = self._placed([])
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
