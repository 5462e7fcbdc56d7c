"""Positions from the links alone: seeded, and without crossings if the graph is planar.

A link is about 1 long.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast

import numpy as np
import shapely

from generator.kinds.board.maps.request import Pair
from generator.kinds.board.maps.shapes import (
    Floats,
    Indices,
    Points,
    bounds_of,
    distances,
    dots,
    nearest_gaps,
    points_of,
    segments,
)

STEP = 0.12
STEPS_PER_LOOKUP = 4
ELBOW_ROOM = 1.0
EDGE_ROOM = 0.85
GRAVITY = 0.035

ASPECT = 1.4
ISLAND_GAP = 1.7
LONGEST_ROW = 8
UNTANGLING_MOVES = 150

PLANARITY_WORK = 40_000
"""Edges looked at in all, while choosing which links can lie flat."""


class Graph(NamedTuple):
    """A connected graph."""

    edges: Indices
    apart: Floats
    """The length of the shortest path between each two nodes."""

    def weights(self) -> Floats:
        return np.asarray(np.divide(1, self.apart**2, where=self.apart > 0, out=0 * self.apart))


def arrange(
    count: int,
    lengths: Mapping[Pair, float],
    seed: int,
    for_lines: bool = False,
    may_cross: bool = False,
) -> Points:
    """A point for each of `count` nodes, so that each edge is about as long as asked.

    Regions need as many edges as possible to lie flat. `for_lines` says that the edges will be
    drawn as lines: where many must cross anyway, those read best short and straight. `may_cross`
    puts true lengths before flatness in any case.
    """
    random = np.random.default_rng(seed)
    edges = _flat_edges(sorted(lengths))
    is_tangled = may_cross or (for_lines and len(edges) < 0.9 * len(lengths))
    if is_tangled:
        edges = sorted(lengths)
    apart = _path_lengths(count, {edge: lengths[edge] for edge in edges})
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


def _stress(graph: Graph, at: Points) -> float:
    """How far the distances on paper are from those in the graph."""
    return float((graph.weights() * (np.abs(at[:, None] - at) - graph.apart) ** 2).sum())


def _settled(graph: Graph, at: Points, rounds: int) -> Points:
    """Stress majorisation, which does not mind crossings."""
    weights = graph.weights()
    for _ in range(rounds):
        at = at + 0.9 * _pull(graph, weights, *_offsets(at))
    return at


def crossings(edges: Indices, at: Points) -> Indices:
    """The pairs of edges that meet anywhere but at a node of both."""
    drawn = segments(at[edges[:, 0]], at[edges[:, 1]])
    first, second = shapely.STRtree(drawn).query(drawn, "dwithin", 1e-7)
    share_node = (edges[first][:, :, None] == edges[second][:, None, :]).any(axis=(1, 2))
    return np.asarray(np.stack([first, second], axis=1)[(first < second) & ~share_node])


def _relaxed(graph: Graph, at: Points, rounds: int) -> Points:
    """Evens out the drawing, and never moves a node across an edge."""
    weights, edges = graph.weights(), graph.edges
    # Strangers stand further apart than neighbours, to leave room for water between them.
    elbow_room = np.where(graph.apart < 1.2, ELBOW_ROOM, 1.2 * ELBOW_ROOM)
    for number in range(rounds):
        if number % STEPS_PER_LOOKUP == 0:
            nodes, starts, ends = _near_edges(edges, at)
        offsets, gaps = _offsets(at)
        crowding = np.maximum(elbow_room - gaps, 0) / gaps
        pull = _pull(graph, weights, offsets, gaps)
        # The pull fades, so that in the end no long edge presses on the nodes beside it.
        strength = max(1 - 1.6 * number / rounds, 0.12)
        move = 0.6 * strength * pull / np.maximum(np.abs(pull) * 2, 1)
        move += 0.3 * (crowding * offsets).sum(axis=1) + GRAVITY * _inwards(at)

        along = at[ends] - at[starts]
        share = np.clip(((at[nodes] - at[starts]) / along).real, 0, 1)
        away = at[nodes] - at[starts] - share * along
        gap = np.maximum(np.abs(away), 1e-12)
        normal = away / gap
        push = normal * np.maximum(EDGE_ROOM - gap, 0) ** 2 * (0.8 + 0.08 / (gap + 0.02))
        np.add.at(move, nodes, push)
        np.add.at(move, starts, -push * (1 - share))
        np.add.at(move, ends, -push * share)

        # A node and an edge each keep to their side of a line between them.
        limit = STEP * min(1, 3 * (1 - number / rounds))
        allowed = np.minimum(1, limit / np.maximum(np.abs(move), 1e-12))
        for moving, side in ((nodes, -1), (starts, 1), (ends, 1)):
            closing = np.maximum(side * (move[moving] / normal).real, 1e-12)
            slack = gap / 3 - (side > 0) * ((at[moving] - at[nodes] + away) / normal).real
            np.minimum.at(allowed, moving, slack / closing)
        at = at + allowed * move
    return at


def _inwards(at: Points) -> Points:
    """Draws in the nodes that stick out far, so that a chain of spaces curls up."""
    outwards = at - at.mean()
    reach = np.abs(outwards) + 1e-9
    return np.asarray(-outwards / reach * np.clip(reach - 0.7 * len(at) ** 0.5, 0, 3))


def _offsets(at: Points) -> tuple[Points, Floats]:
    offsets = at[:, None] - at
    return offsets, np.maximum(np.abs(offsets), 1e-9)


def _pull(graph: Graph, weights: Floats, offsets: Points, gaps: Floats) -> Points:
    wanted = (weights * (graph.apart / gaps - 1) * offsets).sum(axis=1)
    return np.asarray(wanted / weights.sum(axis=1))


def _near_edges(edges: Indices, at: Points) -> tuple[Indices, Indices, Indices]:
    """Each node with both ends of each edge that it could reach before the next look."""
    drawn = segments(at[edges[:, 0]], at[edges[:, 1]])
    reach = 2 * STEP * STEPS_PER_LOOKUP + 0.05
    nodes, near = shapely.STRtree(drawn).query(dots(at), "dwithin", reach)
    foreign = (edges[near] != nodes[:, None]).all(axis=1)
    return nodes[foreign], edges[near[foreign], 0], edges[near[foreign], 1]


def _path_lengths(count: int, lengths: Mapping[Pair, float]) -> Floats:
    apart = np.full((count, count), np.inf)
    np.fill_diagonal(apart, 0)
    for (a, b), length in lengths.items():
        apart[a, b] = apart[b, a] = length
    for via in range(count):
        np.minimum(apart, apart[:, via, None] + apart[via], out=apart)
    return apart


def _drawing(graph: Graph, random: np.random.Generator, is_tangled: bool) -> Points:
    count = len(graph.apart)
    if count < 3:
        return np.asarray(graph.apart[0], complex)
    tries = 6 if count <= 80 else 2
    trials = [_settled(graph, start, 60) for start in _starts(graph, tries, random)]
    trials.sort(key=lambda at: (len(crossings(graph.edges, at)), _stress(graph, at)))
    rounds = min(240, 30_000 // count)
    if is_tangled:
        return _relaxed(graph, trials[0], rounds // 2)
    untangled = (_untangled(graph, at, random) for at in trials[: tries // 2])
    flat = next((at for at in untangled if not len(crossings(graph.edges, at))), None)
    best = None if flat is None else _relaxed(graph, _coiled(graph, flat), rounds)
    if best is None or nearest_gaps(best).min() < 0.8:
        other = _relaxed(graph, _flat_drawing(graph.edges, count), rounds * 2)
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


def _flat_edges(edges: Sequence[Pair]) -> list[Pair]:
    """As many of the edges as can be drawn without a crossing; all, if the graph is planar."""
    import networkx as nx  # Takes 120 ms to load, and a map with positions never needs it.

    whole = nx.Graph(edges)
    if nx.is_planar(whole):
        return list(edges)
    # A link between spaces with no neighbour in common is the likeliest to be the long way round.
    local_first = sorted(edges, key=lambda edge: -len(set(whole[edge[0]]) & set(whole[edge[1]])))
    forest: nx.utils.UnionFind[int] = nx.utils.UnionFind()
    kept, rest = [], []
    for a, b in local_first:
        if forest[a] == forest[b]:
            rest.append((a, b))
        else:
            forest.union(a, b)
            kept.append((a, b))
    batches, work = [rest], 0
    while batches and work < PLANARITY_WORK:
        batch = batches.pop()
        work += len(kept) + len(batch)
        if nx.is_planar(nx.Graph(kept + batch)):
            kept += batch
        elif len(batch) > 1:
            batches += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
    return kept


def _flat_drawing(edges: Indices, count: int) -> Points:
    """A crossing-free drawing of a connected planar graph, with its largest face outside."""
    import networkx as nx
    from networkx.algorithms import planar_drawing

    embedding = cast("nx.PlanarEmbedding[int]", nx.check_planarity(nx.Graph(edges.tolist()))[1])
    triangles, rim = planar_drawing.triangulate_embedding(embedding, False)
    inner = np.setdiff1d(np.arange(count), rim)
    linked = nx.to_numpy_array(triangles, nodelist=range(count))
    at = np.zeros(count, complex)
    at[rim] = 0.6 * count**0.5 * np.exp(2j * np.pi * np.arange(len(rim)) / len(rim))
    weights = linked
    for _ in range(8):  # Tutte's method; stiffening the long edges spreads the nodes.
        springs = np.diag(weights.sum(axis=1)) - weights
        held = weights[np.ix_(inner, rim)] @ at[rim]
        at[inner] = np.linalg.solve(springs[np.ix_(inner, inner)], held)
        weights = weights * (np.abs(at[:, None] - at) + 0.05) ** 0.5
    if nearest_gaps(at).min() > 1e-4 and not len(crossings(edges, at)):
        return at
    on_grid = nx.combinatorial_embedding_to_pos(embedding)
    return np.asarray(points_of(on_grid[node] for node in range(count)) / count**0.5)
