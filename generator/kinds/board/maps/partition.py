"""Shares out land or water among seed points, with wavering borders. No share crosses a shore."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box
from generator.kinds.board.maps.request import Pair
from generator.kinds.board.maps.shapes import (
    Floats,
    Geometries,
    Indices,
    Points,
    dots,
    joined,
    lattice,
    lines,
    points_of,
    polygons,
    rectangle,
    segments,
    xy,
)

NOBODY = -1
BORDER_STEP = 1.3
SHORE_REACH = 5.0
"""A seed this near the surface counts as on it, since a coastline is not exact."""
ISLET_REACH = 12.0
ISLET_AREA = 400.0
TOUCHING = 0.25
SEEMS_TOUCHING = 1.0
"""Less water than this is lost between the two coastlines."""
WIDEST_GAP = 2.0

MOSTLY_DRY = 0.8


class Seeds(NamedTuple):
    at: Points
    owners: Indices

    def joined(self, other: "Seeds") -> "Seeds":
        return Seeds(np.append(self.at, other.at), np.append(self.owners, other.owners))


class Shear(NamedTuple):
    direction: complex
    wavelength: float
    height: float
    phase: float

    def shift(self, points: Points) -> Points:
        along = (points / self.direction).real * 2 * np.pi / self.wavelength + self.phase
        # The slow term keeps the wave from repeating.
        wave = np.sin(along + 1.3 * np.sin(along * 0.37))
        return np.asarray(1j * self.direction * self.height * wave)


class Distortion:
    """A smooth, seeded bending of the plane, which turns ruled lines into borders and coasts.

    It is a chain of shears, so it can be undone exactly and never folds one place over another.
    """

    def __init__(self, seed: int, longest: float, roughness: float) -> None:
        """Waves from `longest` down to a few millimetres, `roughness` times as high as long."""
        random = np.random.default_rng(seed)
        lengths = np.geomspace(longest, max(6.0, longest / 12), 12)
        angles = random.uniform(0, np.pi) + np.arange(12) * 1.2
        self._shears = [
            Shear(np.exp(1j * angle), length, roughness * length, random.uniform(0, 2 * np.pi))
            for angle, length in zip(angles, lengths, strict=True)
        ]

    def bend(self, points: Points) -> Points:
        for shear in self._shears:
            points = points + shear.shift(points)
        return points

    def unbend(self, points: Points) -> Points:
        for shear in reversed(self._shears):
            points = points - shear.shift(points)
        return points

    def __call__(self, table: Floats) -> Floats:
        """`bend`, in the form that `shapely.transform` takes."""
        return xy(self.bend(points_of(table)))


def partition(
    surface: BaseGeometry, seeds: Seeds, distortion: Distortion, frame: Box
) -> dict[int, BaseGeometry]:
    """Each owner's share. The seeds' Voronoi cells cut the surface into faces; a face without a
    seed, such as a headland across a strait, goes to the face that it adjoins."""
    if surface.is_empty or not len(seeds.at):
        return {}
    first = sorted({at: i for i, at in reversed([*enumerate(seeds.at.round(2).tolist())])}.values())
    seeds = Seeds(seeds.at[first], seeds.owners[first])
    cuts = shapely.union_all([surface.boundary, _frontiers(seeds, distortion, frame)])
    faces = shapely.get_parts(shapely.polygonize(lines(cuts)))
    shapely.prepare(surface)
    faces = faces[shapely.contains(surface, shapely.point_on_surface(faces))]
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


def _frontiers(seeds: Seeds, distortion: Distortion, frame: Box) -> BaseGeometry:
    """The wavering lines between the cells of different owners."""
    if len(set(seeds.owners.tolist())) < 2:
        return shapely.MultiLineString()
    room = rectangle(frame.grown(40))
    # The nudge keeps four seeds off one circle, where cells would meet in a point.
    nudge = 0.002 * np.exp(1j * (seeds.at.real + 7 * seeds.at.imag))
    straight = distortion.unbend(seeds.at) + nudge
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
    return shapely.simplify(shapely.transform(fine, distortion), 0.08, preserve_topology=False)


def _adopt_headlands(faces: Geometries, tree: shapely.STRtree, owners: dict[int, int]) -> None:
    orphans = np.array([face for face in range(len(faces)) if face not in owners], int)
    which, others = tree.query(faces[orphans], "intersects")
    touching = zip(orphans[which].tolist(), others.tolist(), strict=True)
    pairs = [(a, b) for a, b in touching if a != b]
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


def far_shores(land: BaseGeometry, seeds: Seeds, frame: Box, step: float) -> Seeds:
    """More seeds, for land that is nearest to one owner by water but to another on foot.

    Without them a share would wrap round the end of a gulf, and take the shore opposite.
    """
    shapely.prepare(land)
    grid = lattice(frame, step)
    grid = grid[shapely.contains_xy(land, grid.real, grid.imag)]
    if not len(grid) or not len(seeds.at):
        return Seeds(grid[:0], seeds.owners[:0])
    nearest = shapely.STRtree(dots(seeds.at)).query_nearest(dots(grid), all_matches=False)[1]
    flights = np.linspace(grid, seeds.at[nearest], 12)[1:-1]
    by_water = shapely.contains_xy(land, flights.real, flights.imag).mean(axis=0) < MOSTLY_DRY
    if not by_water.any():
        return Seeds(grid[:0], seeds.owners[:0])
    on_foot = nearest_on_foot(land, grid, seeds.at, step)
    wrong = by_water & (on_foot >= 0) & (seeds.owners[on_foot] != seeds.owners[nearest])
    return Seeds(grid[wrong], seeds.owners[on_foot[wrong]])


def nearest_on_foot(land: BaseGeometry, grid: Points, seeds: Points, step: float) -> Indices:
    """For each point of the grid, the seed with the shortest walk to it; -1 if none has one."""
    places = dots(grid)
    tree = shapely.STRtree(places)
    starts, ends = tree.query(places, "dwithin", 1.1 * step)
    starts, ends = starts[starts < ends], ends[starts < ends]
    dry = shapely.contains_properly(land, segments(grid[starts], grid[ends]))
    here, there = np.append(starts[dry], ends[dry]), np.append(ends[dry], starts[dry])

    masses = shapely.STRtree(polygons(land))
    mass_of = np.full(len(seeds), -1)
    mass, ashore = shapely.STRtree(dots(seeds)).query(masses.geometries, "contains")
    mass_of[ashore] = mass
    afloat = np.flatnonzero(mass_of < 0)
    ashore, mass = masses.query_nearest(dots(seeds[afloat]), SHORE_REACH, all_matches=False)
    mass_of[afloat[ashore]] = mass
    which, near = tree.query(dots(seeds), "dwithin", 1.3 * step)
    own_masses = masses.geometries[mass_of[which]]
    shapely.prepare(own_masses)
    same = (mass_of[which] >= 0) & shapely.contains(own_masses, places[near])
    walks = np.abs(seeds[which] - grid[near])
    walked, reached = np.full(len(grid), np.inf), np.full(len(grid), -1)
    place, walk, seed = near[same], walks[same], which[same]
    # All walks go on together, one step at a time, for as long as they beat the best so far.
    while len(place):
        np.minimum.at(walked, place, walk)
        wins = walk == walked[place]
        reached[place[wins]] = seed[wins]
        onward = walked[here] + step < walked[there]
        place, walk, seed = there[onward], walked[here[onward]] + step, reached[here[onward]]
    return reached
