"""Lays out one SVG text element in its millimetres: on lines, in a frame or on a curve."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.drawing.svg.reader import SvgReader
from generator.drawing.svg.state import State
from generator.drawing.svg.text import Passage, Stretch, TextElement, first_position
from generator.drawing.svg.text_shapes import curve_of, room_of
from generator.geometry import MM_PER_PT, Box, Point, around, corners, scale_of
from generator.render import text_style
from generator.render.context import RenderContext
from generator.render.faults import DrawingFaults
from generator.render.keywords import has_cell
from generator.render.text_paint import Ink, Inked, ink_of
from generator.render.text_undrawn import undrawn
from generator.templating import cells
from generator.typeset.letters import Letters, Places, Placing
from generator.typeset.style import SHARE_BEFORE, Span, Style
from generator.typeset.textbox import SHRINK_STEP, TextBlock, set_line, set_text
from generator.typeset.typeface import NO_LIGATURES

_ENDLESS = 1e5
_CAPITALS = 0.66
_CASES: dict[str, Callable[[str], str]] = {"uppercase": str.upper, "lowercase": str.lower}
_FIRST_LETTER = re.compile(r"(?<=\s)\w")
_NO_SHAPE = "Give the id of a path or a basic shape in this file."


class _Look(NamedTuple):
    style: Style
    ink: Ink
    rise: float
    """In millimetres."""
    baseline: float
    """How far its letters hang below their `y`, in type sizes."""


class SetPassage(NamedTuple):
    text: str
    block: TextBlock
    points: float
    """Before it shrank."""
    items: Sequence[Inked]
    """What is to be painted; none if the block is plain text as it stands."""
    is_shown: bool
    is_moved: bool
    """Its letters may have left their lines."""
    box: Box | None
    """The room that it has."""
    holder: str
    mark: Box | None
    """What to frame in red if it overflows."""


class TextLayout:
    def __init__(
        self,
        element: Element,
        state: State,
        reader: SvgReader,
        context: RenderContext,
        faults: DrawingFaults,
    ) -> None:
        self._state, self._reader, self._context, self._faults = state, reader, context, faults
        self._scale = scale_of(state.matrix)
        self._room = room_of(element, state, reader.document, self._missing)
        has_width = not self._room and state.own.get("inline-size", "auto") != "auto"
        self._width = state.across("inline-size") * self._scale if has_width else 0
        self._wraps = bool(self._room or self._width)
        self._text = TextElement(element, state, reader.document, self._wraps)
        self.dropped = self._text.dropped
        self._pen: Point = (0, 0)
        self._used: Counter[Places] = Counter()

    def passages(self) -> Iterator[SetPassage]:
        for passage in self._text.passages():
            (x, y), (dx, dy), pen = passage.at, passage.shift, self._pen
            self._pen = ((pen[0] if x is None else x) + dx, (pen[1] if y is None else y) + dy)
            if passage.stretches:
                yield self._set(passage)

    def _set(self, passage: Passage) -> SetPassage:
        stretches, fonts = passage.stretches, self._context.fonts
        main = max(stretches, key=lambda stretch: len(stretch.text))
        lead = main._replace(nest=main.nest[:1]) if "data-box" in self._state.own else main
        look, looks = self._look(lead), [self._look(stretch) for stretch in stretches]
        style = look.style._replace(bold=False, italic=False)
        spans, is_tagged = self._spans(passage, looks, style, look)
        text = "".join([stretch.text for stretch in stretches])
        box = mark = letters = None
        holder = "box"
        if self._wraps:
            block, box, letters = self._wrapped(passage, spans, style, main.state, looks)
            mark = box._replace(height=block.height) if self._width else box
        elif passage.by_letter:
            block, letters = self._by_letter(passage, spans, style, looks, look.baseline)
            self._pen, self._used = letters.pen, letters.used
            if letters.fitting < 1 and block.items:
                block = block._replace(overflows=True)
                holder = "curve" if passage.curve else "textLength"
                box = Box(0, 0, block.width * letters.fitting, block.height)
                mark = around(p for item in letters.items() for p in corners(item.box, item.matrix))
        else:
            x, y = self._pen
            block = set_line(spans, style, (x, y + look.baseline * style.points * MM_PER_PT), fonts)
            space = fonts.width("\u00a0", style) if text.endswith(" ") else 0
            self._pen = (x + (block.width + space) * (1 - SHARE_BEFORE[style.align]), y)
        items = (letters.items() if letters else block.items) if is_tagged else ()
        inked = [(looks[int(item.tag)].ink, item) for item in items]
        is_shown = any(each.ink.is_shown for each in looks)
        is_moved = bool(letters) or any(each.rise for each in looks)
        return SetPassage(text, block, style.points, inked, is_shown, is_moved, box, holder, mark)

    def _wrapped(
        self, passage: Passage, spans: list[Span], style: Style, main: State, looks: list[_Look]
    ) -> tuple[TextBlock, Box, Letters | None]:
        if self._room:
            style, (box, frame) = text_style.framed(style, self._state, main), self._room
        else:
            x, y = (length * self._scale for length in first_position(self._state))
            style = text_style.in_inkscape(style, main)
            top = y - style.points * MM_PER_PT * (style.leading + _CAPITALS) / 2
            box = Box(x - self._width * SHARE_BEFORE[style.align], top, self._width, _ENDLESS)
            style, frame = text_style.wrapped(style, main), None
        if not passage.by_letter:
            return set_text(spans, style, box, self._context.fonts, frame), box, None
        # Letters are moved after the lines are broken, so any line may need room for that.
        lists = {node.places for stretch in passage.stretches for node in stretch.nest}
        added, share = sum(max(dx, 0) for p in lists for dx in p.dx), SHARE_BEFORE[style.align]
        narrower = box._replace(x=box.x + added * share, width=max(box.width - added, 0))
        block = set_text(spans, style, narrower, self._context.fonts, frame)
        letters = self._letters(block, passage, looks)
        letters.nudge(share)
        return block, box, letters

    def _by_letter(
        self, passage: Passage, spans: list[Span], style: Style, looks: list[_Look], drop: float
    ) -> tuple[TextBlock, Letters]:
        """At the largest size at which all letters are on their curve, and none on another."""
        bend = passage.curve and curve_of(passage.curve, self._reader.document, self._missing)

        def attempt(points: float) -> tuple[TextBlock, Letters]:
            share = points / style.points
            smaller = [span._replace(points=span.points and span.points * share) for span in spans]
            plain = style._replace(points=points, align="left")
            block = set_line(smaller, plain, (0, 0), self._context.fonts)
            letters = self._letters(block, passage, looks)
            letters.place((0, 0) if bend else self._pen, drop * points * MM_PER_PT, bool(bend))
            if bend:
                letters.bend(*bend)
            return block, letters

        found = attempt(style.points)
        smallest = text_style.smallest(self._state) or style.points
        if found[1].fitting >= 1 or smallest >= style.points:
            return found
        steps = range(1, math.ceil((style.points - smallest) / SHRINK_STEP))
        sizes = [*(style.points - step * SHRINK_STEP for step in steps), smallest]
        at = bisect_left(sizes[:-1], True, key=lambda size: attempt(size)[1].fitting >= 1)
        return attempt(sizes[at])

    def _letters(self, block: TextBlock, passage: Passage, looks: list[_Look]) -> Letters:
        placings = {
            str(index): Placing(
                tuple(node.places for node in stretch.nest[::-1]), SHARE_BEFORE[look.style.align]
            )
            for index, (stretch, look) in enumerate(zip(passage.stretches, looks, strict=True))
        }
        return Letters(block.items, placings.__getitem__, self._used)

    def _spans(
        self, passage: Passage, looks: list[_Look], base: Style, lead: _Look
    ) -> tuple[list[Span], bool]:
        """And whether they are tagged, each with the number of a stretch that has its look."""
        parsed = [self._parsed(stretch) for stretch in passage.stretches]
        inks = [look.ink for look in looks]
        is_tagged = passage.by_letter or any(look.rise or not look.ink.is_plain for look in looks)
        is_tagged = is_tagged or any(span.keyword for spans in parsed for span in spans)
        tracking = self._text.tracking(passage)
        tracked = tracking and text_style.inline(tracking, "", self._context.families).lettering
        found: list[Span] = []
        for index, (spans, look) in enumerate(zip(parsed, looks, strict=True)):
            style, ink, rise, baseline = look
            if tracked:
                style = style._replace(lettering=style.lettering._replace(spacing=tracked.spacing))
            if passage.by_letter:
                style = style._replace(lettering=style.lettering.having(*NO_LIGATURES))
            if baseline != lead.baseline and not self._wraps:
                rise -= (baseline * style.points - lead.baseline * base.points) * MM_PER_PT
            if is_tagged or rise or style != base:
                tag = str(index if passage.by_letter else inks.index(ink)) if is_tagged else ""
                spans = [_dressed(span, style, base, tag, rise) for span in spans]
            found += spans
        return found, is_tagged

    def _parsed(self, stretch: Stretch) -> Sequence[Span]:
        context, source, text = self._context, self._faults.source, stretch.text
        spans: Sequence[Span] = (Span(text),)
        if source.is_template:
            context.check_markup(text, source)
            spans = cells.marked_up(text, context.spans)
            if context.keywords.occur_in(spans):
                spans = self._with_keywords(spans, stretch)
        case = stretch.state.looks.get("text-transform", "")
        if case in _CASES:
            return [span._replace(text=_CASES[case](span.text)) for span in spans]
        return list(_capitalized(spans)) if case == "capitalize" else spans

    def _with_keywords(self, spans: Sequence[Span], stretch: Stretch) -> Sequence[Span]:
        source, keywords = self._faults.source, self._context.keywords
        stated = (node.state.own.get("data-keywords") for node in stretch.nest[::-1])
        if wanted := next(filter(None, stated), ""):
            return spans if wanted in ("no", "false") else keywords.styled(spans)
        if not has_cell(stretch.text, source, self._context.titles):
            return spans
        return keywords.styled(spans, self._context.plain_name(source.piece))

    def _look(self, stretch: Stretch) -> _Look:
        state = stretch.state
        if state.drawn is not None:
            return state.drawn  # type: ignore[no-any-return]
        nest, context = [node.state for node in stretch.nest], self._context
        _, lacking = context.families.choose(state.looks.get("font-family", "text"))
        if lacking:
            self._faults.unknown_font(lacking, state.looks["font-family"])
        ink = ink_of(nest, self._reader)
        style = text_style.inline(state, ink.colour, context.families)
        for problem in undrawn(nest, context.fonts.face(style), self._wraps):
            self._faults.unsupported(*problem)
        rise = text_style.rise(nest) * self._scale
        state.drawn = look = _Look(style, ink, rise, text_style.drop(state))
        return look

    def _missing(self, target: str) -> None:
        self._faults.unsupported(f'Text that follows "{target[:80]}"', target, _NO_SHAPE)


def _dressed(span: Span, style: Style, base: Style, tag: str, rise: float) -> Span:
    """For a block in the style `base`. What a keyword has of its own stays."""
    return span._replace(
        bold=span.bold or style.bold,
        italic=span.italic or style.italic,
        family=None if style.family == base.family else style.family,
        points=None if style.points == base.points else style.points,
        colour=span.colour or style.colour,
        tag=tag,
        rise=rise / (base.points * MM_PER_PT),
        lettering=style.lettering.having(*(span.lettering.features if span.lettering else ())),
    )


def _capitalized(spans: Sequence[Span]) -> Iterator[Span]:
    """A word may go on in the next span."""
    before = " "
    for span in spans:
        text = _FIRST_LETTER.sub(lambda found: found[0].upper(), before + span.text)[1:]
        before = (before + span.text)[-1]
        yield span._replace(text=text)
