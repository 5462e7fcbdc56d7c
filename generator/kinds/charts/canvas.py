"""What all charts are drawn with: text, hatched areas, markers, intervals and a key."""

import math
from collections.abc import Callable, Iterable, Sequence
from statistics import median
from typing import NamedTuple

from generator.diagnostics import Place
from generator.drawing import paths
from generator.drawing.layers import Drawable, layers
from generator.drawing.sketch import micrometres
from generator.geometry import MM_PER_PT, Box, Point, Size, around, translation
from generator.kinds.charts.data import Line, Swatch
from generator.model.colour import INK, WHITE, channels, lightness, mix
from generator.model.face import Clip, Face, Shape, Stroke, transformed
from generator.model.views import Cell
from generator.render.renderer import Renderer
from generator.typeset.style import Align, Span, Style
from generator.typeset.textbox import TextBlock, set_line, set_lines, width_range
from generator.words import translated

QUIET = "#5c5852"
GRID = Stroke("#d9d6d0", 0.15)
BASE = Stroke(QUIET, 0.25)
MARK = Stroke(INK, 0.22, (0.9, 0.7))
SMALLEST = 6.5

_COLOURS = ("#d98a1f", "#2e7d6b", "#8a4b9e", "#b3392f", "#3f7fc4", "#76851f", "#6b665e", "#c4618f")
_HATCHINGS = ((45,), (135,), (0,), (45, 135), (90,), (0, 90))
"""The directions of their lines. Further patterns have them dashed."""
_HATCH_DASHES = ((), (0.8, 0.8))
_HATCH_STEP = 1.3
_MARKERS = ((24, 0, 1), (4, 45, 1.25), (3, -90, 1.35), (4, 0, 1.3), (3, 90, 1.35))
"""Corners, the direction of the first, and a size at which all look alike."""
_DARKEST = 0.36
_SAMPLE = Size(6, 3)


class Look(NamedTuple):
    accent: str
    points: float
    low_ink: bool = False

    def colour(self, index: int) -> str:
        """Of a series that has none of its own."""
        return _COLOURS[(index - 1) % len(_COLOURS)] if index else self.accent

    def swatch(self, colour: str, pattern: int = 0) -> Swatch:
        """Pale, so that ink is spared and an interval shows on it."""
        share = 0.1 if self.low_ink else 0.3 if pattern else 0.55
        share = min(share, _DARKEST / max(1 - lightness(colour), 0.01))
        return Swatch(mix(muted(colour), WHITE, share), pattern, dark(colour))


def muted(colour: str) -> str:
    """A plain "red" or "blue" would glare in large areas."""
    glare = max(channels(colour)) - min(channels(colour))
    return mix(colour, QUIET, min(1, 0.6 / max(glare, 0.01)))


def dark(colour: str) -> str:
    """Dark enough for a thin line on white."""
    colour = muted(colour)
    return mix(colour, "#000000", min(1, 0.45 / max(lightness(colour), 0.01)))


def corners(box: Box) -> Line:
    return ((box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom))


KeyEntry = tuple[Callable[[Box], None], str]
"""What draws a sample into a box, and its meaning."""


class Canvas:
    """All text lies above all shapes."""

    def __init__(self, width: float, look: Look, renderer: Renderer, place: Place) -> None:
        self.width, self.look = width, look
        self.plain = Style(points=look.points, leading=1.12)
        self.bold = self.plain._replace(bold=True)
        self.small = self.plain._replace(points=max(look.points - 1, SMALLEST), colour=QUIET)
        self.em = look.points * MM_PER_PT
        self._renderer, self._place = renderer, place
        self._shapes: list[Drawable] = []
        self._texts: list[TextBlock] = []

    def narrowed(self, width: float) -> "Canvas":
        return Canvas(width, self.look, self._renderer, self._place)

    def finished(self, height: float) -> Face:
        """What has been drawn since the last face."""
        size, shapes, texts = Size(self.width, height), self._shapes, self._texts
        self._shapes, self._texts = [], []
        runs, icons = (r for t in texts for r in t.runs), (i for t in texts for i in t.icons)
        found = dict.fromkeys(problem for text in texts for problem in text.problems)
        problems = tuple(p if p.place.file else p._replace(place=self._place) for p in found)
        words = TextBlock(tuple(runs), tuple(icons), 0, 0, 0, problems=problems)
        return Face(size, (*layers(shapes, size), *self._renderer.text_layers(words)))

    def widths(self, text: str, style: Style) -> tuple[float, float]:
        """Of its longest word, and of all of it."""
        return width_range(self._spans(text), style, self._renderer.fonts) if text else (0, 0)

    def widest(self, texts: Iterable[str], style: Style) -> float:
        return max((self.widths(text, style)[1] for text in set(texts)), default=0)

    def text(self, text: str, at: Point, style: Style, align: Align = "left") -> None:
        """One line, whose capitals have their middle at that height."""
        if text:
            baseline = (at[0], at[1] + 0.33 * style.points * MM_PER_PT)
            style = style._replace(align=align)
            self._texts.append(set_line(self._spans(text), style, baseline, self._renderer.fonts))

    def wrapped(self, text: str, width: float, style: Style) -> list[TextBlock]:
        return set_lines(self._spans(text), style, width, self._renderer.fonts) if text else []

    def put(self, lines: Sequence[TextBlock], x: float, y: float) -> float:
        """Gives where they end."""
        for line in lines:
            runs = tuple(run._replace(x=run.x + x, y=run.y + y) for run in line.runs)
            icons = tuple((name, box.moved(x, y), colour) for name, box, colour in line.icons)
            self._texts.append(line._replace(runs=runs, icons=icons))
            y += line.height
        return y

    def title(self, text: str) -> float:
        """Gives where the chart begins."""
        style = self.bold._replace(points=self.look.points + 1.5)
        return self.put(self.wrapped(text, self.width, style), 0, 0) + 1.5 * bool(text)

    def key(self, entries: Sequence[KeyEntry], y: float) -> float:
        """In as many rows as it takes. Gives where it ends."""
        x, bottom, indent = 0.0, y, _SAMPLE.width + 1.5
        texts = [self.wrapped(words, self.width - indent, self.plain) for _, words in entries]
        widths = [indent + max((ln.width for ln in lines), default=0) + 4 for lines in texts]
        # In several rows, entries stand under each other.
        pitch = (
            max(w for w in widths if w <= 1.6 * median(widths))
            if sum(widths) > self.width + 4
            else 0.01
        )
        for (draw_sample, _), lines, width in zip(entries, texts, widths, strict=True):
            if x and x + width > self.width + 4:
                x, y = 0, bottom + 1
            draw_sample(Box(x + 0.1, y + 0.1, *_SAMPLE))
            bottom = max(bottom, self.put(lines, x + indent, y), y + _SAMPLE.height)
            x += math.ceil(width / pitch - 1e-6) * pitch
        return bottom + 2 * bool(entries)

    def sample(self, swatch: Swatch) -> Callable[[Box], None]:
        return lambda box: self.areas([corners(box)], swatch)

    def lines(self, lines: Iterable[Line], stroke: Stroke) -> None:
        path = paths.polylines(lines, rounding=micrometres)
        self._shapes += [Shape(path, stroke=stroke)] if path.segments else []

    def areas(self, rings: Sequence[Line], swatch: Swatch, edge: Stroke | None = None) -> None:
        """A ring inside another is a hole."""
        if not rings:
            return
        path = paths.polylines(rings, True, micrometres)
        edge = edge or Stroke(swatch.hatch_colour or QUIET, 0.18)
        self._shapes.append(Shape(path, swatch.colour, edge, even_odd=True))
        if swatch.pattern:
            again, which = divmod(swatch.pattern - 1, len(_HATCHINGS))
            dashes, turns = _HATCH_DASHES[again % len(_HATCH_DASHES)], _HATCHINGS[which]
            box, step = around(p for ring in rings for p in ring), _HATCH_STEP * len(turns) ** 0.5
            lines = (line for turn in turns for line in _hatching(box, turn, step))
            stroke = Stroke(swatch.hatch_colour or QUIET, 0.3 if dashes else 0.18, dashes)
            hatch = paths.polylines(lines, rounding=micrometres)
            self._shapes.append(Shape(hatch, stroke=stroke, clips=(Clip(path, even_odd=True),)))

    def veil(self, boxes: Iterable[Box]) -> None:
        """Behind words, so that they can be read on any ground and still hide none of it."""
        plates = [paths.rectangle(box, 0.6, 0.6) for box in boxes]
        self._shapes += [Shape(paths.joined(plates), WHITE, fill_opacity=0.75)] if plates else []

    def marker(self, at: Point, colour: str, shape: int = 0, is_hollow: bool = False) -> None:
        count, first, size = _MARKERS[shape % len(_MARKERS)]
        turns = (math.radians(first + 360 * corner / count) for corner in range(count))
        ring = [(0.85 * size * math.cos(turn), 0.85 * size * math.sin(turn)) for turn in turns]
        path, edge = paths.polylines([ring], True, micrometres), Stroke(colour, 0.25)
        shape_at_origin = Shape(path, WHITE if is_hollow else colour, edge)
        self._shapes.append(transformed(shape_at_origin, translation(*at)))

    def whisker(self, ends: Iterable[Point], colour: str = INK) -> None:
        """An interval, level or upright."""
        start, end = ends
        dx, dy = (0, 0.7) if start[1] == end[1] else (0.7, 0)
        caps = [[(x - dx, y - dy), (x + dx, y + dy)] for x, y in (start, end)]
        self.lines([[start, end], *caps] if start != end else [], Stroke(colour, 0.22))

    def _spans(self, text: str) -> tuple[Span, ...]:
        """Only what a designer has typed for print has markup."""
        return (
            self._renderer.spans(text, text.place)
            if isinstance(text, Cell)
            else (Span(translated(text)),)
        )


def _hatching(box: Box, degrees: float, step: float) -> list[Line]:
    (x, y), reach = box.centre, math.hypot(*box.size) / 2
    dx, dy = math.cos(math.radians(degrees)), -math.sin(math.radians(degrees))
    half = int((abs(dy) * box.width + abs(dx) * box.height) / 2 / step) + 1
    middles = ((x - dy * step * n, y + dx * step * n) for n in range(-half, half + 1))
    return [
        [(a - dx * reach, b - dy * reach), (a + dx * reach, b + dy * reach)] for a, b in middles
    ]
