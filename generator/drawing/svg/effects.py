"""What is done to drawn shapes as a whole: clips and opacity, and the way to CairoSVG."""

from collections.abc import Sequence
from itertools import groupby
from typing import Protocol
from xml.etree.ElementTree import Element

from generator.drawing.svg import cairo, paths, values
from generator.drawing.svg.document import MAX_DEPTH, MAX_ELEMENTS, Document, href_of, too_complex
from generator.drawing.svg.shapes import Item, Shape, clipped, extent, layers, text_extent
from generator.drawing.svg.state import SHAPES, State, blank_state
from generator.geometry import IDENTITY, Box, Matrix, Size, translation
from generator.model.components import WIDEST_BLEED
from generator.model.face import Clip, Text

MAX_CAIRO_PIXELS = 100_000_000
AS_PNG = "Remove it, or export that part as a PNG and place the picture instead."

_LEAST_CAIRO_COST = 100_000
_UNDRAWN_EFFECTS = {
    "mask": "A mask",
    "filter": "A filter, such as a blur or shadow,",
    "mix-blend-mode": "A blend mode",
    "vector-effect": "A stroke that does not scale",
}


class Reporter(Protocol):
    def unsupported(self, what: str, word: str, hint: str) -> None:
        """`word` finds the line in the file."""

    def no_cairo(self, what: str) -> None: ...

    def faded_apart(self) -> None: ...


class Effects:
    def __init__(self, document: Document, size: Size, host: Reporter) -> None:
        self.size = size
        self._document = document
        self._host = host
        self._pixels = self._clip_parts = 0

    def target(self, target: str) -> Element | None:
        element = self._document.find(target)
        if element is None:
            what = f'"{target[:80]}" is not in this file, so it'
            self._host.unsupported(what, target, "Copy it into the file, or remove the reference.")
        return element

    def by_cairo(
        self, svg: str, area: Box, opacity: float, what: str, dpi: int = cairo.DPI
    ) -> list[Item] | None:
        area = values.shared(area, Box(0, 0, *self.size).grown(WIDEST_BLEED))
        if min(area.size) < 0.001:
            return []
        width, height = cairo.pixel_size(area, dpi)
        self._pixels += max(width * height, _LEAST_CAIRO_COST)
        if self._pixels > MAX_CAIRO_PIXELS:
            raise too_complex(self._document.file, "has too many patterns and see-through parts")
        try:
            return [cairo.picture(svg, area, dpi)._replace(opacity=opacity)]
        except cairo.NoCairoError:
            self._host.no_cairo(what)
        except Exception:  # Cairo's errors share no base class.
            self._host.unsupported(f"{what} of this kind", "url(", AS_PNG)
        return None

    def applied(self, items: Sequence[Item], state: State) -> Sequence[Item]:
        for effect in state.effects:
            if effect in _UNDRAWN_EFFECTS:
                self._host.unsupported(_UNDRAWN_EFFECTS[effect], effect, AS_PNG)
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
        if _text_meets_art(items):
            self._host.faded_apart()
        found: list[Item] = []
        for _, group in groupby(items, lambda item: isinstance(item, Text)):
            run = list(group)
            parts = layers(run, self.size)
            art = [part for part in parts if not isinstance(part, Text)]
            drawn = None
            if len(art) > 1:
                area = _extent_of(run).grown(1)
                what = "A see-through group with clips or pictures"
                drawn = self.by_cairo(cairo.layers_markup(art), area, opacity, what)
            if drawn is None:
                drawn = [part._replace(opacity=part.opacity * opacity) for part in parts]
            found += drawn
        return found

    def _clips(self, text: str, state: State, items: Sequence[Item], depth: int) -> list[Clip]:
        link = values.reference(text)
        if link is None or depth > MAX_DEPTH:
            self._host.unsupported(f'The clip "{text[:80]}"', "clip-path", "Use a <clipPath>.")
            return []
        source = self.target(link[0])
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
            self._clip_parts += 1
            if self._clip_parts > MAX_ELEMENTS:
                raise too_complex(self._document.file, "has too many clips")
            part = inside.child(child)
            if part.name == "use" and (used := self.target(href_of(child))) is not None:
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


def _text_meets_art(items: Sequence[Item]) -> bool:
    texts = [item for item in items if isinstance(item, Text)]
    if not texts or len(texts) == len(items):
        return False
    lettered = _extent_of(texts)
    areas = (extent(item) for item in items if not isinstance(item, Text) and not _is_line(item))
    return any(min(values.shared(lettered, area).size) > 0 for area in areas)


def _is_line(item: Item) -> bool:
    """A frame around text does not lie under it."""
    return isinstance(item, Shape) and 'fill="none"' in item.paint


def _extent_of(items: Sequence[Item], matrix: Matrix = IDENTITY) -> Box:
    points = []
    for item in items:
        if isinstance(item, Text):
            points += values.corners(text_extent(item), matrix @ item.transform)
        else:
            points += values.corners(extent(item), matrix)
    return values.around(points)
