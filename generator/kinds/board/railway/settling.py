"""Lets a network settle: each track is a springy rod of its length, and nothing overlaps.

Tracks, cities and labels are strings of beads that push each other away. No step is wider than a
bead, so what does not cross at the start does not cross at the end.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from generator.geometry import Box
from generator.kinds.board.maps.shapes import Floats, Indices, Mask, Points, dots, xy
from generator.kinds.board.railway.network import STEPS, Network, bend_shares, unit

CLEARANCE = 1.6
BETWEEN_CITIES = 14.0
ELBOW_ROOM = 11.0
"""Within this, things still edge away from each other."""
ELBOWING = 0.012
STIFFNESS = 0.035
EVENNESS = 2.0
"""Against a track that bends like an S."""
SLACK_PULL = 0.22
STRONGEST_PULL = 3.0
TAUT = 0.15
LABEL_PULL = 0.35
LABEL_BEAD = 2.2
LONGEST_STEP = 1.0
STEPS_PER_LOOKUP = 10
MOMENTUM = 0.85


class Bounds(NamedTuple):
    """What holds a network in place."""

    walls: Box | None = None
    homes: Points | None = None
    pulls: Floats | float = 0
    """How strongly each city is drawn to its home."""
    free: Mask | None = None
    """The cities that may move, with their labels and tracks. None frees all."""
    is_pinned: bool = False
    """Only tracks and labels move."""
    on_earth: bool = False
    """No city leaves its place only to take up the slack of a track."""


class _Beads(NamedTuple):
    """A bead lies between two cities, swings with a track, and is carried by a label."""

    first: Indices
    second: Indices
    step: Floats
    body: Indices
    """Tracks come first, then cities, then labels."""
    offset: Points
    radius: Floats
    is_stub: Mask


def settled(network: Network, rounds: int, bounds: Bounds) -> Network:
    return _Settling(network, bounds).run(rounds)


class _Settling:
    def __init__(self, network: Network, bounds: Bounds) -> None:
        self.network, self.tracks, self.bounds = network, network.tracks, bounds
        self.needs = self.tracks.needs + network.extra
        # A track that has lacked room would only curl up if it grew and stayed as soft.
        self.stiffness = STIFFNESS * np.maximum(1, 100 / self.needs) ** 2 * (1 + network.extra / 4)
        self.beads = beads = _beads(network, self.needs)
        tracks, cities = len(self.needs), self.tracks.count
        self.on_track, self.on_label = beads.body < tracks, beads.body >= tracks + cities
        self.track = beads.body[self.on_track]
        self.shares = bend_shares(beads.step[self.on_track])
        self.carrier = beads.first[self.on_label]
        self.halves = np.array([complex(*block.size) / 2 for block in network.labels], complex)
        self.bodies = tracks + 2 * cities
        self.crossing = network.crossings @ np.array([self.bodies, 1])
        self.free = self.tracks.is_city & (True if bounds.free is None else bounds.free)

    def run(self, rounds: int) -> Network:
        now, free = self.network, self.free
        may_move: list[Mask] = [
            free & (not self.bounds.is_pinned),
            np.asarray(free[self.tracks.ends].any(axis=1)),
            free,
        ]
        speeds: list[Points] = [np.zeros(mask.shape, np.complex128) for mask in may_move]
        for number in range(rounds):
            at = self._bead_places(now)
            if number % STEPS_PER_LOOKUP == 0:
                pairs = self._near_pairs(at)
            longest = LONGEST_STEP * min(1, 4 * (1 - number / rounds))
            speeds = [
                _capped((MOMENTUM * speed + 0.5 * push) * mask, longest)
                for speed, push, mask in zip(
                    speeds, self._pushes(now, at, pairs), may_move, strict=True
                )
            ]
            now = replace(
                now,
                cities=now.cities + speeds[0],
                bends=now.bends + xy(speeds[1]),
                offsets=now.offsets + speeds[2],
            )
        return now

    def _normals(self, now: Network) -> Points:
        starts, ends = now.cities[self.tracks.ends].T
        return 1j * unit(ends - starts)

    def _bead_places(self, now: Network) -> Points:
        beads = self.beads
        at = now.cities[beads.first] * (1 - beads.step) + now.cities[beads.second] * beads.step
        swing = (now.bends[self.track] * self.shares).sum(axis=1)
        at[self.on_track] += self._normals(now)[self.track] * swing
        at[self.on_label] += now.offsets[self.carrier]
        return np.asarray(at + beads.offset)

    def _near_pairs(self, at: Points) -> tuple[Indices, Indices, Floats, Floats]:
        """Two beads, how far apart they must be, and how far they would like to be."""
        beads, points = self.beads, dots(at)
        is_city = ~(self.on_track | self.on_label)
        # Of two beads, the larger finds the other.
        reach = 2 * beads.radius + CLEARANCE + ELBOW_ROOM + BETWEEN_CITIES * is_city
        low, high = at - reach * (1 + 1j), at + reach * (1 + 1j)
        boxes = shapely.box(low.real, low.imag, high.real, high.imag)
        i, j = shapely.STRtree(points).query(boxes)
        sizes = beads.radius[i] - beads.radius[j]
        keep = (beads.body[i] != beads.body[j]) & ((sizes > 0) | ((sizes == 0) & (i < j)))
        i, j = i[keep], j[keep]
        least = beads.radius[i] + beads.radius[j] + CLEARANCE
        low_body, high_body = np.sort([beads.body[i], beads.body[j]], axis=0)
        least += BETWEEN_CITIES * (is_city[i] & is_city[j])
        keep = np.abs(at[i] - at[j]) < least + ELBOW_ROOM
        keep &= ~np.isin(low_body * self.bodies + high_body, self.crossing)
        for city, other in ((i, j), (j, i)):
            is_own = (beads.first[other] == beads.first[city]) | (
                beads.second[other] == beads.first[city]
            )
            keep &= ~(is_city[city] & is_own & self.on_track[other])
            keep &= ~beads.is_stub[city] | ~self.on_track[other]
        room = np.where(self.on_label[i] | self.on_label[j], 1.5, ELBOW_ROOM)
        return i[keep], j[keep], least[keep], (least + room)[keep]

    def _pushes(
        self, now: Network, at: Points, pairs: tuple[Indices, Indices, Floats, Floats]
    ) -> tuple[Points, Points, Points]:
        """On cities, on bends and on labels. Each is divided by how firmly that thing is held."""
        beads, cities, tracks = self.beads, self.tracks.count, len(self.needs)
        force, firmness = self._on_beads(at, pairs)
        on_cities, held = 0 * now.cities, np.ones(cities)
        for city, share in ((beads.first, 1 - beads.step), (beads.second, beads.step)):
            on_cities += _summed(city, force * share, cities)
            held += np.bincount(city, firmness * share, cities)
        normals = self._normals(now)
        sideways = (force[self.on_track] * normals[self.track].conj()).real
        on_bends = _summed(self.track, sideways * (self.shares @ np.array([1, 1j])), tracks)
        bends_held = 1 + np.bincount(self.track, firmness[self.on_track] * 0.6, tracks)

        rod = self._on_rods(now)
        for side, share in enumerate((1 - STEPS, STEPS)):
            on_cities += _summed(self.tracks.ends[:, side], rod @ share, cities)
            held += 0.6 * np.bincount(self.tracks.ends[:, side], minlength=cities)
        on_bends += (rod * normals.conj()[:, None]).real @ bend_shares(STEPS) @ np.array([1, 1j])
        first, second = now.bends.T
        on_bends -= self.stiffness * (first + 1j * second + EVENNESS * (first - second) * (1 - 1j))
        bends_held += self.stiffness * (1 + 2 * EVENNESS)
        if self.bounds.homes is not None:
            pull = self.bounds.pulls * (self.bounds.homes - now.cities)
            on_cities += _capped(pull, STRONGEST_PULL * (4 if self.bounds.on_earth else 1))

        on_labels = _summed(self.carrier, force[self.on_label], cities)
        if now.labels:
            on_labels -= self._label_pull(now.offsets)
        labels_held = 1 + np.bincount(self.carrier, firmness[self.on_label], cities)
        return on_cities / held, on_bends / bends_held, on_labels / labels_held

    def _label_pull(self, offsets: Points) -> Points:
        """From its city to the nearest point of each label, less the city's own radius."""
        across = np.sign(offsets.real) * np.maximum(np.abs(offsets.real) - self.halves.real, 0)
        down = np.sign(offsets.imag) * np.maximum(np.abs(offsets.imag) - self.halves.imag, 0)
        gap = np.maximum(np.abs(across + 1j * down) - self.tracks.radius - CLEARANCE, 0)
        return _capped(LABEL_PULL * gap * unit(across + 1j * down))

    def _on_beads(
        self, at: Points, pairs: tuple[Indices, Indices, Floats, Floats]
    ) -> tuple[Points, Floats]:
        i, j, least, liked = pairs
        apart = at[i] - at[j]
        gaps = np.abs(apart) + 1e-9
        overlap = np.maximum(least - gaps, 0)
        push = (overlap + ELBOWING * np.maximum(liked - gaps, 0)) / gaps * apart
        both = np.concatenate([i, j])
        force = _summed(both, np.concatenate([push, -push]), len(at))
        firmness = np.bincount(both, np.tile((overlap > 0) + ELBOWING, 2), len(at)).astype(float)
        if walls := self.bounds.walls:
            radius = self.beads.radius
            x = at.real.clip(walls.x + radius, walls.right - radius)
            inwards = x + 1j * at.imag.clip(walls.y + radius, walls.bottom - radius) - at
            force += _capped(inwards)
            firmness += inwards != 0
        return force, firmness

    def _on_rods(self, now: Network) -> Points:
        """The force on each point of each track that brings the track to its length."""
        steps = np.diff(now.along())
        # Spaces on a bend need wider gaps.
        turn = np.abs(np.angle(steps[:, 1:] * steps[:, :-1].conj())).sum(axis=1)
        excess = np.abs(steps).sum(axis=1) - self.needs - turn * (self.tracks.widths / 2 + 1)
        # A city stays near its position, and its tracks then show more line.
        slack_pull = SLACK_PULL if self.bounds.homes is None else SLACK_PULL / 6
        slack = np.minimum(slack_pull * excess, TAUT if self.bounds.on_earth else np.inf)
        tension = np.where(excess > 0, slack, excess)
        pull = unit(steps) * tension.clip(-4 * STRONGEST_PULL, STRONGEST_PULL)[:, None]
        force = np.zeros((len(pull), len(STEPS)), complex)
        force[:, :-1] += pull
        force[:, 1:] -= pull
        return force


def _beads(network: Network, needs: Floats) -> _Beads:
    tracks = network.tracks
    beads: list[tuple[int, int, float, int, complex, float]] = []
    stubs = beads.copy()
    for track, ((a, b), leads) in enumerate(zip(tracks.ends, tracks.leads, strict=True)):
        radius = tracks.widths[track] / 2
        drawn = max(network.lines[track].length, needs[track])
        start, end = leads + min(0.75 * radius, tracks.rows[track] / 2)
        steps = np.linspace(
            start / needs[track], 1 - end / needs[track], 2 + int(drawn / (radius + 3))
        )
        beads += ((a, b, step, track, 0, radius) for step in steps)
        # Between a city and the first space other tracks may come close.
        stub = max(radius - tracks.space.height / 2, 0.1)
        for lead, step in zip(leads, (0, 1), strict=True):
            runs = np.arange(tracks.radius + 1, lead + 1, 3) / needs[track]
            stubs += ((a, b, abs(step - run), track, 0, stub) for run in runs)
    cities = range(tracks.count)
    beads += ((c, c, 0, len(needs) + c, 0, tracks.radius) for c in cities)
    for city, block in enumerate(network.labels):
        reach = (max(side / 2 - 0.7 * LABEL_BEAD, 0) for side in block.size)
        xs, ys = (np.linspace(-far, far, 2 + int(far / LABEL_BEAD)) for far in reach)
        rim = (complex(x, y) for x in xs for y in ys if x in xs[[0, -1]] or y in ys[[0, -1]])
        body = len(needs) + tracks.count + city
        beads += ((city, city, 0, body, offset, LABEL_BEAD) for offset in rim)
    first, second, shares, body_of, offset, radii = map(np.array, zip(*beads, *stubs, strict=True))
    is_stub = np.arange(len(first)) >= len(beads)
    return _Beads(first, second, shares + 0.0, body_of, offset + 0j, radii, is_stub)


def _summed(index: Indices, values: Points, count: int) -> Points:
    real, imaginary = (np.bincount(index, part, count) for part in (values.real, values.imag))
    return np.asarray(real + 1j * imaginary)


def _capped(forces: Points, most: float = STRONGEST_PULL) -> Points:
    return np.asarray(forces * np.minimum(1, most / np.maximum(np.abs(forces), 1e-9)))
