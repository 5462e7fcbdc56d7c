"""Walks an SVG document in paint order, and resolves it into shapes and layers.

An element that is not wholly understood goes to resvg, with all that is in it.
"""

from collections.abc import Callable, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.diagnostics import did_you_mean
from generator.drawing import paths
from generator.drawing.layers import Drawable
from generator.drawing.overlap import area_of
from generator.drawing.svg import filters, paint, resvg, values
from generator.drawing.svg.clips import clips, mask_clips
from generator.drawing.svg.document import (
    MAX_DEPTH,
    MAX_ELEMENTS,
    Document,
    href_of,
    name_of,
    too_complex,
)
from generator.drawing.svg.excerpt import Excerpt
from generator.drawing.svg.faults import Faults
from generator.drawing.svg.items import (
    Item,
    Routed,
    clipped,
    faded,
    is_blended,
    is_only_text,
    is_plain_art,
)
from generator.drawing.svg.state import SHAPES, State, inherited
from generator.drawing.svg.understood import (
    DRAWN,
    GRADIENTS,
    TEXTS,
    UNSEEN,
    NotUnderstoodError,
    is_vector_shape,
    undrawable,
)
from generator.drawing.svg.values import BadValueError
from generator.geometry import (
    Box,
    Size,
    around,
    corners,
    fitting,
    scale_of,
)
from generator.model.face import Clip, ImageLink, Paint, Path, Picture, Shape, Text

MAX_PATH_CHARACTERS = 20_000_000
MAX_ROUTED = 1000
REPEATED = "data-repeat-of"
"""Marks an element that a template repeats as often as a cell says."""

_AS_PNG = "Remove it, or export that part as a PNG and place the picture instead."
ASPECTS = {
    "fit": "meet",
    "fill": "slice",
    "figure": "figure",
    "portrait": "slice portrait",
    "backdrop": "backdrop",
}
_COST_OF_TEXT = 10
"""A text counts as this many elements, and as one more for each so many letters."""
_MOST_APART = 6
"""More parts than these for resvg, with only art between them, become one picture."""
_SMOOTH = ("auto", "optimizeQuality", "smooth", "high-quality")
_LARGEST_PIXEL = 0.5


class Repeated(NamedTuple):
    """An outermost element that is `REPEATED`."""

    element: Element
    area: Box
    """On the face."""
    layers: Sequence[Drawable]
    """Those that are not left to resvg, before a group around them has clipped them."""


class SvgReader:
    """Raises `KitError` past a limit. Any other fault costs one element, and is reported."""

    def __init__(
        self,
        document: Document,
        size: Size,
        faults: Faults,
        set_text: Callable[[Element, State, "SvgReader"], Sequence[Drawable]],
        draw_image: Callable[[ImageLink], Sequence[Drawable]],
        is_alone: bool = False,
    ) -> None:
        """Text and pictures need the kit, so the caller draws those.

        `is_alone` if nothing lies under the drawing that its parts could blend with.
        """
        self.document, self._size, self._faults = document, size, faults
        self._set_text, self._draw_image = set_text, draw_image
        self.repeated: list[Repeated] = []
        self._open: list[Element] = []
        self._elements = self._characters = self._pictures = 0
        self._has_ink = not is_alone
        self._is_in_repeat = False
        self._px = 1.0

    def read(self, around: State) -> list[Drawable]:
        stated = self.document.stated_size() if "non-scaling" in self.document.text else None
        per_px = around.view.width * values.MM_PER_PX / stated.width if stated else 1
        self._px = scale_of(around.matrix) * per_px
        return self.draw(self.document.root, around)

    def draw(self, element: Element, around: State) -> list[Drawable]:
        """Also for an element that is not of the document, such as the outlines of its letters."""
        found: list[Drawable] = []
        for item in self._element(element, around):
            if not isinstance(item, Routed):
                found.append(item)
            elif picture := self._picture(item):
                found.append(picture)
        return found

    def _picture(self, routed: Routed) -> Picture | None:
        self._pictures += 1
        if self._pictures > MAX_ROUTED:
            raise too_complex(self.document.file, f"has more than {MAX_ROUTED:,} separate effects")
        excerpt = Excerpt(self.document, self._faults, self._kit_content, self._px)
        scene = excerpt.scene(routed.elements, routed.parent, routed.area.size, routed.is_shadow)
        if routed.is_soft:
            scene = scene._replace(most_per_mm=min(scene.most_per_mm, resvg.SOFT_PER_MM))
        picture = resvg.picture(scene, self._size, self.document.file)
        return picture and picture._replace(
            clips=routed.clips,
            opacity=routed.opacity,
            blend=routed.blend,
            adorns_text=routed.adorns_text,
        )

    def _kit_content(self, element: Element, state: State) -> Sequence[Drawable]:
        try:
            if state.name in TEXTS:
                return self._set_text(element, state, self)
            return self._image(element, state)
        except BadValueError as problem:
            self._faults.bad_value(problem)
        except NotUnderstoodError:
            self._faults.unsupported("This paint on text", "context-", "Give it a colour.")
        return ()

    def _children(self, element: Element, state: State) -> list[Item]:
        if element.text and not element.text.isspace():
            self._faults.loose_text(element.text)
        drawn = []
        for child in element:
            drawn.append((child, self._element(child, state)))
            if child.tail and not child.tail.isspace():
                self._faults.loose_text(child.tail)
        items = [item for _, own in drawn for item in own]
        if list(map(type, items)).count(Routed) <= _MOST_APART:
            return items
        items = []
        for is_art, pairs in groupby(drawn, lambda pair: all(map(is_plain_art, pair[1]))):
            children, own = zip(*pairs, strict=True)
            run = [item for each in own for item in each]
            is_many = is_art and list(map(type, run)).count(Routed) > _MOST_APART
            items += [Routed(children, state, self._area(run))] if is_many else run
        return items

    def _element(self, element: Element, parent: State) -> Sequence[Item]:
        self._elements += 1
        if self._elements > MAX_ELEMENTS:
            raise too_complex(self.document.file, f"has more than {MAX_ELEMENTS:,} elements")
        if len(self._open) > MAX_DEPTH:
            what = f"nests more than {MAX_DEPTH} deep, or a part of it uses itself"
            raise too_complex(self.document.file, what)
        if (name := name_of(element)) not in DRAWN:
            if name not in UNSEEN and not name.startswith(("{", "fe")):
                hint = did_you_mean(name, sorted(DRAWN), "Text goes in <text>, art in <image>.")
                self._faults.unknown_element(name, hint)
            return ()
        is_repeated = REPEATED in element.attrib and not self._is_in_repeat
        self._is_in_repeat |= is_repeated
        self._open.append(element)
        items: Sequence[Item] = ()
        try:
            items = self._displayed(element, parent)
        except BadValueError as problem:
            if self._faults.bad_value(problem, is_art=name not in (*TEXTS, "image")):
                items = [Routed((element,), parent, self._area(()))]
        finally:
            self._open.pop()
        self._has_ink |= bool(items)
        if is_repeated:
            self._is_in_repeat = False
            drawn = [item for item in items if not isinstance(item, Routed)]
            self.repeated += [Repeated(element, self._area(items), drawn)] if items else []
        return items

    def _displayed(self, element: Element, parent: State) -> Sequence[Item]:
        state, has_backdrop = parent.child(element), self._has_ink
        if not state.is_displayed:
            return ()
        if state.effects and (lack := undrawable(state)):
            self._faults.unsupported(*lack, _AS_PNG)
        items: Sequence[Item] = ()
        try:
            # Even what goes to resvg is read, so that its faults are found.
            items = self._content(element, state)
            if state.effects:
                return self._with_effects(items, element, parent, has_backdrop)
            if element is self.document.root and has_backdrop and any(map(is_blended, items)):
                raise NotUnderstoodError
            return items
        except NotUnderstoodError:
            area = self._area(items)
            if state.name in SHAPES:
                area = paths.bounds(state.path(), state.matrix)
            routed = Routed(
                (element,), parent, area, blend=filters.blend_mode(state, self.document)
            )
            hidden = [item._replace(is_hidden=True) for item in items if isinstance(item, Text)]
            return [
                routed._replace(
                    is_soft=self._is_only_blurred(state), adorns_text=is_only_text(items)
                ),
                *hidden,
            ]

    def _area(self, items: Sequence[Item]) -> Box:
        inked = (item for item in items if item != Text(()))
        areas = [item.area if isinstance(item, Routed) else area_of(item) for item in inked]
        return (
            around(c for area in areas for c in corners(area)) if areas else Box(0, 0, *self._size)
        )

    def _content(self, element: Element, state: State) -> Sequence[Item]:
        name, own = state.name, state.own
        if own.get("fill") == "" or own.get("stroke") == "":
            self._faults.blank_colour()
        if name == "g" or name == "a" or element is self.document.root:
            return self._children(element, state)
        if name == "svg":
            return self._viewport(element, state, state.box("100%"))
        if name == "use" and href_of(element)[:1] in ("#", ""):
            return self._use(element, state)
        if name == "switch":
            return [
                i for child in self.document.chosen(element) for i in self._element(child, state)
            ]
        if not state.is_visible and name not in TEXTS:  # A part of a text may be visible.
            return ()
        if name in SHAPES:
            self._characters += len(own.get("d") or own.get("points", ""))
            if self._characters > MAX_PATH_CHARACTERS:
                raise too_complex(self.document.file, "has too many points")
            return self._shape(state) if state.drawn is None else state.drawn
        if name == "image" or name == "use":
            items = self._image(element, state)
            self._elements += len(items)
            if _is_smoothed(element, state, items):
                raise NotUnderstoodError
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

    def _image(self, element: Element, state: State) -> Sequence[Drawable]:
        href, own = href_of(element), state.own
        if scale_of(state.matrix) < 1e-9:
            return ()
        box, aspect = state.box(), own.get("preserveAspectRatio", "")
        if "data-fit" in own:
            if own["data-fit"] not in ASPECTS:
                raise BadValueError(
                    own["data-fit"], "data-fit", "Use fit, fill, portrait, backdrop or figure."
                )
            aspect = aspect.replace("none", "").replace("slice", "") + ASPECTS[own["data-fit"]]
        colour = state.colour("currentColor")[0] if "color" in state.looks else ""
        if state.name == "use" and state.looks.get("fill", "none")[:3] not in ("non", "url"):
            colour = state.colour(state.looks["fill"])[0]
        has_size = "width" in own and "height" in own
        return self._draw_image(ImageLink(href, box, aspect, colour, state.matrix, has_size))

    def _use(self, element: Element, state: State) -> Sequence[Item]:
        target = self._target(href_of(element))
        if target is None:
            return ()
        if target in self._open:
            self._faults.bad_value(
                BadValueError(
                    href_of(element), "part that can stand inside itself", "Remove the <use> of it."
                ),
                is_art=True,
            )
            return ()
        placed = state.placed()
        if name_of(target) not in ("symbol", "svg"):
            items = self._element(target, placed)
        else:
            inner = placed.child(target)
            width = state.across("width", inner.own.get("width", "100%"))
            height = state.down("height", inner.own.get("height", "100%"))
            items = self._viewport(target, inner, inner.box()._replace(width=width, height=height))
            if inner.effects or "transform" in inner.own or not inner.is_displayed:
                raise NotUnderstoodError
        if "context-" in self.document.text and Routed in map(type, items):
            raise NotUnderstoodError  # A part of it may take its paint from this element.
        return items

    def _viewport(self, element: Element, state: State, room: Box) -> list[Item]:
        view = values.box(state.own["viewBox"]) if "viewBox" in state.own else Box(0, 0, *room.size)
        if min(*view.size, *room.size) < 1e-6:
            return []
        inner = fitting(view, room, state.own.get("preserveAspectRatio", ""))
        items = self._children(element, state.moved(state.matrix @ inner, view.size))
        if state.own.get("overflow") in ("visible", "auto"):
            return items
        return clipped(items, Clip(paths.rectangle(room), state.matrix))

    def paint(self, state: State, role: str, path: Path) -> tuple[Paint, float] | None:
        """The `fill` or the `stroke`, and its opacity. Raises `NotUnderstoodError`."""
        text = state.looks.get(role, "#000000" if role == "fill" else "none")
        link = values.reference(text) if "url" in text else None
        if link and link[1] and self.document.find(link[0]) is None:
            text, link = link[1], None
        if text == "none":
            return None
        found: tuple[Paint, float] | None = None
        if text.startswith("context-"):
            raise NotUnderstoodError
        if link is None:
            found = state.colour(text)
        elif (server := self._target(link[0])) is None:
            return None
        elif name_of(server) in ("meshgradient", "hatch"):
            self._faults.unsupported(f"A <{name_of(server)}> paint", name_of(server), _AS_PNG)
        elif name_of(server) == "solidcolor":
            found = paint.solid(server, state)
        elif name_of(server) in GRADIENTS:
            found = paint.gradient(server, self.document, state, paths.bounds(path))
        else:
            raise NotUnderstoodError
        if found and f"{role}-opacity" in state.looks:
            found = found[0], found[1] * values.share(state.looks[f"{role}-opacity"])
        return found if found and found[1] else None

    def _shape(self, state: State) -> Sequence[Item]:
        path, looks = state.path(), state.looks
        if not path.segments or scale_of(state.matrix) < 1e-9:
            return ()
        if "url" in looks.get("fill", "") and (picture := self._picture_fill(state, path)):
            return picture
        fill = None if state.name == "line" else self.paint(state, "fill", path)
        line = self.paint(state, "stroke", path)
        stroke = paint.stroke(state, *line) if line else None
        if not is_vector_shape(state, path) or (stroke and not isinstance(stroke.paint, str)):
            raise NotUnderstoodError
        outlined = Shape(path, None, stroke, state.matrix)
        is_apart = looks.get("paint-order", "").replace("markers", "").split()[:1] == ["stroke"]
        order = -1 if is_apart else 1
        if stroke and state.own.get("vector-effect") == "non-scaling-stroke":
            outlined, is_apart = paint.unscaled(outlined, self._px), True
        items = [outlined] if stroke else []
        if fill:
            is_even_odd = looks.get("fill-rule") == "evenodd"
            filled = Shape(path, fill[0], None, state.matrix, is_even_odd, fill[1])
            is_apart = is_apart or not isinstance(fill[0], str)
            items = [filled, *items][::order] if is_apart else [filled._replace(stroke=stroke)]
        if "url" not in looks.get("fill", "") + looks.get("stroke", ""):
            state.drawn = items
        return items

    def _picture_fill(self, state: State, path: Path) -> Sequence[Item]:
        """Figma fills a shape with a picture by a pattern of one tile. resvg would leave a seam."""
        link, looks = values.reference(state.looks["fill"]), state.looks
        pattern = self.document.find(link[0]) if link else None
        is_plain = looks.get("stroke", "none") == "none" and is_vector_shape(state, path)
        if pattern is None or not (is_plain and paint.is_one_picture(pattern, self.document)):
            return ()
        matrix = state.matrix @ paint.unit_square(paths.bounds(path))
        inside = inherited(pattern, self.document, matrix, state.view).child(pattern)
        picture = faded(
            self._size,
            self._children(pattern, inside),
            values.share(looks.get("fill-opacity", "1")),
        )
        return clipped(picture, Clip(path, state.matrix, looks.get("fill-rule") == "evenodd"))

    def _target(self, target: str) -> Element | None:
        element = self.document.find(target)
        if element is None:
            self._faults.broken_link(target)
        return element

    def _is_only_blurred(self, state: State) -> bool:
        if not {"clip-path", "mask"}.isdisjoint(state.effects):
            return False
        if (effect := filters.filter_of(state, self.document)) is not None:
            return filters.is_blur(effect)
        return filters.is_blur_function(state.own.get("filter", ""))

    def _with_effects(
        self, items: Sequence[Item], element: Element, parent: State, has_backdrop: bool
    ) -> Sequence[Item]:
        state = parent.child(element)
        effects, own = state.effects, state.own
        blends = any(map(is_blended, items))
        is_isolated = bool({"clip-path", "mask"} & {*effects}) or own.get("isolation") == "isolate"
        is_isolated = is_isolated or element is self.document.root
        if filters.blend_mode(state, self.document):
            raise NotUnderstoodError
        if blends and ("filter" in effects or (is_isolated and has_backdrop)):
            raise NotUnderstoodError
        if "filter" in effects:
            effect = filters.filter_of(state, self.document)
            if effect is None or not filters.is_shadow(effect):
                raise NotUnderstoodError
            shadow = Routed((element,), parent, self._area(items), True, filters.is_soft(effect))
            items = [shadow._replace(adorns_text=is_only_text(items)), *items]
        if "opacity" in effects:
            items = faded(self._size, items, values.share(own["opacity"]))
        for key, outlines in (("clip-path", clips), ("mask", mask_clips)):
            link = values.reference(own[key]) if key in effects else None
            if link and items and (source := self._target(link[0])) is not None:
                self._elements += len(source)
                for clip in outlines(source, state, self.document):
                    items = clipped(items, clip) if clip.path.segments else ()
        return items


def _is_smoothed(image: Element, state: State, items: Sequence[Drawable]) -> bool:
    """Editors blur an embedded picture of huge pixels. PDF viewers may show them as squares."""
    if (
        not href_of(image).startswith("data:")
        or state.looks.get("image-rendering", "auto") not in _SMOOTH
    ):
        return False
    match items:
        case [Picture(pixels, box, transform=matrix)] if pixels.size and max(pixels.size) > 1:
            return box.width * scale_of(matrix) / pixels.size[0] > _LARGEST_PIXEL
    return False
