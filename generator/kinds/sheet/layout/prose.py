"""Lines of text on a sheet, with their write-in lines, tick boxes and small pictures."""

from collections.abc import Iterator

from generator.diagnostics import error
from generator.geometry import MM_PER_PT, Box
from generator.kinds.sheet import blocks as tags
from generator.kinds.sheet.blocks import Spans
from generator.kinds.sheet.keys import SMALLEST_TYPE
from generator.kinds.sheet.layout.strips import Fill, Ink, Polyline, Strip, corners, rule
from generator.kinds.sheet.styles import PEN_LINE, WRITE_IN_HEIGHT
from generator.model.colour import INK
from generator.model.face import Face
from generator.render.renderer import Renderer
from generator.typeset.fonts import MONOSPACE
from generator.typeset.style import Span, Style
from generator.typeset.textbox import TextBlock, set_lines

CODE_SCALE = 0.86
_RAISED_SCALE = 0.7
_MARKER_PEN = "#fbeea6"
_BOX_SIDE = 3.2


def dressed(spans: Spans, style: Style) -> Spans:
    def dress(span: Span) -> Span:
        if not span.rise and span.tag != tags.CODE:
            return span
        scale = _RAISED_SCALE if span.rise else CODE_SCALE
        points = max(style.points * scale, min(style.points, SMALLEST_TYPE))
        return span._replace(family=MONOSPACE if span.tag == tags.CODE else None, points=points)

    return tuple(map(dress, spans))


def text_strips(
    spans: Spans, style: Style, width: float, renderer: Renderer, pen_room: float = WRITE_IN_HEIGHT
) -> list[Strip]:
    """A line with a write-in line on it is `pen_room` high."""
    strips = []
    for line in set_lines(dressed(spans, style), style, width, renderer.fonts):
        # Code has one style, also in a bold heading, and that is nothing to report.
        problems = tuple([p for p in line.problems if p.subject != MONOSPACE])
        if line.overflows:
            message = f'"{"".join(run.text for run in line.runs)}" is wider than its column.'
            hint = "A number is never divided. Use fewer columns, or smaller type."
            problems += (error("text-overflow", message, spans[0].place, hint),)
        words = line._replace(icons=(), problems=problems)
        ink = (words, *_decorations(line, style, width, spans, renderer))
        strip = Strip(max(line.height, style.points * style.leading * MM_PER_PT)).with_ink(*ink)
        if any(tag == tags.BLANK for tag, _ in line.tags):
            strip = strip.padded(max(0, pen_room - strip.height))
        elif any(tag in (tags.BOX, tags.TICKED_BOX) for tag, _ in line.tags):
            spare = max(0, _BOX_SIDE + 1 - strip.height) / 2
            strip = strip.padded(spare, spare)
        strips.append(strip)
    return strips


def _decorations(
    line: TextBlock, style: Style, width: float, spans: Spans, renderer: Renderer
) -> Iterator[Ink]:
    for name, box, colour in line.icons:
        place = next(span.place for span in spans if span.icon == name)
        yield Face(box.size, tuple(renderer.icon(name, box, colour, place)))
    for tag, box in line.tags:
        x, middle = box.centre
        if tag == tags.BLANK:
            runs_on = style.align == "left" and box.right >= line.width - 0.01
            length = width - box.x if runs_on else box.width
            yield rule(box.x, box.bottom + 0.6, length, PEN_LINE, 0.2)
        elif tag in (tags.BOX, tags.TICKED_BOX):
            yield Polyline(
                corners(Box(x, middle, 0, 0).grown(_BOX_SIDE / 2)), INK, 0.22, closed=True
            )
            if tag == tags.TICKED_BOX:
                tick = (x - 1, middle), (x - 0.3, middle + 0.9), (x + 1.1, middle - 1)
                yield Polyline(tick, INK, 0.4)
        elif tag == tags.STRUCK:
            yield rule(box.x, box.y + box.height * 0.6, box.width, style.colour, 0.2)
        elif tag == tags.MARKED:
            yield Fill(Box(box.x, 0, box.width, line.height), _MARKER_PEN, depth=99)
        elif tag == tags.UNDERLINED:
            yield rule(box.x, box.bottom + 0.5, box.width, style.colour, 0.15)
        elif tag.startswith(tags.PICTURE):
            frame = Box(box.x, middle - line.height / 2, box.width, line.height)
            place = next(span.place for span in spans if span.tag == tag)
            layers = renderer.picture(tag.removeprefix(tags.PICTURE), frame, "fit", place)
            yield Face(frame.size, tuple(layers))
