"""Sets the text of a drawing: SVG's text elements, and the labels of a sketch."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from generator.diagnostics import note
from generator.drawing.fault_marks import overflow_mark
from generator.drawing.layers import Drawable, all_transformed
from generator.drawing.svg.reader import SvgReader
from generator.drawing.svg.state import State
from generator.drawing.svg.text import LINE_BREAK
from generator.geometry import Box, Matrix, scale_of, scaling
from generator.model.face import Art, Label, Layer, Run, Text
from generator.render.context import RenderContext
from generator.render.faults import DrawingFaults, SetText
from generator.render.keywords import made_readable
from generator.render.text_layout import SetPassage, TextLayout
from generator.render.text_paint import Painter
from generator.typeset.style import Span, Style
from generator.typeset.textbox import Icon, set_line, set_text

_LINE_END = re.compile(f" ?(?:\r\n|[\r\n{LINE_BREAK}]) ?")
_REFERRING = ("shape-inside", "shape-subtract")


@lru_cache(maxsize=4096)
def _in_millimetres(matrix: Matrix) -> tuple[float, Matrix]:
    """A user unit's length, and the matrix that remains for text set in millimetres."""
    scale = scale_of(matrix)
    rest = matrix @ scaling(1 / (scale or 1))
    return scale, Matrix(*(round(value, 9) for value in rest))


class TextSetter:
    def __init__(self, context: RenderContext, faults: DrawingFaults) -> None:
        self._context, self._faults = context, faults
        self._keywords: dict[Run | Layer, str] = {}
        """Their runs and icons, each with the colour of the words around it."""

    def label(self, label: Label) -> list[Layer]:
        text = _LINE_END.sub("\n", re.sub(r"[ \t]+", " ", label.text)).lstrip(" ").rstrip(" \n")
        if not text:
            return []
        scale, matrix = _in_millimetres(label.transform)
        style = Style(label.family, round(label.points * scale, 3), colour=label.colour)
        style = style._replace(align=label.align, valign=label.valign, min_points=label.min_points)
        x, y, *size = (length * scale for length in label.at)
        box = Box(x, y, *size) if size else None
        spans, fonts = [Span(text, label.bold, label.italic)], self._context.fonts
        block = set_text(spans, style, box, fonts) if box else set_line(spans, style, (x, y), fonts)
        self._faults.check_text(SetText(text, None, block, style.points, box, matrix))
        layers = self._context.text_layers(block, self._faults.source.place())
        if block.overflows and box:
            layers.append(overflow_mark(box, self._faults.cut.size))
        return all_transformed(layers, matrix)

    def element(self, element: Element, state: State, reader: SvgReader) -> list[Layer]:
        """All of its layers, on the face."""
        looks, text = state.looks, element.text or ""
        # These depend on the rest of the drawing, or on the piece.
        refers = "url" in looks.get("fill", "") + looks.get("stroke", "")
        refers = refers or not state.own.keys().isdisjoint(_REFERRING)
        if len(element) or refers or self._context.keywords.may_occur_in(text):
            return self._element(element, state, reader)
        return self._context.reused((state, text), lambda: self._element(element, state, reader))

    def with_readable_keywords(self, items: list[Drawable]) -> list[Drawable]:
        """For the whole drawing, since only that shows what a keyword lies on."""
        return made_readable(items, self._keywords) if self._keywords else items

    def _element(self, element: Element, state: State, reader: SvgReader) -> list[Layer]:
        scale, matrix = _in_millimetres(state.matrix)
        if scale < 1e-9:
            return []
        faults, size = self._faults, self._faults.cut.size
        layout = TextLayout(element, state, reader, self._context, faults)
        passages = list(layout.passages())
        if layout.dropped:
            message = f'The letters of a cell are not moved by the "{layout.dropped}" of its text.'
            hint = "It was set for the letters that the drawing shows. Use letter spacing instead."
            faults.report(
                note("letter-positions", message, faults.source.place(f" {layout.dropped}="), hint)
            )
        inked = [pair for passage in passages for pair in passage.items]
        painter = Painter(state, matrix, size, reader, self._icon, inked)
        layers: list[Layer] = []
        for passage in passages:
            block = passage.block
            if passage.is_shown:
                self._check(passage, state, matrix)
            if passage.items:
                layers += painter.layers(passage.items)
                self._note_keywords(passage, matrix)
            elif passage.is_shown:
                plain = self._context.text_layers(block, faults.source.place())
                layers += all_transformed(plain, matrix)
            if block.overflows and passage.mark and passage.is_shown:
                layers += all_transformed([overflow_mark(passage.mark, size)], matrix)
        return layers

    def _check(self, passage: SetPassage, state: State, matrix: Matrix) -> None:
        text, block = passage.text, passage.block
        placed = [
            Text((item.run,), matrix @ item.matrix)
            for _, item in (passage.items if passage.is_moved else ())
            if item.run and item.run.text.strip()
        ]
        room = (passage.box, matrix, placed, passage.holder, block.smallest)
        self._faults.check_text(SetText(text, state.own.get("id"), block, passage.points, *room))

    def _icon(self, icon: Icon) -> list[Layer]:
        return self._context.icon(*icon, self._faults.source.place())

    def _note_keywords(self, passage: SetPassage, matrix: Matrix) -> None:
        for ink, (_, _, _, run, icon, own) in passage.items:
            if run and run.colour != ink.colour:
                self._keywords[run] = ink.colour
            elif icon and icon[2] != ink.colour:
                for layer in all_transformed(all_transformed(self._icon(icon), own), matrix):
                    if isinstance(layer, Art) and [s.fill for s in layer.shapes] == [icon[2]]:
                        self._keywords[layer] = ink.colour
