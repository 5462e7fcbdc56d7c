"""Walks an SVG document in paint order, and resolves it into shapes and layers."""

from collections.abc import Sequence
from typing import Protocol
from xml.etree.ElementTree import Element

from generator.diagnostics import did_you_mean
from generator.drawing.svg import cairo, paint, paths, values
from generator.drawing.svg.document import (
    MAX_DEPTH,
    MAX_ELEMENTS,
    Document,
    href_of,
    name_of,
    too_complex,
)
from generator.drawing.svg.effects import AS_PNG, Effects, Reporter
from generator.drawing.svg.paint import Paint
from generator.drawing.svg.shapes import Item, Shape, clipped, extent, layers, markup
from generator.drawing.svg.state import SHAPES, State, blank_state
from generator.drawing.svg.values import BadValueError
from generator.geometry import Box, Matrix, Size, translation
from generator.model.face import Clip, Text

MAX_PATH_CHARACTERS = 20_000_000

_GROUPS = frozenset(("g", "a", "svg", "switch"))
_DRAWN = SHAPES | _GROUPS | {"use", "image", "text", "flowRoot", "foreignObject"}
_UNSEEN = {
    *("defs", "title", "desc", "metadata", "style", "script", "symbol", "clipPath", "mask", "font"),
    *("font-face", "pattern", "marker", "filter", "linearGradient", "radialGradient", "hatch"),
    *("meshgradient", "solidcolor", "color-profile", "cursor", "view", "set", "animate"),
    *("animateColor", "animateMotion", "animateTransform"),
}
_MARKERS = ("marker", "marker-start", "marker-mid", "marker-end")

_COST_OF_TEXT = 10
"""A text counts as this many elements, and as one more for each so many letters."""


class Host(Reporter, Protocol):
    """Does what needs the kit: text, pictures and findings."""

    def text(self, element: Element, state: State, walker: "Walker") -> Sequence[Item]: ...
    def image(self, href: str, state: State) -> Sequence[Item]: ...
    def bad_value(self, problem: BadValueError) -> None: ...
    def blank_colour(self) -> None: ...
    def loose_text(self, text: str) -> None: ...


class Walker:
    """Raises `KitError` past a limit. Any other fault costs one element, and is reported."""

    def __init__(self, document: Document, size: Size, host: Host) -> None:
        self.document = document
        self.effects = Effects(document, size, host)
        self._host = host
        self._depth = self._elements = self._characters = 0

    def children(self, element: Element, state: State) -> list[Item]:
        items: list[Item] = []
        if element.text and not element.text.isspace():
            self._host.loose_text(element.text)
        for child in element:
            items += self._element(child, state)
            if child.tail and not child.tail.isspace():
                self._host.loose_text(child.tail)
        return items

    def _element(self, element: Element, parent: State) -> Sequence[Item]:
        self._elements += 1
        if self._elements > MAX_ELEMENTS:
            raise too_complex(self.document.file, f"has more than {MAX_ELEMENTS:,} elements")
        if self._depth > MAX_DEPTH:
            what = f"nests more than {MAX_DEPTH} deep, or a part of it uses itself"
            raise too_complex(self.document.file, what)
        if (name := name_of(element)) not in _DRAWN:
            if name not in _UNSEEN and not name.startswith("{"):
                hint = did_you_mean(name, sorted(_DRAWN), "Text goes in <text>, art in <image>.")
                self._host.unsupported(f"The element <{name}>", f"<{name}", hint)
            return ()
        self._depth += 1
        try:
            state = parent.child(element)
            if state.own.get("display") == "none":
                return ()
            items = self._content(element, state)
            return self.effects.applied(items, state) if state.effects and items else items
        except BadValueError as problem:
            self._host.bad_value(problem)
            return ()
        finally:
            self._depth -= 1

    def _content(self, element: Element, state: State) -> Sequence[Item]:
        name, own = state.name, state.own
        if own.get("fill") == "" or own.get("stroke") == "":
            self._host.blank_colour()
        if name == "g" or name == "a":
            return self.children(element, state)
        if name == "svg":
            return self._viewport(element, state, state.box("100%"))
        if name == "use":
            return self._use(element, state)
        if name == "switch":
            choices = (c for c in element if name_of(c) in _DRAWN - {"foreignObject"})
            chosen = next((c for c in choices if "requiredExtensions" not in c.attrib), None)
            return () if chosen is None else self._element(chosen, state)
        if state.looks.get("visibility") in ("hidden", "collapse"):
            return ()
        if name in SHAPES:
            self._characters += len(own.get("d") or own.get("points", ""))
            if self._characters > MAX_PATH_CHARACTERS:
                raise too_complex(self.document.file, "has too many points")
            return self._shape(state) if state.drawn is None else state.drawn
        if name == "image":
            items = self._host.image(href_of(element), state)
            self._elements += len(items)
            return items
        if name == "foreignObject":
            self._host.unsupported("HTML inside SVG", name, "Use <text data-box=…> for text.")
            return ()
        self._elements += _COST_OF_TEXT + sum(map(len, element.itertext())) // _COST_OF_TEXT
        return self._host.text(element, state, self)

    def _use(self, element: Element, state: State) -> Sequence[Item]:
        target = self.effects.target(href_of(element))
        if target is None:
            return ()
        placed = state.moved(state.matrix @ translation(state.across("x"), state.down("y")))
        if name_of(target) not in ("symbol", "svg"):
            return self._element(target, placed)
        inner = placed.child(target)
        width = state.across("width", inner.own.get("width", "100%"))
        height = state.down("height", inner.own.get("height", "100%"))
        return self._viewport(target, inner, inner.box()._replace(width=width, height=height))

    def _viewport(self, element: Element, state: State, room: Box) -> list[Item]:
        view = values.box(state.own["viewBox"]) if "viewBox" in state.own else Box(0, 0, *room.size)
        if min(*view.size, *room.size) < 1e-6:
            return []
        inner = values.fitting(view, room, state.own.get("preserveAspectRatio", ""))
        items = self.children(element, state.moved(state.matrix @ inner, view.size))
        if state.own.get("overflow") in ("visible", "auto"):
            return items
        return clipped(items, Clip(paths.rectangle(room), state.matrix))

    def paint(self, state: State, role: str, path: str) -> Paint | None:
        """The `fill` or the `stroke`, as `role` says."""
        text = state.looks.get(role, "#000000" if role == "fill" else "none")
        link = values.reference(text) if "url" in text else None
        if link and link[1] and self.document.find(link[0]) is None:
            text, link = link[1], None
        if text == "none":
            return None
        found = None
        if link is None:
            found = Paint(*state.colour(text))
        elif (server := self.effects.target(link[0])) is None:
            return None
        elif name_of(server) == "pattern":
            found = paint.pattern(server, self.document, state, paths.bounds(path), self._tile)
        elif name_of(server) in ("linearGradient", "radialGradient"):
            found = paint.gradient(server, self.document, state, paths.bounds(path))
        else:
            self._host.unsupported(f"A <{name_of(server)}> paint", name_of(server), AS_PNG)
        if found and f"{role}-opacity" in state.looks:
            opacity = found.opacity * values.share(state.looks[f"{role}-opacity"])
            found = found._replace(opacity=opacity)
        return found if found and found.opacity else None

    def _tile(self, content: Element, matrix: Matrix, size: Size) -> str:
        face, self.effects.size = self.effects.size, size
        try:
            inherited = self._inherited(content, matrix)
            drawn = layers(self.children(content, inherited), size)
        finally:
            self.effects.size = face
        art = [layer for layer in drawn if not isinstance(layer, Text)]
        if len(art) < len(drawn):
            self._host.unsupported("Text in a pattern", "<pattern", "Convert the text to paths.")
        tile = cairo.layers_markup(art)
        self._elements += len(tile) // 1000
        return tile

    def _inherited(self, element: Element, matrix: Matrix) -> State:
        """The looks that an element has where it stands, rather than where it is used."""
        line = [element]
        while line[-1] in self.document.parents:
            line.append(self.document.parents[line[-1]])
        state = blank_state(self.effects.size)
        for ancestor in reversed(line):
            state = state.child(ancestor)
        return state.moved(matrix)

    def _shape(self, state: State) -> Sequence[Item]:
        path, looks = state.path(), state.looks
        if not path or values.scale_of(state.matrix) < 1e-9:
            return ()
        has_markers = any(looks.get(key, "none") != "none" for key in _MARKERS)
        if has_markers:
            hint = "Turn it into a shape (in Inkscape: Path > Stroke to Path)."
            self._host.unsupported("A marker, such as an arrowhead,", "marker", hint)
        fill = None if state.name == "line" else self.paint(state, "fill", path)
        stroke = self.paint(state, "stroke", path)
        width = state.distance(looks.get("stroke-width", "1")) if stroke else 0
        stroke = stroke if width > 0 else None
        rule = ' fill-rule="evenodd"' if looks.get("fill-rule") == "evenodd" else ""
        pen = paint.stroke_attributes(state, width) if stroke else ""
        order = looks.get("paint-order", "").replace("markers", "").split()
        stroke_first = order[:1] == ["stroke"]
        items: list[Item] = []
        if fill and stroke and not stroke_first and not fill.server and not stroke.server:
            both = f"{fill.attributes('fill')}{rule} {stroke.attributes('stroke')}{pen}"
            items.append(Shape(path, both, state.matrix, width / 2))
        else:
            if fill:
                items += self._painted(Shape(path, rule, state.matrix), "fill", fill)
            if stroke:
                outline = Shape(path, f' fill="none"{pen}', state.matrix, width / 2)
                items += self._painted(outline, "stroke", stroke)
        if stroke_first:
            items.reverse()
        if not has_markers and "url" not in looks.get("fill", "") + looks.get("stroke", ""):
            state.drawn = items
        return items

    def _painted(self, bare: Shape, role: str, ink: Paint) -> list[Item]:
        def shape(ink: Paint) -> Shape:
            return bare._replace(paint=ink.attributes(role) + bare.paint, gradient=ink.definition())

        what = ink.needs_cairo or ("A gradient stroke" if ink.server and role == "stroke" else "")
        if not what:
            return [shape(ink)]
        opaque, dpi = shape(ink._replace(opacity=1)), cairo.DPI
        area = extent(opaque._replace(reach=opaque.reach * 4))  # Room for mitred corners.
        if role == "fill":
            # Only the paint becomes pixels. The outline stays sharp, as a clip.
            bounds = paths.bounds(bare.path)
            opaque = opaque._replace(path=paths.rectangle(bounds.grown(max(bounds.size) / 10)))
            dpi = dpi if ink.server.startswith("<pattern") else cairo.GRADIENT_DPI
        drawn = self.effects.by_cairo(
            opaque.gradient + markup(opaque), area, ink.opacity, what, dpi
        )
        if drawn is None:
            return [shape(ink._replace(server=""))]
        outline = Clip(bare.path, bare.transform, "evenodd" in bare.paint)
        return clipped(drawn, outline) if role == "fill" else drawn
