"""From a request to a finished map."""

from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box, Size
from generator.kinds.board.board_map import (
    MIN_BORDER,
    BoardMap,
    Contact,
    MapSpace,
    Spot,
    is_open_land,
    needs_a_line,
)
from generator.kinds.board.keys import MAX_BOARD_SIDE, BoardStyle
from generator.kinds.board.layout import Layout
from generator.kinds.board.maps.board_grid import BoardGrid
from generator.kinds.board.maps.holding import (
    Ground,
    arrangement,
    held_plan,
    kept_placements,
    record,
    stored_box,
)
from generator.kinds.board.maps.leaders import leaders, place_leader
from generator.kinds.board.maps.panel_placement import Panels, with_panels
from generator.kinds.board.maps.partition import SEEMS_TOUCHING, TOUCHING, contacts
from generator.kinds.board.maps.plan import MapPlan, plan
from generator.kinds.board.maps.request import MapRequest, Pair
from generator.kinds.board.maps.routes import Router, in_lane, straight_line
from generator.kinds.board.maps.scaling import ScaledPlan, natural_size, scale_plan, suits_points
from generator.kinds.board.maps.shapes import (
    as_area,
    as_line,
    disc,
    lines,
    points_of,
    rectangle,
    without_specks,
    xy,
)
from generator.kinds.board.maps.spots import (
    CLEARANCE,
    CRAMPED,
    CROWDED,
    SpotPlacement,
    SpotPlacer,
    fixed_spots,
)
from generator.kinds.board.maps.territory import Territories, choose_tints, territories
from generator.kinds.board.maps.wrapping import Gate, gates_for, with_gates
from generator.model.links import Link

LANE = 4.0
FEW_SPACES = 60
GROWTH = 1.13
GROWTH_WORK = 1200
"""Spaces placed in all, before a board of automatic size stops growing."""


def draw_map(request: MapRequest, panels: Panels) -> BoardMap:
    """`panels` gives the title, the legend and their like for a map that has none yet."""
    held = None
    if earlier := request.held:
        styled = _in_style(request, earlier.style) if request.may_choose_style else request
        held = held_plan(styled, earlier)
        if held and not request.has_new_frame and (same := _held(styled, held, earlier, panels)):
            return same
    planned = plan(request, arrangement(request, held))
    if request.may_choose_style and suits_points(request, planned):
        request = _in_style(request, "points")
    if request.size is None:
        return _with_panels(_grown(request, planned), panels)
    # Panels that find no room on the map get a strip below it, and the map makes way.
    size, strip = request.size, 0.0
    for _ in range(3):
        scaled = scale_plan(request, planned, Size(size.width, size.height - strip))
        board = _with_panels(_Attempt(request, scaled), panels)
        if board.size.height <= size.height or strip >= size.height / 2:
            break
        strip = min(strip + board.size.height - size.height, size.height / 2)
    return board


def _in_style(request: MapRequest, style: BoardStyle) -> MapRequest:
    if style == request.style:
        return request
    sites = tuple(site._replace(capital=None) for site in request.sites)
    return replace(request, style=style, sites=sites)


def _held(
    request: MapRequest, held: ScaledPlan, earlier: Layout, panels: Panels
) -> BoardMap | None:
    """None if the map needs another size."""
    tried = _Attempt(request, held, earlier)
    if not request.size and tried.shortfall(CROWDED) > earlier.shortfall:
        return None
    board = _with_panels(tried, panels)
    return board if not request.size or board.size.fits_in(request.size) else None


def _with_panels(attempt: "_Attempt", panels: Panels) -> BoardMap:
    drawn, size, earlier = attempt.finished(), attempt.request.size, attempt.earlier
    board = with_panels(
        drawn, panels(drawn), size and size.height, earlier.panels if earlier else ()
    )
    boxes = tuple(stored_box(panel.box) for panel in board.panels[len(drawn.panels) :])
    return replace(board, layout=drawn.layout and replace(drawn.layout, panels=boxes))


def _grown(request: MapRequest, planned: MapPlan) -> "_Attempt":
    """On the smallest board, of a rising series, that has room for every space."""
    for attempt in range(max(2, min(12, GROWTH_WORK // len(request.sites)))):
        size = natural_size(request, planned, GROWTH**attempt)
        tried = _Attempt(request, scale_plan(request, planned, size))
        is_choosy = attempt < 2 and not request.on_earth and len(request.sites) <= FEW_SPACES
        if max(size) >= MAX_BOARD_SIDE or not tried.shortfall(CRAMPED if is_choosy else CROWDED):
            break
    return tried


class _Attempt:
    def __init__(self, whole: MapRequest, scaled: ScaledPlan, earlier: Layout | None = None):
        """`earlier` is a layout in the same frame, whose spots and labels stay where they can."""
        self.whole, self.scaled, self.earlier = whole, scaled, earlier
        staying = tuple(link for link in whole.links if link not in scaled.wrapped)
        self.request = request = replace(whole, links=staying)
        self.gates = gates_for(whole, scaled.wrapped, scaled.homes, scaled.picture)
        self.found: Territories = territories(request, scaled)
        self.grid = BoardGrid(scaled.picture, self.found.land, self.found.shares)
        spots = fixed_spots(request, scaled) if request.style == "points" else []
        ways = [
            in_lane(request, k, spots[a], spots[b]) for k, (a, b) in request.pairs.items() if spots
        ]
        ways += [straight_line(spots[g.space], g.spot) for g in self.gates if spots]
        strokes = [way.buffer(0.6, quad_segs=1) for way in ways]
        for spot, place in zip(spots, scaled.given, strict=False):
            strokes += [shapely.LineString(k).buffer(1.2) for k in place_leader(spot, place)]
        for stroke in strokes:
            self.grid.paint(self.grid.lined, stroke, True)
        others = [disc(spot.centre, spot.radius) for spot in spots]
        self.ground = Ground(
            self.found.shares,
            [*shapely.buffer(strokes, CLEARANCE), *others, *map(_gate_area, self.gates)],
        )
        self.kept = kept_placements(whole, scaled, earlier, self.ground, spots) if earlier else {}
        self.placements = self._placed(spots)

    def shortfall(self, tolerance: float) -> int:
        return sum(placed.falls_short(self.request.spot, tolerance) for placed in self.placements)

    def _clear_grid(self) -> None:
        self.grid.taken[:] = False
        for gate in self.gates:
            self.grid.paint(self.grid.taken, _gate_area(gate), True)

    def _placed(self, spots: list[Spot]) -> list[SpotPlacement]:
        self._clear_grid()
        return SpotPlacer(
            self.request, self.scaled, self.grid, self.found.shares, spots, self.kept
        ).place_all()

    def _router(self, placements: list[SpotPlacement], regions: list[BaseGeometry]) -> Router:
        gates = [SpotPlacement(gate.spot, (gate.sign,), None, 0) for gate in self.gates]
        posts = [disc(gate.spot.centre, gate.spot.radius) for gate in self.gates]
        request = with_gates(self.request, self.gates)
        return Router(request, self.grid, [*placements, *gates], [*regions, *posts])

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
            routed = [
                link for link, pair in pairs.items() if pair not in bordering or needs_a_line(link)
            ]
            router = self._router(self.placements, regions)
            routes = router.routes([*routed, *(gate.leg for gate in self.gates)], met)
            aground = [route.link for route in routes if router.is_aground(route)]
            is_worse = len(aground) > (self.earlier.aground if self.earlier else 0)
            if not (is_worse and may_clear_lanes and self._clear_lanes(aground, regions, met)):
                break
        middles = points_of((a.real.mean(), a.imag.mean()) for a in self.scaled.anchors)
        before = [request.held and request.held.spaces.get(name) for name in names]
        kept = {i: was.tint for i, was in enumerate(before) if was and was.tint is not None}
        tints = choose_tints(middles, [*met, *pairs.values()], kept)
        gates = {gate.leg: gate for gate in self.gates}
        layout = record(self.whole, self.scaled, self.placements, tints, self.ground)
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
                leaders(
                    placed,
                    shares[i],
                    complex(self.scaled.given[i]),
                    self.scaled.places[i] != self.scaled.homes[i],
                    request.style == "points",
                ),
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
            links=self.whole.links,
            borders=tuple(contact(pair) for pair in met if pair in open_pairs),
            barriers=tuple(contact(pair) for pair in met if pair not in open_pairs),
            routes=tuple(gates[r.link].extended(r) if r.link in gates else r for r in routes),
            panels=tuple(gate.sign for gate in self.gates),
            legs=tuple(
                (out.link, out.leg, back.leg)
                for out, back in zip(self.gates[::2], self.gates[1::2], strict=True)
            ),
            layout=replace(layout, shortfall=self.shortfall(CROWDED), aground=len(aground)),
        )

    def _clear_lanes(
        self, aground: list[Link], regions: list[BaseGeometry], met: dict[Pair, BaseGeometry]
    ) -> bool:
        """Places all spaces again, if it is only labels and spots that bar these routes' water."""
        self._clear_grid()
        specks = [SpotPlacement(p.spot._replace(diameter=1), (), None, 0) for p in self.placements]
        router = self._router(specks, regions)
        lanes = [route for route in router.routes(aground, met) if not router.is_aground(route)]
        for lane in lanes:
            water = shapely.LineString(lane.line).buffer(LANE, quad_segs=2) - self.found.land
            self.grid.paint(self.grid.lined, water, True)
            self.kept = {
                i: placed
                for i, placed in self.kept.items()
                if not water.intersects(placed.footprint()).any()
            }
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


def _gate_area(gate: Gate) -> BaseGeometry:
    """Its sign, and the line below that."""
    sign = gate.sign.box
    return rectangle(Box(sign.x, sign.y, sign.width, gate.spot.y + 1 - sign.y))
