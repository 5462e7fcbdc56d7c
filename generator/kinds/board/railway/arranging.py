"""Arranges a network: by the lengths of its routes alone, near given positions, or as before."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely

from generator.geometry import Box, Size
from generator.kinds.board.layout import Layout
from generator.kinds.board.maps.graph_layout import arrange, crossing_counts
from generator.kinds.board.maps.plan import refuse_tangled
from generator.kinds.board.maps.request import MapRequest, Site
from generator.kinds.board.maps.shapes import Mask, Points, bounds_of, distances, lattice, xy
from generator.kinds.board.railway.city_names import with_labels
from generator.kinds.board.railway.network import GAP, Network, Tracks
from generator.kinds.board.railway.settling import Bounds, settled
from generator.kinds.board.railway.spaces import Laid, lay_spaces

ASPECT = 1.4
ATTEMPTS = 10
PATIENCE, SWELLING = 3, 0.04
"""After so many attempts the whole network grows by this share with each, if it is free to."""
MOST_TRIALS, TRIAL_WORK = 6, 200
"""The work is counted in tracks."""
TIDY = 0.3
ROOM_BESIDE = 55.0
"""The paper that a network may take for each millimetre of track."""
WALL_STEP = 70.0
NEW_ROOM = 25.0
HOME_PULL = 0.15


def straight(tracks: Tracks, cities: Points) -> Network:
    """A track that turns out too long for its gap will bend away from the middle."""
    starts, ends = cities[tracks.ends].T
    outwards = (((starts + ends) / 2 - cities.mean()) * (ends - starts).conj()).imag
    bends = np.outer(np.where(outwards < 0, -1.0, 1.0), [1, 1])
    return Network(tracks, cities, bends, np.zeros(len(starts)), 0 * cities)


def _trials(request: MapRequest, tracks: Tracks) -> Iterator[Network]:
    """Lengths that no flat map has leave some routes slack. Another start may then do better."""
    usual = float(np.median(tracks.needs))
    wanted = zip(tracks.ends.tolist(), 1.25 * tracks.needs / usual, strict=True)
    lengths = {(a, b): length for (a, b), length in wanted}
    for trial in range(max(1, min(MOST_TRIALS, TRIAL_WORK // len(lengths)))):
        cities = arrange(tracks.count, lengths, request.seed + 1000 * trial, True, trial % 2 == 1)
        refuse_tangled(request, cities)
        network = straight(tracks, cities * usual)
        for rounds in (90, 90, 90) if len(network.crossings) else (240,):
            network = settled(network, rounds, Bounds())
        yield network
        if _untidiness(network) < TIDY:
            return


def _untidiness(network: Network) -> float:
    """In crossings for each track. Slack and bends count too."""
    tracks = network.tracks
    slack = np.abs(shapely.length(network.lines) / tracks.needs - 1)
    bent = np.abs(network.bends).max(axis=1) / tracks.needs
    return float((1.5 * len(network.crossings) + 3 * (slack + bent).sum()) / len(slack))


def by_lengths(request: MapRequest, tracks: Tracks, ways: Sequence[tuple[str, str]]) -> Network:
    """`ways` are the links as the table words them, from one space to another."""
    network = min(_trials(request, tracks), key=lambda n: (len(n.crossings) > 0, _untidiness(n)))
    aspect = request.size.width / request.size.height if request.size else ASPECT
    turns = np.exp(1j * np.radians(np.arange(0, 180, 2)))
    sizes = np.array([bounds_of(network.outline * turn).size for turn in turns])
    paper = sizes.prod(axis=1) + aspect * (sizes / (aspect, 1)).max(axis=1) ** 2
    network = _gathered(
        replace(network, cities=network.cities * turns[paper.round(3).argmin()]), aspect
    )
    cities, bends = network.cities, network.bends
    # People list a map as they read, so a space that is only ever named first lies at the top left.
    starts, ends = ({way[side] for way in ways} for side in (0, 1))
    is_first = np.array([name in starts - ends for name in tracks.names])
    drift = complex((cities.mean() - cities[is_first]).sum().round(3))
    if drift.real < 0:
        cities, bends = -cities.conj(), -bends
    if drift.imag < 0:
        cities, bends = cities.conj(), -bends
    return replace(network, cities=cities, bends=bends)


def _gathered(network: Network, aspect: float) -> Network:
    """A chain, a tree or a group of islands would sprawl over many sheets."""
    area = ROOM_BESIDE * network.tracks.needs.sum()
    size = Size((area * aspect) ** 0.5, (area / aspect) ** 0.5)
    if network.bounds.size.fits_in(Size(*np.maximum(np.multiply(size, 1.15), (240, 170)))):
        return network
    tolerated = _untidiness(network) + TIDY / 2
    while not (now := network.bounds).size.fits_in(Size(*np.multiply(size, 1.1))):
        smaller = Size(*np.maximum(size, np.subtract(now.size, WALL_STEP)))
        tried = settled(centred(network, smaller), 120, Bounds(Box(0, 0, *smaller)))
        has_shrunk = sum(tried.bounds.size) < sum(now.size) - WALL_STEP / 4
        is_tidy = _untidiness(tried) < tolerated and len(tried.crossings) <= len(network.crossings)
        if not (has_shrunk and is_tidy):
            break
        network = tried
    return network


def mended(
    network: Network, sites: Sequence[Site], bounds: Bounds, attempts: int = ATTEMPTS
) -> tuple[Network, Laid]:
    """Settled with its labels. Each track that lacks room is made longer, until all have it."""
    if not network.labels:
        network = with_labels(network, sites, None, bounds.walls)
    best = None
    for attempt in range(attempts):
        network = settled(network, 80 if attempt else 130, bounds).rounded()
        laid = lay_spaces(network, bounds.walls)
        if laid.faults and not laid.lacking.any():
            relabelled = with_labels(network, sites, laid.hidden, bounds.walls)
            if not (again := lay_spaces(relabelled, bounds.walls)).faults:
                return relabelled, again
        if best is None or laid.faults < best[1].faults:
            best = network, laid
        if not laid.faults:
            break
        more = np.where(laid.lacking > 0, laid.lacking + 1.5 + attempt, 0)
        if attempt >= PATIENCE and not (bounds.walls or bounds.homes is not None):
            more += SWELLING * network.tracks.needs
            network = replace(network, cities=network.cities * (1 + SWELLING))
        network = with_labels(
            replace(network, extra=network.extra + more), sites, laid.hidden, bounds.walls
        )
    assert best
    return best


def record_of(network: Network) -> dict[str, tuple[float, ...]]:
    """By where each track starts and ends, which outlasts a change of name."""
    columns = (*network.bends.T, network.extra, network.tracks.rows)
    values = np.stack(columns, axis=1).round(2).tolist()
    ends = network.cities[network.tracks.ends]
    return {_key(pair): tuple(own) for pair, own in zip(ends, values, strict=True)}


def _key(ends: Points) -> str:
    return " to ".join(f"{x:.2f} {y:.2f}" for x, y in xy(ends).tolist())


def as_before(
    request: MapRequest, tracks: Tracks, earlier: Layout, given: Points, walls: Box
) -> tuple[Network, Laid] | None:
    """Only what lies near an edit moves. None if that does not make room for it."""
    homes = _homes_as_before(request, tracks, earlier, given, walls)
    network = straight(tracks, homes)
    is_new, is_shorter = np.ones((2, len(tracks.ends)), bool)
    for track, ends in enumerate(homes[tracks.ends]):
        known, reverse = (
            earlier.routes.get(_key(ends), ()),
            earlier.routes.get(_key(ends[::-1]), ()),
        )
        known = (-reverse[1], -reverse[0], *reverse[2:]) if len(reverse) == 4 else known
        if len(known) == 4:
            network.bends[track], network.extra[track] = known[:2], max(known[2], 0)
            is_new[track] = False
            is_shorter[track] = known[3] - tracks.rows[track] > 1.5 * (tracks.space.width + GAP)
    network = _labelled_as_before(network, request.sites, earlier).rounded()
    laid = lay_spaces(network, walls)
    slack = np.abs(np.diff(homes[tracks.ends])).ravel() - tracks.needs
    loose = (is_new | is_shorter) & (slack > tracks.space.width) & (not request.has_background)
    free = laid.hidden.copy()
    free[tracks.ends[(laid.lacking > 0) | loose]] = True
    if not free.any():
        return network, laid
    near = free.copy()
    near[tracks.ends[free[tracks.ends].any(axis=1)]] = True
    for moving in (free, near, None):
        bounds = Bounds(walls, homes, HOME_PULL, moving, request.has_background, request.on_earth)
        tried, laid = mended(network, request.sites, bounds, 4)
        if not laid.faults:
            return tried, laid
    return None


def _homes_as_before(
    request: MapRequest, tracks: Tracks, earlier: Layout, given: Points, walls: Box
) -> Points:
    """A new city without a position goes where its tracks would have about their lengths."""
    homes = given.copy()
    for city, site in enumerate(request.sites):
        before = earlier.spaces.get(site.name)
        if before and not abs(given[city] - complex(*before.given or (np.inf, 0))) > 1e-6:
            homes[city] = complex(*before.at)
    places = lattice(walls.grown(-tracks.radius), max(6, max(walls.size) / 120))
    while not (known := ~np.isnan(homes)).all():
        half_known = known[tracks.ends].sum(axis=1) == 1
        links = np.bincount(tracks.ends[half_known].ravel(), minlength=tracks.count)
        city = int(np.where(known, -1, links).argmax())
        own = half_known & (tracks.ends == city).any(axis=1)
        friends = homes[tracks.ends[own].sum(axis=1) - city]
        starts, ends = homes[tracks.ends[known[tracks.ends].all(axis=1)]].T
        taken = np.append(homes[known], np.linspace(starts, ends, 9))
        costs = np.abs(distances(places, friends) - tracks.needs[own]).sum(axis=1)
        likely = np.argsort(costs, kind="stable")[: 600 if own.any() else None]
        room = distances(places[likely], taken).min(axis=1, initial=NEW_ROOM)
        crossed = crossing_counts(places[likely], friends, starts, ends)
        homes[city] = places[likely[(costs[likely] - 4 * room + 80 * crossed).argmin()]]
    return homes


def _labelled_as_before(network: Network, sites: Sequence[Site], earlier: Layout) -> Network:
    blocks, offsets = [site.label_options[0].block for site in sites], 0 * network.cities
    is_new: Mask = np.ones(len(sites), bool)
    for city, site in enumerate(sites):
        before = earlier.spaces.get(site.name)
        if not (before and before.labels and before.spot):
            continue
        box = Box(*before.labels[0])
        for block, cost, _ in reversed(site.label_options):
            if cost < 1 and np.allclose(block.size, box.size, 0, 0.006):
                middle = complex(box.x, box.y) + complex(*block.size) / 2
                blocks[city], is_new[city] = block, False
                offsets[city] = middle - complex(*before.spot[:2])
    return with_labels(replace(network, labels=tuple(blocks), offsets=offsets), sites, is_new)


def centred(network: Network, size: Size) -> Network:
    return network.moved(complex(*size) / 2 - complex(*network.bounds.centre))
