"""Keeps each realm in one piece, where a neighbour has come between two parts of it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from generator.kinds.board.maps.partition import SHORE_REACH, Seeds
from generator.kinds.board.maps.shapes import Points, distances, dots, joined, polygons, xy

BULGES = (0, 0.15, -0.15, 0.3, -0.3, 0.5, -0.5, 0.75, -0.75, 1.1, -1.1)
"""Of a way between two points, in parts of their distance."""
NECK_STEP = 5.0
NECK_WIDTH = 4.0
MOST_TRIES = 16
TOUCHING = 0.1


class Cut(NamedTuple):
    owner: int
    main: Polygon
    part: Polygon


def cuts(land: BaseGeometry, shares: list[BaseGeometry]) -> list[Cut]:
    """The parts that another realm parts from the rest. A gulf or a lake between is no cut."""
    tree, found = shapely.STRtree(shares), []
    for cut in _outliers(land, shares):
        line = shapely.shortest_line(cut.main, cut.part)
        others = [shares[i] for i in tree.query(line, "intersects").tolist() if i != cut.owner]
        if sum((line & other).length for other in others) > (line - land).length:
            found.append(cut)
    return found


def _outliers(land: BaseGeometry, shares: list[BaseGeometry]) -> Iterator[Cut]:
    """The parts that lie on one land mass with a larger part of their realm."""
    masses = shapely.STRtree(polygons(land))
    for owner, share in enumerate(shares):
        mains: dict[int, Polygon] = {}
        parts = sorted(polygons(share), key=lambda part: -part.area)
        for part in parts if len(parts) > 1 else ():
            for mass in masses.query(part.representative_point(), "within").tolist():
                if not part.dwithin(main := mains.setdefault(mass, part), TOUCHING):
                    yield Cut(owner, main, part)


def made_whole(
    land: BaseGeometry,
    shares: list[BaseGeometry],
    anchors: Seeds,
    longest: float,
    share_out: Callable[[Seeds], list[BaseGeometry]],
) -> list[BaseGeometry]:
    """A part with one of the designer's `anchors` gets a neck of land; any other is given up.

    `share_out` divides the land again with further seeds.
    """
    necks, failed = Seeds(anchors.at[:0], anchors.owners[:0]), set()
    shares = _without_scraps(land, shares, anchors)
    for _ in range(MOST_TRIES):
        apart = cuts(land, shares)
        ways = (
            (cut.owner, way)
            for cut in apart
            for way in _ways(land, shares, anchors, cut, longest)[:2]
            if way.tobytes() not in failed
        )
        if (chosen := next(ways, None)) is None:
            break
        owner, way = chosen
        more = necks.joined(Seeds(way, np.full(len(way), owner)))
        tried = _without_scraps(land, share_out(more), anchors)
        if len(cuts(land, tried)) < len(apart):
            necks, shares = more, tried
        else:
            failed.add(way.tobytes())
    return shares


def _held(part: BaseGeometry, owner: int, anchors: Seeds) -> Points:
    own = anchors.at[anchors.owners == owner]
    return np.asarray(own[shapely.dwithin(part, dots(own), SHORE_REACH)])


def _without_scraps(
    land: BaseGeometry, shares: list[BaseGeometry], anchors: Seeds
) -> list[BaseGeometry]:
    """Each goes to the realm with which it has the longest border."""
    shares = list(shares)
    for owner, main, part in list(_outliers(land, shares)):
        scrap = next((p for p in (part, main) if not len(_held(p, owner, anchors))), None)
        own = polygons(shares[owner])
        if scrap is None or scrap not in own:
            continue
        shares[owner] = joined([other for other in own if other != scrap])
        near = shapely.STRtree(shares).query(scrap, "intersects").tolist()
        borders = [((shares[i].boundary & scrap.boundary).length, i) for i in near]
        if borders and max(borders)[0]:
            heir = max(borders)[1]
            shares[heir] = joined(polygons(shares[heir] | scrap))
    return shares


def _ways(
    land: BaseGeometry, shares: list[BaseGeometry], anchors: Seeds, cut: Cut, longest: float
) -> list[Points]:
    """Seeds along each way by land that cuts no other realm; the least harmful first."""
    here, there = (_held(part, cut.owner, anchors) for part in (cut.main, cut.part))
    foreign = anchors.at[anchors.owners != cut.owner]
    tree, found = shapely.STRtree(shares), []
    shapely.prepare(land)
    for way in _arcs(here, there, longest):
        line, room = LineString(xy(way)), distances(way, foreign).min(initial=np.inf)
        if room < NECK_WIDTH or (not land.contains(line) and (line - land).length > 2):
            continue
        neck = line.buffer(NECK_WIDTH / 2, quad_segs=1)
        crossed = [i for i in tree.query(neck, "intersects").tolist() if i != cut.owner]
        if all(
            _pieces(shares[i] - neck, i, anchors) <= _pieces(shares[i], i, anchors) for i in crossed
        ):
            abroad = sum((line & shares[i]).length for i in crossed)
            found.append((abroad + 0.3 * line.length + 600 / room, way[1:-1]))
    return [way for _, way in sorted(found, key=lambda each: each[0])]


def _pieces(share: BaseGeometry, owner: int, anchors: Seeds) -> int:
    own = dots(anchors.at[anchors.owners == owner])
    parts = shapely.STRtree(polygons(share))
    return len(set(parts.query_nearest(own, SHORE_REACH, all_matches=False)[1].tolist()))


def _arcs(here: Points, there: Points, longest: float) -> Iterator[Points]:
    apart = distances(here, there)
    for nearest in np.argsort(apart, axis=None, kind="stable")[:2]:
        start, end = here[nearest // len(there)], there[nearest % len(there)]
        for bulge in BULGES if abs(end - start) < longest else ():
            t = np.linspace(0, 1, int(abs(end - start) * (1 + abs(bulge)) / NECK_STEP) + 3)
            yield start + (end - start) * (t + 4j * bulge * t * (1 - t))
