"""Finds room for each space's standing spot and labels. Spaces compete for the water between.

Every candidate has a cost. A spot well inside its territory with its label below costs about 1.
"""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box, Point, Size
from generator.kinds.board.board_map import LabelBlock, SpaceLabel, Spot
from generator.kinds.board.maps.board_grid import CELL, EDGE, OFF_BOARD, WILD, BoardGrid, Coverage
from generator.kinds.board.maps.plan import ScaledPlan
from generator.kinds.board.maps.request import LabelOption, MapRequest, Site
from generator.kinds.board.maps.shapes import (
    Floats,
    Points,
    bounds_of,
    box_around,
    disc,
    lattice,
    nearest_gaps,
    polygons,
    rectangle,
)

DOT_RADIUS = 1.5
CLEARANCE = 1.3
SMALLEST_SPOT = 3.0
CROWDED = 28.0
"""The cost from which a label lies where it misleads."""
CRAMPED = 9.0
"""The cost from which it is worth a slightly larger board."""
DOT_WORTH = 8.0
"""What it is worth to have the capital named at its dot."""
SPOT_CHOICES = 50
TRESPASS = 150.0
"""The cost of a label that lies wholly in another space."""
SAMPLE_STRIDE = 13

MOST_RETRIES = 12


class SpotPlacement(NamedTuple):
    spot: Spot
    labels: tuple[SpaceLabel, ...]
    capital: Point | None
    cost: float

    def writing(self) -> list[shapely.Polygon]:
        """What its labels and its capital's dot cover."""
        dots = [disc(self.capital, DOT_RADIUS)] if self.capital else []
        return [*(rectangle(label.box) for label in self.labels), *dots]

    def footprint(self) -> list[shapely.Polygon]:
        return [disc(self.spot.centre, self.spot.radius), *self.writing()]

    def falls_short(self, diameter: float, tolerance: float) -> bool:
        return self.spot.diameter < diameter or self.cost >= tolerance


class PlacementSearch:
    def __init__(
        self, request: MapRequest, grid: BoardGrid, index: int, share: BaseGeometry, home: complex
    ):
        self.site: Site = request.sites[index]
        self.home, self.wanted, self.on_points = home, request.spot, request.style == "points"
        self.heart, self.area = _heartland(share, home, request.spot, bool(self.site.position))
        self.pull = 0.8
        if request.has_background and self.site.position:  # The picture shows something there.
            self.heart, self.pull = home, 8
            self.area = bounds_of(np.array([home, complex(*self.area.centre)])).grown(request.spot)
        self.has_land = not share.is_empty
        reach = request.spot + max(max(w.block.size) for w in self.site.label_options) + 8
        window = rows, columns = grid.cells(self.area.grown(reach))
        origin = complex(columns.start, rows.start) * CELL
        owner = grid.owner[window]
        seas = [i for i, site in enumerate(request.sites) if site.is_sea and i != index]
        # On a real coast, a small island may reach into a sea space as it would into open water.
        foreign = (owner >= 0) & (owner != index)
        if request.on_earth and not self.site.is_sea:
            foreign &= ~np.isin(owner, seas)
        taken = grid.taken[window] | (owner == OFF_BOARD)
        taken[[0, -1]] = taken[:, [0, -1]] = True  # So that nothing leaves the window.
        self.land = Coverage(origin, owner == index, owner == WILD)
        self.obstacles = Coverage(origin, taken, foreign, grid.lined[window])
        self.is_lined = grid.lined[window].any()

    def best(self, picture: Box) -> SpotPlacement:
        """With the capital's dot if that leaves room; with a smaller spot only if it must."""
        diameter = self.wanted
        while diameter >= SMALLEST_SPOT:
            centres, costs = self._spots(diameter)
            if len(centres):
                options = [self._with_capital(centres, costs, diameter)]
                if options[0] is None or options[0].cost > DOT_WORTH:
                    plain = self.labelled(centres, costs, diameter, None)
                    lost = DOT_WORTH if self.site.capital else 0
                    options.append(plain._replace(cost=plain.cost + lost))
                return min((placed for placed in options if placed), key=lambda placed: placed.cost)
            diameter = int(diameter * 0.95)
        inside = picture.grown(-EDGE)
        x, y = np.clip(self.home.real, inside.x, inside.right), self.home.imag
        at = complex(x, np.clip(y, inside.y, inside.bottom))
        return self.labelled(np.array([at]), np.zeros(1), 0.5, None)

    def _spots(self, diameter: float) -> tuple[Points, Floats]:
        radius = diameter / 2
        area = self.area.grown(0.8 * radius)
        centres = lattice(area, max(1.5, (area.width * area.height / 2000) ** 0.5))
        # A box inside the disc is cheaper to try, and rules out most.
        inner = Size(1.4 * radius, 1.4 * radius)
        centres = centres[~self.obstacles.in_boxes(centres, inner)[:2].any(axis=0)]
        centres = centres[~self.obstacles.in_discs(centres, radius + CLEARANCE)[:2].any(axis=0)]
        own = self.land.in_discs(centres, radius + 2, 7)[0]
        costs = 5 * (1 - own) + 16 * np.sqrt(self.land.in_discs(centres, radius + 1, 9)[1])
        costs += 2 * (1 - self.land.in_discs(centres, radius + 10, 5)[0])
        # In the sea it leaves a channel for routes.
        costs += 40 * (1 - own) * np.sqrt(self.land.in_discs(centres, radius + 7, 7)[1])
        if self.is_lined:
            costs += 20 * np.sqrt(self.obstacles.in_discs(centres, radius, 7)[2])
        costs += self.pull * np.abs(centres - self.heart) / self.wanted
        attached = own >= own.max(initial=0) / 2 if self.has_land else np.ones(len(own), bool)
        attached &= (own > 0) | (np.abs(centres - self.home) < radius)
        return centres[attached], costs[attached]

    def _with_capital(
        self, centres: Points, costs: Floats, diameter: float
    ) -> SpotPlacement | None:
        name = self.site.capital
        if name is None or self.obstacles.in_boxes(np.array([self.home]), Size(5, 5))[0, 0]:
            return None
        across, down = (side / 2 + DOT_RADIUS + 0.9 for side in name.size)
        slant = across - 3
        offsets = [across, -across, -1j * down, 1j * down]
        offsets += [sx * slant + sy * 1j * down for sx in (1, -1) for sy in (-1, 1)]
        places = self.home + np.array(offsets)
        prices = self._label_costs(places, name.size, 0.6) + 0.03 * np.arange(len(places))
        placements: list[SpotPlacement] = []
        for side in np.argsort(prices, kind="stable")[:4]:
            clear = _gaps(centres - places[side], name.size) > diameter / 2 + 1
            clear &= np.abs(centres - self.home) > diameter / 2 + DOT_RADIUS + 1
            if clear.any() and prices[side] < CROWDED:
                label = _label(name, places[side])
                priced = costs[clear] + prices[side]
                to_beat = min((placed.cost for placed in placements), default=np.inf)
                placements.append(self.labelled(centres[clear], priced, diameter, label, to_beat))
                if placements[-1].cost < 3:
                    break
        return min(placements, key=lambda placed: placed.cost, default=None)

    def labelled(
        self,
        centres: Points,
        costs: Floats,
        diameter: float,
        capital: SpaceLabel | None,
        to_beat: float = np.inf,
    ) -> SpotPlacement:
        """The best spot and place for the label; but any will do if none is under `to_beat`."""
        likely = np.argsort(costs, kind="stable")[: SPOT_CHOICES * 8]
        likely = likely[:: len(likely) // SPOT_CHOICES + 1]
        centres, costs = centres[likely], costs[likely]
        best: SpotPlacement | None = None
        must_name = not capital and any(option.names_capital for option in self.site.label_options)
        for option in (w for w in self.site.label_options if w.names_capital == must_name):
            if best is None or option.cost + costs.min() < to_beat:
                placed = self._with_label(option, centres, costs, diameter, capital, to_beat)
                best = placed if best is None or placed.cost < best.cost else best
                to_beat = min(to_beat, best.cost)
        assert best is not None
        return best

    def _with_label(
        self,
        option: LabelOption,
        centres: Points,
        costs: Floats,
        diameter: float,
        capital: SpaceLabel | None,
        to_beat: float,
    ) -> SpotPlacement:
        size = option.block.size
        around, awkward = _around(size, diameter)
        places = centres[:, None] + around[None, :]
        total = costs[:, None] + awkward + np.abs(places - self.heart) * (0.5 / self.wanted)
        if capital:
            for box in (capital.box, Box(self.home.real, self.home.imag, 0, 0).grown(DOT_RADIUS)):
                apart = places - complex(*box.centre)
                overlap = np.abs(apart.real) < (size.width + box.width) / 2 + 3
                overlap &= np.abs(apart.imag) < (size.height + box.height) / 2 + 0.5
                total += 500 * overlap
        cheapest = self._cheapest(places.ravel(), total.ravel(), size, to_beat - option.cost)
        i, j = np.unravel_index(cheapest, total.shape)
        labels = (_label(option.block, places[i, j]), *([capital] if capital else []))
        cost = float(total[i, j] + option.cost)
        # A capital that has no room for its name may still have its dot, on the spot.
        is_on_spot = abs(centres[i] - self.home) < diameter / 2 - DOT_RADIUS
        dot = _rounded_point(self.home) if capital or (self.site.capital and is_on_spot) else None
        return SpotPlacement(Spot(*_rounded_point(centres[i]), diameter), labels, dot, cost)

    def _cheapest(self, places: Points, total: Floats, size: Size, bound: float) -> int:
        """Adds the cost of what lies there to `total`, but only where it could still win.

        Pricing every place would take twice as long: 3% of building a kit with a board.
        """
        if bound == np.inf:
            sample = slice(None, None, SAMPLE_STRIDE)
            bound = (total[sample] + self._label_costs(places[sample], size, 1)).min()
        hopeful = np.flatnonzero(total <= max(bound, total.min()))
        # Most places fail on this alone.
        crowding = self._crowding(places[hopeful], size)
        least = total[hopeful] + crowding
        still = least <= max(bound, least.min())
        hopeful = hopeful[still]
        total[hopeful] += crowding[still] + self._straying(places[hopeful], size)
        return int(hopeful[total[hopeful].argmin()])

    def _label_costs(self, centres: Points, size: Size, fussiness: float) -> Floats:
        return self._crowding(centres, size) + fussiness * self._straying(centres, size)

    def _crowding(self, centres: Points, size: Size) -> Floats:
        """The cost of lying on other spaces, their labels and their routes."""
        taken, foreign, lined = self.obstacles.in_boxes(centres, _padded(size))
        costs = 200 * (taken > 0) + 200 * taken + 4 * (foreign > 0) + TRESPASS * foreign
        return np.asarray(costs + 4 * (lined > 0) + 20 * lined)

    def _straying(self, centres: Points, size: Size) -> Floats:
        """The cost of lying off its own land, or partly so."""
        if self.on_points:
            return np.zeros(len(centres))
        # The grid is coarse, so a label that seems just clear of its border may yet touch it.
        width, height = _padded(size)
        own, wild = self.land.in_boxes(centres, Size(width + 2 * CELL, height + CELL))
        astride = np.sqrt(np.minimum(own, 1 - own))
        ashore = 1.5 * (1 - own) + 2 * wild + 4 * astride + 0.8 * (astride > 0)
        # Off its own land, a label seems to belong to whichever is nearest.
        beside = self.obstacles.in_boxes(centres, Size(size.width + 16, size.height + 16))[1]
        return np.asarray(ashore + 6 * (1 - own) * np.sqrt(beside))


def _padded(size: Size) -> Size:
    return Size(size.width + 2 * CLEARANCE, size.height + 2 * CLEARANCE)


def _around(size: Size, diameter: float) -> tuple[Points, Floats]:
    """Places for a label around a spot, close by and a little further out, and their costs."""
    turns = np.exp(2j * np.pi * np.arange(24) / 24)
    square = np.clip(2.5 * turns.real, -1, 1) * size.width / 2
    square = square + 1j * np.clip(2.5 * turns.imag, -1, 1) * size.height / 2
    gaps = np.array([1.6, 5, 11])
    around = (square[None, :] + turns[None, :] * (diameter / 2 + gaps[:, None])).ravel()
    around = around[_gaps(around, size) > diameter / 2 + 0.8]
    costs = 0.1 * (_gaps(around, size) - diameter / 2) + 0.012 * np.abs(around.real)
    return around, costs + 0.15 * (around.imag < 0)


def _heartland(
    share: BaseGeometry, home: complex, spot: float, is_given: bool
) -> tuple[complex, Box]:
    """The middle of the territory's widest part, and the area around it that is worth a search.

    If that lies far from a position that the designer gave, only the land near the position counts.
    """
    if share.is_empty:
        return home, Box(home.real, home.imag, 0, 0).grown(2)
    largest = max(polygons(share), key=lambda part: part.area)
    smoothed = polygons(largest.simplify(1, preserve_topology=False))
    rough = max(smoothed, key=lambda part: part.area, default=largest)
    x, y = shapely.maximum_inscribed_circle(rough, 1).coords[0]
    if is_given and abs(complex(x, y) - home) > 1.75 * max(spot, 25):
        around = shapely.Point(home.real, home.imag).buffer(max(spot, 25), quad_segs=4)
        return _heartland(shapely.MultiPolygon(polygons(share & around)), home, spot, False)
    near = share.envelope & rectangle(Box(x, y, 0, 0).grown(2.2 * max(spot, 25)))
    return complex(x, y), box_around(near)


def _gaps(offsets: Points, size: Size) -> Floats:
    """From a box's edge to points that are `offsets` from its centre."""
    across = np.maximum(np.abs(offsets.real) - size.width / 2, 0)
    return np.asarray(np.hypot(across, np.maximum(np.abs(offsets.imag) - size.height / 2, 0)))


def _label(block: LabelBlock, centre: complex) -> SpaceLabel:
    return SpaceLabel(block, _rounded_point(centre - complex(*block.size) / 2))


def _rounded_point(point: complex) -> Point:
    return round(float(point.real), 2), round(float(point.imag), 2)


def fixed_spots(request: MapRequest, scaled: ScaledPlan) -> list[Spot]:
    """On a point-to-point map each spot lies on its position, and shrinks if it must."""
    x, y, frame = scaled.homes.real, scaled.homes.imag, scaled.picture
    to_edge = np.min([x - frame.x, frame.right - x, y - frame.y, frame.bottom - y], axis=0)
    room = np.minimum(nearest_gaps(scaled.homes) - 4, 2 * to_edge).clip(0.5, request.spot)
    return [
        Spot(*_rounded_point(at), round(float(d), 2))
        for at, d in zip(scaled.homes, room, strict=True)
    ]


class SpotPlacer:
    """Places all the spaces. `spots` are those already decided, if any."""

    def __init__(
        self,
        request: MapRequest,
        scaled: ScaledPlan,
        grid: BoardGrid,
        shares: list[BaseGeometry],
        spots: list[Spot],
    ) -> None:
        self.request, self.scaled, self.grid = request, scaled, grid
        self.shares, self.spots = shares, spots
        self.placements: dict[int, SpotPlacement] = {}
        for spot in spots:
            grid.take_disc(spot)

    def place_all(self) -> list[SpotPlacement]:
        """The smallest territories choose first."""
        order = sorted(range(len(self.shares)), key=lambda i: round(self.shares[i].area))
        for index in order:
            self._place(index)
        unhappy = [i for i in order if self.placements[i].falls_short(self.request.spot, CRAMPED)]
        for index in () if self.spots else unhappy[:MOST_RETRIES]:
            self._place_first(index)
        return [self.placements[index] for index in sorted(order)]

    def _place(self, index: int) -> None:
        home = complex(self.scaled.homes[index])
        search = PlacementSearch(self.request, self.grid, index, self.shares[index], home)
        if self.spots:
            spot = self.spots[index]
            centre = np.array([complex(*spot.centre)])
            placed = search.labelled(centre, np.zeros(1), spot.diameter, None)
        else:
            placed = search.best(self.scaled.picture)
        self.placements[index] = placed
        self._take(placed)

    def _place_first(self, index: int) -> None:
        """Lets a space that came off badly choose before those in its way, if all gain by it."""
        before = self.placements
        self._start_from({})
        self._place(index)
        ideal = self.placements[index]
        wanted = shapely.union_all(ideal.footprint()).buffer(3, quad_segs=2)
        in_way = [
            other
            for other, placed in before.items()
            if other != index and shapely.intersects(wanted, placed.footprint()).any()
        ]
        if in_way:
            self._start_from({i: s for i, s in before.items() if i not in in_way} | {index: ideal})
            for other in in_way:
                self._place(other)
        if not in_way or self._total_cost(self.placements) >= self._total_cost(before):
            self._start_from(before)

    def _total_cost(self, placements: dict[int, SpotPlacement]) -> float:
        return sum(s.cost + 10 * (self.request.spot - s.spot.diameter) for s in placements.values())

    def _start_from(self, placements: dict[int, SpotPlacement]) -> None:
        self.placements = placements
        self.grid.taken[:] = False
        for placed in placements.values():
            self._take(placed)

    def _take(self, placed: SpotPlacement) -> None:
        self.grid.take_disc(placed.spot)
        for label in placed.labels:
            self.grid.taken[self.grid.cells(label.box)] = True
        if placed.capital:
            self.grid.taken[self.grid.cells(Box(*placed.capital, 0, 0).grown(DOT_RADIUS))] = True
