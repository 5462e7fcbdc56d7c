"""Sets the text of a drawing: SVG's text elements, and the labels of a sketch."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.drawing import paths
from generator.drawing.fault_marks import overflow_mark
from generator.drawing.layers import all_transformed, plain_colour
from generator.drawing.svg.document import name_of
from generator.drawing.svg.reader import SvgReader
from generator.drawing.svg.state import State
from generator.drawing.svg.text import LINE_BREAK, Passage, frame_shape, passages
from generator.geometry import MM_PER_PT, Box, Matrix, Point, scale_of, scaling
from generator.model.face import Art, Label, Layer, Shape
from generator.render import text_style
from generator.render.context import RenderContext
from generator.render.faults import DrawingFaults, SetText
from generator.templating import cells
from generator.typeset.style import Span, Style
from generator.typeset.textbox import TextBlock, set_line, set_text

_ENDLESS = 1e5
_CAPITALS = 0.66
_BASELINE_DROP = {"middle": 0.25, "central": 0.33, "hanging": 0.66, "text-before-edge": 0.9}
_BEFORE = {"left": 0, "centre": 0.5, "right": 1}
_CASES: dict[str, Callable[[str], str]] = {
    "uppercase": str.upper,
    "lowercase": str.lower,
    "capitalize": lambda text: re.sub(r"(?<!\S)\w", lambda found: found[0].upper(), text),
}
_RULES = {"underline": 1.16, "line-through": 0.55}
"""Where each lies, from the top of the capitals, in their height."""
_PLAIN = ("none", "normal", "0", "lr", "lr-tb", "horizontal-tb", "baseline", *_RULES)
_NOT_DRAWN = {
    "text-decoration": "This text decoration",
    "font-variant": "A font variant, such as small capitals,",
    "writing-mode": "Vertical writing",
    "baseline-shift": "A raised or lowered baseline",
    "rotate": "Turning single letters",
    "textLength": "Stretching text to a length",
}
_LINE_END = re.compile(f" ?(?:\r\n|[\r\n{LINE_BREAK}]) ?")
_ANY_AREA = paths.rectangle(Box(0, 0, 1, 1))
_AS_PATHS = "Remove it. If the text is the same on every piece, you can convert it to paths."


class _Look(NamedTuple):
    style: Style
    opacity: float
    rule: str


@lru_cache(maxsize=4096)
def _in_millimetres(matrix: Matrix) -> tuple[float, Matrix]:
    """A user unit's length, and the matrix that remains for text set in millimetres."""
    scale = scale_of(matrix)
    rest = matrix @ scaling(1 / (scale or 1))
    return scale, Matrix(*(round(value, 9) for value in rest))


class TextSetter:
    def __init__(self, context: RenderContext, faults: DrawingFaults) -> None:
        self._context, self._faults = context, faults

    def label(self, label: Label) -> list[Layer]:
        text = _LINE_END.sub("\n", re.sub(r"[ \t]+", " ", label.text)).lstrip(" ").rstrip(" \n")
        if not text:
            return []
        scale, matrix = _in_millimetres(label.transform)
        style = Style(label.family, round(label.points * scale, 3), colour=label.colour)
        style = style._replace(align=label.align, valign=label.valign, min_points=label.min_points)
        x, y, *size = (length * scale for length in label.at)
        box = Box(x, y, *size) if size else None
        block = self._block([Span(text, label.bold, label.italic)], style, box or (x, y))
        self._faults.check_text(SetText(text, None, block, style.points, box, matrix))
        return all_transformed(self._layers(block, 1, box), matrix)

    def element(self, element: Element, state: State, reader: SvgReader) -> list[Layer]:
        if len(element) or "shape-inside" in state.own:
            return self._element(element, state, reader)
        key = (state, element.text)
        return self._context.once(key, lambda: self._element(element, state, reader))

    def _element(self, element: Element, state: State, reader: SvgReader) -> list[Layer]:
        scale, matrix = _in_millimetres(state.matrix)
        if scale < 1e-9:
            return []
        shape = frame_shape(element, state, reader.document)
        if shape is not None and name_of(shape) != "rect":
            what = "The shape of a text frame that is no rectangle"
            self._faults.unsupported(what, shape.get("id", ""), "Flow the text in a rectangle.")
        layers: list[Layer] = []
        x = y = 0.0
        for passage in passages(element, state, reader.document):
            (at_x, at_y), (dx, dy) = passage.at, passage.shift
            x = (x if at_x is None else at_x * scale) + dx * scale
            y = (y if at_y is None else at_y * scale) + dy * scale
            if passage.stretches:
                x += self._set(passage, state, reader, (x, y), layers)
        return all_transformed(layers, matrix)

    def _set(
        self, passage: Passage, element: State, reader: SvgReader, at: Point, layers: list[Layer]
    ) -> float:
        """Adds the passage to `layers`, and tells how far it moves the pen."""
        scale, matrix = _in_millimetres(element.matrix)
        main = max(passage.stretches, key=lambda stretch: len(stretch[0]))[1]
        look = self._look(element if "data-box" in element.own else main, reader)
        style, box = look.style._replace(bold=False, italic=False), None
        spans: list[Span] = []
        for text, state in passage.stretches:
            spans += self._spans(text, state, self._look(state, reader), style)
        if passage.frame:
            style = text_style.framed(style, element, main)
            box = Box(*(side * scale for side in passage.frame))
        elif passage.wrap_width:
            width = passage.wrap_width * scale
            top = at[1] - style.points * MM_PER_PT * (style.leading + _CAPITALS) / 2
            box = Box(at[0] - width * _BEFORE[style.align], top, width, _ENDLESS)
        elif baseline := main.own.get("alignment-baseline") or main.looks.get("dominant-baseline"):
            at = (at[0], at[1] + _BASELINE_DROP.get(baseline, 0) * style.points * MM_PER_PT)
        block = self._block(spans, style, box or at)
        text, name = "".join([text for text, _ in passage.stretches]), element.own.get("id")
        self._faults.check_text(SetText(text, name, block, style.points, box, matrix))
        frame = box._replace(height=block.height) if box and passage.wrap_width else box
        layers += self._layers(block, look.opacity, frame)
        space = self._context.fonts.width("\u00a0", style) if text.endswith(" ") else 0
        return (block.width + space) * (1 - _BEFORE[style.align])

    def _block(self, spans: list[Span], style: Style, at: Box | Point) -> TextBlock:
        if isinstance(at, Box):
            return set_text(spans, style, at, self._context.fonts)
        return set_line(spans, style, at, self._context.fonts)

    def _layers(self, block: TextBlock, opacity: float, frame: Box | None) -> list[Layer]:
        size, layers = self._faults.cut.size, []
        if opacity:  # Invisible words could still be copied out of a PDF.
            layers = self._context.text_layers(block, self._faults.source.place())
            for tag, box in block.tags:
                rule, colour = tag.split()
                line = Box(box.x, box.y + box.height * _RULES[rule], box.width, box.height * 0.08)
                layers.append(Art((Shape(paths.rectangle(line), colour),), size))
        if opacity < 1:
            layers = [layer._replace(opacity=opacity) for layer in layers]
        return [*layers, overflow_mark(frame, size)] if block.overflows and frame else layers

    def _look(self, state: State, reader: SvgReader) -> _Look:
        if state.drawn is not None:
            return state.drawn  # type: ignore[no-any-return]
        faults, looks = self._faults, state.looks
        fill = reader.paint(state, "fill", _ANY_AREA)
        stroke = reader.paint(state, "stroke", _ANY_AREA) if "stroke" in looks else None
        if fill and not isinstance(fill[0], str):
            faults.unsupported("A gradient or pattern on text", "url(", _AS_PATHS)
        if stroke and state.distance(looks.get("stroke-width", "1")) > 0:
            faults.unsupported("An outline on text", "stroke", _AS_PATHS)
        if state.name == "textPath":
            faults.unsupported("The curve of text on a path", "<textPath", _AS_PATHS)
        for key, what in _NOT_DRAWN.items():
            if looks.get(key, state.own.get(key, "none")) not in _PLAIN:
                faults.unsupported(what, key, _AS_PATHS)
        _, lacking = self._context.families.choose(looks.get("font-family", "text"))
        if lacking:
            faults.unknown_font(lacking, looks["font-family"])
        paint, opacity = fill or stroke or ("#000000", 0)
        rule = looks.get("text-decoration", "")
        style = text_style.inline(state, plain_colour(paint), self._context.families)
        look = _Look(style, opacity, rule if rule in _RULES else "")
        if "url" not in looks.get("fill", ""):
            state.drawn = look
        return look

    def _spans(self, text: str, state: State, look: _Look, base: Style) -> Sequence[Span]:
        if is_marked_up := self._faults.source.is_template:
            self._context.check_markup(text, self._faults.source)
        spans = cells.marked_up(text, self._context.spans) if is_marked_up else (Span(text),)
        if case := _CASES.get(state.looks.get("text-transform", "")):
            spans = [span._replace(text=case(span.text)) for span in spans]
        style = look.style
        if style == base and not look.rule:
            return spans
        return [
            Span(
                span.text,
                span.bold or style.bold,
                span.italic or style.italic,
                span.icon,
                family=None if style.family == base.family else style.family,
                points=None if style.points == base.points else style.points,
                colour=None if style.colour == base.colour else style.colour,
                tag=f"{look.rule} {style.colour}" if look.rule else "",
            )
            for span in spans
        ]
