"""Thin lines from a label or a spot to the place that it stands for."""

import shapely
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from generator.kinds.board.board_map import Line, Spot
from generator.kinds.board.maps.shapes import as_line, disc, polygons, rectangle
from generator.kinds.board.maps.spots import SpotPlacement

WITHIN = 0.97
"""A label with less of itself in its region gets a leader."""
BESIDE = 4.0
"""On a point-to-point map, a label this near its disc plainly belongs to it."""
SHORTEST = 3.0


def place_leader(spot: Spot, place: complex, least: float = 0) -> list[Line]:
    """From the rim of a spot that had to give way, to its true place."""
    offset = place - complex(*spot.centre)
    if not abs(offset) > spot.radius + least:  # Also if it has no place.
        return []
    rim = complex(*spot.centre) + offset / abs(offset) * spot.radius
    return [as_line(LineString([(rim.real, rim.imag), (place.real, place.imag)]))]


def leaders(
    placed: SpotPlacement, share: BaseGeometry, place: complex, is_moved: bool, on_points: bool
) -> tuple[Line, ...]:
    """`place` is where the table has the space, or NaN. A crowded one `is_moved` from there."""
    circle = disc(placed.spot.centre, placed.spot.radius)
    found: list[Line] = []
    if share.is_empty:
        found += place_leader(placed.spot, place)
    elif not share.intersects(circle.buffer(-0.5)):
        found.append(as_line(shapely.shortest_line(circle, _inner(share))))
    elif is_moved and not share.dwithin(Point(place.real, place.imag), 2):
        found += place_leader(placed.spot, place)
    box = rectangle(placed.labels[0].box)
    if on_points:
        is_plain = box.distance(circle) < BESIDE
    else:
        is_plain = (box & share).area >= WITHIN * box.area
    if not is_plain:
        start = box.buffer(0.7, join_style="mitre")
        taken = [shape.buffer(1.5) for shape in placed.writing()] + [start.buffer(SHORTEST)]
        ways = [shapely.shortest_line(start, circle)]
        if not (land := _inner(share) - shapely.union_all([*taken, circle.buffer(1.5)])).is_empty:
            ways.append(shapely.shortest_line(start, land))
        # One that is long enough to see, and crosses no other words.
        others = placed.writing()[1:]
        best = min(
            ways,
            key=lambda w: (shapely.intersects(w, others).any(), w.length < 2, w.length),
        )
        found.append(as_line(best))
    return tuple(found)


def _inner(share: BaseGeometry) -> BaseGeometry:
    """Far enough from the coast that a dot there is plainly on the land."""
    if share.is_empty:
        return share
    inner = share.simplify(0.3).buffer(-1.8, quad_segs=2)
    if inner.is_empty:
        return max(polygons(share), key=lambda part: part.area).representative_point()
    return inner
