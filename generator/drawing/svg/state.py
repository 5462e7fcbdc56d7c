"""What an element inherits and states: its looks, and where its units lie on the face."""

import math
import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from generator.drawing import paths
from generator.drawing.svg import values
from generator.drawing.svg.css import properties
from generator.drawing.svg.document import Document, is_wanted, name_of
from generator.geometry import IDENTITY, Box, Matrix, Size, translation
from generator.model.face import Path

XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
SHAPES = frozenset(("path", "rect", "circle", "ellipse", "line", "polyline", "polygon"))

_INHERITED = frozenset(
    f"""color fill fill-opacity fill-rule clip-rule stroke stroke-width stroke-opacity
    stroke-linecap stroke-linejoin stroke-miterlimit stroke-dasharray stroke-dashoffset paint-order
    marker-start marker-mid marker-end visibility font-family font-weight font-style
    font-variant text-anchor text-align line-height letter-spacing text-transform text-decoration
    dominant-baseline writing-mode white-space {XML_SPACE} word-spacing text-shadow direction
    font-variant-caps font-variant-ligatures font-variant-numeric font-variant-position
    font-variation-settings font-feature-settings font-kerning font-stretch font-size-adjust
    text-align-last text-indent text-orientation text-decoration-line shape-rendering
    image-rendering color-interpolation color-interpolation-filters
    font-variant-east-asian""".split()
)
_FONT = re.compile(r"(.*?)([\d.]+[a-z%]+)(?:\s*/\s*(\S+))?\s+(.+)")
_NAMED_SIZES = {"xx-small": "9", "x-small": "10", "small": "13", "medium": "16", "large": "18"}
_NAMED_SIZES |= {"x-large": "24", "xx-large": "32", "smaller": "83%", "larger": "120%"}
_EFFECTS = (
    *("opacity", "clip-path", "mask", "filter", "mix-blend-mode", "isolation"),
    *("transform-box", "pathLength", "rotate", "scale", "translate", "backdrop-filter"),
)
_NEUTRAL = ("", "none", "normal", "auto", "1")
_MEASURES = ("transform", "font-size", "font")
_LENGTHS = ("width", "height", "rx", "ry")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_SIDES = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
_LONGEST_VALUE = 2000
_MOST_REMEMBERED = 20_000
_NOTHING = Path((), "")


class State:
    """Equal elements under one state get the same state, so a deck works out its frame once."""

    __slots__ = (
        *("_children", "drawn", "effects", "em", "is_displayed", "is_visible", "looks", "matrix"),
        *("name", "own", "view"),
    )

    def __init__(self, looks: dict[str, str], matrix: Matrix, view: Size, em: float) -> None:
        self.looks = looks
        self.matrix = matrix
        self.view = view
        self.em = em
        self.name = ""
        self.own: dict[str, str] = {}
        self.effects: list[str] = []
        self.is_displayed = self.is_visible = True
        self.drawn: Any = None
        """What was made of the element, if that depends on nothing else in its document."""
        self._children: dict[tuple[object, ...], State] = {}

    def child(self, element: Element) -> "State":
        attributes = element.attrib
        key = (element.tag, *attributes, *attributes.values())
        state = self._children.get(key)
        if state is None:
            if len(self._children) > _MOST_REMEMBERED:
                self._children.clear()
            state = self._children[key] = self._derive(element, properties(element))
        return state

    def lenient_child(self, element: Element) -> "State":
        """A transform or type size that cannot be read has no effect. Its `own` still has them."""
        try:
            return self.child(element)
        except values.BadValueError:
            own = properties(element)
            unread = {key: own.pop(key) for key in list(own) if key in _MEASURES}
            state = self._derive(element, own)
            state.own |= unread
            return state

    def moved(self, matrix: Matrix, view: Size | None = None) -> "State":
        """The same looks, with `matrix` from user units to the face."""
        if (matrix, view) not in self._children:
            self._children[matrix, view] = State(self.looks, matrix, view or self.view, self.em)
        return self._children[matrix, view]

    def placed(self) -> "State":
        """Of a `<use>`: the state around what it uses."""
        return self.moved(self.matrix @ translation(self.across("x"), self.down("y")))

    def _derive(self, element: Element, own: dict[str, str]) -> "State":
        looks = self.looks | {key: value for key, value in own.items() if key.startswith("--")}
        for key, value in list(own.items()):
            if "var(" in value:
                own[key] = _with_variables(value, looks)
                looks |= {key: own[key]} if key.startswith("--") else {}
            elif value == "auto" and key in _LENGTHS:
                del own[key]
        if "font" in own and (font := _FONT.fullmatch(own["font"][:300])):
            weight = re.search(r"bold|\d00", font[1])
            own.setdefault("font-weight", weight[0] if weight else "normal")
            own.setdefault("font-style", "italic" if "italic" in font[1] else "normal")
            own.setdefault("font-variant", "small-caps" if "small-caps" in font[1] else "normal")
            own.setdefault("font-size", font[2])
            own.setdefault("line-height", font[3] or "normal")
            own.setdefault("font-family", font[4])
        for key in _INHERITED.intersection(own):
            value = own[key].strip()
            if value not in ("", "inherit") and (key, value) != ("color", "currentColor"):
                looks[key] = value
        state = State(looks, self.matrix, self.view, self.em)
        state.name, state.own = name_of(element), own
        if own.get("font-size", "inherit") != "inherit":
            size = _NAMED_SIZES.get(own["font-size"], own["font-size"])
            state.em = values.length(size, self.em, self.em)
        if "transform" in own:
            state.matrix = self.matrix @ state._own_transform()
            if not max(map(abs, state.matrix)) < values.LARGEST_NUMBER:
                raise values.BadValueError(own["transform"], "usable transform")
        state.effects = [e for e in _EFFECTS if own.get(e, "") not in _NEUTRAL]
        state.is_displayed = own.get("display") != "none" and is_wanted(element)
        state.is_visible = looks.get("visibility") not in ("hidden", "collapse")
        return state

    def _own_transform(self) -> Matrix:
        matrix = values.transform(self.own["transform"])
        words = self.own.get("transform-origin", "").split()
        if not words:
            return matrix
        if words[0] in ("top", "bottom") or words[1:2] in (["left"], ["right"]):
            words = [[*words, "center"][1], words[0]]
        origin = [_SIDES.get(word, word) for word in words]
        x = values.length(origin[0], self.view.width)
        y = values.length([*origin, "50%"][1], self.view.height)
        return Matrix(e=x, f=y) @ matrix @ Matrix(e=-x, f=-y)

    def across(self, key: str, default: str = "0") -> float:
        return values.length(self.own.get(key, default), self.view.width, self.em)

    def down(self, key: str, default: str = "0") -> float:
        return values.length(self.own.get(key, default), self.view.height, self.em)

    def distance(self, text: str) -> float:
        return values.length(text, math.hypot(*self.view) / math.sqrt(2), self.em)

    def box(self, size: str = "0") -> Box:
        x, y = self.across("x"), self.down("y")
        return Box(x, y, self.across("width", size), self.down("height", size))

    def colour(self, text: str) -> tuple[str, float]:
        is_current = text.lower() == "currentcolor"
        return values.colour(self.looks.get("color", "#000000") if is_current else text)

    def path(self) -> Path:
        """The path of one of the `SHAPES`; empty if it draws nothing."""
        own = self.own
        if self.name == "path":
            data = " ".join(own.get("d", "").split())
            return values.path(data) if data != "none" else _NOTHING
        if self.name == "line":
            ends = [(self.across(f"x{end}"), self.down(f"y{end}")) for end in "12"]
            return paths.polylines([ends])
        if self.name.startswith("poly"):
            found = values.numbers(own.get("points", ""))
            points = list(zip(found[::2], found[1::2], strict=False))
            return paths.polylines([points], closed=self.name == "polygon")
        if self.name == "circle":
            rx = ry = self.distance(own.get("r", "0"))
        else:
            rx, ry = self.across("rx"), self.down("ry")
            rx, ry = rx if "rx" in own else ry, ry if "ry" in own else rx
        if min(rx, ry) < 0 and self.name != "circle":
            raise values.BadValueError(own.get("rx" if rx < 0 else "ry", ""), "radius")
        if self.name == "rect":
            area = self.box()
            return paths.rectangle(area, rx, ry) if min(area.size) > 0 else _NOTHING
        area = Box(self.across("cx") - rx, self.down("cy") - ry, 2 * rx, 2 * ry)
        return paths.ellipse(area) if min(rx, ry) > 0 else _NOTHING


def _with_variables(value: str, looks: dict[str, str]) -> str:
    found = _VARIABLE.sub(lambda use: looks.get(use[1], use[2] or use[0]).strip(), value)
    return found[:_LONGEST_VALUE]  # Variables can double each other without end.


@lru_cache(maxsize=64)
def blank_state(view: Size) -> State:
    return State({}, IDENTITY, view, 16)


def inherited(element: Element, document: Document, matrix: Matrix, view: Size) -> State:
    """The looks around an element where it stands, rather than where it is used."""
    line = [element]
    while line[-1] in document.parents:
        line.append(document.parents[line[-1]])
    state = blank_state(view)
    for ancestor in reversed(line[1:]):
        state = state.lenient_child(ancestor)
    return state.moved(matrix)
