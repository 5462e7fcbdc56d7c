"""Walks an SVG document in paint order, and resolves it into shapes and layers."""

from collections.abc import Sequence
from itertools import groupby
from typing import Protocol
from xml.etree.ElementTree import Element

from generator.geometry import IDENTITY, Box, Matrix, Size, translation
from generator.model.face import Clip, Text
from generator.render.svg import cairo, paint, paths, values
from generator.render.svg.document import (
    MAX_DEPTH,
    MAX_ELEMENTS,
    Document,
    href_of,
    name_of,
    too_complex,
)
from generator.render.svg.paint import Paint
from generator.render.svg.shapes import Item, Shape, clipped, extent, layers, markup, text_extent
from generator.render.svg.state import SHAPES, State, blank_state
from generator.render.svg.values import BadValueError

MAX_CAIRO_PIXELS = 100_000_000
MAX_PATH_CHARACTERS = 20_000_000

_GROUPS = frozenset(("g", "a", "svg", "switch"))
_DRAWN = SHAPES | _GROUPS | {"use", "image", "text", "flowRoot", "foreignObject"}
_MARKERS = ("marker", "marker-start", "marker-mid", "marker-end")
_UNDRAWN_EFFECTS = {
    "mask": "A mask",
    "filter": "A filter, such as a blur or shadow,",
    "mix-blend-mode": "A blend mode",
    "vector-effect": "A stroke that does not scale",
}
_AS_PNG = "Remove it, or export that part as a PNG and place the picture instead."
_WIDEST_BLEED = 10
_COST_OF_TEXT = 10
"""A text counts as this many elements, and as one more for each so many letters."""
_LEAST_CAIRO_COST = 100_000


class Host(Protocol):
    """Does what needs the kit: text, pictures and findings."""

    def text(self, element: Element, state: State, walker: "Walker") -> Sequence[Item]: ...
    def image(self, href: str, state: State) -> Sequence[Item]: ...
    def bad_value(self, problem: BadValueError) -> None: ...
    def blank_colour(self) -> None: ...
    def unsupported(self, what: str, word: str, hint: str) -> None: ...
    def no_cairo(self, what: str) -> None: ...


class Walker:
    """Raises `KitError` past a limit. Any other fault costs one element, and is reported."""

    def __init__(self, document: Document, size: Size, host: Host) -> None:
        self.document = document
        self._size = size
        self._host = host
        self._depth = self._elements = self._pixels = self._characters = 0

    def children(self, element: Element, state: State) -> list[Item]:
        items: list[Item] = []
        for child in element:
            items += self._element(child, state)
        return items

    def _element(self, element: Element, parent: State) -> Sequence[Item]:
        self._elements += 1
        if self._elements > MAX_ELEMENTS:
            raise too_complex(self.document.file, f"has more than {MAX_ELEMENTS:,} elements")
        if self._depth > MAX_DEPTH:
            what = f"nests more than {MAX_DEPTH} deep, or a part of it uses itself"
            raise too_complex(self.document.file, what)
        if name_of(element) not in _DRAWN:
            return ()
        self._depth += 1
        try:
            state = parent.child(element)
            if state.own.get("display") == "none":
                return ()
            items = self._content(element, state)
            return self.with_effects(items, state) if state.effects and items else items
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

    def _target(self, target: str) -> Element | None:
        element = self.document.find(target)
        if element is None:
            what = f'"{target[:80]}" is not in this file, so it'
            self._host.unsupported(what, target, "Copy it into the file, or remove the reference.")
        return element

    def _use(self, element: Element, state: State) -> Sequence[Item]:
        target = self._target(href_of(element))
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
        elif (server := self._target(link[0])) is None:
            return None
        elif name_of(server) == "pattern":
            found = paint.pattern(server, self.document, state, paths.bounds(path), self._tile)
        elif name_of(server) in ("linearGradient", "radialGradient"):
            found = paint.gradient(server, self.document, state, paths.bounds(path))
        else:
            self._host.unsupported(f"A <{name_of(server)}> paint", name_of(server), _AS_PNG)
        if found and f"{role}-opacity" in state.looks:
            opacity = found.opacity * values.share(state.looks[f"{role}-opacity"])
            found = found._replace(opacity=opacity)
        return found if found and found.opacity else None

    def _tile(self, content: Element, matrix: Matrix, size: Size) -> str:
        face, self._size = self._size, size
        try:
            inherited = self._inherited(content, matrix)
            drawn = layers(self.children(content, inherited), size)
        finally:
            self._size = face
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
        state = blank_state(self._size)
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
        drawn = self._by_cairo(opaque.gradient + markup(opaque), area, ink.opacity, what, dpi)
        if drawn is None:
            return [shape(ink._replace(server=""))]
        outline = Clip(bare.path, bare.transform, "evenodd" in bare.paint)
        return clipped(drawn, outline) if role == "fill" else drawn

    def _by_cairo(
        self, svg: str, area: Box, opacity: float, what: str, dpi: int = cairo.DPI
    ) -> list[Item] | None:
        area = values.shared(area, Box(0, 0, *self._size).grown(_WIDEST_BLEED))
        if min(area.size) < 0.001:
            return []
        width, height = cairo.pixel_size(area, dpi)
        self._pixels += max(width * height, _LEAST_CAIRO_COST)
        if self._pixels > MAX_CAIRO_PIXELS:
            raise too_complex(self.document.file, "has too many patterns and see-through parts")
        try:
            return [cairo.picture(svg, area, dpi)._replace(opacity=opacity)]
        except cairo.NoCairoError:
            self._host.no_cairo(what)
        except Exception:  # Cairo's errors share no base class.
            self._host.unsupported(f"{what} of this kind", "url(", _AS_PNG)
        return None

    def with_effects(self, items: Sequence[Item], state: State) -> Sequence[Item]:
        for effect in state.effects:
            if effect in _UNDRAWN_EFFECTS:
                self._host.unsupported(_UNDRAWN_EFFECTS[effect], effect, _AS_PNG)
        if "opacity" in state.effects:
            items = self._faded(items, values.share(state.own["opacity"]))
        if "clip-path" in state.effects:
            for clip in self._clips(state.own["clip-path"], state, items, 0):
                items = clipped(items, clip) if clip.path else ()
        return items

    def _faded(self, items: Sequence[Item], opacity: float) -> Sequence[Item]:
        """Faded as one, so that the parts of a group do not show through each other."""
        if opacity in (0, 1):
            return items if opacity else ()
        first = items[0]
        if len(items) == 1 and isinstance(first, Shape) and "opacity" not in first.paint:
            roles = [
                r for r in ("fill", "stroke") if f'{r}="' in first.paint.replace('fill="none"', "")
            ]
            if len(roles) == 1:
                faded = f'{first.paint} {roles[0]}-opacity="{values.written(opacity)}"'
                return [first._replace(paint=faded)]
        found: list[Item] = []
        for _, group in groupby(items, lambda item: isinstance(item, Text)):
            run = list(group)
            parts = layers(run, self._size)
            art = [part for part in parts if not isinstance(part, Text)]
            drawn = None
            if len(art) > 1:
                area = _extent_of(run).grown(1)
                what = "A see-through group with clips or pictures"
                drawn = self._by_cairo(cairo.layers_markup(art), area, opacity, what)
            if drawn is None:
                drawn = [part._replace(opacity=part.opacity * opacity) for part in parts]
            found += drawn
        return found

    def _clips(self, text: str, state: State, items: Sequence[Item], depth: int) -> list[Clip]:
        link = values.reference(text)
        if link is None or depth > MAX_DEPTH:
            self._host.unsupported(f'The clip "{text[:80]}"', "clip-path", "Use a <clipPath>.")
            return []
        source = self._target(link[0])
        if source is None or not items:
            return []
        matrix = state.matrix
        if state.name == "use":
            matrix @= translation(state.across("x"), state.down("y"))
        if source.get("clipPathUnits") == "objectBoundingBox":
            area = _extent_of(items, values.inverse(matrix))
            matrix @= Matrix(area.width, 0, 0, area.height, area.x, area.y)
        inside = blank_state(state.view).child(source)
        outlines = []
        for child in source:
            self._elements += 1
            part = inside.child(child)
            if part.name == "use" and (used := self._target(href_of(child))) is not None:
                at = translation(part.across("x"), part.down("y"))
                part = part.moved(part.matrix @ at).child(used)
            if part.name in SHAPES and part.own.get("display") != "none":
                outlines.append(part)
            elif part.name in ("text", "g"):
                hint = "Convert it to paths, and ungroup them."
                self._host.unsupported("A clip made of text or a group", "<clipPath", hint)
                return []
        path = "".join(paths.clockwise(part.path(), part.matrix) for part in outlines)
        even_odd = any(part.looks.get("clip-rule") == "evenodd" for part in outlines)
        clips = [Clip(path, matrix, even_odd)]
        if "clip-path" in inside.effects:
            clips += self._clips(inside.own["clip-path"], state, items, depth + 1)
        return clips


def _extent_of(items: Sequence[Item], matrix: Matrix = IDENTITY) -> Box:
    points = []
    for item in items:
        if isinstance(item, Text):
            points += values.corners(text_extent(item), matrix @ item.transform)
        else:
            points += values.corners(extent(item), matrix)
    return values.around(points)
