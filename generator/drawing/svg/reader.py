"""Walks an SVG document in paint order, and resolves it into shapes and layers."""

from collections.abc import Callable, Sequence
from itertools import groupby, takewhile
from typing import Protocol
from xml.etree.ElementTree import Element

from generator.diagnostics import did_you_mean
from generator.drawing import paths
from generator.drawing.layers import Drawable, clipped, extent, layers, plain_colour
from generator.drawing.svg import cairo, paint, values
from generator.drawing.svg.document import (
    MAX_DEPTH,
    MAX_ELEMENTS,
    Document,
    href_of,
    name_of,
    too_complex,
)
from generator.drawing.svg.state import SHAPES, State, blank_state
from generator.drawing.svg.values import BadValueError
from generator.geometry import (
    IDENTITY,
    Box,
    Matrix,
    Size,
    around,
    corners,
    fitting,
    inverse,
    scale_of,
    shared,
    translation,
)
from generator.model.components import WIDEST_BLEED
from generator.model.face import (
    Art,
    Clip,
    Gradient,
    ImageLink,
    Layer,
    Paint,
    Path,
    Pattern,
    Picture,
    Shape,
    Text,
)
from generator.typeset.estimate import text_extent

MAX_PATH_CHARACTERS = 20_000_000
MAX_CAIRO_PIXELS = 100_000_000

_AS_PNG = "Remove it, or export that part as a PNG and place the picture instead."
_ASPECTS = {"fit": "meet", "fill": "slice"}
_LEAST_CAIRO_COST = 100_000
_UNDRAWN_EFFECTS = {
    "mask": "A mask",
    "filter": "A filter, such as a blur or shadow,",
    "mix-blend-mode": "A blend mode",
    "vector-effect": "A stroke that does not scale",
}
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


class Faults(Protocol):
    def unsupported(self, what: str, word: str, hint: str) -> None:
        """`word` finds the line in the file."""

    def no_cairo(self, what: str) -> None: ...
    def faded_apart(self) -> None: ...
    def bad_value(self, problem: BadValueError) -> None: ...
    def blank_colour(self) -> None: ...
    def loose_text(self, text: str) -> None: ...


class SvgReader:
    """Raises `KitError` past a limit. Any other fault costs one element, and is reported."""

    def __init__(
        self,
        document: Document,
        size: Size,
        faults: Faults,
        set_text: Callable[[Element, State, "SvgReader"], Sequence[Layer]],
        draw_image: Callable[[ImageLink], Sequence[Layer]],
    ) -> None:
        """Text and pictures need the kit, so the caller draws those."""
        self.document, self._size, self._faults = document, size, faults
        self._set_text, self._draw_image = set_text, draw_image
        self._depth = self._elements = self._characters = self._pixels = self._clip_parts = 0

    def read(self, around: State) -> list[Drawable]:
        try:
            root = around.child(self.document.root)
            return list(self._with_effects(self._children(self.document.root, root), root))
        except BadValueError as problem:
            self._faults.bad_value(problem)
            return []

    def draw(self, element: Element, around: State) -> Sequence[Drawable]:
        """An element that is not of the document, such as the outlines of its letters."""
        return self._element(element, around)

    def _children(self, element: Element, state: State) -> list[Drawable]:
        items: list[Drawable] = []
        if element.text and not element.text.isspace():
            self._faults.loose_text(element.text)
        for child in element:
            items += self._element(child, state)
            if child.tail and not child.tail.isspace():
                self._faults.loose_text(child.tail)
        return items

    def _element(self, element: Element, parent: State) -> Sequence[Drawable]:
        self._elements += 1
        if self._elements > MAX_ELEMENTS:
            raise too_complex(self.document.file, f"has more than {MAX_ELEMENTS:,} elements")
        if self._depth > MAX_DEPTH:
            what = f"nests more than {MAX_DEPTH} deep, or a part of it uses itself"
            raise too_complex(self.document.file, what)
        if (name := name_of(element)) not in _DRAWN:
            if name not in _UNSEEN and not name.startswith("{"):
                hint = did_you_mean(name, sorted(_DRAWN), "Text goes in <text>, art in <image>.")
                self._faults.unsupported(f"The element <{name}>", f"<{name}", hint)
            return ()
        self._depth += 1
        try:
            state = parent.child(element)
            if state.own.get("display") == "none":
                return ()
            return self._with_effects(self._content(element, state), state)
        except BadValueError as problem:
            self._faults.bad_value(problem)
            return ()
        finally:
            self._depth -= 1

    def _content(self, element: Element, state: State) -> Sequence[Drawable]:
        name, own = state.name, state.own
        if own.get("fill") == "" or own.get("stroke") == "":
            self._faults.blank_colour()
        if name == "g" or name == "a":
            return self._children(element, state)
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
            items = self._image(element, state)
            self._elements += len(items)
            return items
        if name == "foreignObject":
            self._faults.unsupported("HTML inside SVG", name, "Use <text data-box=…> for text.")
            return ()
        self._elements += _COST_OF_TEXT + sum(map(len, element.itertext())) // _COST_OF_TEXT
        return self._set_text(element, state, self) or [Text(())] * self._ends_backdrop(element)

    def _ends_backdrop(self, text: Element) -> bool:
        """Even if it is blank, the first text after plain art ends that layer. Digests show it."""
        root, head = self.document.root, self.document.text.partition("<text")[0]
        before = list(takewhile(lambda e: name_of(e) in ("rect", "circle", "path", "image"), root))
        is_next = root.keys() == ["viewBox"] and root[len(before) : len(before) + 1] == [text]
        is_plain = not any(sign in head for sign in ("id=", "url", "&", "<!", "<?", "</", "xmlns:"))
        return is_next and is_plain and "style>" not in self.document.text

    def _image(self, element: Element, state: State) -> Sequence[Layer]:
        href, own = href_of(element), state.own
        if scale_of(state.matrix) < 1e-9:
            return ()
        box, aspect = state.box(), own.get("preserveAspectRatio", "")
        if "data-fit" in own:
            if own["data-fit"] not in _ASPECTS:
                raise BadValueError(own["data-fit"], "data-fit", "Use fit or fill.")
            aspect = aspect.replace("none", "").replace("slice", "") + _ASPECTS[own["data-fit"]]
        colour = state.colour("currentColor")[0] if "color" in state.looks else ""
        has_size = "width" in own and "height" in own
        return self._draw_image(ImageLink(href, box, aspect, colour, state.matrix, has_size))

    def _use(self, element: Element, state: State) -> Sequence[Drawable]:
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

    def _viewport(self, element: Element, state: State, room: Box) -> list[Drawable]:
        view = values.box(state.own["viewBox"]) if "viewBox" in state.own else Box(0, 0, *room.size)
        if min(*view.size, *room.size) < 1e-6:
            return []
        inner = fitting(view, room, state.own.get("preserveAspectRatio", ""))
        items = self._children(element, state.moved(state.matrix @ inner, view.size))
        if state.own.get("overflow") in ("visible", "auto"):
            return items
        return clipped(items, Clip(paths.rectangle(room), state.matrix))

    def paint(self, state: State, role: str, path: Path) -> tuple[Paint, float] | None:
        """The `fill` or the `stroke`, as `role` says, and its opacity."""
        text = state.looks.get(role, "#000000" if role == "fill" else "none")
        link = values.reference(text) if "url" in text else None
        if link and link[1] and self.document.find(link[0]) is None:
            text, link = link[1], None
        if text == "none":
            return None
        found: tuple[Paint, float] | None = None
        if link is None:
            found = state.colour(text)
        elif (server := self._target(link[0])) is None:
            return None
        elif name_of(server) == "pattern":
            found = paint.pattern(server, self.document, state, paths.bounds(path), self._tile)
        elif name_of(server) in ("linearGradient", "radialGradient"):
            found = paint.gradient(server, self.document, state, paths.bounds(path))
        else:
            self._faults.unsupported(f"A <{name_of(server)}> paint", name_of(server), _AS_PNG)
        if found and f"{role}-opacity" in state.looks:
            found = found[0], found[1] * values.share(state.looks[f"{role}-opacity"])
        return found if found and found[1] else None

    def _tile(self, content: Element, matrix: Matrix, size: Size) -> tuple[Art | Picture, ...]:
        face, self._size = self._size, size
        try:
            drawn = layers(self._children(content, self._inherited(content, matrix)), size)
        finally:
            self._size = face
        tile = tuple(layer for layer in drawn if not isinstance(layer, Text))
        if len(tile) < len(drawn):
            self._faults.unsupported("Text in a pattern", "<pattern", "Convert the text to paths.")
        self._elements += len(repr(tile)) // 1000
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

    def _shape(self, state: State) -> Sequence[Drawable]:
        path, looks = state.path(), state.looks
        if not path.segments or scale_of(state.matrix) < 1e-9:
            return ()
        has_markers = any(looks.get(key, "none") != "none" for key in _MARKERS)
        if has_markers:
            hint = "Turn it into a shape (in Inkscape: Path > Stroke to Path)."
            self._faults.unsupported("A marker, such as an arrowhead,", "marker", hint)
        fill = None if state.name == "line" else self.paint(state, "fill", path)
        line = self.paint(state, "stroke", path)
        stroke = paint.stroke(state, *line) if line else None
        stroke_first = looks.get("paint-order", "").replace("markers", "").split()[:1] == ["stroke"]
        outlined = Shape(path, None, stroke, state.matrix)
        items = self._painted(outlined, stroke.paint) if stroke and not fill else []
        if fill:
            filled = Shape(
                path, fill[0], None, state.matrix, looks.get("fill-rule") == "evenodd", fill[1]
            )
            items = self._painted(filled, fill[0])
            if stroke and not stroke_first and type(fill[0]) is type(stroke.paint) is str:
                items = [filled._replace(stroke=stroke)]
            elif stroke:
                items += self._painted(outlined, stroke.paint)
        if stroke_first:
            items.reverse()
        if not has_markers and "url" not in looks.get("fill", "") + looks.get("stroke", ""):
            state.drawn = items
        return items

    def _painted(self, shape: Shape, ink: Paint) -> list[Drawable]:
        """`ink` is the only paint of the shape. If PDF has nothing like it, it becomes pixels."""
        stroke = shape.stroke
        if not (what := _needs_cairo(ink, is_stroke=stroke is not None)):
            return [shape]
        if stroke:
            area = extent(shape._replace(stroke=stroke._replace(width=stroke.width * 4)))  # Mitres.
            opaque = shape._replace(stroke=stroke._replace(opacity=1))
            drawn = self._by_cairo([opaque], area, stroke.opacity, what)
            plain = shape._replace(stroke=stroke._replace(paint=plain_colour(ink)))
            return [plain] if drawn is None else drawn
        # Only the paint becomes pixels. The outline stays sharp, as a clip.
        bounds = paths.bounds(shape.path)
        patch = paths.rectangle(bounds.grown(max(bounds.size) / 10))
        opaque = shape._replace(path=patch, fill_opacity=1)
        dpi = cairo.DPI if isinstance(ink, Pattern) else cairo.GRADIENT_DPI
        drawn = self._by_cairo([opaque], extent(shape), shape.fill_opacity, what, dpi)
        if drawn is None:
            return [shape._replace(fill=plain_colour(ink))]
        return clipped(drawn, Clip(shape.path, shape.transform, shape.even_odd))

    def _target(self, target: str) -> Element | None:
        element = self.document.find(target)
        if element is None:
            what = f'"{target[:80]}" is not in this file, so it'
            self._faults.unsupported(
                what, target, "Copy it into the file, or remove the reference."
            )
        return element

    def _by_cairo(
        self, items: Sequence[Drawable], area: Box, opacity: float, what: str, dpi: int = cairo.DPI
    ) -> list[Drawable] | None:
        area = shared(area, Box(0, 0, *self._size).grown(WIDEST_BLEED))
        if min(area.size) < 0.001:
            return []
        width, height = cairo.pixel_size(area, dpi)
        self._pixels += max(width * height, _LEAST_CAIRO_COST)
        if self._pixels > MAX_CAIRO_PIXELS:
            raise too_complex(self.document.file, "has too many patterns and see-through parts")
        try:
            return [cairo.picture(tuple(items), area, dpi)._replace(opacity=opacity)]
        except cairo.NoCairoError:
            self._faults.no_cairo(what)
        except Exception:  # Cairo's errors share no base class.
            self._faults.unsupported(f"{what} of this kind", "url(", _AS_PNG)
        return None

    def _with_effects(self, items: Sequence[Drawable], state: State) -> Sequence[Drawable]:
        if not (items and state.effects):
            return items
        for effect in state.effects:
            if effect in _UNDRAWN_EFFECTS:
                self._faults.unsupported(_UNDRAWN_EFFECTS[effect], effect, _AS_PNG)
        if "opacity" in state.effects:
            items = self._faded(items, values.share(state.own["opacity"]))
        if "clip-path" in state.effects:
            for clip in self._clips(state.own["clip-path"], state, items, 0):
                items = clipped(items, clip) if clip.path.segments else ()
        return items

    def _faded(self, items: Sequence[Drawable], opacity: float) -> Sequence[Drawable]:
        """Faded as one, so that the parts of a group do not show through each other."""
        if opacity in (0, 1):
            return items if opacity else ()
        first = items[0]
        if len(items) == 1 and isinstance(first, Shape):
            if not first.stroke and first.fill_opacity == 1:
                return [first._replace(fill_opacity=opacity, notation="faded")]
            if not first.fill and first.stroke and first.stroke.opacity == 1:
                stroke = first.stroke._replace(opacity=opacity)
                return [first._replace(stroke=stroke, notation="faded")]
        if _text_meets_art(items):
            self._faults.faded_apart()
        found: list[Drawable] = []
        for _, group in groupby(items, lambda item: isinstance(item, Text)):
            run = list(group)
            parts = layers(run, self._size)
            art = [part for part in parts if not isinstance(part, Text)]
            drawn = None
            if len(art) > 1:
                area = _extent_of(run).grown(1)
                what = "A see-through group with clips or pictures"
                drawn = self._by_cairo(art, area, opacity, what)
            if drawn is None:
                drawn = [part._replace(opacity=part.opacity * opacity) for part in parts]
            found += drawn
        return found

    def _clips(self, text: str, state: State, items: Sequence[Drawable], depth: int) -> list[Clip]:
        link = values.reference(text)
        if link is None or depth > MAX_DEPTH:
            self._faults.unsupported(f'The clip "{text[:80]}"', "clip-path", "Use a <clipPath>.")
            return []
        source = self._target(link[0])
        if source is None or not items:
            return []
        matrix = state.matrix
        if state.name == "use":
            matrix @= translation(state.across("x"), state.down("y"))
        if source.get("clipPathUnits") == "objectBoundingBox":
            area = _extent_of(items, inverse(matrix))
            matrix @= paint.unit_square(area)
        inside = blank_state(state.view).child(source)
        outlines = []
        for child in source:
            self._clip_parts += 1
            if self._clip_parts > MAX_ELEMENTS:
                raise too_complex(self.document.file, "has too many clips")
            part = inside.child(child)
            if part.name == "use" and (used := self._target(href_of(child))) is not None:
                at = translation(part.across("x"), part.down("y"))
                part = part.moved(part.matrix @ at).child(used)
            if part.name in SHAPES and part.own.get("display") != "none":
                outlines.append(part)
            elif part.name in ("text", "g"):
                hint = "Convert it to paths, and ungroup them."
                self._faults.unsupported("A clip made of text or a group", "<clipPath", hint)
                return []
        path = paths.joined([paths.clockwise(part.path(), part.matrix) for part in outlines])
        even_odd = any(part.looks.get("clip-rule") == "evenodd" for part in outlines)
        clips = [Clip(path, matrix, even_odd)]
        if "clip-path" in inside.effects:
            clips += self._clips(inside.own["clip-path"], state, items, depth + 1)
        return clips


def _needs_cairo(ink: Paint, is_stroke: bool) -> str:
    """Words for what about it only CairoSVG draws."""
    if not isinstance(ink, Gradient):
        return "A pattern" if isinstance(ink, Pattern) else ""
    if ink.spread != "pad":
        return "A repeating gradient"
    if any(stop.opacity < 1 for stop in ink.stops):
        return "A gradient with opacity"
    return "A gradient stroke" if is_stroke else ""


def _text_meets_art(items: Sequence[Drawable]) -> bool:
    texts = [item for item in items if isinstance(item, Text)]
    if not texts or len(texts) == len(items):
        return False
    lettered = _extent_of(texts)
    areas = (extent(item) for item in items if not isinstance(item, Text) and not _is_line(item))
    return any(min(shared(lettered, area).size) > 0 for area in areas)


def _is_line(item: Drawable) -> bool:
    """A frame around text does not lie under it."""
    return isinstance(item, Shape) and not item.fill


def _extent_of(items: Sequence[Drawable], matrix: Matrix = IDENTITY) -> Box:
    points = []
    for item in items:
        if isinstance(item, Text):
            points += corners(text_extent(item), matrix @ item.transform)
        else:
            points += corners(extent(item), matrix)
    return around(points)
