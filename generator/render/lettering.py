"""Sets the text of an SVG drawing."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple
from xml.etree.ElementTree import Element

from generator.drawing import fault_marks as faults
from generator.drawing.svg import paths, values
from generator.drawing.svg.document import name_of
from generator.drawing.svg.shapes import Shape, art
from generator.drawing.svg.state import State
from generator.drawing.svg.text import Passage, frame_shape, passages
from generator.drawing.svg.walker import Walker
from generator.geometry import IDENTITY, MM_PER_PT, Box, Matrix, Point, scaling
from generator.model.face import Layer, Run, Text, transformed
from generator.render import text_style
from generator.render.text_checks import SetText, check_text
from generator.templating import cells
from generator.typeset.style import Span, Style
from generator.typeset.textbox import TextBlock, set_line, set_text

if TYPE_CHECKING:
    from generator.render.scene import Scene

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
_AS_PATHS = "Remove it. If the text is the same on every piece, you can convert it to paths."


class _Look(NamedTuple):
    style: Style
    """Its colour is "0": text is set in numbered colours, so that all colours share the work."""
    colour: str
    opacity: float
    rule: str


@lru_cache(maxsize=1024)
def _in_millimetres(matrix: Matrix) -> tuple[float, Matrix]:
    """A user unit's length, and the matrix that remains for text set in millimetres."""
    scale = values.scale_of(matrix)
    rest = matrix @ scaling(1 / (scale or 1))
    return scale, Matrix(*(round(value, 9) for value in rest))


@lru_cache(maxsize=1024)
def _upright(style: Style) -> Style:
    return style._replace(bold=False, italic=False)


class Lettering:
    def __init__(self, scene: "Scene") -> None:
        self._scene = scene
        self._studio = scene.studio

    def layers(self, element: Element, state: State, walker: Walker) -> list[Layer]:
        key = (state, element.text)
        stands_alone = not len(element) and "shape-inside" not in state.own
        if stands_alone and key in self._studio.set_before:
            return self._studio.set_before[key]
        scale, matrix = _in_millimetres(state.matrix)
        if scale < 1e-9:
            return []
        faults_before = self._studio.faults
        shape = None if stands_alone else frame_shape(element, state, walker.document)
        if shape is not None and name_of(shape) != "rect":
            what = "The shape of a text frame that is no rectangle"
            self._scene.unsupported(what, shape.get("id", ""), "Flow the text in a rectangle.")
        layers: list[Layer] = []
        x = y = 0.0
        for passage in passages(element, state, walker.document, self._scene.source.is_computed):
            (at_x, at_y), (dx, dy) = passage.at, passage.shift
            x = (x if at_x is None else at_x * scale) + dx * scale
            y = (y if at_y is None else at_y * scale) + dy * scale
            if passage.stretches:
                x += self._set(passage, state, walker, (x, y), layers)
        if matrix != IDENTITY:
            layers = [transformed(layer, matrix) for layer in layers]
        if stands_alone and self._studio.faults == faults_before:
            self._studio.set_before[key] = layers
        return layers

    def _set(
        self, passage: Passage, element: State, walker: Walker, at: Point, layers: list[Layer]
    ) -> float:
        """Adds the passage to `layers`, and tells how far it moves the pen."""
        scene, studio, stretches = self._scene, self._studio, passage.stretches
        scale, matrix = _in_millimetres(element.matrix)
        main = max(stretches, key=lambda stretch: len(stretch[0]))[1]
        look = self._look(element if "data-box" in element.own else main, walker)
        style, colours, box = _upright(look.style), [look.colour], None
        spans: list[Span] = []
        for text, state in stretches:
            spans += self._spans(text, state, self._look(state, walker), style, colours)
        if passage.frame:
            style = text_style.framed(style, element, main)
            box = passage.frame if scale == 1 else Box(*(side * scale for side in passage.frame))
        elif passage.wrap_width:
            width = passage.wrap_width * scale
            top = at[1] - style.points * MM_PER_PT * (style.leading + _CAPITALS) / 2
            box = Box(at[0] - width * _BEFORE[style.align], top, width, _ENDLESS)
        elif baseline := main.own.get("alignment-baseline") or main.looks.get("dominant-baseline"):
            at = (at[0], at[1] + _BASELINE_DROP.get(baseline, 0) * style.points * MM_PER_PT)
        key, fonts = (tuple(spans), style, box or at), studio.fonts
        block = studio.blocks.get(key)
        if block is None:
            block = set_text(spans, style, box, fonts) if box else set_line(spans, style, at, fonts)
            studio.blocks[key] = block
        text = "".join([text for text, _ in stretches])
        set_as = SetText(text, element, block, style.points, box, matrix)
        check_text(set_as, scene.cut, scene.source, studio)
        # Invisible words could still be copied out of a PDF.
        drawn = self._coloured(block, colours) if look.opacity else []
        layers += drawn if look.opacity == 1 else [d._replace(opacity=look.opacity) for d in drawn]
        if block.overflows and box:
            shown = box._replace(height=block.height) if passage.wrap_width else box
            layers.append(faults.overflow_mark(shown, scene.cut.size))
        space = fonts.width("\u00a0", style) if text.endswith(" ") else 0
        return (block.width + space) * (1 - _BEFORE[style.align])

    def _coloured(self, block: TextBlock, colours: list[str]) -> list[Layer]:
        runs = [Run(*run[:4], colours[int(run.colour)], run.x, run.y) for run in block.runs]
        layers: list[Layer] = [Text(tuple(runs))] if runs else []
        for name, box, colour in block.icons:
            layers += self._studio.icon(name, box, colours[int(colour)], self._scene.source.place())
        for tag, box in block.tags:
            rule, colour = tag.split()
            line = Box(box.x, box.y + box.height * _RULES[rule], box.width, box.height * 0.08)
            shape = Shape(paths.rectangle(line), f'fill="{colours[int(colour)]}"')
            layers.append(art((shape,), self._scene.cut.size))
        return layers

    def _look(self, state: State, walker: Walker) -> _Look:
        if state.drawn is not None:
            return state.drawn  # type: ignore[no-any-return]
        scene, looks = self._scene, state.looks
        fill = walker.paint(state, "fill", "M0 0L1 1")
        stroke = walker.paint(state, "stroke", "M0 0L1 1") if "stroke" in looks else None
        if fill and fill.server:
            scene.unsupported("A gradient or pattern on text", "url(", _AS_PATHS)
        if stroke and state.distance(looks.get("stroke-width", "1")) > 0:
            scene.unsupported("An outline on text", "stroke", _AS_PATHS)
        if state.name == "textPath":
            scene.unsupported("The curve of text on a path", "<textPath", _AS_PATHS)
        for key, what in _NOT_DRAWN.items():
            if looks.get(key, state.own.get(key, "none")) not in _PLAIN:
                scene.unsupported(what, key, _AS_PATHS)
        _, lacking = self._studio.families.choose(looks.get("font-family", "text"))
        if lacking:
            scene.unknown_font(lacking, looks["font-family"])
        colour, opacity, *_ = fill or stroke or ("#000000", 0)
        rule = looks.get("text-decoration", "")
        style = text_style.look(state, "0", self._studio.families)
        look = _Look(style, colour, opacity, rule if rule in _RULES else "")
        if "url" not in looks.get("fill", ""):
            state.drawn = look
        return look

    def _spans(
        self, text: str, state: State, look: _Look, base: Style, colours: list[str]
    ) -> Sequence[Span]:
        if is_marked_up := self._scene.source.is_template:
            self._studio.check_markup(text, self._scene.source)
        spans = cells.marked_up(text, self._studio.spans) if is_marked_up else (Span(text),)
        if case := _CASES.get(state.looks.get("text-transform", "")):
            spans = [span._replace(text=case(span.text)) for span in spans]
        if look.colour not in colours:
            colours.append(look.colour)
        style, colour = look.style, colours.index(look.colour)
        if style == base and not colour and not look.rule:
            return spans
        return [
            Span(
                span.text,
                span.bold or style.bold,
                span.italic or style.italic,
                span.icon,
                family=None if style.family == base.family else style.family,
                points=None if style.points == base.points else style.points,
                colour=str(colour) if colour else None,
                tag=f"{look.rule} {colour}" if look.rule else "",
            )
            for span in spans
        ]
