"""Copies elements out of a drawing, with all that they refer to, as a scene for resvg.

Styles are resolved, text becomes outlines, and ids are numbered anew. So the excerpt holds nothing
else of its card, and cards that share an effect give the same scene.
"""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from xml.etree.ElementTree import Element, SubElement, tostring

from generator.drawing import paths
from generator.drawing.layers import Drawable
from generator.drawing.svg import filters, values
from generator.drawing.svg.document import (
    MAX_DEPTH,
    MAX_ELEMENTS,
    Document,
    href_of,
    name_of,
    too_complex,
)
from generator.drawing.svg.faults import Faults
from generator.drawing.svg.letters import letters
from generator.drawing.svg.resvg import SOFT_PER_MM, Scene
from generator.drawing.svg.state import SHAPES, State, inherited
from generator.drawing.svg.understood import DEFINITIONS, DRAWN, MARKERS, TEXTS
from generator.drawing.svg.values import BadValueError
from generator.drawing.svg.writer import SceneWriter
from generator.geometry import (
    Matrix,
    Size,
    around,
    corners,
    inverse,
    scale_of,
    scaling,
)
from generator.model.face import Picture, Text
from generator.typeset.estimate import text_extent

Content = Callable[[Element, State], Sequence[Drawable]]
"""Draws a text or an image, which takes the kit's fonts and files."""

_COPIED = (DRAWN | DEFINITIONS | {"stop"}) - {"foreignObject"}
_NAME = re.compile(r"(?!data-|aria-|on|font-(?!size$)|text-)[a-zA-Z][a-zA-Z0-9-]*")
_LEFT_OUT = frozenset(("id", "class", "style", "href", "xmlns", "version"))
_ONLY_AS_STYLE = ("mix-blend-mode", "isolation")
_AS_GROUP = frozenset(
    (
        "transform",
        "transform-origin",
        "opacity",
        "clip-path",
        "mask",
        "filter",
        "style",
        "image-rendering",
    )
)
_BEHIND = {"BackgroundImage", "BackgroundAlpha"}
_LINK = re.compile(r"""url\(\s*["']?([^"')]*)["']?\s*\)""")
_UNINHERITED = {
    **{"stroke": "none", "fill-rule": "nonzero", "fill-opacity": "1", "stroke-opacity": "1"},
    **{"stroke-linecap": "butt", "stroke-linejoin": "miter", "stroke-miterlimit": "4"},
    **{"stroke-dasharray": "none", "stroke-dashoffset": "0", "paint-order": "normal"},
    **{"visibility": "visible", **dict.fromkeys(MARKERS, "none")},
}
_MOST_MORPHOLOGY_STEPS = 1e9
_CONTENT_UNITS = ("patternContentUnits", "maskContentUnits", "clipPathUnits", "primitiveUnits")


class Excerpt:
    """For one scene."""

    def __init__(self, document: Document, faults: Faults, content: Content, px: float) -> None:
        """`px` is how long the drawing's pixel prints."""
        self._px = px
        self._document, self._faults, self._content = document, faults, content
        self._defs = Element("defs")
        self._writer = SceneWriter()
        self._ids: dict[tuple[Element, State | None], str] = {}
        self._open: dict[Element, str] = {}
        self._has_text = False
        self._widest_morphology = 0.0
        self._filtered_unit = 1.0
        self._most_per_mm = math.inf
        self._depth = self._elements = 0

    def scene(
        self, elements: Sequence[Element], parent: State, room: Size, is_shadow: bool
    ) -> Scene:
        """`room` is about how large it prints. With `is_shadow`, only the element's shadow."""
        group = self._surroundings(parent)
        group.set("transform", _matrix(parent.matrix))
        for element in elements:
            self._add(element, parent, group)
        if is_shadow:
            self._keep_shadow(group[0])
        self._defs.extend(self._writer.definitions())
        most_per_mm = self._most_per_mm
        if self._widest_morphology:  # Its time grows with the fourth power of the resolution.
            steps = math.prod(room) * (2 * self._widest_morphology) ** 2
            most_per_mm = min(
                round((_MOST_MORPHOLOGY_STEPS / max(steps, 1)) ** 0.25, 1), most_per_mm
            )
        text = tostring(self._defs, "unicode") + tostring(group, "unicode")
        return Scene(text, tuple(self._writer.pictures), parent.view, self._has_text, most_per_mm)

    def _keep_shadow(self, copy: Element) -> None:
        """The filter is copied again, since a part of the element may have the same."""
        effect = deepcopy(self._defs.find(f".//*[@id='{copy.attrib['filter'][5:-1]}']"))
        assert effect is not None
        filters.leave_object_out(effect)
        self._defs.append(effect)
        effect.set("id", "shadow")
        copy.attrib |= {
            "filter": "url(#shadow)",
            "clip-path": "none",
            "mask": "none",
            "opacity": "1",
        }

    def _surroundings(self, state: State) -> Element:
        """A group with the looks that its children inherit."""
        return Element("g", self._attributes(state.looks, state) | {"font-size": repr(state.em)})

    def _add(self, element: Element, parent: State, into: Element) -> Element | None:
        name = name_of(element)
        if name not in _COPIED and not name.startswith("fe"):
            return None
        self._count(1)
        state = parent.lenient_child(element)
        if name in DRAWN and not state.is_displayed:
            return None
        self._depth += 1
        if self._depth > 2 * MAX_DEPTH:
            raise too_complex(self._document.file, f"nests more than {MAX_DEPTH} deep")
        own = self._attributes(state.own, state)
        if blend := filters.blend_mode(state, self._document):
            own["style"] = f"mix-blend-mode:{blend}"
        if own.get("vector-effect") == "non-scaling-stroke":
            with suppress(BadValueError, ZeroDivisionError):
                width = state.distance(state.looks.get("stroke-width", "1"))
                own["stroke-width"] = repr(width * self._px / scale_of(state.matrix))
        if name in TEXTS or name == "image":
            copy = self._with_content(element, state, own, into)
        else:
            is_group = name in ("a", "switch") or element is self._document.root
            copy = SubElement(into, "g" if is_group else name, own)
            self._link(element, state, copy)
            children = self._document.chosen(element) if name == "switch" else element
            inside = _inside(state) if name in ("svg", "symbol") and not is_group else state
            for child in children:
                if name_of(child) not in DEFINITIONS:
                    self._add(child, inside, copy)
        self._depth -= 1
        return copy

    def _count(self, elements: int) -> None:
        self._elements += elements
        if self._elements > MAX_ELEMENTS:
            raise too_complex(self._document.file, f"has more than {MAX_ELEMENTS:,} elements")

    def _attributes(self, stated: dict[str, str], state: State) -> dict[str, str]:
        found = {}
        for key, value in stated.items():
            if key in _LEFT_OUT or not _NAME.fullmatch(key):
                continue
            if "url(" in value:
                value = _LINK.sub(lambda link: f"url({self._defined(link[1], state)})", value)
            elif key in values.COLOURED and value not in values.NOT_COLOURS:
                value = self._colour(value)
            found[key] = "optimizeSpeed" if value in ("pixelated", "crisp-edges") else value
        if "transform" in found and re.search("deg|px|turn|rad", found["transform"]):
            with suppress(BadValueError):
                found["transform"] = _matrix(values.transform(found["transform"]))
        if style := [f"{key}:{found.pop(key)}" for key in _ONLY_AS_STYLE if key in found]:
            found["style"] = ";".join(style)
        return found

    def _colour(self, text: str) -> str:
        """We know more ways to write a colour than resvg does."""
        try:
            colour, opacity = values.colour(text)
        except BadValueError as problem:
            if text:
                self._faults.bad_value(problem, is_art=True)
            return text
        return colour if opacity == 1 else f"{colour}{round(opacity * 255):02x}"

    def _link(self, element: Element, state: State, copy: Element) -> None:
        href = href_of(element)
        filters.mend(copy, self._filtered_unit)
        if copy.tag in (*filters.LIGHTINGS, "feConvolveMatrix"):
            self._most_per_mm = SOFT_PER_MM
        if copy.tag != "feOffset" and {copy.get("in"), copy.get("in2")} & _BEHIND:
            hint = "Use a blend mode in its place."
            self._faults.unsupported("A filter on the art behind an object", '"Background', hint)
        if state.name == "feMorphology":
            radius = max(map(float, values.find_numbers(copy.get("radius", ""))), default=0)
            self._widest_morphology = max(self._widest_morphology, radius * scale_of(state.matrix))
        elif state.name == "feImage" and href and not href.startswith("#"):
            image = Element("image", href=href)
            match self._content(image, state.child(image)):
                case [Picture() as picture]:
                    copy.set("href", self._writer.address(picture))
                case [*_, _] if href.startswith("data:image/svg") or href.lower().endswith(".svg"):
                    self._faults.unsupported("A drawing in a filter", href[:80], "Use a PNG.")
        elif state.name == "use" and href[:1] not in ("#", ""):
            copy.tag = "g"
            copy.append(self._group_of(self._content(element, state), state))
        elif href and state.name != "a":
            copy.set("href", self._defined(href, state))

    def _defined(self, target: str, user: State) -> str:
        """Copies what `target` names, and gives its new name."""
        element = self._document.find(target)
        if element is None:
            self._faults.broken_link(target)
            return "#none"
        is_used = user.name == "use" and name_of(element) not in DEFINITIONS - {"symbol"}
        # A text takes its looks from where it is used, and a picture its resolution.
        differs = any(name_of(e) in (*TEXTS, "image", "use") for e in element.iter())
        key = (element, user if differs else None)
        if name := self._open.get(element) or self._ids.get(key):
            return f"#{name}"
        name = self._ids[key] = self._open[element] = f"n{len(self._ids)}"
        if is_used:
            copy = self._add(element, _where_used(user), self._defs)
        else:
            if name_of(element) == "filter":
                self._filtered_unit = scale_of(user.matrix)
            matrix = _content_matrix(element, user)
            parent = inherited(element, self._document, matrix, user.view)
            self._defs.append(group := self._surroundings(parent))
            copy = self._add(element, parent, group)
        if copy is not None:
            copy.set("id", name)
        del self._open[element]
        return f"#{name}"

    def _with_content(
        self, element: Element, state: State, own: dict[str, str], into: Element
    ) -> Element:
        items = self._content(element, state) if state.is_visible or state.name in TEXTS else ()
        texts = [item for item in items if isinstance(item, Text)]
        self._has_text |= bool(texts)
        own = {key: value for key, value in own.items() if key in _AS_GROUP}
        back = inverse(state.matrix)
        if into.tag == "clipPath":  # Which holds no groups.
            each = (letter for text in texts for letter in letters(text))
            outline = paths.joined([paths.moved(path, back @ onto) for _, path, onto, _ in each])
            return SubElement(into, "path", own, d=outline.data)
        group = SubElement(into, "g", own)
        if texts:
            # Effects measure a text by its lines, not by its ink.
            lines = [(text_extent(t).grown(t.runs[0].points / 10), t) for t in texts if t.runs]
            points = [p for box, text in lines for p in corners(box, back @ text.transform)]
            box = {k: repr(v) for k, v in around(points or [(0, 0)])._asdict().items()}
            SubElement(group, "rect", box | _UNINHERITED | {"fill": "#00000000"})
        group.append(self._group_of(items, state))
        return group

    def _group_of(self, items: Sequence[Drawable], state: State) -> Element:
        """Layers that lie on the face, for a place where `state` holds."""
        group = Element("g", _UNINHERITED, transform=_matrix(inverse(state.matrix)))
        group.extend(self._writer.xml(items))
        self._count(len(items))
        return group


def _matrix(matrix: Matrix) -> str:
    return f"matrix({' '.join(f'{value:.9g}' for value in matrix)})"


def _where_used(use: State) -> State:
    with suppress(BadValueError):
        return use.placed()
    return use


def _inside(viewport: State) -> State:
    """Only the scale and the view matter, since resvg places the content."""
    with suppress(BadValueError, KeyError, ZeroDivisionError):
        view, room = values.box(viewport.own["viewBox"]), viewport.box("100%")
        scale = min(room.width / view.width, room.height / view.height)
        if scale > 0 and min(view.size) > 0:
            return viewport.moved(viewport.matrix @ scaling(scale), view.size)
    return viewport


def _content_matrix(definition: Element, user: State) -> Matrix:
    """About the scale at which its content prints, by which pictures in it are judged."""
    matrix, own = user.matrix, definition.attrib
    with suppress(BadValueError, ZeroDivisionError):
        size = paths.bounds(user.path()).size if user.name in SHAPES else user.view
        matrix @= values.transform(own.get("patternTransform", ""))
        if name_of(definition) == "pattern" and "viewBox" in own:
            whole = 1 if own.get("patternUnits") == "userSpaceOnUse" else size.width
            tile = values.length(own.get("width", "0")) * whole
            matrix @= scaling(tile / values.box(own["viewBox"]).width)
        elif "objectBoundingBox" in (own.get(key) for key in _CONTENT_UNITS):
            matrix @= scaling(*size)
    return matrix if scale_of(matrix) > 1e-9 else user.matrix
