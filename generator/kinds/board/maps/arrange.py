"""Positions from the links alone: seeded, and without crossings if the graph is planar."""

from collections.abc import Mapping

import numpy as np

from generator.kinds.board.maps.brief import Pair
from generator.kinds.board.maps.relax import Graph, crossings, relaxed, settled, stress
from generator.kinds.board.maps.shapes import Floats, Points, bounds_of, distances, nearest_gaps

ASPECT = 1.4
ISLAND_GAP = 1.7
LONGEST_ROW = 8
UNTANGLING_MOVES = 150


def arrange(
    count: int, lengths: Mapping[Pair, float], seed: int, for_lines: bool = False
) -> Points:
    """A point for each of `count` nodes, so that each edge is about as long as asked.

    Regions need as many edges as possible to lie flat. `for_lines` says that the edges will be
    drawn as lines: where many must cross anyway, those read best short and straight.
    """
    from generator.kinds.board.maps.planar import flat_edges

    random = np.random.default_rng(seed)
    edges = flat_edges(sorted(lengths))
    is_tangled = for_lines and len(edges) < 0.9 * len(lengths)
    if is_tangled:
        edges = sorted(lengths)
    apart = path_lengths(count, {edge: lengths[edge] for edge in edges})
    first_reached = np.isfinite(apart).argmax(axis=1)
    groups = [np.flatnonzero(first_reached == first) for first in sorted(set(first_reached))]
    groups.sort(key=len, reverse=True)
    at = np.zeros(count, complex)
    placed = np.zeros(0, complex)
    for group in groups:
        own = np.searchsorted(group, [e for e in edges if first_reached[e[0]] == group[0]])
        graph = Graph(own.reshape(-1, 2), apart[np.ix_(group, group)])
        drawing = _landscape(_drawing(graph, random, is_tangled))
        # An edge can pass between far nodes, so its middle takes up room too.
        outline = np.append(drawing, drawing[graph.edges].mean(axis=1))
        shift = _beside(placed, outline)
        at[group] = drawing + shift
        placed = np.append(placed, outline + shift)
    return at.round(4)


def path_lengths(count: int, lengths: Mapping[Pair, float]) -> Floats:
    apart = np.full((count, count), np.inf)
    np.fill_diagonal(apart, 0)
    for (a, b), length in lengths.items():
        apart[a, b] = apart[b, a] = length
    for via in range(count):
        np.minimum(apart, apart[:, via, None] + apart[via], out=apart)
    return apart


def _drawing(graph: Graph, random: np.random.Generator, is_tangled: bool) -> Points:
    from generator.kinds.board.maps.planar import flat_drawing

    count = len(graph.apart)
    if count < 3:
        return np.asarray(graph.apart[0], complex)
    tries = 6 if count <= 80 else 2
    drafts = [settled(graph, start, 60) for start in _starts(graph, tries, random)]
    drafts.sort(key=lambda at: (len(crossings(graph.edges, at)), stress(graph, at)))
    rounds = min(240, 30_000 // count)
    if is_tangled:
        return relaxed(graph, drafts[0], rounds // 2)
    untangled = (_untangled(graph, at, random) for at in drafts[: tries // 2])
    flat = next((at for at in untangled if not len(crossings(graph.edges, at))), None)
    best = None if flat is None else relaxed(graph, _coiled(graph, flat), rounds)
    if best is None or nearest_gaps(best).min() < 0.8:
        other = relaxed(graph, flat_drawing(graph.edges, count), rounds * 2)
        if best is None or nearest_gaps(other).min() > nearest_gaps(best).min():
            return other
    return best


def _coiled(graph: Graph, at: Points) -> Points:
    """A long, thin drawing wound into a spiral, so that it fits a table."""
    turns = (at - at.mean()) * np.exp(1j * np.radians(np.arange(0, 180, 2)))[:, None]
    level = turns[np.ptp(turns.imag, axis=1).round(6).argmin()]
    area = bounds_of(level)
    if area.width < max(LONGEST_ROW, 5 * area.height):
        return at
    pitch = (area.height + 1.5) / (2 * np.pi)
    angle = np.sqrt(2 * (level.real - area.x) / pitch + 5**2)
    coil = (pitch * angle + level.imag - area.y) * np.exp(1j * angle)
    return at if len(crossings(graph.edges, coil)) else np.asarray(coil)


def _starts(graph: Graph, tries: int, random: np.random.Generator) -> list[Points]:
    """Classical scaling, and then other views of the graph's first few dimensions."""
    count = len(graph.apart)
    squares = graph.apart**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    values, vectors = np.linalg.eigh(-centred / 2)
    axes = (vectors * np.sqrt(np.abs(values)))[:, ::-1][:, :4]
    axes = axes * np.where(random.normal(size=count) @ axes < 0, -1, 1)
    views = random.normal(size=(tries, axes.shape[1], 2)) @ np.array([1, 1j]) / 2
    views[0] = np.array([1, 1j, 0, 0])[: axes.shape[1]]
    return [axes @ view + random.normal(0, 0.05, (count, 2)) @ np.array([1, 1j]) for view in views]


def _untangled(graph: Graph, at: Points, random: np.random.Generator) -> Points:
    """Moves one node at a time to the nearest place where its edges cross fewer others."""
    at, edges = at.copy(), graph.edges
    queue: list[int] = []
    for _ in range(UNTANGLING_MOVES):
        if not queue:
            tangled = np.unique(edges[crossings(edges, at)])
            if not 0 < len(tangled) < UNTANGLING_MOVES:
                break
            queue = random.permutation(tangled).tolist()
        node = queue.pop()
        own = (edges == node).any(axis=1)
        friends = at[edges[own].sum(axis=1) - node]
        near = np.abs(at - at[node]) < 2 * np.abs(friends - at[node]).max() + 2
        others = edges[~own & near[edges].any(axis=1)]
        scatter = random.normal(0, 0.6, (40, 2)) @ np.array([1, 1j])
        places = np.append(at[node], random.choice(np.append(friends, at[node]), 40) + scatter)
        crossed = crossing_counts(places, friends, at[others[:, 0]], at[others[:, 1]])
        at[node] = places[(crossed + 0.1 * np.abs(places - at[node])).argmin()]
    return at


def crossing_counts(places: Points, friends: Points, starts: Points, ends: Points) -> Floats:
    """For each place, how often the lines from it to `friends` cross the given segments."""

    def side(origin: Points, towards: Points, point: Points) -> Floats:
        return np.asarray(((point - origin) * (towards - origin).conj()).imag)

    here, there = places[:, None, None], friends[None, :, None]
    straddled = side(here, there, starts) * side(here, there, ends) < -1e-12
    straddling = side(starts, ends, here) * side(starts, ends, there) < -1e-12
    return np.asarray((straddled & straddling).sum(axis=(1, 2)), float)


def _landscape(at: Points) -> Points:
    """Turned so that it needs the least of a landscape sheet."""
    turns = [(at - at.mean()) * np.exp(1j * np.radians(angle)) for angle in range(0, 180, 5)]
    return np.asarray(turns[_sheet(np.array(turns)).round(6).argmin()])


def _sheet(drawings: Points) -> Floats:
    width, height = np.ptp(drawings.real, axis=1) + 1, np.ptp(drawings.imag, axis=1) + 1
    return np.asarray(width * height + np.maximum(width / ASPECT, height) ** 2)


def _beside(placed: Points, drawing: Points) -> complex:
    """The shift that puts `drawing` clear of what is placed, on the smallest sheet."""
    if not len(placed):
        return 0
    taken, own = bounds_of(placed), bounds_of(drawing)
    room = taken.grown(max(own.size) + ISLAND_GAP + 1)
    xs, ys = np.arange(room.x, room.right, 0.6), np.arange(room.y, room.bottom, 0.6)
    shifts = (xs[None, :] + 1j * ys[:, None]).ravel()
    corners = np.array([complex(own.x, own.y), complex(own.right, own.bottom)])
    fixed = np.array([complex(taken.x, taken.y), complex(taken.right, taken.bottom)])
    sheets = _sheet(np.hstack([shifts[:, None] + corners, np.tile(fixed, (len(shifts), 1))]))
    # Outside the others' bounds a group is sure to cross nothing; a lone node may also go between.
    low, high = shifts + corners[0], shifts + corners[1]
    outside = (low.real > taken.right) | (high.real < taken.x)
    outside |= (low.imag > taken.bottom) | (high.imag < taken.y)
    order = np.argsort(sheets, kind="stable")
    small = len(drawing) <= 12
    return next(
        complex(shift)
        for shift in shifts[order[outside[order] | small]]
        if distances(drawing + shift, placed).min() >= ISLAND_GAP
    )
