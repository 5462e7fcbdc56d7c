"""Sets text in a box or on a line, as positioned runs."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from generator.diagnostics import Finding
from generator.geometry import IDENTITY, MM_PER_PT, Box, Matrix, Point
from generator.model.face import Run
from generator.typeset.bidi import in_visual_order
from generator.typeset.fonts import FontBook
from generator.typeset.frames import Frame, flowed
from generator.typeset.hyphenation import with_long_words_divided
from generator.typeset.language import has_cjk
from generator.typeset.paragraphs import (
    SLACK,
    Line,
    Paragraph,
    break_lines,
    shape_paragraphs,
    without_runt,
)
from generator.typeset.style import SHARE_BEFORE, Span, Style
from generator.typeset.typeface import EM, is_space, with_wider_spaces
from generator.typeset.words import Part

SHRINK_STEP = 0.25
"""Points."""
_LEAST_TO_DIVIDE_IN = 2.5 * EM
"""In a narrower line a word would become a column of letters."""
_EASY_TO_READ = 9
"""Points."""
_LONGEST_TITLE = 24

Icon = tuple[str, Box, str]
"""Name, box and colour."""


class Item(NamedTuple):
    """A run, an icon or a blank of a tagged span."""

    tag: str
    line: int
    box: Box
    """It reaches from the baseline to the top of the capitals."""
    run: Run | None = None
    icon: Icon | None = None
    matrix: Matrix = IDENTITY


class TextBlock(NamedTuple):
    runs: tuple[Run, ...]
    icons: tuple[Icon, ...]
    width: float
    height: float
    points: float
    """The size that the text was set in, after shrinking."""
    overflows: bool = False
    problems: tuple[Finding, ...] = ()
    items: tuple[Item, ...] = ()
    smallest: float = 0
    """The least type size in it. Capitals that stand in for small ones count in full."""

    @property
    def tags(self) -> list[tuple[str, Box]]:
        """Where tagged spans lie."""
        return [(item.tag, item.box) for item in self.items]


def set_text(
    spans: Sequence[Span], style: Style, box: Box, fonts: FontBook, frame: Frame | None = None
) -> TextBlock:
    """Wraps the text in `box`, at the largest size that fits, down to `style.min_points`.

    Words are divided only if shrinking is not enough, or would leave running text too small.
    Text that does not fit even then is set whole from the top of the box, and `overflows`.
    Of the box, the text takes only what lies in `frame`.
    """
    setter = _Setter(spans, style, fonts, frame)
    points, lines, fits = setter.largest(box)
    is_cramped = points < min(_EASY_TO_READ, 0.8 * style.points)
    if style.wrap and (not fits or is_cramped) and setter.has_long_word(box):
        is_running_text = sum(len(span.text) for span in spans) > _LONGEST_TITLE and (
            box.height >= 3 * style.leading * style.points * MM_PER_PT
        )
        if is_running_text or not fits:
            # A title is divided as seldom as it can be.
            fewest = len(setter.fitted(box, points, divide=True)[0])
            divided = setter.largest(box, True, math.inf if is_running_text else fewest)
            if not fits or divided[0] >= points + 1:
                points, lines, fits = divided
    spare = max(box.height - setter.height(lines) * _millimetres(points), 0)
    top = box.y + spare * SHARE_BEFORE[style.valign]
    return setter.block(lines, points, box.x, top, box.width, overflows=not fits)


def set_line(spans: Sequence[Span], style: Style, at: Point, fonts: FontBook) -> TextBlock:
    """Sets unwrapped text whose first baseline starts, centres or ends `at`, as it is aligned."""
    setter = _Setter(spans, style, fonts)
    lines = break_lines(setter.paragraphs, math.inf)
    drop = setter.baseline(lines[0]) * _millimetres(style.points) if lines else 0
    return setter.block(lines, style.points, at[0], at[1] - drop, 0)


def set_lines(
    spans: Sequence[Span], style: Style, width: float, fonts: FontBook
) -> list[TextBlock]:
    """For text that flows over pages: each line as a block of its own at the origin.

    A word wider than the line is divided. A line `overflows` only with what cannot be: a number.
    """
    setter = _Setter(spans, style, fonts)
    room = width / _millimetres(style.points)
    lines = without_runt(break_lines(setter.divided(room), room), room)
    return [
        setter.block([line], style.points, 0, 0, width, line.width > room + 1) for line in lines
    ]


def narrowest(spans: Sequence[Span], style: Style, fonts: FontBook) -> float:
    """The least width in which the text can be set, with its words divided."""
    pieces = _Setter(spans, style, fonts).divided(_LEAST_TO_DIVIDE_IN)
    return max((w.width for p in pieces for w in p.words), default=0) * _millimetres(style.points)


def width_range(spans: Sequence[Span], style: Style, fonts: FontBook) -> tuple[float, float]:
    """The width of the longest word, and of the text if it does not wrap."""
    paragraphs = shape_paragraphs(spans, style, fonts, [])
    least = max((word.width for p in paragraphs for word in p.words), default=0)
    most = _widest(break_lines(paragraphs, math.inf))
    return least * _millimetres(style.points), max(least, most) * _millimetres(style.points)


def _widest(lines: list[Line]) -> float:
    return max((line.width for line in lines), default=0)


def _millimetres(points: float) -> float:
    """Of one thousandth of the type size."""
    return points * MM_PER_PT / EM


class _Setter:
    """Shaped text. It measures in thousandths of the type size, so shrinking shapes nothing anew.

    Capitals and figures lie in the middle of their line, so that a centred number looks centred.
    """

    def __init__(
        self, spans: Sequence[Span], style: Style, fonts: FontBook, frame: Frame | None = None
    ) -> None:
        self._frame = frame
        problems: list[Finding] = []
        self.paragraphs: list[Paragraph] = shape_paragraphs(spans, style, fonts, problems)
        self._problems = tuple(dict.fromkeys(problems))
        self._style = style
        self._language = fonts.language
        self._one_size = all(span.points is None for span in spans)
        """Then no line need be searched for its largest type, which saves 5% of a deck's time."""
        face = fonts.face(style)
        self._cap_height = face.cap_height
        self._centred = face.cap_height if style.centres_capitals else (2 * face.ascent - 1) * EM
        """The height above the baseline that is centred in a line."""

    def largest(
        self, box: Box, divide: bool = False, most_lines: float = math.inf
    ) -> tuple[float, list[Line], bool]:
        """The largest size that fits, or else the smallest; its lines; and whether they fit."""
        points, smallest = self._style.points, self._style.min_points
        lines, fits = self.fitted(box, points, divide)
        if (fits and len(lines) <= most_lines) or smallest is None or smallest >= points:
            return points, lines, fits

        def size(steps: int) -> float:
            return max(points - steps * SHRINK_STEP, smallest)

        def suits(steps: int) -> bool:
            lines, fits = self.fitted(box, size(steps), divide)
            return fits and len(lines) <= most_lines

        most = math.ceil((points - smallest) / SHRINK_STEP)
        found = size(bisect_left(range(most), True, 1, key=suits))
        return found, *self.fitted(box, found, divide)

    def has_long_word(self, box: Box) -> bool:
        widest = max((word.width for p in self.paragraphs for word in p.words), default=0)
        return widest * _millimetres(self._style.points) > box.width

    def divided(self, room: float) -> list[Paragraph]:
        return [with_long_words_divided(p, room, self._language) for p in self.paragraphs]

    def fitted(self, box: Box, points: float, divide: bool) -> tuple[list[Line], bool]:
        unit = _millimetres(points) or SLACK
        room = box.width / unit
        may_divide = divide and room >= _LEAST_TO_DIVIDE_IN
        paragraphs = self.divided(room) if may_divide else self.paragraphs
        if self._frame:
            scale = max(map(self._scale, break_lines(paragraphs, math.inf)), default=1)
            return flowed(paragraphs, self._frame, self._style, unit, scale)
        lines = break_lines(paragraphs, room if self._style.wrap else math.inf)
        low_enough = not lines or self.height(lines) <= box.height / unit + SLACK
        return lines, low_enough and _widest(lines) <= room + SLACK

    def height(self, lines: list[Line]) -> float:
        gap = self._style.paragraph_gap
        gaps = gap and sum(line.ends_paragraph for line in lines[:-1]) * gap
        scales = len(lines) if self._one_size else sum(map(self._scale, lines))
        return (scales * self._style.leading + gaps) * EM

    def baseline(self, line: Line) -> float:
        return self._scale(line) * (self._style.leading * EM + self._centred) / 2

    def block(
        self,
        lines: list[Line],
        points: float,
        x: float,
        y: float,
        width: float,
        overflows: bool = False,
    ) -> TextBlock:
        style, unit = self._style, _millimetres(points)
        runs, icons, items, smallest = [], [], [], math.inf
        for number, line in enumerate(lines):
            if line.slot:
                x, y, width, _ = line.slot
            share, parts = SHARE_BEFORE[style.align], _parts(line)
            if width and line.paragraph.right_to_left and not style.right_to_left:
                share = share or 1  # Such a line starts at the right.
            spare = width - line.width * unit
            if style.justify and spare > 0 and (style.justify_last or not line.ends_paragraph):
                parts = _justified(parts, spare / unit)
                spare = max(width - sum(part.advance for part in parts) * unit, 0)
            left = x + spare * share
            baseline = y + self.baseline(line) * unit
            for font, look, advance, text, glyphs, name in _joined(parts):
                advance *= unit
                capitals = self._cap_height * look.full_scale * unit
                foot, run, icon = baseline - look.rise * EM * unit, None, None
                if font:
                    run = Run(text, glyphs, font, points * look.scale, look.colour, left, foot)
                    runs.append(run)
                    smallest = min(smallest, points * look.full_scale)
                elif name:
                    size = EM * look.scale * unit
                    corner = (left + (advance - size) / 2, foot - (capitals + size) / 2)
                    icons.append(icon := (name, Box(*corner, size, size), look.colour))
                if look.tag:
                    area = Box(left, baseline - capitals, advance, capitals)
                    items.append(Item(look.tag, number, area, run, icon))
                left += advance
            gap = style.paragraph_gap if line.ends_paragraph else 0
            y += (self._scale(line) * style.leading + gap) * EM * unit
        width, height = _widest(lines) * unit, self.height(lines) * unit
        found = (points, overflows, self._problems, tuple(items), smallest if runs else 0.0)
        return TextBlock(tuple(runs), tuple(icons), width, height, *found)

    def _scale(self, line: Line) -> float:
        if self._one_size:
            return 1
        return max((p.look.full_scale for word in line.words for p in word.parts), default=1)


def _joined(parts: list[Part]) -> Iterator[Part]:
    """Neighbours of one font and look become one."""
    for (font, look), group in groupby(parts, attrgetter("font", "look")):
        if not font:
            yield from group
            continue
        _, _, advances, texts, glyphs, _ = zip(*group, strict=True)
        text = "".join(texts[::-1] if look.level % 2 else texts)
        yield Part(font, look, sum(advances), text, tuple(chain(*glyphs)))


def _justified(parts: list[Part], spare: float) -> list[Part]:
    """Wider by `spare`, which the spaces share. In Chinese and Japanese, the letters do."""
    glyphs = [glyph for part in parts for glyph in part.glyphs]
    by_letter = any(has_cjk(g.text[:1]) for g in glyphs) and not any(map(is_space, glyphs))
    gaps = len(glyphs) - 1 if by_letter else sum(map(is_space, glyphs))
    wider = []
    for part in parts:
        if part.font and gaps:
            more = round(spare / gaps / part.look.scale, 1)
            if by_letter:
                own = tuple(g._replace(advance=g.advance + more) for g in part.glyphs)
            else:
                own = with_wider_spaces(part.glyphs, more)
            part = part._replace(glyphs=own, advance=sum(g.advance for g in own) * part.look.scale)
        wider.append(part)
    return wider


def _parts(line: Line) -> list[Part]:
    """From left to right."""
    if not line.words:
        return []
    parts = [part for word in line.words[:-1] for part in word.parts]
    parts += line.words[-1].last_parts
    if line.paragraph.reordered:
        return in_visual_order(parts, [part.look.level for part in parts])
    return parts
