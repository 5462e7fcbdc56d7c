"""Reads strokes, gradients and patterns."""

import math
from collections.abc import Callable
from xml.etree.ElementTree import Element

from generator.drawing.svg import cairo, values
from generator.drawing.svg.css import properties
from generator.drawing.svg.document import MAX_DEPTH, Document, href_of, name_of
from generator.drawing.svg.state import State
from generator.geometry import (
    IDENTITY,
    Box,
    Matrix,
    Size,
    around,
    corners,
    fitting,
    inverse,
    scale_of,
    scaling,
    translation,
)
from generator.model.face import Art, Gradient, Paint, Pattern, Picture, Stop, Stroke

_LINEAR = {"x1": "0%", "y1": "0%", "x2": "100%", "y2": "0%"}
_RADIAL = {"cx": "50%", "cy": "50%", "r": "50%"}
_LARGEST_TILE = 4000


def stroke(state: State, paint: Paint, opacity: float) -> Stroke | None:
    looks = state.looks
    found = Stroke(paint, state.distance(looks.get("stroke-width", "1")), opacity=opacity)
    if found.width <= 0:
        return None
    if looks.get("stroke-linecap") in ("round", "square"):
        found = found._replace(cap=looks["stroke-linecap"])
    if looks.get("stroke-linejoin") in ("round", "bevel"):
        found = found._replace(join=looks["stroke-linejoin"])
    if "stroke-miterlimit" in looks:
        found = found._replace(mitre_limit=max(values.length(looks["stroke-miterlimit"]), 1))
    if looks.get("stroke-dasharray", "none") != "none":
        dashes = [state.distance(d) for d in looks["stroke-dasharray"].replace(",", " ").split()]
        if sum(dashes) > 0.001 and min(dashes) >= 0:
            offset = state.distance(looks.get("stroke-dashoffset", "0")) % (2 * sum(dashes))
            found = found._replace(dashes=tuple(dashes), dash_offset=offset)
    return found


def _merged(server: Element, document: Document) -> tuple[dict[str, str], Element]:
    """Its attributes and the element that has its content, following `href` as Inkscape does."""
    chain = [server]
    while len(chain) < MAX_DEPTH and (more := document.find(href_of(chain[-1]))) is not None:
        chain.append(more)
    attributes = {key: value for link in reversed(chain) for key, value in link.attrib.items()}
    return attributes, next((link for link in chain if len(link)), server)


def unit_square(area: Box) -> Matrix:
    return Matrix(area.width, 0, 0, area.height, area.x, area.y)


def gradient(
    server: Element, document: Document, state: State, area: Box
) -> tuple[Paint, float] | None:
    """The paint and its opacity, for an element whose bounds are `area`."""
    own, content = _merged(server, document)
    stops: list[Stop] = []
    for stop in (child for child in content if name_of(child) == "stop"):
        looks = properties(stop)
        colour, opacity = state.colour(looks.get("stop-color", "#000000"))
        offset = max(values.share(looks.get("offset", "0")), stops[-1].offset if stops else 0)
        stops.append(Stop(offset, colour, opacity * values.share(looks.get("stop-opacity", "1"))))
    if not stops:
        return None
    in_user_units = own.get("gradientUnits") == "userSpaceOnUse"
    width, height = state.view if in_user_units else (1, 1)
    wholes = {"x": width, "y": height, "r": math.hypot(width, height) / math.sqrt(2)}
    wanted = _LINEAR
    if is_radial := name_of(server) == "radialGradient":
        wanted = {**_RADIAL, "fx": own.get("cx", "50%"), "fy": own.get("cy", "50%")}
    at = {
        key: values.length(own.get(key, default), wholes[key.strip("cf12")])
        for key, default in wanted.items()
    }
    matrix = IDENTITY if in_user_units else unit_square(area)
    matrix @= values.transform(own.get("gradientTransform", ""))
    is_point = at["r"] <= 0 if is_radial else (at["x1"], at["y1"]) == (at["x2"], at["y2"])
    if is_point or len({stop[1:] for stop in stops}) == 1 or scale_of(matrix) < 1e-6:
        return stops[-1].colour, stops[-1].opacity
    found = Gradient("radial" if is_radial else "linear", tuple(at.values()), tuple(stops), matrix)
    repeats = own.get("spreadMethod") in ("reflect", "repeat")
    return found._replace(spread=own["spreadMethod"]) if repeats else found, 1


def pattern(
    server: Element,
    document: Document,
    state: State,
    area: Box,
    draw_tile: Callable[[Element, Matrix, Size], tuple[Art | Picture, ...]],
) -> tuple[Paint, float] | None:
    """`draw_tile` gives the layers of an element's children, put on a tile of a given size."""
    own, content = _merged(server, document)
    in_user_units = own.get("patternUnits") == "userSpaceOnUse"
    whole = state.view if in_user_units else (1, 1)
    keys = ("x", "y", "width", "height")
    tile = Box(*(values.length(own.get(k, "0"), whole[i % 2]) for i, k in enumerate(keys)))
    if not in_user_units:
        tile = around(corners(tile, unit_square(area)))
    if min(tile.size) < 1e-6:
        return None
    inner = IDENTITY
    if "viewBox" in own and min((view := values.box(own["viewBox"])).size) > 0:
        inner = fitting(view, Box(0, 0, *tile.size), own.get("preserveAspectRatio", ""))
    elif own.get("patternContentUnits") == "objectBoundingBox":
        inner = scaling(*area.size)
    outer = values.transform(own.get("patternTransform", "")) @ translation(tile.x, tile.y)
    # Illustrator puts the first tile far away, past the reach of Cairo's fixed-point numbers.
    x, y = inverse(outer).apply(area.x, area.y)
    outer @= translation(x - x % tile.width, y - y % tile.height)
    # Cairo repeats a tile of whole units, so each unit is made a pixel.
    per_unit = scale_of(state.matrix @ outer) * cairo.DPI / 25.4
    width, height = (min(max(round(side * per_unit), 1), _LARGEST_TILE) for side in tile.size)
    across, down = width / tile.width, height / tile.height
    mm = 25.4 / cairo.DPI
    body = draw_tile(
        content, scaling(across * mm, down * mm) @ inner, Size(width * mm, height * mm)
    )
    return Pattern(body, (width, height), 1 / mm, outer @ scaling(1 / across, 1 / down)), 1
