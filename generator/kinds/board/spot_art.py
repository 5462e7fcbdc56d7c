"""Paints standing spots so that a coast shows through them, and the leaders of a map."""

import math

from shapely.geometry.base import BaseGeometry

from generator.drawing.sketch import Sketch
from generator.kinds.board.board_map import BoardMap, MapSpace
from generator.kinds.board.maps.shapes import as_area, disc, from_area
from generator.kinds.board.symbols import Palette, Shades, map_path, rounded
from generator.model.colour import INK, WHITE, mix
from generator.model.face import Stroke

RIM = 0.22
"""Of a spot's radius."""
LAND = "#f1ecdc"


def land_colour(board: BoardMap, palette: Palette) -> str:
    """Without regions no land is out of play, and none should look so."""
    return LAND if board.style == "points" and not palette.is_low_ink else palette.wild


def paint_spot(sketch: Sketch, space: MapSpace, shades: Shades) -> None:
    """On a region that is painted already. Only well inland does it cover the land."""
    spot = space.spot
    if not _is_on_coast(space):
        sketch.circle(spot.centre, spot.radius, fill=shades.spot)
        return
    territory, circle = from_area(space.territory), disc(spot.centre, spot.radius)
    if (territory & circle).area < 0.02 * circle.area:
        sketch.circle(spot.centre, spot.radius, fill=shades.fill)
        sketch.circle(spot.centre, 0.88 * spot.radius, fill=shades.spot)
        return
    water = WHITE if shades.fill == WHITE else mix(Palette().sea, WHITE, 0.55)
    shore = territory.boundary.buffer(0.13, quad_segs=1)
    inland = territory.simplify(0.3).buffer(-1.2, quad_segs=2)
    for ground, colour in (
        (circle - territory - shore, water),
        (circle & inland, mix(shades.fill, shades.spot, 0.6)),
    ):
        rings = (ring for shape in as_area(ground) for ring in shape)
        sketch.path(map_path(rings, closed=True), colour, even_odd=True)
    sketch.circle(spot.centre, spot.radius, stroke=Stroke(shades.line, 0.5))


def owners_rim(space: MapSpace) -> BaseGeometry:
    """Where the spot shows its owner's hatching. On a coast it leaves the land alone."""
    spot = space.spot
    rim = disc(spot.centre, spot.radius)
    if not (space.territory and _is_on_coast(space)):
        return rim - disc(spot.centre, spot.radius - RIM * spot.radius)
    land = from_area(space.territory).buffer(0.8, quad_segs=2)
    return rim - disc(spot.centre, (1 - RIM / 2) * spot.radius) - land


def paint_leaders(sketch: Sketch, board: BoardMap) -> None:
    """Each ends at a spot, or else in a dot on the place that is meant."""
    leaders = [line for space in board.spaces for line in space.leaders]
    for stroke in (Stroke(WHITE, 0.9), Stroke(INK, 0.4)):
        sketch.path(map_path(leaders), stroke=rounded(stroke))
    for space in board.spaces:
        for *_, end in space.leaders:
            if abs(math.dist(end, space.spot.centre) - space.spot.radius) > 0.1:
                sketch.circle(end, 0.85, INK, Stroke(WHITE, 0.25))


def _is_on_coast(space: MapSpace) -> bool:
    ashore = from_area(space.territory) & disc(space.spot.centre, space.spot.radius)
    return bool(ashore.area < 0.76 * space.spot.diameter**2)
