"""`Art` as PDF drawing operators."""

import re
from functools import lru_cache
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from generator.drawing.svg import paths
from generator.drawing.svg.document import name_of
from generator.drawing.svg.values import written
from generator.model.colour import channels

_LONG_OUTLINE = 400
"""From this many characters on, an outline is stored once and painted in any colour."""
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_OPERATORS = {"M": "%.4f %.4f m", "L": "%.4f %.4f l", "C": "%.4f " * 6 + "c", "Z": "h"}
_NO_NUMBERS = str.maketrans("L", " ", "0123456789.-")
_PEN = {
    "stroke-linecap": {"round": "1 J", "square": "2 J"},
    "stroke-linejoin": {"round": "1 j", "bevel": "2 j"},
}


class Drawing(NamedTuple):
    steps: str
    outlines: tuple[tuple[str, "Drawing"], ...] = ()
    """The forms that the steps call, by name."""
    resources: tuple[tuple[str, str, str], ...] = ()
    """Kind, name and definition of each opacity and gradient that the steps use."""


def name_for(content: str) -> str:
    return sha256(content.encode()).hexdigest()[:12]


@lru_cache(maxsize=4096)
def path_steps(data: str) -> str:
    if paths.is_polylines(data):
        return _polyline_steps(data)
    steps = paths.steps(data)
    text = " ".join([_OPERATORS[command] for command, _ in steps])
    text %= tuple([value for _, values in steps for value in values])
    # Each number has four decimals, so these drop only zeros after the point.
    return text.replace(".0000 ", ". ").replace("000 ", " ").replace("00 ", " ").replace(". ", " ")


def _polyline_steps(data: str) -> str:
    """Without its numbers, such a path has "M " for each first point and two gaps for any other."""
    gaps = data.translate(_NO_NUMBERS).replace("M ", "M").replace("  ", "%s %s l ")
    steps = gaps.replace("M", "%s %s m ").replace("Z", "h ").rstrip()
    return steps % tuple(data.translate(paths.NO_LINE_COMMANDS).split())


@lru_cache(maxsize=4096)
def drawing(svg: str) -> Drawing:
    head, *shapes = svg.split("<path ")
    gradients: dict[str, Element] = {}
    if "Gradient" in head:
        gradients = {f"url(#{g.get('id')})": g for g in fromstring(f"{head}</svg>")[0]}
    parts = []
    for shape in shapes:
        if gradients and (looks := dict(_ATTRIBUTE.findall(shape)))["fill"] in gradients:
            parts.append(_shaded(looks, gradients[looks["fill"]]))
        else:
            parts.append(_painted(shape))
    return Drawing(
        "\n".join(["4 M", *[part.steps for part in parts]]),
        tuple(dict.fromkeys([outline for part in parts for outline in part.outlines])),
        tuple(dict.fromkeys([resource for part in parts for resource in part.resources])),
    )


@lru_cache(maxsize=4096)
def _rgb(colour: str) -> str:
    return " ".join([written(channel) for channel in channels(colour)])


def _concatenated(transform: str | None) -> str:
    return f" {transform.removeprefix('matrix(').removesuffix(')')} cm" if transform else ""


def _opacity(looks: dict[str, str]) -> Drawing:
    fill, stroke = looks.get("fill-opacity", "1"), looks.get("stroke-opacity", "1")
    if fill == stroke == "1":
        return Drawing("")
    name = f"A{fill}-{stroke}"
    return Drawing(f" /{name} gs", (), (("ExtGState", name, f"<</ca {fill}/CA {stroke}>>"),))


@lru_cache(maxsize=1024)
def _outline(data: str, rule: str) -> tuple[str, Drawing]:
    return name_for(data + rule), Drawing(f"{path_steps(data)} f{rule}")


@lru_cache(maxsize=4096)
def _painted(attributes: str) -> Drawing:
    looks = dict(_ATTRIBUTE.findall(attributes))
    data, fill, stroke = looks["d"], looks["fill"], looks.get("stroke", "none")
    rule = "*" if "fill-rule" in looks else ""
    opacity = _opacity(looks)
    start = f"q{_concatenated(looks.get('transform'))}{opacity.steps}"
    if fill != "none":
        start += f" {_rgb(fill)} rg"
    if stroke == "none" and fill != "none" and len(data) > _LONG_OUTLINE and not opacity.steps:
        outline = _outline(data, rule)
        return Drawing(f"{start} /FormXob.{outline[0]} Do Q", (outline,))
    path = path_steps(data)
    if stroke == "none":
        end = "n" if fill == "none" else f"f{rule}"
    else:
        start += f" {_rgb(stroke)} RG {_pen(looks)}"
        # Painted in one go, a see-through stroke would blot out the fill beneath it.
        both = f"f{rule} {path} S" if opacity.steps else f"B{rule}"
        end = "S" if fill == "none" else both
    return Drawing(f"{start} {path} {end} Q", (), opacity.resources)


def _pen(looks: dict[str, str]) -> str:
    steps = [f"{looks.get('stroke-width', '1')} w"]
    steps += [choices[looks[key]] for key, choices in _PEN.items() if key in looks]
    if "stroke-miterlimit" in looks:
        steps.append(f"{looks['stroke-miterlimit']} M")
    if "stroke-dasharray" in looks:
        steps.append(f"[{looks['stroke-dasharray']}] {looks.get('stroke-dashoffset', '0')} d")
    return " ".join(steps)


def _shaded(looks: dict[str, str], gradient: Element) -> Drawing:
    at = gradient.attrib
    if name_of(gradient) == "linearGradient":
        kind, coordinates = 2, [at["x1"], at["y1"], at["x2"], at["y2"]]
    else:
        kind, coordinates = 3, [at["fx"], at["fy"], "0", at["cx"], at["cy"], at["r"]]
    stops = [(float(stop.attrib["offset"]), _rgb(stop.attrib["stop-color"])) for stop in gradient]
    stops = [(0, stops[0][1]), *stops, (1, stops[-1][1])]
    # Thin ramps keep the bounds apart, as PDF demands, where two stops share an offset.
    bounds = [
        (offset + index * 1e-5) / (1 + len(stops) * 1e-5) for index, (offset, _) in enumerate(stops)
    ]
    ramps = "".join(
        f"<</FunctionType 2/Domain[0 1]/N 1/C0[{start}]/C1[{end}]>>"
        for (_, start), (_, end) in pairwise(stops)
    )
    shading = (
        f"<</ShadingType {kind}/ColorSpace/DeviceRGB/Coords[{' '.join(coordinates)}]"
        f"/Extend[true true]/Function<</FunctionType 3/Domain[0 1]/Functions[{ramps}]"
        f"/Bounds[{' '.join(written(bound, 6) for bound in bounds[1:-1])}]"
        f"/Encode[{'0 1 ' * (len(stops) - 1)}]>>>>"
    )
    name, opacity = f"S{name_for(shading)}", _opacity(looks)
    steps = (
        f"q{_concatenated(looks.get('transform'))}{opacity.steps} {path_steps(looks['d'])} "
        f"W{'*' if 'fill-rule' in looks else ''} n"
        f"{_concatenated(at.get('gradientTransform'))} /{name} sh Q"
    )
    return Drawing(steps, (), (*opacity.resources, ("Shading", name, shading)))
