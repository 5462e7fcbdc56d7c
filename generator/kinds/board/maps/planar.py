"""Drawings without crossings, for graphs that plain relaxing leaves tangled."""

from collections.abc import Sequence
from typing import cast

import networkx as nx
import numpy as np
from networkx.algorithms import planar_drawing

from generator.kinds.board.maps.brief import Pair
from generator.kinds.board.maps.relax import crossings
from generator.kinds.board.maps.shapes import Indices, Points, nearest_gaps, points_of

PLANARITY_WORK = 40_000
"""Edges looked at in all, while choosing which links can lie flat."""


def flat_edges(edges: Sequence[Pair]) -> list[Pair]:
    """As many of the edges as can be drawn without a crossing; all, if the graph is planar."""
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


def flat_drawing(edges: Indices, count: int) -> Points:
    """A crossing-free drawing of a connected planar graph, with its largest face outside."""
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
