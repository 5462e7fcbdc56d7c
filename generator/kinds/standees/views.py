"""A standee seen from above and from the side, for the size sheet."""

from generator.drawing.sketch import Sketch, path_data
from generator.geometry import Box, Point, rotation, scaling, translation
from generator.kinds.gauges import GREY, figure
from generator.kinds.standees.keys import Stance
from generator.model.colour import INK, WHITE, mix


def draw_footprint(
    sketch: Sketch, stance: Stance, centre: Point, spot: float | None, accent: str
) -> None:
    """At true size, on the board's spot; without one, in the dashed circle that it needs."""
    if spot is None:
        dashed = {"stroke_dasharray": "1 1", "fill": "none"}
        sketch.circle(centre, stance.spot / 2, stroke=GREY, stroke_width=0.2, **dashed)
    else:
        sketch.circle(centre, spot / 2, fill="#f3f0e9", stroke=GREY, stroke_width=0.2)
    (x, y), half_width, half_depth = centre, stance.face.width / 2, stance.depth / 2
    with sketch.group(fill=mix(accent, WHITE, 0.2), stroke=accent, stroke_width=0.25):
        if stance.support:
            corners = [(x + dx, y + dy) for dx, dy in stance.support]
            sketch.path(path_data(corners, closed=True))
        else:
            sketch.circle(centre, half_depth)
    with sketch.group(stroke=accent, stroke_width=0.5):
        sketch.line((x - half_width, y), (x + half_width, y))
        if stance.base == "cross":
            sketch.line((x, y - half_depth), (x, y + half_depth))
    if stance.base == "tent" and min(half_width, half_depth) >= 7:
        figure(sketch, "from above", (x, y + half_depth / 2 + 1))


def draw_tipping(sketch: Sketch, stance: Stance, room: Box, accent: str) -> None:
    """Scaled to fit, at the tilt that puts its centre of mass right above the edge."""
    reach, top = stance.tipping_reach, stance.standing_height
    if stance.base != "tent":
        outline = [(-reach, 0.0), (reach, 0), (0, 0), (0, top)]
    elif stance.depth <= stance.face.width:
        outline = [(-reach, 0), (reach, 0), (0, top), (-reach, 0)]
    else:
        outline = [(-reach, 0), (reach, 0), (reach, top), (-reach, top), (-reach, 0)]
    tilted = rotation(stance.tipping_tilt) @ translation(-reach, 0) @ scaling(1, -1)
    xs, ys = zip(*(tilted.apply(*point) for point in outline), strict=True)
    ground = room.bottom - 4
    scale = min(1, room.width / (max(xs) - min(xs)), (ground - room.y) / -min(ys))
    pivot = (room.centre[0] - scale * (max(xs) + min(xs)) / 2, ground)
    placed = translation(*pivot) @ scaling(scale) @ tilted
    sketch.path(
        path_data(placed.apply(*point) for point in outline),
        fill=mix(accent, WHITE, 0.2) if stance.base == "tent" else "none",
        stroke=accent,
        stroke_width=0.35,
        stroke_linejoin="round",
    )
    weight = placed.apply(0, stance.balance_height)
    sketch.line((room.x, ground), (room.right, ground), stroke=INK, stroke_width=0.2)
    sketch.line(weight, pivot, stroke=INK, stroke_width=0.15, stroke_dasharray="0.7 0.5")
    sketch.circle(weight, 0.8, fill=INK)
    figure(sketch, f"tipping at {stance.tipping_tilt:.1f}°", (room.centre[0], ground + 3.4))
