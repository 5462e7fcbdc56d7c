"""Blocks → strips, in a column of a given width and no end."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.diagnostics import error
from generator.geometry import MM_PER_PT, Box, Size
from generator.kinds.sheet.blocks import (
    BLANK,
    CODE,
    Block,
    Blocks,
    Break,
    ChartBlock,
    Code,
    DrawingBlock,
    Figure,
    Group,
    Heading,
    ListBlock,
    Prose,
    Rule,
    Spacer,
    TableBlock,
    WriteIn,
)
from generator.kinds.sheet.keys import SMALLEST_TYPE
from generator.kinds.sheet.layout.prose import dressed, text_strips
from generator.kinds.sheet.layout.strips import (
    Fill,
    Ink,
    Polyline,
    Strip,
    in_reading_order,
    kept,
    rule,
    total_height,
)
from generator.kinds.sheet.layout.tables import TableSetter
from generator.kinds.sheet.styles import (
    HAIRLINE,
    MEASURE,
    NARROWEST_CHART,
    PEN_LINE,
    QUIET,
    WRITE_IN_HEIGHT,
    SheetStyles,
)
from generator.model.face import Face
from generator.render.renderer import Renderer
from generator.typeset.style import Span, Style
from generator.typeset.textbox import width_range

_BULLETS = "•–"
_SMALL_PRINT = 0.8
_CALL_OUT_PADDING = 2.2
_CALL_OUT_BAR = 0.8
_KEPT_WHOLE = 45
"""A call-out no higher than this is not divided."""
_NARROWEST = 10
_SET_OFF = (TableBlock, Group, Code, Rule, Figure, DrawingBlock, ChartBlock)


class Room(NamedTuple):
    """Where blocks are set."""

    width: float
    style: Style
    measure: float
    """The longest line of prose."""
    list_depth: int = 0
    depth: int = 0
    pen_room: float = WRITE_IN_HEIGHT

    def narrower(self, by: float) -> "Room":
        width, measure = (max(side - by, _NARROWEST) for side in (self.width, self.measure))
        return self._replace(width=width, measure=measure, depth=self.depth + 1)


class ColumnSetter:
    def __init__(self, styles: SheetStyles, page: Size, renderer: Renderer) -> None:
        self.tables = TableSetter(styles, page, renderer, self._cell)
        self._styles = styles
        self._page = page
        self._renderer = renderer

    def column(self, blocks: Sequence[Block], width: float) -> list[Strip]:
        style = self._styles.text
        return self._strips(blocks, Room(width, style, MEASURE * style.points * MM_PER_PT))

    def _cell(self, blocks: Blocks, style: Style, width: float) -> list[Strip]:
        return self._strips(blocks, Room(width, style, width, depth=1, pen_room=6))

    def _strips(self, blocks: Sequence[Block], room: Room, gap: float | None = None) -> list[Strip]:
        """Each block asks for a gap above its first strip; some ask for more or less below."""
        strips: list[Strip] = []
        usual = self._styles.gap(room.style) if gap is None else gap
        before: Block | None = None
        for block in blocks:
            new = self._block(block, room)
            if not new:
                continue
            is_caption = isinstance(block, Prose) and block.role == "caption"
            above = max(new[0].gap, usual)
            if isinstance(before, Heading):
                above = self._styles.gap(room.style, {1: 1.1, 2: 0.5}.get(before.level, 0.25))
            elif isinstance(before, _SET_OFF) and not is_caption:
                above = max(above, self._styles.gap(room.style, 0.9))
            elif isinstance(before, Prose) and before.role == "subtitle":
                above = max(above, self._styles.gap(room.style, 1.2))
            elif (
                isinstance(block, WriteIn)
                or isinstance(before, Spacer)
                or isinstance(block, Spacer)
            ):
                above = 0
            if isinstance(block, Prose) and block.role == "subtitle":
                above = self._styles.gap(room.style)
            if strips and (is_caption or _introduces(before, block)):
                strips[-1] = strips[-1]._replace(keep=True)
            strips += [new[0]._replace(gap=above), *new[1:]]
            before = block
        return strips

    def _block(self, block: Block, room: Room) -> list[Strip]:
        match block:
            case Prose():
                return self._prose(block, room)
            case Heading():
                return self._heading(block, room)
            case ListBlock():
                return self._list(block, room)
            case Group():
                return self._group(block, room)
            case TableBlock():
                strips = self.tables.strips(block, room.width, room.style, room.depth)
                return self._set_off(strips, room)
            case Code():
                style = room.style._replace(align="left", leading=1.25)
                spans, inner = (Span(block.text, place=block.place, tag=CODE),), room.narrower(7)
                lines = text_strips(spans, style, inner.width, self._renderer)
                return self._boxed(kept(lines, 2, 2), room, HAIRLINE, "#f4f3f1")
            case Rule():
                line = rule(0, 0.15, room.width, HAIRLINE, 0.3)
                return self._set_off([Strip(0.3).with_ink(line)], room)
            case WriteIn():
                line = rule(0, WRITE_IN_HEIGHT - 0.1, room.width, PEN_LINE, 0.2)
                strip = Strip(WRITE_IN_HEIGHT, fills=block.fills).with_ink(line)
                return kept([strip] * block.lines, 5, 2)
            case Spacer():
                return [Strip(min(block.height, self._page.height))]
            case Break():
                return [Strip(0, ends=block.kind)]
            case Figure():
                return self._picture(self._figure(block, room), room)
            case DrawingBlock():
                self._check_fit(block, room)
                return self._picture(block.face, room)
            case ChartBlock():
                return self._chart(block, room)
        return []

    def _set_off(self, strips: list[Strip], room: Room) -> list[Strip]:
        return [s._replace(gap=self._styles.gap(room.style, 0.8)) for s in strips[:1]] + strips[1:]

    def _prose(self, prose: Prose, room: Room) -> list[Strip]:
        style, width = room.style, min(room.width, room.measure)
        if prose.role == "subtitle":
            style = style._replace(family="heading", points=style.points * 1.25, colour=QUIET)
        elif prose.role == "caption":
            style = _small(style)._replace(italic=True)
        has_blank = any(span.tag == BLANK for span in prose.spans)
        if style.align != "left" or prose.role != "text" or has_blank:
            width = room.width
        return kept(text_strips(prose.spans, style, width, self._renderer, room.pen_room), 2, 2)

    def _heading(self, heading: Heading, room: Room) -> list[Strip]:
        styles, level = self._styles, heading.level
        # A call-out has a frame already, and is too small for a large heading.
        style = styles.heading(max(level, 3) if room.depth else level, room.style)
        if room.depth:
            style = style._replace(colour=styles.accent)
        longest, _ = width_range(dressed(heading.spans, style), style, self._renderer.fonts)
        if longest > room.width:
            fitting = style.points * room.width / longest
            style = style._replace(points=max(room.style.points, fitting))
        strips = text_strips(heading.spans, style, room.width, self._renderer)
        if strips and level < 3 and not room.depth:
            weight, colour = (0.7, styles.accent) if level == 1 else (0.25, styles.tint(0.45))
            last = strips[-1].padded(0, 1.8 if level == 1 else 0.6)
            underline = rule(0, last.height - weight / 2, room.width, colour, weight)
            strips[-1] = last.with_ink(underline)
        gap = styles.gap(room.style, {1: 2, 2: 1.5, 3: 1.05}.get(level, 0.85))
        return [s._replace(keep=True, gap=0 if i else gap) for i, s in enumerate(strips)]

    def _list(self, listing: ListBlock, room: Room) -> list[Strip]:
        style, fonts = room.style._replace(align="left"), self._renderer.fonts
        marker_style = style._replace(bold=True, colour=self._styles.accent, align="right")
        bullet = Span(_BULLETS[room.list_depth % len(_BULLETS)])
        markers = [(item.marker or bullet,) for item in listing.items]
        em = style.points * MM_PER_PT
        widest = max(0.7 * em, *(width_range(m, marker_style, fonts)[1] for m in markers))
        indent = widest + 0.5 * em
        inner = room.narrower(indent)._replace(style=style, list_depth=room.list_depth + 1)
        gap = self._styles.gap(style, 0.2 if listing.tight else 0.5)
        strips: list[Strip] = []
        for item, marker in zip(listing.items, markers, strict=True):
            (sign,) = text_strips(marker, marker_style, widest, self._renderer)
            lines = [strip.moved(indent) for strip in self._strips(item.blocks, inner, gap)]
            first, *rest = lines or [Strip(0)]
            # The marker stands on the first line, which may lie low to leave room for a pen.
            starts_with_text = item.blocks and isinstance(item.blocks[0], Prose) and first.ink
            drop = first.ink[0][1] - sign.ink[0][1] if starts_with_text else 0
            ink = sign.ink_at(0, drop) + first.ink
            height = max(first.height, sign.height)
            strips += [first._replace(ink=ink, gap=gap, height=height), *rest]
        return kept(strips, 2, 2)

    def _group(self, group: Group, room: Room) -> list[Strip]:
        if group.kind == "quote":
            inner = room.narrower(2 * _CALL_OUT_PADDING + 3 * _CALL_OUT_BAR)
            strips = self._strips(group.blocks, inner._replace(measure=inner.width))
            return self._boxed(strips, room, self._styles.accent, self._styles.tint(0.07))
        if group.kind == "small":
            strips = self._strips(group.blocks, room._replace(style=_small(room.style)))
            return self._set_off(strips, room)
        if group.kind == "centre":
            centred = room.style._replace(align="centre")
            return self._strips(group.blocks, room._replace(style=centred))
        strips = self._strips(group.blocks, room)
        return kept(strips, len(strips))

    def _boxed(self, strips: list[Strip], room: Room, bar: str, tint: str) -> list[Strip]:
        def backed(strip: Strip, above: float, below: float) -> Strip:
            header = strip.header and backed(strip.header, _CALL_OUT_PADDING, 0)
            strip = strip.moved(_CALL_OUT_PADDING + 2 * _CALL_OUT_BAR).padded(above, below)
            weight = _CALL_OUT_BAR / 2 if self._styles.low_ink else _CALL_OUT_BAR
            ink: list[Ink] = [Polyline(((weight / 2, 0), (weight / 2, strip.height)), bar, weight)]
            if not self._styles.low_ink:
                ink.append(Fill(Box(0, 0, room.width, strip.height), tint, 2 * room.depth))
            return strip.with_ink(*ink)._replace(gap=0, header=header)

        boxed = [
            backed(s, s.gap if i else _CALL_OUT_PADDING, _CALL_OUT_PADDING * (i == len(strips) - 1))
            for i, s in enumerate(strips)
        ]
        is_low = total_height(boxed) < _KEPT_WHOLE
        return self._set_off(kept(boxed, len(boxed) if is_low else 0), room)

    def _figure(self, figure: Figure, room: Room) -> Face:
        own = self._renderer.picture_size(figure.file, figure.place)
        width = figure.share * room.width or figure.width
        asked = [
            side / whole for side, whole in zip((width, figure.height), own, strict=True) if side
        ]
        tallest = self._page.height * (1 if asked else 0.75)
        scale = min(*asked or [1], room.width / own.width, tallest / own.height)
        box = Box(0, 0, own.width * scale, own.height * scale)
        return Face(box.size, tuple(self._renderer.picture(figure.file, box, "fit", figure.place)))

    def _picture(self, face: Face, room: Room) -> list[Strip]:
        share = {"left": 0, "centre": 0.5, "right": 1}[room.style.align]
        x = max(0, room.width - face.size.width) * share
        return self._set_off([Strip(face.size.height, ((x, 0, face),))], room)

    def _chart(self, block: ChartBlock, room: Room) -> list[Strip]:
        # Most sheets have none, and their figures need the odds, which are slow to import.
        from generator.kinds.charts.canvas import Canvas, Look
        from generator.kinds.charts.draw import chart_faces

        if room.width < NARROWEST_CHART - 0.1:
            message = f"A chart needs {NARROWEST_CHART} mm, but has {room.width:.0f}."
            hint = "Use fewer columns, or move it out of the list or table."
            self._renderer.findings.append(error("bad-chart", message, block.place, hint))
            return []
        points = min(max(self._styles.points * _SMALL_PRINT, 7), room.width / 6)
        look = Look(self._styles.accent, points, self._styles.low_ink)
        canvas = Canvas(room.width, look, self._renderer, block.place)
        faces = chart_faces(block.chart, canvas, self._page.height * 0.7)
        gap = self._styles.gap(room.style, 1.4)
        return [in_reading_order(face)._replace(gap=gap) for face in faces]

    def _check_fit(self, drawing: DrawingBlock, room: Room) -> None:
        space = Size(room.width, self._page.height)
        if not drawing.face.size.fits_in(space):
            message = f"The drawing measures {drawing.face.size}, but there is room for {space}."
            hint = "Drawings are never scaled. Make it smaller, or use larger paper."
            self._renderer.findings.append(error("drawing-too-large", message, drawing.place, hint))


def _small(style: Style) -> Style:
    return style._replace(points=max(SMALLEST_TYPE, style.points * _SMALL_PRINT), colour=QUIET)


def _introduces(before: Block | None, block: Block) -> bool:
    """Whether a paragraph would dangle without what follows: a question, or a lead-in."""
    if not isinstance(before, Prose) or not before.spans:
        return False
    is_label = all(span.bold for span in before.spans) or before.role == "subtitle"
    return is_label or isinstance(block, WriteIn) or before.spans[-1].text.rstrip().endswith(":")
