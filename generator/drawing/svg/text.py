"""Reads `<text>` and Inkscape's `<flowRoot>` as passages: stretches of text with their place."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.drawing import paths
from generator.drawing.svg import values
from generator.drawing.svg.document import MAX_DEPTH, Document, href_of, name_of, too_complex
from generator.drawing.svg.state import SHAPES, XML_SPACE, State
from generator.geometry import IDENTITY, Box, Point

LINE_BREAK = "\u2028"
"""A line break that is meant, as against the line ends of the SVG file itself."""
JOINED = "data-joined"
"""Marks text whose letters an editor placed one by one, before the cells were filled in."""

_INLINE = frozenset(("tspan", "a", "textPath", "flowSpan", "flowPara", "flowDiv", "flowLine"))
_PARAGRAPHS = ("flowPara", "flowLine")
_SODIPODI_ROLE = "{http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd}role"
_SPACE = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_SPACE_AT_BREAK = re.compile(f" ?{LINE_BREAK} ?")

Stretch = tuple[str, State]


class Passage(NamedTuple):
    """Text in a `frame`, or else at a point. A coordinate of None follows on from the last."""

    stretches: tuple[Stretch, ...]
    frame: Box | None = None
    at: tuple[float | None, float | None] = (0, 0)
    shift: Point = (0, 0)
    wrap_width: float = 0


def frame_shape(element: Element, state: State, document: Document) -> Element | None:
    """The shape in which a drawing program flows the text."""
    if state.name == "flowRoot":
        regions = (child for child in element if name_of(child) == "flowRegion")
        shape = next((shape for region in regions for shape in region), None)
        if shape is not None and name_of(shape) == "use":
            return document.find(href_of(shape))
        return shape
    target = values.reference(state.own.get("shape-inside", ""))
    return document.find(target[0]) if target else None


def passages(element: Element, state: State, document: Document) -> list[Passage]:
    own = state.own
    frame, width = None, 0.0
    if "data-box" in own:
        frame = values.box(own["data-box"])
    elif (shape := frame_shape(element, state, document)) is not None and name_of(shape) in SHAPES:
        inside = state.moved(IDENTITY).child(shape)
        frame = paths.bounds(inside.path(), inside.matrix).grown(-state.across("shape-padding"))
    elif own.get("inline-size", "auto") != "auto":
        width = state.across("inline-size")
    if frame or width:
        stretches = [s for s in _walk(element, state, document, 0) if isinstance(s, tuple)]
        at = _position(state) if width else (0, 0)
        return [Passage(_spaced(stretches, True), frame, at, wrap_width=width)]
    return list(_lines(element, state, document))


def _walk(
    element: Element, state: State, document: Document, depth: int
) -> Iterator[Stretch | State]:
    """The text in order, with the state of each element where it starts."""
    if depth > MAX_DEPTH:
        raise too_complex(document.file, f"nests more than {MAX_DEPTH} deep")
    yield state
    holds_text = state.name not in ("flowRoot", "flowDiv")
    if element.text and holds_text:
        yield element.text, state
    for child in element:
        if name_of(child) in _INLINE and (inner := state.child(child)).own.get("display") != "none":
            yield from _walk(child, inner, document, depth + 1)
            if inner.name in _PARAGRAPHS:
                yield LINE_BREAK, inner
        elif name_of(child) in ("br", "tbreak"):
            yield LINE_BREAK, state
        elif name_of(child) not in ("flowRegion", "title", "desc", "metadata", *_INLINE):
            yield "".join(child.itertext()), state
        if child.tail and holds_text:
            yield child.tail, state


def _first(state: State, key: str) -> float | None:
    """Editors may give a position for each letter. The font's own spacing takes over."""
    listed = state.own.get(key, "").replace(",", " ").split()
    whole = state.view.width if key.endswith("x") else state.view.height
    return values.length(listed[0], whole, state.em) if listed else None


def _position(state: State) -> Point:
    return _first(state, "x") or 0, _first(state, "y") or 0


def _lines(element: Element, root: State, document: Document) -> Iterator[Passage]:
    current = Passage((), at=_position(root))
    stretches: list[Stretch] = []
    baseline = current.at[1]
    for part in _walk(element, root, document, 0):
        if isinstance(part, tuple):
            stretches.append(part)
            continue
        x, y, dx, dy = (_first(part, key) for key in ("x", "y", "dx", "dy"))
        has_text = any(text.strip() for text, _ in stretches)
        if has_text and y is None and part.own.get(_SODIPODI_ROLE) == "line":
            x, dy = _position(root)[0], 1.25 * part.em
        follows_on = JOINED in root.own and has_text and y in (None, baseline) and not dy
        if follows_on or (x is None and y is None and not dx and not dy):
            continue
        if has_text:
            yield current._replace(stretches=_spaced(stretches, False, x is None))
            current = Passage((), at=(None, None))
        stretches = []
        baseline = baseline if y is None else y
        at = (current.at[0] if x is None else x, current.at[1] if y is None else y)
        kept = (current.shift[0] if x is None else 0, current.shift[1] if y is None else 0)
        current = Passage((), at=at, shift=(kept[0] + (dx or 0), kept[1] + (dy or 0)))
    yield current._replace(stretches=_spaced(stretches, False))


def _spaced(stretches: list[Stretch], wraps: bool, goes_on: bool = False) -> tuple[Stretch, ...]:
    """With the white space that counts, and `\\n` for each line break."""
    found: list[Stretch] = []
    for text, state in stretches:
        is_pre = state.looks.get("white-space", "").startswith(("pre", "break"))
        if is_pre or state.looks.get(XML_SPACE) == "preserve":
            text = text if is_pre or wraps else text.replace("\n", " ")
        else:
            text = _SPACE.sub(" ", text)
            if LINE_BREAK in text:
                text = _SPACE_AT_BREAK.sub(LINE_BREAK, text)
            if not found or found[-1][0][-1] in " \n":
                text = text.lstrip(" ")
        if text:
            found.append((text.replace(LINE_BREAK, "\n"), state))
    while found and not goes_on:
        text, state = found.pop()
        if text := text.rstrip(" \t\n"):
            found.append((text, state))
            break
    return tuple(found)
