"""Makes room for new spaces on a map whose other spaces should stay where they are."""

import numpy as np

from generator.geometry import Box, Size
from generator.kinds.board.keys import MAX_BOARD_SIDE
from generator.kinds.board.maps.graph_layout import crossing_counts
from generator.kinds.board.maps.plan import PositionFiller
from generator.kinds.board.maps.request import MapRequest
from generator.kinds.board.maps.scaling import Frame, room_between
from generator.kinds.board.maps.shapes import Indices, Mask, Points, bounds_of, distances, points_of
from generator.kinds.board.maps.spreading import spread

ELBOW_ROOM = 0.82
"""Of the usual distance between spaces: what a new one needs."""


def with_newcomers(
    request: MapRequest,
    frame: Frame,
    spacing: float,
    homes: Points,
    stays: Mask,
    points: list[Points],
) -> tuple[Points, Frame]:
    """A home that is NaN is yet to be found. `points` are those that the table gives.

    If others would be pushed far, the board grows instead: only to the right and down, which
    leaves the other tiles as they are.
    """
    picture = frame.picture(request)
    margin = min(max(0.6 * spacing, request.spot / 2 + 6), min(picture.size) / 3)

    def settled(more: float) -> tuple[float, Points]:
        inside = Box(picture.x, picture.y, picture.width + more, picture.height + more)
        at = _filled(request, frame, spacing, homes, points, inside.grown(-margin))
        at = _parted(request, spacing, at, stays, inside.grown(-margin))
        return float(np.abs(at - homes)[stays].sum()), at

    pushed, at = settled(0)
    if pushed < spacing / 2 or request.size or request.corners or any(map(len, points)):
        return at, frame
    less, further = settled(min(1.5 * spacing, MAX_BOARD_SIDE - max(picture.size)))
    if less > pushed / 2 or stays.all():
        return at, frame
    reach = bounds_of(further[~stays]).grown(margin)
    sides = zip(frame.size, (reach.right, reach.bottom), strict=True)
    return further, frame._replace(size=Size(*(max(old, int(new)) for old, new in sides)))


def _filled(
    request: MapRequest,
    frame: Frame,
    spacing: float,
    homes: Points,
    points: list[Points],
    inside: Box,
) -> Points:
    pending, homes = np.isnan(homes), np.nan_to_num(homes)
    if pending.any():
        edges = sorted({(min(pair), max(pair)) for pair in request.pairs.values()})
        anchors = np.concatenate([homes[:0], *(own[1:] for own in points)])
        window = inside.grown(min(spacing, *inside.size) / 3)
        PositionFiller(request, edges, spacing, anchors, frame.coast(), window).fill(homes, pending)
        for node in () if any(map(len, points)) else np.flatnonzero(pending).tolist():
            homes[node] = _among_neighbours(
                node, homes, np.array(edges, int).reshape(-1, 2), spacing
            )
    return homes


def _parted(request: MapRequest, spacing: float, homes: Points, stays: Mask, inside: Box) -> Points:
    is_given = np.array([bool(site.points) for site in request.sites])
    if request.style == "regions" and is_given.any():
        return homes
    wanted, apart = room_between(request, len(homes), ELBOW_ROOM * spacing), distances(homes, homes)
    # Two that have their places need part only if their discs would meet.
    least, is_fixed = request.spot + 4.1 if request.style == "points" else 0, stays | is_given
    is_content = is_fixed[:, None] & is_fixed & ((stays[:, None] & stays) | (apart > least))
    wanted[is_given[:, None] & is_given] = room_between(request, 1)[0, 0]
    gaps = np.where(is_content, np.minimum(wanted, apart.clip(least)), wanted)
    corners = points_of([(inside.x, inside.y), (inside.right, inside.bottom)])
    room = bounds_of(np.append(corners, homes[is_fixed]))
    return spread(homes, gaps, room, mobility=np.where(stays, 0.4, 1))


def _among_neighbours(node: int, homes: Points, edges: Indices, spacing: float) -> complex:
    """Where there was room, unless that is far from its neighbours. Then these make room."""
    own = (edges == node).any(axis=1)
    friends = homes[edges[own].sum(axis=1) - node]
    if not len(friends):
        return complex(homes[node])
    turns = np.exp(2j * np.pi * np.arange(12) / 12)
    places = np.array([homes[node], friends.mean(), *(friends.mean() + 0.5 * spacing * turns)])
    costs = 2 * crossing_counts(places, friends, *homes[edges[~own]].T)
    costs += (distances(places, friends) / spacing - 1.3).clip(0).sum(axis=1)
    costs += 2 * (1 - distances(places, np.delete(homes, node)).min(axis=1) / spacing).clip(0)
    return complex(places[costs.argmin()])
