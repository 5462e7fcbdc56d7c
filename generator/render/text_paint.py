"""Paints set text. Outlines, shadows and gradients are art made from the glyphs' shapes."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

import tinycss2

from generator.drawing import paths
from generator.drawing.layers import all_transformed, layers
from generator.drawing.svg import attributes, paint, values
from generator.drawing.svg.letters import letters
from generator.drawing.svg.reader import SvgReader
from generator.drawing.svg.state import State
from generator.drawing.svg.understood import NotUnderstoodError
from generator.geometry import (
    MM_PER_PT,
    Box,
    Matrix,
    Size,
    around,
    corners,
    inverse,
    scale_of,
    scaling,
    translation,
)
from generator.model.face import Art, Gradient, Layer, Path, Shape, Text
from generator.typeset.textbox import Icon, Item
from generator.typeset.typeface import EM, typeface

RULES = {"underline": 1.16, "line-through": 0.55, "overline": -0.3}
"""Where each lies, from the top of the capitals, in their height."""
_RULE_WIDTH = 0.08
_MOST_SHADOWS = 32
_ANY_AREA = paths.rectangle(Box(0, 0, 1, 1))
_STAND_IN = "#000000"
_SHADOW_HINT = "Give how far right and down it lies, its blur and its colour: 0.4px 0.4px 0 black."

Outline = tuple[Path, Matrix]
"""A glyph, or the like. The matrix leads to the text's millimetres."""


class Shadow(NamedTuple):
    colour: str
    opacity: float
    dx: float
    dy: float
    blur: float = 0


class Ink(NamedTuple):
    """How one stretch of text is painted."""

    colour: str
    opacity: float
    """Of its fill; 0 if it has none."""
    fade: float = 1
    """Of all of it; 0 if it is hidden."""
    rules: tuple[tuple[str, str], ...] = ()
    """The name and colour of each."""
    shadows: tuple[Shadow, ...] = ()
    stroked: State | None = None
    filled: State | None = None
    """If that is with a gradient or a pattern."""

    @property
    def is_plain(self) -> bool:
        return self[1:] == (1, 1, (), (), None, None)

    @property
    def is_shown(self) -> bool:
        return bool(self.fade and (self.opacity or self.stroked))


Inked = tuple[Ink, Item]


def ink_of(nest: Sequence[State], reader: SvgReader) -> Ink:
    state = nest[-1]
    looks = state.looks
    is_served = "url" in looks.get("fill", "")
    fill = (_STAND_IN, 1) if is_served else reader.paint(state, "fill", _ANY_AREA)
    colour, opacity = fill or (_STAND_IN, 0)
    is_stroked = looks.get("stroke", "none") != "none"
    is_stroked = is_stroked and state.distance(looks.get("stroke-width", "1")) > 0
    if is_stroked and "url" not in looks["stroke"]:
        stroke = reader.paint(state, "stroke", _ANY_AREA)
        is_stroked, colour = stroke is not None, stroke[0] if stroke and not fill else colour
    # The reader fades the <text> itself.
    fade = math.prod(values.share(inner.own.get("opacity", "1")) for inner in nest[1:])
    if looks.get("visibility") in ("hidden", "collapse"):
        fade = 0
    named = f"{looks.get('text-decoration', '')} {looks.get('text-decoration-line', '')}".split()
    own = (each.own.get("text-decoration-color") for each in nest[::-1])
    ruled = next((state.colour(each)[0] for each in own if each and named), str(colour))
    return Ink(
        str(colour),
        opacity,
        fade,
        tuple((rule, ruled) for rule in RULES if rule in named),
        _shadows(looks["text-shadow"], state, str(colour)) if "text-shadow" in looks else (),
        state if is_stroked else None,
        state if is_served else None,
    )


def _shadows(stated: str, state: State, colour: str) -> tuple[Shadow, ...]:
    """The lowest first."""
    tokens = tinycss2.parse_component_value_list(stated, skip_comments=True)
    shadows: list[Shadow] = []
    for is_comma, group in groupby(tokens, lambda token: token == ",") if stated != "none" else ():
        parts = [token for token in group if token.type != "whitespace"]
        if is_comma:
            continue
        lengths = [t.serialize() for t in parts if t.type in ("number", "dimension")]
        others = [t.serialize() for t in parts if t.type not in ("number", "dimension")]
        if len(lengths) not in (2, 3) or others[1:] or len(shadows) == _MOST_SHADOWS:
            raise values.BadValueError(stated, "text shadow", _SHADOW_HINT)
        tint = state.colour(others[0] if others else state.looks.get("color", colour))
        shadows.append(Shadow(*tint, *map(state.distance, lengths)))
    return tuple(shadow for shadow in shadows[::-1] if shadow.opacity)


class Painter:
    """For one element. Items are in its millimetres, and `matrix` takes those to the face."""

    def __init__(
        self,
        element: State,
        matrix: Matrix,
        size: Size,
        reader: SvgReader,
        icon: Callable[[Icon], list[Layer]],
        all_items: Sequence[Inked],
    ) -> None:
        self._element, self._matrix, self._size = element, matrix, size
        self._reader, self._icon, self._all = reader, icon, all_items
        self._scale = scale_of(element.matrix)

    def layers(self, items: Sequence[Inked]) -> list[Layer]:
        """On the face. No letter's shadow or outline lies on its neighbour, unless it is to."""
        # Invisible words could still be copied out of a PDF.
        shown = [pair for pair in items if pair[0].is_shown]
        below: list[Layer] = []
        strokes: dict[bool, list[Layer]] = {True: [], False: []}
        fills: list[Layer] = []
        for ink, same in groupby(shown, lambda pair: pair[0]):
            own = [item for _, item in same]
            if ink.shadows or ink.stroked:
                glyphs, signs = _glyphs(own), self._signs(ink, own)
                for shadow in ink.shadows if glyphs or signs else ():
                    below += _adorning(self._shadow(glyphs + signs, shadow, ink), ink)
                if state := ink.stroked:
                    order = state.looks.get("paint-order", "").replace("markers", "").split()
                    strokes[order[:1] == ["stroke"]] += [
                        *_adorning(self._stroke(glyphs, state), ink),
                        *_adorning(self._stroke(signs, state), ink, bool(ink.opacity)),
                    ]
            if state := ink.filled:
                served = [item for item in own if self._is_served(ink, item)]
                fills += _adorning(self._fill(_glyphs(served), state), ink)
                fills += _adorning(self._fill(self._signs(ink, served), state), ink, False)
        plain = all_transformed(list(self._plain(shown)), self._matrix)
        return [*below, *strokes[True], *fills, *plain, *strokes[False]]

    @cached_property
    def _bounds(self) -> Box:
        """Of the whole text, in its own units."""
        to_units = scaling(1 / self._scale)
        return around(point for _, item in self._all for point in _cell(item, to_units))

    def _is_served(self, ink: Ink, item: Item) -> bool:
        """A keyword keeps its colour, and so does an icon that has colours of its own."""
        if not ink.filled or not item.icon:
            return bool(ink.filled and item.run and item.run.colour == ink.colour)
        return all(
            isinstance(layer, Art) and all(shape.fill == ink.colour for shape in layer.shapes)
            for layer in self._icon(item.icon)
        )

    def _plain(self, items: Sequence[Inked]) -> Iterator[Layer]:
        def setting(pair: Inked) -> tuple[Matrix, float, bool]:
            ink, item = pair
            is_hidden = not ink.opacity or self._is_served(ink, item)
            return item.matrix, 1 if is_hidden else ink.opacity * ink.fade, is_hidden

        for (matrix, opacity, is_hidden), same in groupby(items, setting):
            group = list(same)
            found: list[Layer] = []
            if runs := tuple(item.run for _, item in group if item.run):
                found.append(Text(runs, is_hidden=is_hidden))
            if not is_hidden:
                found += (la for _, item in group if item.icon for la in self._icon(item.icon))
                rules = (rule for pair in group for rule in _rules(*pair))
                found += (Art((Shape(*rule),), self._size) for rule in rules)
            yield from _faded(all_transformed(found, matrix), opacity)

    def _signs(self, ink: Ink, items: Sequence[Item]) -> list[Outline]:
        """Icons and rules."""
        found: list[Outline] = []
        for item in items:
            for layer in self._icon(item.icon) if item.icon else ():
                if isinstance(layer, Art) and not layer.clips:
                    onto = item.matrix @ layer.transform
                    found += ((s.path, onto @ s.transform) for s in layer.shapes if s.fill)
            found += ((path, item.matrix) for path, _ in _rules(ink, item))
        return found

    def _fill(self, outlines: list[Outline], state: State) -> list[Layer]:
        if not outlines:
            return []
        try:
            found = self._reader.paint(state, "fill", paths.rectangle(self._bounds))
        except NotUnderstoodError:
            return self._drawn(outlines, state, state.looks | {"stroke": "none"})
        if found is None:
            return []
        (fill, opacity), shapes = found, []
        for path, matrix in outlines:
            own = fill
            if isinstance(fill, Gradient):
                into_glyph = inverse(matrix) @ scaling(self._scale)
                own = fill._replace(transform=into_glyph @ fill.transform)
            shapes.append(Shape(path, own, None, matrix))
        return [Art(tuple(shapes), self._size, self._matrix, opacity=opacity)]

    def _stroke(self, outlines: list[Outline], state: State) -> list[Layer]:
        if not outlines:
            return []
        art = self._by_glyph(outlines, None, state)
        return art or self._drawn(outlines, state, state.looks | {"fill": "none"})

    def _shadow(self, outlines: list[Outline], shadow: Shadow, ink: Ink) -> list[Layer]:
        shift = translation(shadow.dx * self._scale, shadow.dy * self._scale)
        outlines = [(path, shift @ matrix) for path, matrix in outlines]
        fill = shadow.colour if ink.opacity else None
        found = self._by_glyph(outlines, fill, ink.stroked, shadow.colour)
        if ink.stroked and not found:
            looks = {"fill": fill or "none", "stroke": shadow.colour}
            looks |= {"fill-opacity": "1", "stroke-opacity": "1"}
            found = self._drawn(outlines, ink.stroked, ink.stroked.looks | looks)
        if shadow.blur > 0:
            found = self._blurred(found, shadow.blur * self._scale)
        return _faded(found, shadow.opacity)

    def _blurred(self, art: list[Layer], radius: float) -> list[Layer]:
        """As in CSS, `radius` is twice the deviation."""
        group = Element("g", filter=f"blur({radius / 2})")
        # A filter's room goes by the bounds of its content.
        room = around(corners(self._bounds, scaling(self._scale))).grown(radius * 2)
        SubElement(group, "path", d=_pins(room))
        onto = inverse(self._matrix)
        for layer in art:
            for shape in layer.shapes if isinstance(layer, Art) else ():
                placed = shape._replace(transform=onto @ layer.transform @ shape.transform)
                SubElement(group, "path", attributes.of_shape(placed), d=shape.path.data)
        around_it = State({}, self._matrix, self._element.view, self._element.em)
        return layers(self._reader.draw(group, around_it), self._size)

    def _by_glyph(
        self, outlines: list[Outline], fill: str | None, stroked: State | None, colour: str = ""
    ) -> list[Layer]:
        """A shape for each, so that a PDF can store a letter once. Only for a plain, even pen."""
        if stroked and "url" in stroked.looks["stroke"]:
            return []
        line = stroked and self._reader.paint(stroked, "stroke", _ANY_AREA)
        stroke = paint.stroke(stroked, colour or line[0], 1) if stroked and line else None
        shapes = []
        for path, matrix in outlines:
            pen = None
            if stroke:
                if abs(matrix.a - matrix.d) + abs(matrix.b + matrix.c) > 1e-9 or stroke.dashes:
                    return []
                pen = stroke._replace(width=stroke.width * self._scale / scale_of(matrix))
            shapes.append(Shape(path, fill, pen, matrix))
        opacity = line[1] if line and not colour else 1
        return [Art(tuple(shapes), self._size, self._matrix, opacity=opacity)]

    def _drawn(self, outlines: list[Outline], state: State, looks: dict[str, str]) -> list[Layer]:
        """As one SVG path in the text's own units, which a gradient or pattern may refer to."""
        to_units = scaling(1 / self._scale)
        digits = max(round(math.log10(self._scale)) + 3, 0)
        data = "".join([_data(path, to_units @ matrix, digits) for path, matrix in outlines])
        looks = {key: value for key, value in looks.items() if not key.startswith("marker")}
        looks["fill-rule"] = "nonzero"
        if "url" in looks.get("fill", "") + looks["stroke"]:
            data += _pins(self._bounds)
            looks["stroke-linecap"] = "butt"
        around_it = State(looks, self._element.matrix, state.view, state.em)
        return layers(self._reader.draw(Element("path", d=data), around_it), self._size)


def _pins(area: Box) -> str:
    """Path data that has these bounds, and no ink."""
    return f"M{area.x:f} {area.y:f}h0M{area.right:f} {area.bottom:f}h0"


def _glyphs(items: Sequence[Item]) -> list[Outline]:
    texts = (Text((item.run,), item.matrix) for item in items if item.run)
    return [(glyph.outline, glyph.transform) for text in texts for glyph in letters(text)]


def _adorning(found: list[Layer], ink: Ink, is_spare: bool = True) -> list[Layer]:
    """`is_spare` if nothing would be lost without them, once hidden text is shown."""
    marked = [la if isinstance(la, Text) else la._replace(adorns_text=is_spare) for la in found]
    return _faded(marked, ink.fade)


def _faded(found: list[Layer], opacity: float) -> list[Layer]:
    return [la._replace(opacity=la.opacity * opacity) for la in found] if opacity < 1 else found


def _rules(ink: Ink, item: Item) -> Iterator[tuple[Path, str]]:
    x, top, width, height = item.box
    top += item.run.y - item.box.bottom if item.run else 0
    for rule, colour in ink.rules:
        line = Box(x, top + height * RULES[rule], width, height * _RULE_WIDTH)
        yield paths.rectangle(line), colour


def _cell(item: Item, matrix: Matrix) -> list[tuple[float, float]]:
    """The corners of what SVG takes for the bounds of letters."""
    box = item.box
    if run := item.run:
        above, below = (side * run.points * MM_PER_PT / EM for side in typeface(run.font).reach)
        box = Box(box.x, run.y - above, box.width, above + below)
    return corners(box, matrix @ item.matrix)


def _data(path: Path, m: Matrix, digits: int) -> str:
    steps = []
    for command, numbers in path.segments:
        points = (m.apply(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True))
        steps.append(command + " ".join([f"{x:.{digits}f} {y:.{digits}f}" for x, y in points]))
    return "".join(steps)
