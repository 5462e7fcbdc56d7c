"""Lays the spaces of each route along its track, clear of everything else."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString

from generator.geometry import Box
from generator.kinds.board.board_map import Route
from generator.kinds.board.maps.shapes import (
    Floats,
    Geometries,
    Mask,
    Points,
    as_line,
    distances,
    dots,
    points_of,
    rectangle,
    xy,
)
from generator.kinds.board.railway.network import GAP, LANE_GAP, Network, unit
from generator.model.links import Link

FINE = 0.5
"""The steps in which a space may slide along its track."""
AIR = 0.5
OVER_THE_WALL = 1.5
MARKS_APART = 6.0
TIGHTEST_GAP = 0.8
WIDEST_GAP = 3.5


class Laid(NamedTuple):
    routes: list[Route]
    lacking: Floats
    """For each track, about how much longer it must be for its spaces."""
    hidden: Mask
    """The cities whose disc or label something runs into."""

    @property
    def faults(self) -> int:
        return int((self.lacking > 0).sum() + self.hidden.sum())


class _Way(NamedTuple):
    """A track in even steps."""

    run: Floats
    at: Points
    heading: Points


def lay_spaces(network: Network, walls: Box | None = None) -> Laid:
    tracks = network.tracks
    labels = np.array([rectangle(box) for box in network.label_boxes], object)
    cities = dots(network.cities)
    solids = np.concatenate([network.lines, cities, labels])
    reaches = AIR + np.concatenate(
        [tracks.widths / 2, np.full(tracks.count, tracks.radius), np.zeros(len(labels))]
    )
    shapely.prepare(solids)
    # Points along each solid tell quickly which places are too far from it to need measuring.
    marks = [points_of(shapely.get_coordinates(s)) for s in shapely.segmentize(solids, MARKS_APART)]
    tree, routes = shapely.STRtree(solids), []
    lacking = np.zeros(len(tracks.links))
    for track, (links, line) in enumerate(zip(tracks.links, network.lines, strict=True)):
        way, width = _way(line), tracks.widths[track]
        margin = tracks.margins[track] + tracks.space.width / 2
        is_free = (margin <= way.run) & (way.run <= way.run[-1] - margin)
        trials = _rectangles(way.at, way.heading, tracks.space.width, width)
        far = (tracks.space.width + width) / 2 + MARKS_APART / 2
        for other in tree.query(line, "dwithin", width + reaches.max()):
            if other != track:
                near = is_free & (
                    distances(way.at, marks[other]).min(axis=1) < far + reaches[other]
                )
                is_free[near] = ~shapely.dwithin(solids[other], trials[near], reaches[other])
        for lane, link in enumerate(links):
            places = _places(way, is_free, int(link.length or 0), tracks.space.width, width)
            if places is None:
                room = np.ptp(way.run[is_free]) + tracks.space.width if is_free.any() else 0
                lacking[track] = min(max(tracks.rows[track] - room, 1), tracks.space.width / 2)
            aside = (lane - (len(links) - 1) / 2) * (tracks.space.height + LANE_GAP)
            routes.append(_route(network, track, link, way, places, aside))
    hidden = _hidden(network, labels, routes)
    if walls:
        inside = rectangle(walls.grown(OVER_THE_WALL))
        hidden |= ~inside.contains(labels) | ~inside.buffer(-tracks.radius).contains(cities)
        is_out = ~shapely.contains(shapely.buffer(inside, -tracks.widths / 2), network.lines)
        hidden[tracks.ends[is_out]] = True
    return Laid(routes, lacking, hidden)


def _hidden(network: Network, labels: Geometries, routes: list[Route]) -> Mask:
    tracks, hidden = network.tracks, np.zeros(network.tracks.count, bool)
    discs = shapely.buffer(dots(network.cities), tracks.radius, quad_segs=4)
    bodies = shapely.STRtree(np.concatenate([discs, labels]))
    i, j = bodies.query(bodies.geometries, "dwithin", AIR)
    hidden[i[i != j] % tracks.count] = True
    for link, line, *_ in routes:
        for body in bodies.query(LineString(line), "dwithin", 2 * AIR):
            is_end = body < tracks.count and tracks.names[body] in link.pair
            hidden[body % tracks.count] |= not is_end
    return hidden


def _way(line: LineString) -> _Way:
    corners = points_of(shapely.get_coordinates(line))
    steps = np.diff(corners)
    reached = np.append(0, np.abs(steps).cumsum())
    run = np.linspace(0, reached[-1], 2 + int(reached[-1] / FINE))
    heading = np.interp(run, (reached[1:] + reached[:-1]) / 2, unit(steps))
    return _Way(run, np.asarray(np.interp(run, reached, corners)), unit(np.asarray(heading)))


def _corners(at: Points, heading: Points, length: float, width: float) -> Points:
    shape = np.array([-1, 1, 1, -1]) * length / 2 + 1j * np.array([-1, -1, 1, 1]) * width / 2
    return np.asarray(at[:, None] + heading[:, None] * shape)


def _rectangles(at: Points, heading: Points, length: float, width: float) -> Geometries:
    return np.asarray(shapely.polygons(xy(_corners(at, heading, length, width))))


def _places(way: _Way, is_free: Mask, count: int, length: float, width: float) -> list[int] | None:
    """Steps of the way, spread as evenly as what is free allows. None if there is no room."""
    free = np.flatnonzero(is_free)

    def clear_of(step: int) -> Mask:
        # On a bend the inner corners come closer than the middles.
        turn = np.abs(np.angle(way.heading[free] / way.heading[step]))
        gap = np.abs(way.at[free] - way.at[step]) - length - turn * (width / 2 + turn * length / 8)
        return np.asarray(gap >= TIGHTEST_GAP)

    latest: list[int] = []
    while len(latest) < count:
        before = free[(free < latest[0]) & clear_of(latest[0])] if latest else free
        if not len(before):
            return None
        latest.insert(0, before[-1])
    places: list[int] = []
    for number, last in enumerate(latest):
        first, final = way.run[free[[0, -1]]]
        pitch = min((final - first) / max(count - 1, 1), length + WIDEST_GAP)
        wish = (first + final) / 2 + (number - (count - 1) / 2) * pitch
        allowed = (free <= last) & ((free > places[-1]) & clear_of(places[-1]) if places else True)
        options = np.append(free[allowed], last)
        places.append(options[np.abs(way.run[options] - wish).argmin()])
    return places


def _route(
    network: Network, track: int, link: Link, way: _Way, places: list[int] | None, aside: float
) -> Route:
    tracks, count = network.tracks, link.length or 0
    if places is None:  # It overlaps, and the map's check will say so.
        spread = (np.arange(count) - (count - 1) / 2) * (tracks.space.width + GAP)
        steps = np.searchsorted(way.run, way.run[-1] / 2 + spread)
        places = steps.clip(0, len(way.run) - 1).tolist()
    from_city = np.minimum(way.run, way.run[-1] - way.run)
    # The lanes of a double route part as they leave the city.
    lane = way.at + 1j * way.heading * aside * np.minimum(from_city / (tracks.radius + 1), 1)
    slots = _corners(lane[places], way.heading[places], *tracks.space)
    start, end = way.at[[0, -1]]
    outside = lane[np.minimum(np.abs(lane - start), np.abs(lane - end)) > tracks.radius]
    outside = outside if len(outside) else lane[[1, -2]]
    rims = way.at[[0, -1]] + tracks.radius * unit(outside[[0, -1]] - way.at[[0, -1]])
    points = np.concatenate([rims[:1], outside, rims[1:]])
    if link.a != tracks.names[tracks.ends[track][0]]:
        points, slots = points[::-1], slots[::-1]
    line = as_line(LineString(LineString(xy(points)).simplify(0.05).coords))
    return Route(link, line, tuple(as_line(LineString(xy(slot))) for slot in slots))
