"""Moves that even out a drawing of a graph. A link is about 1 long."""

from typing import NamedTuple

import numpy as np
import shapely

from generator.kinds.board.maps.shapes import Floats, Indices, Points, dots, segments

STEP = 0.12
STEPS_PER_LOOKUP = 4
ELBOW_ROOM = 1.0
EDGE_ROOM = 0.85
GRAVITY = 0.035


class Graph(NamedTuple):
    """A connected graph."""

    edges: Indices
    apart: Floats
    """The length of the shortest path between each two nodes."""

    def weights(self) -> Floats:
        return np.asarray(np.divide(1, self.apart**2, where=self.apart > 0, out=0 * self.apart))


def stress(graph: Graph, at: Points) -> float:
    """How far the distances on paper are from those in the graph."""
    return float((graph.weights() * (np.abs(at[:, None] - at) - graph.apart) ** 2).sum())


def settled(graph: Graph, at: Points, rounds: int) -> Points:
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


def relaxed(graph: Graph, at: Points, rounds: int) -> Points:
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
