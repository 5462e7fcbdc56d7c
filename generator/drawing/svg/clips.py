"""Reads a `<clipPath>` or a `<mask>` as outlines, where that is exact."""

from xml.etree.ElementTree import Element

from generator.drawing import paths
from generator.drawing.svg.document import MAX_DEPTH, Document, href_of, name_of
from generator.drawing.svg.state import SHAPES, State, inherited
from generator.drawing.svg.understood import DRAWN, NotUnderstoodError, is_vector_shape
from generator.drawing.svg.values import NOT_COLOURS, colour, reference
from generator.geometry import IDENTITY
from generator.model.colour import WHITE
from generator.model.face import Clip


def clips(source: Element, user: State, document: Document) -> list[Clip]:
    """The clip and those of the clip itself. Raises `NotUnderstoodError`."""
    matrix = user.placed().matrix if user.name == "use" else user.matrix
    found: list[Clip] = []
    while len(found) < MAX_DEPTH:
        if name_of(source) != "clipPath" or source.get("clipPathUnits") == "objectBoundingBox":
            break
        inside = inherited(source, document, IDENTITY, user.view).child(source)
        found.append(_union(_outlines(source, inside, document))._replace(transform=matrix))
        if "clip-path" not in inside.effects:
            return found
        link = reference(inside.own["clip-path"])
        if link is None or (outer := document.find(link[0])) is None:
            break
        source = outer
    raise NotUnderstoodError


def mask_clips(source: Element, user: State, document: Document) -> list[Clip]:
    """Figma crops with a mask of one solid shape. Raises `NotUnderstoodError` for any other."""
    if name_of(source) != "mask" or len(source) != 1 or user.name == "use":
        raise NotUnderstoodError
    inside = inherited(source, document, user.matrix, user.view).child(source)
    shape, own = inside.child(source[0]), inside.own
    is_placed = own.get("maskUnits") == "userSpaceOnUse" and {"x", "y", "width", "height"} <= {*own}
    if not is_placed or inside.effects or not {"maskContentUnits", "transform"}.isdisjoint(own):
        raise NotUnderstoodError
    looks = {"fill": "black", "stroke": "none", "fill-opacity": "1"} | shape.looks
    is_plain = (
        shape.name in SHAPES and not shape.effects and shape.is_displayed and shape.is_visible
    )
    if not (is_plain and is_vector_shape(shape, shape.path())) or looks["stroke"] != "none":
        raise NotUnderstoodError
    if looks["fill"] in NOT_COLOURS or "url" in looks["fill"] or looks["fill-opacity"] != "1":
        raise NotUnderstoodError
    tone, opacity = colour(looks["fill"])
    if (
        opacity < 1
        or (tone != WHITE and own.get("mask-type") != "alpha")
        or min(inside.box().size) <= 0
    ):
        raise NotUnderstoodError
    outline = Clip(shape.path(), shape.matrix, looks.get("fill-rule") == "evenodd")
    return [outline, Clip(paths.rectangle(inside.box()), user.matrix)]


def _outlines(source: Element, inside: State, document: Document) -> list[State]:
    outlines = []
    for child in source:
        part = inside.child(child)
        is_plain = "clip-path" not in part.effects
        if part.own.get("display") == "none" or part.name not in DRAWN:
            continue
        if part.name == "use" and (used := document.find(href_of(child))) is not None:
            part = part.placed().child(used)
        if not is_plain or part.name not in SHAPES or "clip-path" in part.effects:
            raise NotUnderstoodError
        if part.own.get("display") != "none" and part.is_visible:
            outlines.append(part)
    return outlines


def _union(outlines: list[State]) -> Clip:
    even_odd = any(part.looks.get("clip-rule") == "evenodd" for part in outlines)
    parts = [paths.clockwise(part.path(), part.matrix) for part in outlines]
    # Loops add up to their union only if they all wind one way.
    if len(parts) > 1 and (even_odd or any(part.data.count("M") > 1 for part in parts)):
        raise NotUnderstoodError
    return Clip(paths.joined(parts), even_odd=even_odd)
