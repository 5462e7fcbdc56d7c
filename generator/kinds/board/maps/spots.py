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
from generator.kinds.board.maps.request import LabelOption, MapRequest, Site
from generator.kinds.board.maps.scaling import ScaledPlan
from generator.kinds.board.maps.shapes import (
    Floats,
    Mask,
    Points,
    bounds_of,
    box_around,
    disc,
    dots,
    lattice,
    nearest_gaps,
    points_of,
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
SMALL_REALM = 1.5
"""Times the area of a spot. A piece would hide such a realm, and stands beside it if it can."""
HIDING = 14.0
OFFSHORE = 8.0
LEADER_ROOM = 4.5

MOST_RETRIES = 12


class SpotPlacement(NamedTuple):
    spot: Spot
    labels: tuple[SpaceLabel, ...]
    capital: Point | None
    cost: float

    def writing(self) -> list[shapely.Polygon]:
        """What its labels and its capital's dot cover."""
        dot = [disc(self.capital, DOT_RADIUS)] if self.capital else []
        return [*(rectangle(label.box) for label in self.labels), *dot]

    def footprint(self) -> list[shapely.Polygon]:
        return [disc(self.spot.centre, self.spot.radius), *self.writing()]

    def falls_short(self, diameter: float, tolerance: float) -> bool:
        return self.spot.diameter < diameter or self.cost >= tolerance


class PlacementSearch:
    def __init__(
        self,
        request: MapRequest,
        grid: BoardGrid,
        index: int,
        share: BaseGeometry,
        home: complex,
        discs: list[Spot],
    ):
        rivals = points_of(spot.centre for i, spot in enumerate(discs) if i != index)
        self.rivals = rivals[np.abs(rivals - home) < 4 * request.spot + 60]
        self.site: Site = request.sites[index]
        # A label on a seam would move that, and so reprint every tile along it.
        was = request.held and request.held.spaces.get(self.site.name)
        is_put_there = self.site.position and was and abs(complex(*was.at) - home) > request.spot
        self.seams = request.held.seams if request.held and not is_put_there else ((), ())
        self.home, self.wanted, self.on_points = home, request.spot, request.style == "points"
        self.heart, self.area = _heartland(share, home, request.spot, bool(self.site.position))
        self.pull = 0.8
        if request.has_background and self.site.position:  # The picture shows something there.
            self.heart, self.pull = home, 8
            self.area = bounds_of(np.array([home, complex(*self.area.centre)])).grown(request.spot)
        self.has_land, self.share = not share.is_empty, share
        self.is_real = request.on_earth and self.has_land and not self.site.is_sea
        reach = (
            (1 + self.is_real) * request.spot
            + max(max(w.block.size) for w in self.site.label_options)
            + 8
        )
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
            if not len(centres) and self.is_real:
                centres, costs = self._spots(diameter, leash=diameter)
            if len(centres):
                return self.best_of(centres, costs, diameter)
            diameter = int(diameter * 0.95)
        inside = picture.grown(-EDGE)
        x, y = np.clip(self.home.real, inside.x, inside.right), self.home.imag
        at = complex(x, np.clip(y, inside.y, inside.bottom))
        return self.labelled(np.array([at]), np.zeros(1), 0.5, None)

    def best_of(self, centres: Points, costs: Floats, diameter: float) -> SpotPlacement:
        options = [self._with_capital(centres, costs, diameter)]
        if options[0] is None or options[0].cost > DOT_WORTH:
            plain = self.labelled(centres, costs, diameter, None)
            lost = DOT_WORTH if self.site.capital else 0
            options.append(plain._replace(cost=plain.cost + lost))
        return min((placed for placed in options if placed), key=lambda placed: placed.cost)

    def _spots(self, diameter: float, leash: float = 0) -> tuple[Points, Floats]:
        """They may lie as far as `leash` off the realm's land, with a leader to it."""
        radius = diameter / 2
        is_small = self.is_real and self.share.area < SMALL_REALM * np.pi * radius**2
        leash = max(leash, OFFSHORE * is_small)
        area = self.area.grown(radius + leash if leash else 0.8 * radius)
        centres = lattice(area, max(1.5, (area.width * area.height / 2000) ** 0.5))
        # A box inside the disc is cheaper to try, and rules out most.
        inner = Size(1.4 * radius, 1.4 * radius)
        centres = centres[~self.obstacles.in_boxes(centres, inner)[:2].any(axis=0)]
        centres = centres[~self.obstacles.in_discs(centres, radius + CLEARANCE)[:2].any(axis=0)]
        own = self.land.in_discs(centres, radius + 2, 7)[0]
        if leash:
            gaps = shapely.distance(self.share.simplify(0.5), dots(centres)) - radius
            attached = gaps < leash
            gaps = gaps[attached]
        else:
            attached = own >= own.max(initial=0) / 2 if self.has_land else np.ones(len(own), bool)
            attached &= (own > 0) | (np.abs(centres - self.home) < radius)
        centres, own = centres[attached], own[attached]
        costs = 5 * (1 - own) + 16 * np.sqrt(self.land.in_discs(centres, radius + 1, 9)[1])
        costs += 2 * (1 - self.land.in_discs(centres, radius + 10, 5)[0])
        # In the sea it leaves a channel for routes.
        costs += 40 * (1 - own) * np.sqrt(self.land.in_discs(centres, radius + 7, 7)[1])
        if self.is_lined:
            costs += 20 * np.sqrt(self.obstacles.in_discs(centres, radius, 7)[2])
        costs += self.pull * np.abs(centres - self.heart) / self.wanted
        if leash:
            covered = self.land.in_discs(centres, radius, 9)[0] * np.pi * radius**2
            costs += HIDING * (covered / self.share.area - 0.2).clip(0, 0.6)
            costs += 30 * (1 - own) * np.sqrt(self.obstacles.in_discs(centres, radius + 9, 7)[1])
            # Either plainly on the land, or far enough off it for the leader to show.
            costs += 2.5 * ((gaps < 3) & (own < 0.3)) + 0.1 * gaps.clip(0)
        return centres, costs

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
        prices = self._crowding(places, name.size) + 0.6 * self._straying(places, name.size)
        prices += 0.03 * np.arange(len(places))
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
        is_close = np.tile(_gaps(around, size) < diameter / 2 + LEADER_ROOM, len(centres))
        bound = to_beat - option.cost
        cheapest = self._cheapest(places.ravel(), total.ravel(), is_close, size, bound)
        i, j = np.unravel_index(cheapest, total.shape)
        labels = (_label(option.block, places[i, j]), *([capital] if capital else []))
        cost = float(total[i, j] + option.cost)
        spot = Spot(*_rounded_point(centres[i]), diameter)
        return SpotPlacement(
            spot, labels, capital_dot(self.site, self.home, spot, bool(capital)), cost
        )

    def _cheapest(
        self, places: Points, total: Floats, is_close: Mask, size: Size, bound: float
    ) -> int:
        """Adds the cost of what lies there to `total`, but only where it could still win.

        Pricing every place would take twice as long: 3% of building a kit with a board.
        """
        if bound == np.inf:
            sample = slice(None, None, SAMPLE_STRIDE)
            straying = self._straying(places[sample], size, is_close[sample])
            bound = (total[sample] + self._crowding(places[sample], size) + straying).min()
        hopeful = np.flatnonzero(total <= max(bound, total.min()))
        # Most places fail on this alone.
        crowding = self._crowding(places[hopeful], size)
        least = total[hopeful] + crowding
        still = least <= max(bound, least.min())
        hopeful = hopeful[still]
        total[hopeful] += crowding[still] + self._straying(places[hopeful], size, is_close[hopeful])
        return int(hopeful[total[hopeful].argmin()])

    def _crowding(self, centres: Points, size: Size) -> Floats:
        """The cost of lying on other spaces, their labels and their routes."""
        taken, foreign, lined = self.obstacles.in_boxes(centres, _padded(size))
        costs = 200 * (taken > 0) + 200 * taken + 4 * (foreign > 0) + TRESPASS * foreign
        for along, seams, side in zip((centres.real, centres.imag), self.seams, size, strict=True):
            for seam in seams:
                costs += 4 * (np.abs(along - seam) < side / 2 + 0.6)
        return np.asarray(costs + 4 * (lined > 0) + 20 * lined)

    def _straying(self, centres: Points, size: Size, is_close: Mask | bool = False) -> Floats:
        """The cost of lying off its own land, or partly so. Close to the spot, no leader shows."""
        if self.on_points:
            return self._among_discs(centres, size)
        # The grid is coarse, so a label that seems just clear of its border may yet touch it.
        width, height = _padded(size)
        own, wild = self.land.in_boxes(centres, Size(width + 2 * CELL, height + CELL))
        astride = np.sqrt(np.minimum(own, 1 - own))
        ashore = (
            1.5 * (1 - own) + (4 if self.is_real else 2) * wild + 4 * astride + 0.8 * (astride > 0)
        )
        ashore += 4 * self.is_real * astride  # A real coast is too ragged to write on.
        ashore += 1.5 * is_close * (own < 0.8)
        if self.is_real and self.share.area < self.wanted**2 / 3:
            ashore += 8 * np.sqrt(self.land.in_boxes(centres, size)[0])  # It would hide the island.
        # Off its own land, a label seems to belong to whichever is nearest.
        beside = self.obstacles.in_boxes(centres, Size(size.width + 16, size.height + 16))[1]
        return np.asarray(ashore + 6 * (1 - own) * np.sqrt(beside))

    def _among_discs(self, centres: Points, size: Size) -> Floats:
        """The cost of lying across a coast, or so near another disc as to seem its name."""
        wild = self.land.in_boxes(centres, size)[1]
        gaps = _gaps(centres[:, None] - self.rivals, size).min(axis=1, initial=np.inf)
        return np.asarray(
            np.sqrt(np.minimum(wild, 1 - wild)) + (self.wanted / 2 + 7 - gaps).clip(0)
        )


def capital_dot(site: Site, place: complex, spot: Spot, is_named: bool) -> Point | None:
    """A capital that has no room for its name may still have its dot, on the spot."""
    is_on_spot = abs(complex(*spot.centre) - place) < spot.radius - DOT_RADIUS
    return _rounded_point(place) if is_named or (site.capital and is_on_spot) else None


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
    """Places all the spaces. `spots` are those already decided, if any.

    What is `kept` from an earlier layout moves only for a space that has no room otherwise.
    """

    def __init__(
        self,
        request: MapRequest,
        scaled: ScaledPlan,
        grid: BoardGrid,
        shares: list[BaseGeometry],
        spots: list[Spot],
        kept: dict[int, SpotPlacement],
    ) -> None:
        self.request, self.scaled, self.grid = request, scaled, grid
        self.shares, self.spots = shares, spots
        self.kept, self._reserved = kept, grid.taken.copy()
        self.placements: dict[int, SpotPlacement] = {}
        self._start_from(dict(kept))
        for spot in spots:
            grid.take_disc(spot)

    def place_all(self) -> list[SpotPlacement]:
        """The smallest territories choose first."""
        order = sorted(range(len(self.shares)), key=lambda i: round(self.shares[i].area))
        due = [i for i in order if not (i in self.kept and self.kept[i].labels)]
        for index in due:
            if index in self.kept and not self.spots:
                self._label_again(index)
            else:
                self._place(index)
        tolerance = CROWDED if self.kept else CRAMPED
        unhappy = [i for i in due if self.placements[i].falls_short(self.request.spot, tolerance)]
        for index in () if self.spots else unhappy[:MOST_RETRIES]:
            self._place_first(index)
        return [self.placements[index] for index in sorted(order)]

    def _search(self, index: int) -> PlacementSearch:
        home = complex((self.scaled.homes if self.spots else self.scaled.places)[index])
        return PlacementSearch(self.request, self.grid, index, self.shares[index], home, self.spots)

    def _label_again(self, index: int) -> None:
        """Beside the spot that it had, if there is room."""
        spot = self.kept[index].spot
        self._start_from({i: placed for i, placed in self.placements.items() if i != index})
        centre = np.array([complex(*spot.centre)])
        placed = self._search(index).best_of(centre, np.zeros(1), spot.diameter)
        if placed.cost < CRAMPED:
            self.placements[index] = placed
            self._take(placed)
        else:
            self._place(index)

    def _place(self, index: int) -> None:
        search = self._search(index)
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
        self.grid.taken[:] = self._reserved
        for placed in placements.values():
            self._take(placed)

    def _take(self, placed: SpotPlacement) -> None:
        self.grid.take_disc(placed.spot)
        for label in placed.labels:
            self.grid.taken[self.grid.cells(label.box)] = True
        if placed.capital:
            self.grid.taken[self.grid.cells(Box(*placed.capital, 0, 0).grown(DOT_RADIUS))] = True
