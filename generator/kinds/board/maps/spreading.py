"""Moves crowded spaces apart, each as little as it can."""

from collections.abc import Sequence

import numpy as np
import shapely

from generator.geometry import Box
from generator.kinds.board.maps.request import Pair
from generator.kinds.board.maps.shapes import Floats, Indices, Points, dots, segments

ROUNDS = 240
ROUNDS_PER_LOOKUP = 8
LINE_ROOM = 5.0
DOT_ROOM = 3.5


def spread(
    homes: Points,
    gaps: Floats | float,
    inside: Box,
    *,
    radius: float = 0,
    edges: Sequence[Pair] = (),
    places: Points | None = None,
    mobility: Floats | None = None,
) -> Points:
    """Each two end `gaps` apart, if `inside` has the room.

    Discs of that `radius` also keep off the straight `edges` and the true `places` of others.
    The room that they ask for grows slowly, so that they keep their order.
    """
    at, links = homes.copy(), np.array(edges, int).reshape(-1, 2)
    others = ~np.eye(len(at), dtype=bool)
    mobility = np.ones(len(at)) if mobility is None else mobility
    for number in range(ROUNDS):
        growth = min(1, 2.5 * (number + 1) / ROUNDS)
        move = 0.3 * _apart(at, at, growth * gaps * others)
        if places is not None:
            move += 0.3 * _apart(at, places, growth * (radius + DOT_ROOM) * others)
        if len(links):
            if number % ROUNDS_PER_LOOKUP == 0:
                nodes, near = _near(at, links, 2 * radius + LINE_ROOM)
            move += _off_lines(at, nodes, near, growth * (radius + LINE_ROOM))
        # The pull of home fades, so that the last rounds only make room.
        move += 0.08 * max(1 - 1.3 * number / ROUNDS, 0) * (homes - at)
        at = at + mobility * move / np.maximum(np.abs(move) / 2, 1)
        at = at.real.clip(inside.x, inside.right) + 1j * at.imag.clip(inside.y, inside.bottom)
    return np.where(np.abs(at - homes) < 0.3, homes, at.round(2))


def _apart(at: Points, from_these: Points, wanted: Floats) -> Points:
    # Of two on one point, one goes left and the other right.
    order = np.arange(len(at))
    offsets = at[:, None] - from_these + 1e-6 * (order[:, None] - order + 0.5j)
    gaps = np.abs(offsets)
    return np.asarray((offsets / gaps * np.maximum(wanted - gaps, 0)).sum(axis=1))


def _near(at: Points, links: Indices, reach: float) -> tuple[Indices, Indices]:
    tree = shapely.STRtree(segments(at[links[:, 0]], at[links[:, 1]]))
    nodes, which = tree.query(dots(at), "dwithin", reach)
    foreign = (links[which] != nodes[:, None]).all(axis=1)
    return nodes[foreign], links[which[foreign]]


def _off_lines(at: Points, nodes: Indices, links: Indices, room: float) -> Points:
    starts, ends = links.T
    along = at[ends] - at[starts] + 1e-9
    share = ((at[nodes] - at[starts]) / along).real.clip(0, 1)
    away = at[nodes] - at[starts] - share * along + 1e-9j * along
    push = 0.15 * away / np.abs(away) * np.maximum(room - np.abs(away), 0)
    move = np.zeros(len(at), complex)
    for moved, part in ((nodes, 1), (starts, share - 1), (ends, -share)):
        np.add.at(move, moved, part * push)
    return move
