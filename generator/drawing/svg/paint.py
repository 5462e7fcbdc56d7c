"""Reads strokes and gradients."""

import math
from xml.etree.ElementTree import Element

from generator.drawing import paths
from generator.drawing.svg import values
from generator.drawing.svg.css import properties
from generator.drawing.svg.document import MAX_DEPTH, Document, href_of, name_of
from generator.drawing.svg.state import State
from generator.drawing.svg.understood import GRADIENTS, NotUnderstoodError
from generator.geometry import (
    IDENTITY,
    Box,
    Matrix,
    scale_of,
    scaling,
)
from generator.model.face import Gradient, Paint, Shape, Stop, Stroke

_LINEAR = {"x1": "0%", "y1": "0%", "x2": "100%", "y2": "0%"}
_RADIAL = {"cx": "50%", "cy": "50%", "r": "50%"}
_ONE_TILE = {"patternContentUnits": "objectBoundingBox", "width": "1", "height": "1"}
_OTHER_KEYS = {"fr", "transform", "transform-origin"}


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
        if name_of(more) not in GRADIENTS or more in chain:
            raise NotUnderstoodError
        chain.append(more)
    attributes = {key: value for link in reversed(chain) for key, value in properties(link).items()}
    return attributes, next((link for link in chain if len(link)), server)


def unit_square(area: Box) -> Matrix:
    return Matrix(area.width, 0, 0, area.height, area.x, area.y)


def gradient(
    server: Element, document: Document, state: State, area: Box
) -> tuple[Paint, float] | None:
    """The paint and its opacity, for an element whose bounds are `area`.

    Raises `NotUnderstoodError` unless PDF has the same: opaque, not repeated, one plain focus.
    """
    own, content = _merged(server, document)
    stops: list[Stop] = []
    for stop in (child for child in content if name_of(child) == "stop"):
        looks = properties(stop)
        tone = looks.get("stop-color", "#000000")
        if tone in values.NOT_COLOURS or "var(" in tone or looks.get("stop-opacity") == "inherit":
            raise NotUnderstoodError
        colour, opacity = values.colour(tone)
        offset = max(values.share(looks.get("offset", "0")), stops[-1].offset if stops else 0)
        stops.append(Stop(offset, colour, opacity * values.share(looks.get("stop-opacity", "1"))))
    if not stops or not _OTHER_KEYS.isdisjoint(own):
        raise NotUnderstoodError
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
    if is_point or len({stop[1:] for stop in stops}) == 1:
        return stops[-1].colour, stops[-1].opacity
    is_askew = is_radial and math.dist((at["cx"], at["cy"]), (at["fx"], at["fy"])) >= at["r"]
    is_faded = any(stop.opacity < 1 for stop in stops)
    if is_askew or is_faded or own.get("spreadMethod", "pad") != "pad" or scale_of(matrix) < 1e-6:
        raise NotUnderstoodError
    return Gradient(
        "radial" if is_radial else "linear", tuple(at.values()), tuple(stops), matrix
    ), 1


def is_one_picture(pattern: Element, document: Document) -> bool:
    """Whether it is a pattern of one image, and its one tile is the bounds of the shape."""
    stated = {key: value for key, value in pattern.items() if key != "id"}
    if name_of(pattern) != "pattern" or stated != _ONE_TILE or len(pattern) != 1:
        return False
    image = document.find(href_of(pattern[0])) if name_of(pattern[0]) == "use" else pattern[0]
    return image is not None and name_of(image) == "image"


def solid(server: Element, state: State) -> tuple[Paint, float]:
    looks = properties(server)
    colour, opacity = state.colour(looks.get("solid-color", "#000000"))
    return colour, opacity * values.share(looks.get("solid-opacity", "1"))


def unscaled(line: Shape, px: float) -> Shape:
    """With the width and dashes of its stroke in pixels of length `px`, however it is scaled."""
    return line._replace(
        path=paths.moved(line.path, scaling(1 / px) @ line.transform), transform=scaling(px)
    )
