"""Fills and strokes as SVG attributes in normal form: colours, gradients and patterns."""

import math
from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.drawing.svg import cairo, values
from generator.drawing.svg.css import declarations
from generator.drawing.svg.document import MAX_DEPTH, Document, href_of, name_of
from generator.drawing.svg.shapes import placed
from generator.drawing.svg.state import State
from generator.drawing.svg.values import written
from generator.geometry import IDENTITY, Box, Matrix, Size, scaling, translation

_LINEAR = {"x1": "0%", "y1": "0%", "x2": "100%", "y2": "0%"}
_RADIAL = {"cx": "50%", "cy": "50%", "r": "50%"}
_LARGEST_TILE = 4000
_STROKE_CHOICES = {"stroke-linecap": ("round", "square"), "stroke-linejoin": ("round", "bevel")}


class Paint(NamedTuple):
    colour: str
    """For a gradient or pattern: a colour to stand in for it."""
    opacity: float = 1
    server: str = ""
    """A gradient or pattern element, without an id."""
    needs_cairo: str = ""
    """What about it only CairoSVG draws."""

    def attributes(self, role: str) -> str:
        paint = f"url(#{cairo.identifier(self.server)})" if self.server else self.colour
        faded = f' {role}-opacity="{written(self.opacity)}"' if self.opacity < 1 else ""
        return f'{role}="{paint}"{faded}'

    def definition(self) -> str:
        if not self.server:
            return ""
        return self.server.replace(" ", f' id="{cairo.identifier(self.server)}" ', 1)


def stroke_attributes(state: State, width: float) -> str:
    looks = state.looks
    text = f' stroke-width="{written(width, 6)}"'
    for key, choices in _STROKE_CHOICES.items():
        if looks.get(key) in choices:
            text += f' {key}="{looks[key]}"'
    if "stroke-miterlimit" in looks:
        text += f' stroke-miterlimit="{written(max(values.length(looks["stroke-miterlimit"]), 1))}"'
    if looks.get("stroke-dasharray", "none") != "none":
        dashes = [state.distance(d) for d in looks["stroke-dasharray"].replace(",", " ").split()]
        if sum(dashes) > 0.001 and min(dashes) >= 0:
            offset = state.distance(looks.get("stroke-dashoffset", "0")) % (2 * sum(dashes))
            text += f' stroke-dasharray="{" ".join(map(written, dashes))}"'
            text += f' stroke-dashoffset="{written(offset)}"' if offset else ""
    return text


def _merged(server: Element, document: Document) -> tuple[dict[str, str], Element]:
    """Its attributes and the element that has its content, following `href` as Inkscape does."""
    chain = [server]
    while len(chain) < MAX_DEPTH and (more := document.find(href_of(chain[-1]))) is not None:
        chain.append(more)
    attributes = {key: value for link in reversed(chain) for key, value in link.attrib.items()}
    return attributes, next((link for link in chain if len(link)), server)


def _unit_square(area: Box) -> Matrix:
    return Matrix(area.width, 0, 0, area.height, area.x, area.y)


def gradient(server: Element, document: Document, state: State, area: Box) -> Paint | None:
    """For an element whose bounds are `area`."""
    own, content = _merged(server, document)
    stops: list[tuple[float, str, float]] = []
    for stop in (child for child in content if name_of(child) == "stop"):
        looks = {**stop.attrib, **declarations(stop.get("style", ""))}
        colour, opacity = state.colour(looks.get("stop-color", "#000000"))
        offset = max(values.share(looks.get("offset", "0")), stops[-1][0] if stops else 0)
        stops.append((offset, colour, opacity * values.share(looks.get("stop-opacity", "1"))))
    if not stops:
        return None
    in_user_units = own.get("gradientUnits") == "userSpaceOnUse"
    width, height = state.view if in_user_units else (1, 1)
    wholes = {"x": width, "y": height, "r": math.hypot(width, height) / math.sqrt(2)}
    kind = name_of(server)
    wanted = _LINEAR
    if kind == "radialGradient":
        wanted = {**_RADIAL, "fx": own.get("cx", "50%"), "fy": own.get("cy", "50%")}
    at = {
        key: values.length(own.get(key, default), wholes[key.strip("cf12")])
        for key, default in wanted.items()
    }
    matrix = IDENTITY if in_user_units else _unit_square(area)
    matrix @= values.transform(own.get("gradientTransform", ""))
    is_point = at["r"] <= 0 if "r" in at else (at["x1"], at["y1"]) == (at["x2"], at["y2"])
    if is_point or len({stop[1:] for stop in stops}) == 1 or values.scale_of(matrix) < 1e-6:
        return Paint(*stops[-1][1:])
    attributes = "".join(f' {key}="{written(value, 6)}"' for key, value in at.items())
    attributes += placed(matrix, "gradientTransform")
    needs_cairo = "A gradient with opacity" if any(stop[2] < 1 for stop in stops) else ""
    if own.get("spreadMethod") in ("reflect", "repeat"):
        attributes += f' spreadMethod="{own["spreadMethod"]}"'
        needs_cairo = "A repeating gradient"
    body = "".join(
        f'<stop offset="{written(offset)}" stop-color="{colour}"'
        + (f' stop-opacity="{written(opacity)}"/>' if opacity < 1 else "/>")
        for offset, colour, opacity in stops
    )
    element = f'<{kind} gradientUnits="userSpaceOnUse"{attributes}>{body}</{kind}>'
    return Paint(stops[0][1], 1, element, needs_cairo)


def pattern(
    server: Element,
    document: Document,
    state: State,
    area: Box,
    draw_tile: Callable[[Element, Matrix, Size], str],
) -> Paint | None:
    """`draw_tile` gives the markup of an element's children, put on a tile of a given size."""
    own, content = _merged(server, document)
    in_user_units = own.get("patternUnits") == "userSpaceOnUse"
    whole = state.view if in_user_units else (1, 1)
    keys = ("x", "y", "width", "height")
    tile = Box(*(values.length(own.get(k, "0"), whole[i % 2]) for i, k in enumerate(keys)))
    if not in_user_units:
        tile = values.around(values.corners(tile, _unit_square(area)))
    if min(tile.size) < 1e-6:
        return None
    inner = IDENTITY
    if "viewBox" in own and min((view := values.box(own["viewBox"])).size) > 0:
        inner = values.fitting(view, Box(0, 0, *tile.size), own.get("preserveAspectRatio", ""))
    elif own.get("patternContentUnits") == "objectBoundingBox":
        inner = scaling(*area.size)
    outer = values.transform(own.get("patternTransform", "")) @ translation(tile.x, tile.y)
    # Illustrator puts the first tile far away, past the reach of Cairo's fixed-point numbers.
    x, y = values.inverse(outer).apply(area.x, area.y)
    outer @= translation(x - x % tile.width, y - y % tile.height)
    # Cairo repeats a tile of whole units, so each unit is made a pixel.
    per_unit = values.scale_of(state.matrix @ outer) * cairo.DPI / 25.4
    width, height = (min(max(round(side * per_unit), 1), _LARGEST_TILE) for side in tile.size)
    across, down = width / tile.width, height / tile.height
    mm = 25.4 / cairo.DPI
    body = draw_tile(
        content, scaling(across * mm, down * mm) @ inner, Size(width * mm, height * mm)
    )
    element = (
        f'<pattern patternUnits="userSpaceOnUse" width="{width}" height="{height}"'
        f"{placed(outer @ scaling(1 / across, 1 / down), 'patternTransform')}>"
        f"<g{placed(scaling(1 / mm))}>{body}</g></pattern>"
    )
    return Paint("#cccccc", 1, element, "A pattern")
