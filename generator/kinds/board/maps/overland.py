"""Keeps a share from wrapping round the end of a gulf to take the shore opposite."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box
from generator.kinds.board.maps.partition import SHORE_REACH, Seeds
from generator.kinds.board.maps.shapes import Indices, Points, dots, lattice, polygons, segments

MOSTLY_DRY = 0.8


def far_shores(land: BaseGeometry, seeds: Seeds, frame: Box, step: float) -> Seeds:
    """More seeds, for land that is nearest to one owner by water but to another on foot."""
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
    on_foot = _nearest_on_foot(land, grid, seeds.at, step)
    wrong = by_water & (on_foot >= 0) & (seeds.owners[on_foot] != seeds.owners[nearest])
    return Seeds(grid[wrong], seeds.owners[on_foot[wrong]])


def _nearest_on_foot(land: BaseGeometry, grid: Points, seeds: Points, step: float) -> Indices:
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
