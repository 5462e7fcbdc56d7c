"""Cities, the bent tracks between them, and their labels: the state that the layout works on.

Points are complex numbers, in millimetres. A track carries all the routes of one pair.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely

from generator.geometry import Box, Size
from generator.kinds.board.board_map import LabelBlock
from generator.kinds.board.maps.request import MapRequest
from generator.kinds.board.maps.shapes import Floats, Geometries, Indices, Points, bounds_of, xy
from generator.model.links import Link

GAP = 1.4
"""From one space of a route to the next."""
LANE_GAP = 0.9
CLEAR = 1.5
"""From a city's rim to the first space."""
ARROW = 5.5
BARE_LINK = 16.0
"""What shows of a link that has no spaces."""
STEPS = np.linspace(0, 1, 17)


class Tracks:
    """What does not move."""

    def __init__(self, request: MapRequest, space: Size, signs: Sequence[complex] = ()) -> None:
        """The last sites are gates at the edge, if `signs` says where their labels lie."""
        self.space, self.radius = space, request.spot / 2
        lanes: dict[tuple[int, int], list[Link]] = {}
        for link, (a, b) in request.pairs.items():
            lanes.setdefault((min(a, b), max(a, b)), []).append(link)
        self.links = [sorted(lanes[pair], key=lambda link: link.lane) for pair in sorted(lanes)]
        self.ends: Indices = np.array(sorted(lanes), int).reshape(-1, 2)
        self.names = [site.name for site in request.sites]
        self.count = len(self.names)
        self.signs, self.is_city = signs, np.arange(self.count) < self.count - len(signs)
        self.widths: Floats = np.array([len(k) for k in self.links]) * (space.height + LANE_GAP)
        self.widths -= LANE_GAP
        spaces = np.array([max(link.length or 0 for link in links) for links in self.links])
        self.rows: Floats = np.where(spaces, spaces * (space.width + GAP) - GAP, BARE_LINK)
        """How long the row of spaces is."""
        # Where many tracks meet, their first spaces stand in a wider ring.
        around = np.bincount(self.ends.ravel(), np.repeat(self.widths + 3, 2), self.count)
        ring = np.maximum(self.radius + CLEAR, around / 6)
        has_arrow = np.array([any(link.one_way for link in links) for links in self.links], bool)
        self.margins: Floats = self.radius + CLEAR + ARROW * has_arrow
        """The least from a city's middle to the first space."""
        self.leads: Floats = np.maximum(ring[self.ends], self.margins[:, None])
        self.needs: Floats = self.rows + self.leads.sum(axis=1) + 3


@dataclass(frozen=True)
class Network:
    tracks: Tracks
    cities: Points
    bends: Floats
    """For each track, how far it swings out to the side in its first half, and in its second."""
    extra: Floats
    """The length that a track was found to need besides, as where another crosses it."""
    offsets: Points
    """From each city to the middle of its label."""
    labels: tuple[LabelBlock, ...] = ()

    def along(self, steps: Floats = STEPS) -> Points:
        """Points on every track, a row for each."""
        starts, ends = self.cities[self.tracks.ends].T
        swing = self.bends @ bend_shares(steps).T
        chords = (ends - starts)[:, None]
        return np.asarray(starts[:, None] + chords * steps + 1j * unit(chords) * swing)

    @cached_property
    def lines(self) -> Geometries:
        return np.asarray(shapely.linestrings(xy(self.along(np.linspace(0, 1, 33)))))

    @cached_property
    def crossings(self) -> Indices:
        """Pairs of tracks that cross, and have no city in common."""
        first, second = shapely.STRtree(self.lines).query(self.lines, "intersects")
        ends = self.tracks.ends
        meet = (ends[first][:, :, None] == ends[second][:, None, :]).any(axis=(1, 2))
        return np.asarray(np.stack([first, second], axis=1)[(first < second) & ~meet])

    @cached_property
    def label_boxes(self) -> list[Box]:
        middles = self.cities + self.offsets if self.labels else ()
        sizes = [block.size for block in self.labels]
        corners = (
            complex(at) - complex(*size) / 2 for at, size in zip(middles, sizes, strict=True)
        )
        return [
            Box(round(at.real, 2), round(at.imag, 2), *size)
            for at, size in zip(corners, sizes, strict=True)
        ]

    @cached_property
    def outline(self) -> Points:
        """Points whose hull holds all of it."""
        around = np.exp(0.25j * np.pi * np.arange(8))
        on_tracks = self.along()[..., None] + self.tracks.widths[:, None, None] / 2 * around
        on_cities = self.cities[:, None] + self.tracks.radius * around
        corners = [complex(x, y) for b in self.label_boxes for x, y in (b[:2], (b.right, b.bottom))]
        return np.concatenate([on_tracks.ravel(), on_cities.ravel(), corners])

    @property
    def bounds(self) -> Box:
        return bounds_of(self.outline)

    def moved(self, shift: complex) -> "Network":
        return replace(self, cities=self.cities + shift)

    def rounded(self) -> "Network":
        """As a manifest stores it, so that a later build draws the very same."""
        return replace(self, cities=self.cities.round(2), bends=self.bends.round(2))


def bend_shares(steps: Floats) -> Floats:
    """How much each of a track's two bends moves these points of it. Equal bends give an arc."""
    return np.stack([4 * steps * (1 - steps) ** 2, 4 * steps**2 * (1 - steps)], axis=-1)


def unit(vectors: Points) -> Points:
    return np.asarray(vectors / np.maximum(np.abs(vectors), 1e-9))
