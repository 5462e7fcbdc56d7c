"""What guides SVG text, in millimetres: its frame, the shapes that it avoids, and its curve."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.drawing import paths
from generator.drawing.svg import values
from generator.drawing.svg.document import Document, href_of, name_of
from generator.drawing.svg.state import SHAPES, State
from generator.geometry import IDENTITY, Box, Matrix, scale_of, scaling
from generator.model.face import Path
from generator.typeset.frames import Area, Frame
from generator.typeset.letters import Curve

_LINKS = re.compile(r"""url\(\s*["']?([^"')]*)""")
_STEPS_IN_A_CURVE = 1600
_STEPS_IN_AN_EDGE = 12
_XLINK = "{http://www.w3.org/1999/xlink}href"

Missing = Callable[[str], None]
"""Reports a reference that leads to no shape."""


class Room(NamedTuple):
    box: Box
    frame: Frame | None = None
    """If the text may not take all of the box."""


def room_of(element: Element, state: State, document: Document, missing: Missing) -> Room | None:
    """None unless the text has a box or a frame."""
    own, scale = state.own, scale_of(state.matrix)
    inside: list[State] = []
    if "data-box" in own:
        box = values.box(own["data-box"])
    else:
        regions = (child for child in element if name_of(child) == "flowRegion")
        flows = (_shape(shape, state, document) for region in regions for shape in region)
        inside = [*filter(None, flows), *_linked("shape-inside", state, document, missing)]
        if not inside:
            return None
        first = inside[0]
        box = paths.bounds(first.path(), first.matrix).grown(-state.across("shape-padding"))
    box = Box(*(side * scale for side in box))
    outside = _linked("shape-subtract", state, document, missing) if "shape-subtract" in own else []
    is_box = all(s.name == "rect" and s.matrix.b == s.matrix.c == 0 for s in inside)
    if is_box and not (outside or inside[1:]):
        return Room(box)
    areas = [_area(shape, state.across("shape-padding"), scale) for shape in inside]
    frame = Frame(
        tuple(areas or [area_inside(paths.rectangle(box))]),
        tuple(
            _area(s, s.across("shape-margin", own.get("shape-margin", "0")), scale) for s in outside
        ),
    )
    return Room(frame.box, frame)


def curve_of(text_path: State, document: Document, missing: Missing) -> tuple[Curve, float] | None:
    """The curve, and how far along it the text is anchored."""
    own, scale = text_path.own, scale_of(text_path.matrix)
    target, stated = own.get("href", own.get(_XLINK, "")), 0.0
    if own.get("path"):
        path, matrix = values.path(" ".join(own["path"].split())), IDENTITY
    elif shape := _shape(document.find(target), text_path, document):
        path, matrix, stated = shape.path(), shape.matrix, shape.across("pathLength")
    else:
        path, matrix = Path((), ""), IDENTITY
    curve = _curve(path, scaling(scale) @ matrix, own.get("side") == "right")
    if not curve.length:
        missing(target or "<textPath")
        return None
    unit = curve.length / stated if stated > 0 else scale
    return curve, values.length(
        own.get("startOffset", "0"), curve.length / unit, text_path.em
    ) * unit


@lru_cache(maxsize=64)
def _curve(path: Path, matrix: Matrix, is_reversed: bool) -> Curve:
    steps = max(_STEPS_IN_A_CURVE // max(len(path.segments), 8), 2)
    lines = paths.flattened(path, matrix, steps)
    subpath = -1
    for command, _ in path.segments:
        subpath += command == "M"
        if command == "Z":
            lines[subpath].append(lines[subpath][0])
    return Curve([line[::-1] for line in lines[::-1]] if is_reversed else lines)


@lru_cache(maxsize=256)
def area_inside(path: Path, matrix: Matrix = IDENTITY, margin: float = 0) -> Area:
    return Area(tuple(map(tuple, paths.flattened(path, matrix, _STEPS_IN_AN_EDGE))), margin)


def _area(shape: State, margin: float, scale: float) -> Area:
    return area_inside(shape.path(), scaling(scale) @ shape.matrix, max(margin, 0) * scale)


def _linked(key: str, text: State, document: Document, missing: Missing) -> list[State]:
    stated, shapes = text.own.get(key, "none"), []
    if "url" not in stated and stated not in ("none", "auto", ""):
        missing(stated)
    for target in _LINKS.findall(stated):
        if shape := _shape(document.find(target), text, document):
            shapes.append(shape)
        else:
            missing(target)
    return shapes


def _shape(element: Element | None, text: State, document: Document) -> State | None:
    """In the text's units, wherever it stands. A picture counts as its box."""
    if element is not None and name_of(element) == "use":
        element = document.find(href_of(element))
    if element is not None and name_of(element) == "image":
        element = Element("rect", element.attrib)
    if element is None or name_of(element) not in SHAPES:
        return None
    shape = text.moved(IDENTITY).child(element)
    return shape if shape.path().segments else None
