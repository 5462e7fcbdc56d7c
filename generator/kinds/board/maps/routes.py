"""Lines for the links that no border shows: around spots and labels, and by water if by sea."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from generator.kinds.board.board_map import PORTAGE, Route, Spot
from generator.kinds.board.maps.brief import Brief, Pair
from generator.kinds.board.maps.curves import bending, eased, rounded, spline, steered_clear
from generator.kinds.board.maps.ground import CELL, OFF_BOARD, Ground, within
from generator.kinds.board.maps.paths import cheapest_way
from generator.kinds.board.maps.seat import DOT_RADIUS, Seat
from generator.kinds.board.maps.shapes import (
    Floats,
    Indices,
    Mask,
    Points,
    as_line,
    box_around,
    disc,
    points_of,
    rectangle,
    without_specks,
    xy,
)
from generator.model.neighbours import SEA, Link

STRIDE = 3
"""Grid cells to a step of the search."""
STEP = STRIDE * CELL
BLOCKED = 400.0
OVERLAND = 30.0
ALONG_ROUTE = 8.0
LANDING = 4.5
"""How far a route's end keeps from other regions."""
SMALLEST_PORT = 150.0
"""No route ends on an islet of fewer square millimetres."""
OFFING = 5.0
"""How far a sea route would like to keep from a coast where it does not land."""
SHORTEST_ROUTE = 14.0
SEARCH_WORK = 500_000
"""Steps looked at for all routes, after which the search is content with a fair way."""


def straight_line(a: Spot, b: Spot) -> LineString:
    """From rim to rim."""
    start, end = complex(*a.centre), complex(*b.centre)
    heading = (end - start) / (abs(end - start) or 1)
    return LineString(xy(np.array([start + heading * a.radius, end - heading * b.radius])))


class Router:
    def __init__(
        self, brief: Brief, ground: Ground, seats: list[Seat], regions: list[BaseGeometry]
    ) -> None:
        self.brief, self.ground, self.seats, self.regions = brief, ground, seats, regions
        things = [
            (i, rectangle(label.box)) for i, seat in enumerate(seats) for label in seat.labels
        ]
        things += [(i, disc(s.capital, DOT_RADIUS)) for i, s in enumerate(seats) if s.capital]
        self.labels = shapely.STRtree([shape for _, shape in things])
        self.spots = shapely.STRtree([disc(seat.spot.centre, seat.spot.radius) for seat in seats])
        self.written: Mask = np.zeros_like(ground.taken)
        for _, shape in things:
            self.written[ground.cells(box_around(shape))] = True
        self.near_writing = _coarse(_widened(self.written)) > 0
        self.blocked = _coarse(_widened(ground.taken) | (ground.owner == OFF_BOARD)) > 0
        self.near_blocked = _widened(self.blocked)
        self.land = _coarse(ground.is_land)
        self.shallows = _blurred(_blurred(_blurred(self.land)))
        self.owner = ground.owner[1::STRIDE, 1::STRIDE][: self.land.shape[0], : self.land.shape[1]]
        self.used = np.zeros(self.land.shape)
        columns, rows = np.meshgrid(*map(np.arange, self.land.shape[::-1]))
        self.centres: Points = np.asarray((columns + 0.5 + 1j * (rows + 0.5)) * STEP)
        self.work = 0

    def routes(self, links: list[Link], contacts: dict[Pair, BaseGeometry]) -> list[Route]:
        """Short ones first, so that it is the long ones that give way."""

        def span(link: Link) -> float:
            return math.dist(*(self.seats[i].spot.centre for i in self.brief.pairs[link]))

        drawn = {link: line for link in links if (line := self._direct(link)) is not None}
        for line in drawn.values():
            self._mark(line)
        searched = sorted((link for link in links if link not in drawn), key=span)
        for link in searched:
            drawn[link] = self._found(link, contacts)
            self._mark(drawn[link])
        for early, late in combinations(searched, 2):
            if self.work < SEARCH_WORK / 4 and drawn[early].intersects(drawn[late]):
                self._swap(early, late, drawn, contacts)
        return [Route(link, as_line(drawn[link])) for link in links]

    def _swap(
        self,
        early: Link,
        late: Link,
        drawn: dict[Link, LineString],
        contacts: dict[Pair, BaseGeometry],
    ) -> None:
        """Lays two routes again, the late one first, and keeps that if it saves a crossing."""
        others = [line for link, line in drawn.items() if link not in (early, late)]

        def crossings(a: LineString, b: LineString) -> int:
            return int(
                shapely.intersects(a, [b, *others]).sum() + shapely.intersects(b, others).sum()
            )

        for link in (early, late):
            self._mark(drawn[link], -1)
        first = self._found(late, contacts)
        self._mark(first)
        second = self._found(early, contacts)
        self._mark(first, -1)
        if crossings(first, second) < crossings(drawn[early], drawn[late]):
            drawn[late], drawn[early] = first, second
        for link in (early, late):
            self._mark(drawn[link])

    def _direct(self, link: Link) -> LineString | None:
        if self.brief.style != "points" or (link.kind == SEA and self.brief.has_water):
            return None
        line = straight_line(*(self.seats[i].spot for i in self.brief.pairs[link]))
        return line if self._is_clear(line, self.brief.pairs[link], 3) else None

    def _is_clear(self, line: LineString, pair: Pair, margin: float) -> bool:
        passed = set(self.spots.query(line, "dwithin", margin).tolist())
        return passed <= set(pair) and not len(self.labels.query(line, "dwithin", 0.8))

    def _mark(self, line: LineString, times: int = 1) -> None:
        crossed = np.zeros(self.used.shape, bool)
        crossed[self._under(points_of(shapely.get_coordinates(line.segmentize(STEP / 2))))] = True
        beside = _widened(crossed)
        self.used += times * ALONG_ROUTE * (crossed + 0.5 * beside + 0.0625 * _widened(beside))

    def _under(self, points: Points) -> tuple[Indices, Indices]:
        height, width = self.land.shape
        return within(points.imag / STEP, height - 1), within(points.real / STEP, width - 1)

    def _costs(self, link: Link, contact: BaseGeometry | None) -> Floats:
        a, b = self.brief.pairs[link]
        own = (self.owner == a) | (self.owner == b)
        if link.kind == SEA and self.brief.has_water:
            abroad = OVERLAND * self.land + 5 * self.shallows
            # A route that landed beside a third space would seem to lead there.
            beside_others = _widened(_widened((self.owner >= 0) & ~own & (self.land > 0.5)))
            # What lies within its own regions is not drawn, so it may as well cross them.
            costs = np.where(own, 0.6, 1 + abroad) + 3 * beside_others
            if contact is not None and not contact.is_empty:
                # Neighbours by land must still put out to sea.
                shapely.prepare(contact)
                near = _widened(_widened(_widened(own)))
                points = shapely.points(xy(self.centres[near]))
                costs[near] += OVERLAND * shapely.dwithin(contact, points, 2 * STEP)
        else:
            costs = 1 + 0.8 * ((self.owner >= 0) & ~own)
            if self.brief.on_earth and not any(self.brief.sites[i].is_sea for i in (a, b)):
                costs += 2 * (1 - self.land)  # A road over the sea would pass for a sea route.
        costs += self.used + 0.7 * self.near_blocked + BLOCKED * self.blocked
        for spot in (self.seats[a].spot, self.seats[b].spot):
            reach = spot.radius + 1.6 * STEP
            top, left = (max(int((at - reach) / STEP), 0) for at in (spot.y, spot.x))
            side = int(2 * reach / STEP) + 2
            window = np.s_[top : top + side, left : left + side]
            centres = self.centres[window]
            inside = (np.abs(centres - complex(*spot.centre)) < reach) & ~self.near_writing[window]
            for other in self.spots.query(shapely.Point(spot.centre), "dwithin", spot.radius + 12):
                if other not in (a, b):
                    beside = self.seats[other].spot
                    inside &= np.abs(centres - complex(*beside.centre)) > beside.radius + STEP
            costs[window][inside] = 1.6 + self.used[window][inside]
        return np.asarray(costs)

    def _found(self, link: Link, contacts: dict[Pair, BaseGeometry]) -> LineString:
        pair = self.brief.pairs[link]
        spots = [self.seats[i].spot for i in pair]
        ends = points_of(spot.centre for spot in spots)
        costs = self._costs(link, contacts.get((min(pair), max(pair))))
        start, goal = zip(*self._under(ends), strict=True)
        steps, work = cheapest_way(costs, start, goal, 1.3 if self.work < SEARCH_WORK else 12)
        self.work += work
        path = np.concatenate([ends[:1], self.centres.ravel()[steps[1:-1]], ends[1:]])
        if abs(ends[0] - ends[1]) < 0.1:  # Only on a hopelessly crowded board.
            return LineString(xy(ends + np.array([0, 0.2])))
        is_by_water = link.kind == SEA and self.brief.has_water
        for version in self._versions(path, costs, pair if is_by_water else None):
            line = self._trimmed(LineString(xy(version)), pair)
            if self._is_clear(line, pair, 0.8):
                break
        return LineString(line.simplify(0.05, preserve_topology=False).coords)

    def is_aground(self, route: Route) -> bool:
        """Whether it should go by water, and crosses the land of others."""
        if route.link.kind != SEA or not self.brief.has_water or self.brief.style != "regions":
            return False
        along = points_of(shapely.get_coordinates(LineString(route.line).segmentize(1)))
        abroad = self._abroad(along[1:], self.brief.pairs[route.link])
        return bool(abroad @ np.abs(np.diff(along)) > PORTAGE)

    def _abroad(self, points: Points, pair: Pair) -> Mask:
        cells = self.ground.under(points)
        owners = self.ground.owner[cells]
        ashore = self.ground.is_land[cells] & (owners != pair[0]) & (owners != pair[1])
        return np.asarray(ashore)

    def _versions(self, path: Points, costs: Floats, ports: Pair | None) -> Iterator[Points]:
        """The same way, from the most graceful line to the most faithful.

        The search is too coarse to see a way between two `ports` graze a coast.
        """

        def price(points: Points) -> float:
            per_step = costs[self._under(points[1:])]
            if ports:
                per_step = per_step + OVERLAND * self._abroad(points[1:], ports)
            return float(per_step @ np.abs(np.diff(points)))

        def is_obstacle(points: Points) -> Mask:
            assert ports
            return self._abroad(points, ports) | self.ground.taken[self.ground.under(points)]

        taut = self._taut(path, costs)
        knots = shapely.simplify(LineString(xy(taut)), [20, 12, 7, 4], preserve_topology=False)
        arcs = [spline(points_of(shapely.get_coordinates(line))) for line in knots]
        arcs += [rounded(eased(taut, rounds)) for rounds in (60, 25, 10)]
        fair = 1.35 * price(path)
        arcs = [arc for arc in arcs if price(arc) < fair] + [rounded(eased(taut, 5))]
        for arc in sorted(arcs, key=bending):
            if ports:
                yield steered_clear(arc, is_obstacle, OFFING)
            yield arc
        yield from (rounded(taut), rounded(path), path)

    def _taut(self, path: Points, costs: Floats) -> Points:
        """Pulled straighter where that costs no more."""
        path = path.copy()
        budget = costs[self._under(path[1:-1])] + 0.2
        for _ in range(24):
            moved = (path[:-2] + path[1:-1] + path[2:]) / 3
            allowed = costs[self._under(moved)] <= budget
            path[1:-1] = np.where(allowed, moved, path[1:-1])
        return path

    def _trimmed(self, line: LineString, pair: Pair) -> LineString:
        """From just inside one region to just inside the other, and never onto a spot."""
        along = points_of(shapely.get_coordinates(line.segmentize(0.5)))
        run = np.append(0, np.abs(np.diff(along)).cumsum())
        spots = [self.seats[i].spot for i in pair]
        on_spot = [np.abs(along - complex(*spot.centre)) <= spot.radius for spot in spots]
        first = run[on_spot[0]].max(initial=0) + 0.01
        last = run[on_spot[1]].min(initial=run[-1]) - 0.01
        if self.brief.style == "regions":
            inland = [self._inland(i, along) for i in pair]
            arrives = run[inland[1]].min(initial=last)
            leaves = run[inland[0] & (run <= arrives)].max(initial=first)
            extra = max(SHORTEST_ROUTE - (arrives - leaves), 0) / 2
            first = run[inland[0] & (run <= leaves - extra)].max(initial=first)
            last = run[inland[1] & (run >= arrives + extra)].min(initial=last)
        kept = along[(first <= run) & (run <= last)]
        return LineString(xy(kept)) if len(kept) > 1 else line

    def _inland(self, index: int, points: Points) -> Mask:
        """Which are so far inside that nobody could take them for a neighbour's."""
        around = points[:, None] + np.array([0, 1, -1, 1j, -1j]) * LANDING / 3
        ports = without_specks(self.regions[index], SMALLEST_PORT)
        inside = shapely.contains_xy(ports, around.real, around.imag).all(axis=1)
        around = points[:, None] + np.exp(2j * np.pi * np.arange(8) / 8) * LANDING
        owners = self.ground.owner[self.ground.under(around)]
        return np.asarray(inside & ((owners < 0) | (owners == index)).all(axis=1))


def _coarse(fine: Mask) -> Floats:
    """The marked share of each step of the search."""
    height, width = (side // STRIDE for side in fine.shape)
    steps = fine[: height * STRIDE, : width * STRIDE].reshape(height, STRIDE, width, STRIDE)
    return np.asarray(steps.mean(axis=(1, 3)))


def _widened(marked: Mask) -> Mask:
    wide = marked.copy()
    wide[1:] |= marked[:-1]
    wide[:-1] |= marked[1:]
    wide[:, 1:] |= marked[:, :-1]
    wide[:, :-1] |= marked[:, 1:]
    return wide


def _blurred(values: Floats) -> Floats:
    padded = np.pad(values, 1, mode="edge")
    return (
        values + padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
    ) / 5
