"""Shares out ground among seed points, so that no share reaches across water."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box
from generator.kinds.board.maps.brief import Pair
from generator.kinds.board.maps.shapes import (
    Geometries,
    Indices,
    Points,
    dots,
    joined,
    lines,
    polygons,
    rectangle,
    xy,
)
from generator.kinds.board.maps.waver import Waver

NOBODY = -1
BORDER_STEP = 1.3
SHORE_REACH = 5.0
"""A seed this near the ground counts as on it, since a coastline is not exact."""
ISLET_REACH = 12.0
ISLET_AREA = 400.0
TOUCHING = 0.25
SEEMS_TOUCHING = 1.0
"""Less water than this is lost between the two coastlines."""
WIDEST_GAP = 2.0


class Seeds(NamedTuple):
    at: Points
    owners: Indices

    def joined(self, other: "Seeds") -> "Seeds":
        return Seeds(np.append(self.at, other.at), np.append(self.owners, other.owners))


def partition(
    ground: BaseGeometry, seeds: Seeds, waver: Waver, frame: Box
) -> dict[int, BaseGeometry]:
    """Each owner's share. The seeds' Voronoi cells cut the ground into faces; a face without a
    seed, such as a headland across a strait, goes to the face that it adjoins."""
    if ground.is_empty or not len(seeds.at):
        return {}
    first = sorted({at: i for i, at in reversed([*enumerate(seeds.at.round(2).tolist())])}.values())
    seeds = Seeds(seeds.at[first], seeds.owners[first])
    cuts = shapely.union_all([ground.boundary, _frontiers(seeds, waver, frame)])
    faces = shapely.get_parts(shapely.polygonize(lines(cuts)))
    shapely.prepare(ground)
    faces = faces[shapely.contains(ground, shapely.point_on_surface(faces))]
    tree = shapely.STRtree(faces)
    (held, holders), gaps = tree.query_nearest(
        dots(seeds.at), SHORE_REACH, return_distance=True, all_matches=False
    )
    furthest_first = np.argsort(-gaps, kind="stable")
    owners = {int(holders[i]): int(seeds.owners[held[i]]) for i in furthest_first}
    _adopt_headlands(faces, tree, owners)
    _adopt_islets(faces, tree, owners, frame)
    shares = defaultdict(list)
    for face, owner in sorted(owners.items()):
        if owner != NOBODY:
            shares[owner].append(faces[face])
    return {owner: _merged(own) for owner, own in shares.items()}


def contacts(regions: list[BaseGeometry], gap: Callable[[Pair], float]) -> dict[Pair, BaseGeometry]:
    """For each two regions that come within their `gap`, the first one's edge where they do."""
    if not regions:
        return {}
    tree = shapely.STRtree(regions)
    found: dict[Pair, BaseGeometry] = {}
    for a, b in sorted(tree.query(regions, "dwithin", WIDEST_GAP).T.tolist()):
        if a < b and (reach := gap((a, b))) and regions[a].dwithin(regions[b], reach):
            left, top, right, bottom = regions[a].bounds
            pad = reach + 1
            near = shapely.clip_by_rect(
                regions[b], left - pad, top - pad, right + pad, bottom + pad
            )
            met = regions[a].boundary & near.buffer(1.1 * reach + 0.03, quad_segs=3)
            found[a, b] = shapely.line_merge(shapely.MultiLineString(lines(met)))
    return found


def _merged(faces: list[Polygon] | Geometries) -> MultiPolygon:
    """Faces share their edges exactly, which makes for a quick union."""
    return joined(polygons(shapely.coverage_union_all(faces))) if len(faces) else MultiPolygon()


def _frontiers(seeds: Seeds, waver: Waver, frame: Box) -> BaseGeometry:
    """The wavering lines between the cells of different owners."""
    if len(set(seeds.owners.tolist())) < 2:
        return shapely.MultiLineString()
    room = rectangle(frame.grown(40))
    # The nudge keeps four seeds off one circle, where cells would meet in a point.
    straight = waver.unbend(seeds.at) + 0.002 * np.exp(1j * (seeds.at.real + 7 * seeds.at.imag))
    diagram = shapely.voronoi_polygons(
        shapely.multipoints(xy(straight)), extend_to=room, ordered=True
    )
    corners, cells = shapely.get_coordinates(shapely.get_parts(diagram), return_index=True)
    sides: dict[tuple[tuple[float, ...], ...], set[int]] = defaultdict(set)
    rounded = list(map(tuple, corners.round(6).tolist()))
    for i in np.flatnonzero(cells[:-1] == cells[1:]).tolist():
        sides[tuple(sorted(rounded[i : i + 2]))].add(int(seeds.owners[cells[i]]))
    between = shapely.MultiLineString([side for side, owners in sides.items() if len(owners) > 1])
    fine = shapely.segmentize(shapely.clip_by_rect(between, *room.bounds), BORDER_STEP)
    return shapely.simplify(shapely.transform(fine, waver), 0.08, preserve_topology=False)


def _adopt_headlands(faces: Geometries, tree: shapely.STRtree, owners: dict[int, int]) -> None:
    orphans = np.array([face for face in range(len(faces)) if face not in owners], int)
    which, others = tree.query(faces[orphans], "intersects")
    pairs = [
        (a, b) for a, b in zip(orphans[which].tolist(), others.tolist(), strict=True) if a != b
    ]
    shared = {(a, b): (faces[a].boundary & faces[b].boundary).length for a, b in pairs}
    longest_first = sorted((pair for pair in pairs if shared[pair]), key=lambda p: (-shared[p], p))
    while pair := next((p for p in longest_first if p[0] not in owners and p[1] in owners), None):
        owners[pair[0]] = owners[pair[1]]


def _adopt_islets(
    faces: Geometries, tree: shapely.STRtree, owners: dict[int, int], frame: Box
) -> None:
    """A small island goes, whole, to the nearest shore."""
    orphans = [face for face in range(len(faces)) if face not in owners]
    shores = sorted(owners)
    near = shapely.STRtree(faces[shores])
    islands = shapely.get_parts(_merged(faces[orphans]))
    small = shapely.area(islands) <= ISLET_AREA
    islets = islands[small & shapely.contains_properly(rectangle(frame), islands)]
    which, shore = near.query_nearest(islets, ISLET_REACH)
    nearest = dict(sorted(zip(which.tolist(), shore.tolist(), strict=True), reverse=True))
    for islet, face in tree.query(islets, "covers").T.tolist():
        if islet in nearest:
            owners[face] = owners[shores[nearest[islet]]]
