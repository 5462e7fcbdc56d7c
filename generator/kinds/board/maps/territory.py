"""The land, each space's share of it, and its tint."""

import math
from collections.abc import Iterable, Mapping
from functools import reduce
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from generator.kinds.board.board_map import MIN_BORDER, is_open_land
from generator.kinds.board.maps.joining import made_whole
from generator.kinds.board.maps.partition import (
    NOBODY,
    WIDEST_GAP,
    Distortion,
    Seeds,
    contacts,
    far_shores,
    nearest_on_foot,
    partition,
)
from generator.kinds.board.maps.request import MapRequest, Pair
from generator.kinds.board.maps.scaling import ScaledPlan, is_tiled
from generator.kinds.board.maps.shapes import (
    Floats,
    Points,
    distances,
    dots,
    joined,
    lattice,
    nearest_gaps,
    polygons,
    rectangle,
    segments,
    simplified_locally,
    without_specks,
    xy,
)
from generator.model.links import SEA

SMALLEST_ISLET = 40.0
OVERSIZE = 1.8
"""Times the usual area of a share."""
Bridges = dict[Pair, Points]
"""For a link, the two ends of a strip of land that makes its spaces meet."""

TINTS = 8
"""A tint is a number; near numbers are near hues."""


class Territories(NamedTuple):
    land: BaseGeometry
    shares: list[BaseGeometry]
    seeds: Seeds


def territories(request: MapRequest, scaled: ScaledPlan) -> Territories:
    anchors = Seeds(
        np.concatenate(scaled.anchors),
        np.repeat(np.arange(len(scaled.anchors)), [len(points) for points in scaled.anchors]),
    )
    if request.style == "points":
        land = MultiPolygon() if scaled.coast is None else scaled.coast
        return Territories(land, [MultiPolygon()] * len(request.sites), anchors)
    divider = _LandDivider(request, scaled, anchors)
    if scaled.coast is not None:
        return divider.on_given(scaled.coast)
    if request.has_background:
        return divider.on_given(rectangle(scaled.picture))
    return divider.on_new_land()


class _LandDivider:
    def __init__(self, request: MapRequest, scaled: ScaledPlan, anchors: Seeds) -> None:
        self.request, self.scaled, self.anchors = request, scaled, anchors
        # In coarse steps, so that one more space does not redraw every border.
        self.grain = 2 ** (round(2 * math.log2(scaled.spacing)) / 2)
        self.distortion = Distortion(request.seed, self.grain, 0.028)
        self.open_links = {_sorted(p) for link, p in request.pairs.items() if is_open_land(link)}
        gaps = nearest_gaps(scaled.homes) if len(scaled.homes) > 1 else np.array([scaled.spacing])
        self.room = gaps.clip(scaled.spacing, 2 * scaled.spacing)
        self.by_land = {_sorted(p) for link, p in request.pairs.items() if link.kind != SEA}

    def on_given(self, land: BaseGeometry) -> Territories:
        """The anchors decide, and only a link that they leave unmet gets a bridge."""
        possible = {
            pair: ends
            for pair, ends in self._bridges(self.open_links).items()
            if self._can_carry(land, pair, ends)
        }
        wilds = np.concatenate(
            [self._settle_newcomers(land), self._remote(land), self._overseas(land)]
        )
        built: Bridges = {}
        for _ in range(3):
            found = self._shared_out(land, built, wilds)
            unmet = {
                pair: ends
                for pair, ends in possible.items()
                if pair not in built and _shared_length(found.shares, pair) < 2 * MIN_BORDER
            }
            if not unmet:
                break
            built |= unmet
        return self._whole(found, built, wilds)

    def _whole(self, found: Territories, built: Bridges, wilds: Points) -> Territories:
        land, seeds = found.land, [found.seeds]

        def with_necks(necks: Seeds) -> list[BaseGeometry]:
            again = self._shared_out(land, built, wilds, necks)
            seeds.append(again.seeds)
            return again.shares

        whole = made_whole(land, found.shares, self.anchors, 4 * self.scaled.spacing, with_necks)
        return Territories(land, whole, reduce(Seeds.joined, seeds))

    def _settle_newcomers(self, land: BaseGeometry) -> Points:
        """Gives each space that has no position more points, since its neighbours may have many.

        It may take land that the designer gave to nobody. Returns the points that stay wild.
        """
        wilds, spot = self.scaled.wilds, self.request.spot
        is_shaped = len(self.anchors.at) + len(wilds) > len(self.request.sites)
        for i, site in enumerate(self.request.sites):
            if is_shaped and not (site.position or site.anchors):
                home = self.scaled.homes[i]
                turns = np.exp(np.arange(12) * np.pi / 6 * 1j)
                claims, fence = home + 0.45 * spot * turns, home + 1.2 * spot * turns
                on_foot = shapely.contains(land, segments(np.full(len(claims), home), claims))
                others = self.anchors.at[self.anchors.owners != i]
                claims = claims[on_foot & (distances(claims, others) > spot / 5).all(axis=1)]
                self.anchors = self.anchors.joined(Seeds(claims, np.full(len(claims), i)))
                # The wild points in its way move out, so that it does not run on past them.
                to_wild, to_owned = (
                    distances(fence, points).min(axis=1, initial=np.inf)
                    for points in (wilds, others)
                )
                outside = wilds[np.abs(wilds - home) > 1.2 * spot]
                wilds = np.append(outside, fence[to_wild < to_owned])
        return wilds

    def on_new_land(self) -> Territories:
        """Land around each space and along each link, with water between strangers."""
        bridges = self._bridges(self.by_land)
        land = self._raised(bridges)
        found = self._shared_out(land, bridges, self.scaled.wilds)
        width = min(0.07 * self.scaled.spacing, 6)
        land -= self._straits(found, width) | self._surplus(found, bridges)
        land = land.buffer(-width, quad_segs=3)
        land = shapely.segmentize(land.buffer(width, quad_segs=3), 1.3)
        land = shapely.transform(land, Distortion(self.request.seed + 2, self.grain / 2.5, 0.036))
        is_local = is_tiled(self.scaled.size)
        land = simplified_locally(land, 0.15) if is_local else land.simplify(0.15)
        land = shapely.make_valid(land) & rectangle(self.scaled.picture)
        found = self._shared_out(without_specks(land, SMALLEST_ISLET), bridges, self.scaled.wilds)
        # The wavering coast may have closed a strait again, or left a share with a thin tail.
        for _ in range(2):
            flooded = self._straits(found, 0.8 * width) | _tails(found)
            if flooded.is_empty:
                break
            land = (found.land - flooded).buffer(-1, quad_segs=2).buffer(1, quad_segs=2)
            if is_local:
                near = flooded.buffer(4, quad_segs=2)
                land = (land & near.buffer(0.5, quad_segs=1)) | (found.land - near)
            dry = joined([part for part in polygons(land) if part.area > SMALLEST_ISLET])
            found = self._shared_out(dry, bridges, self.scaled.wilds)
        return self._whole(found, bridges, self.scaled.wilds)

    def _straits(self, found: Territories, width: float) -> BaseGeometry:
        """Water to part the shares that meet with no link by land."""

        def gap(pair: Pair) -> float:
            may_meet = pair in self.by_land or all(self.request.sites[i].is_sea for i in pair)
            return 0 if may_meet else WIDEST_GAP

        met = contacts(found.shares, gap).values()
        return shapely.union_all([line.simplify(1).buffer(width, quad_segs=3) for line in met])

    def _surplus(self, found: Territories, bridges: Bridges) -> BaseGeometry:
        """The coastal land that an oversized share can spare. Long links make such shares."""
        spacing, coast = self.scaled.spacing, found.land.boundary
        areas = shapely.area(found.shares)
        spare = []
        for i in np.flatnonzero(areas > OVERSIZE * np.sort(areas)[len(areas) // 2]).tolist():
            if not self.request.sites[i].anchors:
                ways = [LineString(xy(ends)) for pair, ends in bridges.items() if i in pair]
                needed = shapely.buffer(ways, 0.17 * spacing, quad_segs=3)
                heart = dots(self.scaled.anchors[i])[0].buffer(0.55 * spacing, quad_segs=4)
                rest = found.shares[i] - shapely.union_all([heart, *needed])
                spare += [part for part in polygons(rest) if part.dwithin(coast, 0.1)]
        return shapely.union_all(spare).buffer(0.2, quad_segs=1)

    def _bridges(self, pairs: Iterable[Pair]) -> Bridges:
        """Shortest first, all that cross no other and leave other spaces their room."""
        spans = {}
        for a, b in sorted(pairs):
            apart = distances(self.scaled.anchors[a], self.scaled.anchors[b])
            i, j = np.unravel_index(apart.argmin(), apart.shape)
            spans[a, b] = np.array([self.scaled.anchors[a][i], self.scaled.anchors[b][j]])
        homes, anchors = dots(self.scaled.homes), dots(self.anchors.at)
        bridges: Bridges = {}
        drawn: list[LineString] = []
        for pair, ends in sorted(spans.items(), key=lambda span: abs(span[1][0] - span[1][1])):
            line = LineString(xy(ends))
            room = min(0.8 * self.request.spot, 0.3 * line.length)
            near = np.flatnonzero(shapely.dwithin(line, homes, room)).tolist()
            near += self.anchors.owners[shapely.dwithin(line, anchors, 0.8 * room)].tolist()
            if set(near) <= set(pair) and not shapely.crosses(line, drawn).any():
                bridges[pair] = ends
                drawn.append(line)
        return bridges

    def _can_carry(self, land: BaseGeometry, pair: Pair, ends: Points) -> bool:
        if self.scaled.coast is not None and any(self.request.sites[i].is_sea for i in pair):
            return False
        along = np.linspace(ends[0], ends[1], 24)[2:-2]
        shapely.prepare(land)
        return bool(shapely.contains_xy(land, along.real, along.imag).all())

    def _remote(self, land: BaseGeometry) -> Points:
        """Points that are far from every space."""
        grid = lattice(self.scaled.picture, max(self.grain / 2, max(self.scaled.size) / 60))
        far = (distances(grid, self.anchors.at) > self._reaches()[self.anchors.owners]).all(axis=1)
        return np.asarray(grid[far & shapely.contains_xy(land, grid.real, grid.imag)])

    def _overseas(self, land: BaseGeometry) -> Points:
        """Points near a space only by water. A far one would else walk there and take them."""
        if self.scaled.coast is None or len(self.scaled.wilds):
            return self.anchors.at[:0]
        step = max(self.grain / 6, max(self.scaled.size) / 120)
        grid = lattice(self.scaled.picture, step)
        grid = grid[shapely.contains_xy(land, grid.real, grid.imag)]
        walker = nearest_on_foot(land, grid, self.anchors.at, step)
        reaches = self._reaches()[self.anchors.owners]
        is_far = (walker >= 0) & (np.abs(grid - self.anchors.at[walker]) > 1.2 * reaches[walker])
        is_near = (distances(grid, self.anchors.at) <= reaches).any(axis=1)
        return np.asarray(grid[is_far & is_near])

    def _reaches(self) -> Floats:
        """A space with anchors and no link by land need not spread until it meets another."""
        rooms, linked = self.room.copy(), {i for pair in self.by_land for i in pair}
        for i, points in enumerate(self.scaled.anchors):
            if len(points) > 1 and i not in linked and not self.request.sites[i].is_sea:
                rooms[i] = np.clip(np.abs(points - points[0]).max(), 0.4 * rooms[i], rooms[i])
        return np.asarray(1.8 * rooms)

    def _shared_out(
        self, land: BaseGeometry, bridges: Bridges, wilds: Points, necks: Seeds | None = None
    ) -> Territories:
        seeds = self.anchors.joined(necks) if necks else self.anchors
        for pair, ends in bridges.items():
            steps = int(abs(ends[0] - ends[1]) / self.scaled.spacing * 2.5) + 1
            along = np.linspace(ends[0], ends[1], 4 * steps + 1)[1::2]
            strip = Seeds(along, np.repeat(pair, steps))
            if necks:  # A link can go by road, but a realm must hold together.
                is_near = distances(along, necks.at) < self.scaled.spacing / 3
                free = ~(is_near & (strip.owners[:, None] != necks.owners)).any(axis=1)
                strip = Seeds(along[free], strip.owners[free])
            seeds = seeds.joined(strip)
            wilds = wilds[distances(wilds, along).min(axis=1) > self.scaled.spacing / 3]
        everyone = seeds.joined(_unowned(wilds))
        frame, coast = self.scaled.picture, self.scaled.coast
        if coast is None:
            shares = partition(land, everyone, self.distortion, frame)
        else:
            # A sea space that lies inland is a lake, and takes its share of the land.
            homes = self.scaled.homes
            seas = ~shapely.contains_xy(land, homes.real, homes.imag)
            seas &= [site.is_sea for site in self.request.sites]
            afloat = np.append(seas, False)[everyone.owners]
            ashore, at_sea = (Seeds(everyone.at[m], everyone.owners[m]) for m in (~afloat, afloat))
            further = far_shores(land, ashore, frame, max(self.grain / 6, max(frame.size) / 120))
            shares = partition(land, ashore.joined(further), self.distortion, frame)
            seeds = seeds.joined(further)
            if afloat.any():
                water = rectangle(frame) - land
                at_sea = at_sea.joined(_unowned(self._remote(water)))
                shares |= partition(water, at_sea, self.distortion, frame)
        listed = [shares.get(i, MultiPolygon()) for i in range(len(self.request.sites))]
        return Territories(land, listed, seeds)

    def _raised(self, bridges: Bridges) -> BaseGeometry:
        spacing, parts = self.scaled.spacing, []
        rooms = np.minimum(self.room, 1.15 * spacing)
        for site, points, room in zip(self.request.sites, self.scaled.anchors, rooms, strict=True):
            random = np.random.default_rng([self.request.seed, self.request.shape(site)])
            parts += list(shapely.buffer(dots(points), 0.52 * room, quad_segs=4))
            capes = points[0] + 0.46 * room * np.exp(2j * np.pi * random.random(4))
            radii = random.uniform(0.12, 0.3, 4) * spacing
            parts += list(shapely.buffer(dots(capes), radii, quad_segs=3))
        parts += [LineString(xy(e)).buffer(0.3 * spacing, quad_segs=3) for e in bridges.values()]
        later: dict[int, list[int]] = {}
        for a, b in sorted(bridges):
            later.setdefault(a, []).append(b)
        parts += [
            Polygon(xy(self.scaled.homes[[a, b, c]])).buffer(0)
            for a, others in later.items()
            for b, c in combinations(others, 2)
            if (b, c) in bridges
        ]
        land = shapely.segmentize(shapely.union_all(parts), spacing / 12)
        bent = shapely.transform(land, Distortion(self.request.seed + 1, 1.6 * self.grain, 0.018))
        return without_specks(shapely.make_valid(bent), (spacing / 3) ** 2)


def _tails(found: Territories) -> BaseGeometry:
    """Scraps of coast that hang on their share by a thread, and so look like another space."""
    tails = []
    for i, share in enumerate(found.shares):
        cores = polygons(share.simplify(0.3, preserve_topology=False).buffer(-1, quad_segs=1))
        own = shapely.multipoints(xy(found.seeds.at[found.seeds.owners == i]))
        if len(cores) > 1:
            tails += [share & core.buffer(2.5) for core in cores if not core.dwithin(own, 5)]
    return shapely.union_all(tails).buffer(0.2, quad_segs=1)


def _unowned(points: Points) -> Seeds:
    return Seeds(points, np.full(len(points), NOBODY))


def _sorted(pair: Pair) -> Pair:
    return min(pair), max(pair)


def _shared_length(shares: list[BaseGeometry], pair: Pair) -> float:
    a, b = (shares[i] for i in pair)
    return 0 if a.is_empty or b.is_empty else (a.boundary & b.boundary).length


def choose_tints(homes: Points, touching: Iterable[Pair], kept: Mapping[int, int]) -> list[int]:
    """Neighbours get different ones.

    The positions alone decide, and the links only settle clashes: so an edit stays local.
    Those that are `kept` change only if two of them clash.
    """
    count = len(homes)
    apart = distances(homes, homes)
    wheel = np.abs(np.arange(TINTS)[:, None] - np.arange(TINTS))
    likeness = np.array([1, 0.45, 0.08, 0, 0])[np.minimum(wheel, TINTS - wheel)]
    tints = [0] * count
    order = sorted(np.argsort(homes, kind="stable").tolist(), key=lambda i: i not in kept)
    for done, i in enumerate(order):
        chosen = [tints[other] % TINTS for other in order[:done]]
        best = (likeness[:, chosen] @ (apart[i, order[:done]] + 1) ** -3).argmin()
        tints[i] = kept.get(i, int(best))
    around: list[set[int]] = [set() for _ in range(count)]
    for a, b in touching:
        around[a].add(b)
        around[b].add(a)
    ranks = [(i not in kept, i) for i in range(count)]
    for _, i in sorted(ranks):
        if any(tints[other] == tints[i] for other in around[i] if ranks[other] < ranks[i]):
            used = sorted({tints[other] for other in around[i]})
            unlike = np.argsort(likeness[:, np.array(used) % TINTS].sum(axis=1), kind="stable")
            choices = [*unlike.tolist(), *range(TINTS, TINTS + count)]
            tints[i] = next(tint for tint in choices if tint not in used)
    return tints
