"""Lines for the links that no border shows: around spots and labels, and by water if by sea."""

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import combinations

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from generator.kinds.board.board_map import PORTAGE, Route, Spot
from generator.kinds.board.maps.badges import with_badges
from generator.kinds.board.maps.board_grid import CELL, OFF_BOARD, BoardGrid, within
from generator.kinds.board.maps.request import MapRequest, Pair
from generator.kinds.board.maps.shapes import (
    Floats,
    Indices,
    Mask,
    Points,
    as_line,
    box_around,
    disc,
    points_of,
    without_specks,
    xy,
)
from generator.kinds.board.maps.spots import SpotPlacement
from generator.model.links import SEA, Link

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
LANE = 8.0
"""Between the lines of a double route."""
SHORTEST_ROUTE = 14.0
SEARCH_WORK = 500_000
"""Steps looked at for all routes, after which the search is content with a fair way."""


def straight_line(a: Spot, b: Spot, aside: float = 0) -> LineString:
    """From rim to rim, and `aside` from the line between their middles."""
    start, end = complex(*a.centre), complex(*b.centre)
    heading = (end - start) / (abs(end - start) or 1)
    near, far = (max(spot.radius**2 - aside**2, 0) ** 0.5 for spot in (a, b))
    ends = np.array([start + heading * near, end - heading * far])
    return LineString(xy(ends + 1j * heading * aside))


def in_lane(request: MapRequest, link: Link, a: Spot, b: Spot) -> LineString:
    """The straight line of a link, beside the others of a double route."""
    lanes = request.lanes[link.pair]
    apart = min(LANE, 1.6 * min(a.radius, b.radius) / max(lanes - 1, 1))
    side = (link.lane - (lanes - 1) / 2) * (1 if link.a < link.b else -1)
    return straight_line(a, b, side * apart if lanes > 1 else 0)


class Router:
    def __init__(
        self,
        request: MapRequest,
        grid: BoardGrid,
        placements: list[SpotPlacement],
        regions: list[BaseGeometry],
    ) -> None:
        self.request, self.grid, self.placements, self.regions = request, grid, placements, regions
        writing = [shape for placed in placements for shape in placed.writing()]
        self.labels = shapely.STRtree(writing)
        self.spots = shapely.STRtree([disc(p.spot.centre, p.spot.radius) for p in placements])
        self.written: Mask = np.zeros_like(grid.taken)
        for shape in writing:
            self.written[grid.cells(box_around(shape))] = True
        self.near_writing = _coarse(_widened(self.written)) > 0
        self.blocked = _coarse(_widened(grid.taken) | (grid.owner == OFF_BOARD)) > 0
        self.near_blocked = _widened(self.blocked)
        self.land = _coarse(grid.is_land)
        self.shallows = _blurred(_blurred(_blurred(self.land)))
        self.owner = grid.owner[1::STRIDE, 1::STRIDE][: self.land.shape[0], : self.land.shape[1]]
        self.used = np.zeros(self.land.shape)
        columns, rows = np.meshgrid(*map(np.arange, self.land.shape[::-1]))
        self.centres: Points = np.asarray((columns + 0.5 + 1j * (rows + 0.5)) * STEP)
        self.work = 0

    def routes(self, links: list[Link], contacts: dict[Pair, BaseGeometry]) -> list[Route]:
        """Short ones first, so that it is the long ones that give way."""

        def span(link: Link) -> float:
            return math.dist(*(self.placements[i].spot.centre for i in self.request.pairs[link]))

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
        routes = [Route(link, as_line(drawn[link])) for link in links]
        return with_badges(routes, [*self.labels.geometries, *self.spots.geometries])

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
            return sum(map(a.intersects, [b, *others])) + sum(map(b.intersects, others))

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
        if self.request.style != "points" or (link.kind == SEA and self.request.has_water):
            return None
        a, b = (self.placements[i].spot for i in self.request.pairs[link])
        line = in_lane(self.request, link, a, b)
        return line if self._is_clear(line, self.request.pairs[link], 3) else None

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
        a, b = self.request.pairs[link]
        own = (self.owner == a) | (self.owner == b)
        if link.kind == SEA and self.request.has_water:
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
            has_shores = self.request.on_earth and self.request.style == "regions"
            if has_shores and not any(self.request.sites[i].is_sea for i in (a, b)):
                costs += 2 * (1 - self.land)  # A road over the sea would pass for a sea route.
        costs += self.used + 0.7 * self.near_blocked + BLOCKED * self.blocked
        for spot in (self.placements[a].spot, self.placements[b].spot):
            reach = spot.radius + 1.6 * STEP
            top, left = (max(int((at - reach) / STEP), 0) for at in (spot.y, spot.x))
            side = int(2 * reach / STEP) + 2
            window = np.s_[top : top + side, left : left + side]
            centres = self.centres[window]
            inside = (np.abs(centres - complex(*spot.centre)) < reach) & ~self.near_writing[window]
            for other in self.spots.query(shapely.Point(spot.centre), "dwithin", spot.radius + 12):
                if other not in (a, b):
                    beside = self.placements[other].spot
                    inside &= np.abs(centres - complex(*beside.centre)) > beside.radius + STEP
            costs[window][inside] = 1.6 + self.used[window][inside]
        return np.asarray(costs)

    def _found(self, link: Link, contacts: dict[Pair, BaseGeometry]) -> LineString:
        pair = self.request.pairs[link]
        spots = [self.placements[i].spot for i in pair]
        ends = points_of(spot.centre for spot in spots)
        costs = self._costs(link, contacts.get((min(pair), max(pair))))
        start, goal = zip(*self._under(ends), strict=True)
        steps, work = _cheapest_way(costs, start, goal, 1.3 if self.work < SEARCH_WORK else 12)
        self.work += work
        path = np.concatenate([ends[:1], self.centres.ravel()[steps[1:-1]], ends[1:]])
        if abs(ends[0] - ends[1]) < 0.1:  # Only on a hopelessly crowded board.
            return LineString(xy(ends + np.array([0, 0.2])))
        is_by_water = link.kind == SEA and self.request.has_water
        for version in self._versions(path, costs, pair if is_by_water else None):
            line = self._trimmed(LineString(xy(version)), pair)
            if self._is_clear(line, pair, 0.8):
                break
        return LineString(line.simplify(0.05, preserve_topology=False).coords)

    def is_aground(self, route: Route) -> bool:
        """Whether it should go by water, and crosses the land of others."""
        if route.link.kind != SEA or not self.request.has_water or self.request.style != "regions":
            return False
        along = points_of(shapely.get_coordinates(LineString(route.line).segmentize(1)))
        abroad = self._abroad(along[1:], self.request.pairs[route.link])
        return bool(abroad @ np.abs(np.diff(along)) > PORTAGE)

    def _abroad(self, points: Points, pair: Pair) -> Mask:
        cells = self.grid.under(points)
        owners = self.grid.owner[cells]
        ashore = self.grid.is_land[cells] & (owners != pair[0]) & (owners != pair[1])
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
            return self._abroad(points, ports) | self.grid.taken[self.grid.under(points)]

        taut = self._taut(path, costs)
        knots = shapely.simplify(LineString(xy(taut)), [20, 12, 7, 4], preserve_topology=False)
        arcs = [_spline(points_of(shapely.get_coordinates(line))) for line in knots]
        arcs += [_rounded(_eased(taut, rounds)) for rounds in (60, 25, 10)]
        fair = 1.35 * price(path)
        arcs = [arc for arc in arcs if price(arc) < fair] + [_rounded(_eased(taut, 5))]
        for arc in sorted(arcs, key=_bending):
            if ports:
                yield _steered_clear(arc, is_obstacle, OFFING)
            yield arc
        yield from (_rounded(taut), _rounded(path), path)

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
        spots = [self.placements[i].spot for i in pair]
        on_spot = [np.abs(along - complex(*spot.centre)) <= spot.radius for spot in spots]
        first = run[on_spot[0]].max(initial=0) + 0.01
        last = run[on_spot[1]].min(initial=run[-1]) - 0.01
        if self.request.style == "regions":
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
        owners = self.grid.owner[self.grid.under(around)]
        return np.asarray(inside & ((owners < 0) | (owners == index)).all(axis=1))


def _coarse(fine: Mask) -> Floats:
    """The marked share of each step of the search."""
    height, width = (side // STRIDE for side in fine.shape)
    whole = fine[: height * STRIDE, : width * STRIDE]
    cells = [whole[row::STRIDE, column::STRIDE] for row, column in np.ndindex(STRIDE, STRIDE)]
    return np.asarray(np.mean(cells, axis=0))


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


def _cheapest_way(
    costs: Floats, start: tuple[int, int], goal: tuple[int, int], haste: float
) -> tuple[list[int], int]:
    """A* over the grid: the cells of the way, and how many were looked at."""
    # A rim of cells that count as done saves asking at each step where the grid ends.
    width = costs.shape[1] + 2
    price = np.pad(costs, 1).ravel().data
    done = bytearray(np.pad(np.zeros(costs.shape, bool), 1, constant_values=True).tobytes())
    first, last = (int((row + 1) * width + column + 1) for row, column in (start, goal))
    rows, columns = np.ogrid[-1 : costs.shape[0] + 1, -1 : width - 1]
    ahead = (haste * np.sqrt((rows - goal[0]) ** 2 + (columns - goal[1]) ** 2)).ravel().data
    moves = [
        (r * width + c, math.hypot(r, c) / 2) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c
    ]
    spent, came_from, work = [math.inf] * len(done), {first: first}, 0
    spent[first], frontier = 0.0, [(0.0, first)]
    while (cell := heapq.heappop(frontier)[1]) != last:
        if done[cell]:
            continue
        done[cell], work = True, work + 1
        so_far, here = spent[cell], price[cell]
        for move, half in moves:
            if not done[onward := cell + move]:
                cost = so_far + half * (here + price[onward])
                if cost < spent[onward]:
                    spent[onward], came_from[onward] = cost, cell
                    heapq.heappush(frontier, (cost + ahead[onward], onward))
    way = [last]
    while way[-1] != first:
        way.append(came_from[way[-1]])
    return [(cell // width - 1) * (width - 2) + cell % width - 1 for cell in way[::-1]], work


def _eased(path: Points, rounds: int) -> Points:
    """As if each inner point moved halfway to the middle of its neighbours, `rounds` times."""
    mirrored = np.pad(path, rounds, "reflect", reflect_type="odd")
    k = np.arange(1, 2 * rounds + 1)
    bell = np.cumprod([0.25**rounds, *(k[::-1] / k)])  # A row of Pascal's triangle, adding up to 1.
    return np.asarray(np.convolve(mirrored, bell, "valid"), complex)


def _rounded(path: Points) -> Points:
    for _ in range(2):
        cut = np.stack([3 * path[:-1] + path[1:], path[:-1] + 3 * path[1:]], axis=1) / 4
        path = np.concatenate([path[:1], cut.ravel(), path[-1:]])
    return path


def _spline(knots: Points) -> Points:
    """The natural cubic spline through the knots, in steps of about 2 mm."""
    spans = np.maximum(np.abs(np.diff(knots)), 0.01)
    bends = np.zeros(len(knots), complex)
    if len(knots) > 2:
        inner = spans[1:-1]
        system = np.diag(2 * (spans[:-1] + spans[1:])) + np.diag(inner, 1) + np.diag(inner, -1)
        bends[1:-1] = np.linalg.solve(system, 6 * np.diff(np.diff(knots) / spans))
    counts = (spans / 2).astype(int) + 1
    i = np.repeat(np.arange(len(spans)), counts)
    t = (np.arange(len(i)) - (counts.cumsum() - counts)[i]) / counts[i]
    sag = ((1 - t) ** 3 - (1 - t)) * bends[i] + (t**3 - t) * bends[i + 1]
    return np.append((1 - t) * knots[i] + t * knots[i + 1] + sag * spans[i] ** 2 / 6, knots[-1])


def _steered_clear(path: Points, is_obstacle: Callable[[Points], Mask], room: float) -> Points:
    """Bent gently away from what is nearer than `room`; in a narrow channel, to its middle."""
    run = np.append(0, np.abs(np.diff(path)).cumsum())
    if run[-1] < 8 * room:
        return path
    path = np.asarray(np.interp(np.linspace(0, run[-1], int(run[-1] / 1.5)), run, path))
    probes = np.linspace(-room, room, 10)
    for rounds in (150, 150, 90, 60):
        across = 1j * np.gradient(path)
        across /= np.abs(across) + 1e-9
        hit = is_obstacle(path[:, None] + across[:, None] * probes)
        for _ in range(5):  # A thin cape must not be averaged away.
            hit[1:-1] |= hit[:-2] | hit[2:]
        # What lies on both sides at once, such as the spot at either end, pushes neither way.
        depth = hit * (room + 1.5 - np.abs(probes)) ** 2 / room
        push = depth[:, probes < 0].max(axis=1) - depth[:, probes > 0].max(axis=1)
        push[[0, -1]] = 0
        path = path + 0.7 * _eased(across * push, rounds)
    return _eased(path, 30)


def _bending(path: Points) -> float:
    """How hard a springy rod would resist being laid along the path."""
    steps = np.diff(path)
    turns = np.angle(steps[1:] * steps[:-1].conj())
    return round(float((turns**2 / (np.abs(steps[1:]) + np.abs(steps[:-1]) + 1e-6)).sum()), 9)
