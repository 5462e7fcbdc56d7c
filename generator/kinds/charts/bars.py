"""Level bars or dots: a row for each label, and a panel for each series."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.geometry import Box
from generator.kinds.charts.axis import Axis, axis_for, totals
from generator.kinds.charts.canvas import BASE, GRID, MARK, QUIET, Canvas, corners, dark
from generator.kinds.charts.data import Line, Plot, Series, Swatch, Value
from generator.model.colour import INK, WHITE
from generator.model.face import Face
from generator.typeset.textbox import TextBlock

_GAP = 2
_BETWEEN_PANELS = 6
_NARROWEST_PANEL = 40
_WIDEST_LABELS = 0.38
"""Of the chart's width."""
_AROUND_ROWS = 30
"""Room for the title, the key and the scale."""


class _Row(NamedTuple):
    label: int
    """Which; -1 for a heading."""
    lines: list[TextBlock]
    height: float


class _Panel(NamedTuple):
    series: Sequence[Series]
    """Several lie end to end."""
    axis: Axis
    left: float
    width: float
    """Of the bars."""
    figures_end: float

    def x(self, amount: float) -> float:
        return self.left + self.width * self.axis.share(amount)


def bar_faces(plot: Plot, canvas: Canvas, tallest: float) -> Iterator[Face]:
    """Several, if the panels do not fit side by side or the rows on one page."""
    indent = min(canvas.widest(plot.labels, canvas.plain) + 0.1, canvas.width * _WIDEST_LABELS)
    rows = list(_rows(plot, canvas, indent))
    groups = [plot.series] if plot.stacked else [[series] for series in plot.series]
    most = max(1, int((canvas.width - indent) / _NARROWEST_PANEL))
    abreast, title = math.ceil(len(groups) / math.ceil(len(groups) / most)), plot.title
    for start in range(0, len(groups), abreast):
        scaled_with = groups if plot.one_scale else []
        panels = _panels(
            groups[start : start + abreast], scaled_with, canvas, indent + _GAP, abreast
        )
        for part in _parts(rows, max(tallest - _AROUND_ROWS, _AROUND_ROWS)):
            yield _face(title, part, panels, canvas)
            title = ""


def stack_swatches(series: Sequence[Series], canvas: Canvas) -> list[Swatch]:
    look = canvas.look
    return [look.swatch(each.colour or look.colour(i), i) for i, each in enumerate(series)]


def stack_key(series: Sequence[Series], canvas: Canvas, y: float) -> float:
    pairs = zip(stack_swatches(series, canvas), series, strict=True)
    return canvas.key([(canvas.sample(s), each.name) for s, each in pairs if series[1:]], y)


def own_swatch(value: Value, usual: Swatch, canvas: Canvas) -> Swatch:
    swatch = canvas.look.swatch(value.colour) if value.colour else usual
    return swatch._replace(colour=WHITE) if value.is_faint else swatch


def _rows(plot: Plot, canvas: Canvas, indent: float) -> Iterator[_Row]:
    for index, label in enumerate(plot.labels):
        if index in plot.headings:
            lines = canvas.wrapped(plot.headings[index], indent, canvas.bold)
            yield _Row(-1, lines, sum(line.height for line in lines) + 1.8)
        lines = canvas.wrapped(label, indent, canvas.plain)
        yield _Row(index, lines, max(sum(line.height for line in lines) + 1, 1.65 * canvas.em))


def _parts(rows: list[_Row], tallest: float) -> Iterator[list[_Row]]:
    """Of about one height."""
    whole = sum(row.height for row in rows)
    each, used = whole / math.ceil(whole / tallest), 0.0
    part: list[_Row] = []
    for row in rows:
        if part and used + row.height / 2 > each and part[-1].label >= 0:
            yield part
            part, used = [], used - each
        part.append(row)
        used += row.height
    yield part


def _panels(
    shown: Sequence[Sequence[Series]],
    scaled_with: Sequence[Sequence[Series]],
    canvas: Canvas,
    left: float,
    abreast: int,
) -> list[_Panel]:
    pitch, panels = (canvas.width - left + _BETWEEN_PANELS) / abreast, []
    for index, group in enumerate(shown):
        alike = [other for other in scaled_with if other[0].unit == group[0].unit] or [group]
        values = [value for other in alike for value in totals(other)]
        scaled = [series for other in alike for series in other]
        axis = axis_for(scaled, 2, stacked=len(group) > 1)
        figures = canvas.widest(map(axis.figure, values), canvas.bold)
        intervals = canvas.widest(map(axis.interval, values), canvas.small)
        width = max(
            pitch - _BETWEEN_PANELS - figures - intervals - _GAP * (1.5 + bool(intervals)), 5
        )
        least_steps = 6 if axis.unit == "points" else 4
        axis = axis_for(scaled, max(least_steps, min(6, int(width / 11))), stacked=len(group) > 1)
        x = left + index * pitch
        panels.append(_Panel(group, axis, x, width, x + width + 1.5 * _GAP + figures))
    return panels


def _face(title: str, rows: Sequence[_Row], panels: Sequence[_Panel], canvas: Canvas) -> Face:
    top = y = stack_key(panels[0].series, canvas, canvas.title(title))
    room = (panels[1].left - _GAP if panels[1:] else canvas.width) - panels[0].left
    for panel in (panel for panel in panels if len(panel.series) == 1 and panel.series[0].name):
        name = canvas.wrapped(panel.series[0].name, room, canvas.plain._replace(colour=QUIET))
        top = max(top, canvas.put(name, panel.left, y) + 1)
    middles: dict[int, float] = {}
    y = top
    for row in rows:
        spare = row.height - sum(line.height for line in row.lines)
        canvas.put(row.lines, 0, y + (spare if row.label < 0 else spare / 2))
        middles |= {row.label: y + row.height / 2} if row.label >= 0 else {}
        y += row.height
    for panel in panels:
        _scale(panel, top, y, canvas)
        if panel.series[0].as_dots:
            ends = panel.left, panel.left + panel.width
            canvas.lines(([(x, middle) for x in ends] for middle in middles.values()), GRID)
        _bars(panel, middles, canvas)
        if (mark := panel.series[0].mark) is not None:
            canvas.lines([[(panel.x(mark), top), (panel.x(mark), y)]], MARK)
        _values(panel, middles, canvas)
    return canvas.finished(y + 1.5 * canvas.em)


def _scale(panel: _Panel, top: float, bottom: float, canvas: Canvas) -> None:
    ticks = panel.axis.ticks
    canvas.lines(([(panel.x(tick), top), (panel.x(tick), bottom)] for tick in ticks), GRID)
    if panel.series[0].mark != 0:
        canvas.lines([[(panel.x(0), top), (panel.x(0), bottom)]], BASE)
    widest = canvas.widest(map(panel.axis.label, ticks), canvas.small)
    every = math.ceil((widest + 1.5) * (len(ticks) - 1) / panel.width)
    for tick in ticks[ticks.index(0) % every :: every]:
        at = max(panel.x(tick), widest / 2), bottom + 0.8 * canvas.em
        canvas.text(panel.axis.label(tick), at, canvas.small, "centre")


def _bars(panel: _Panel, middles: dict[int, float], canvas: Canvas) -> None:
    rings: dict[Swatch, list[Line]] = defaultdict(list)
    swatches, thickness = stack_swatches(panel.series, canvas), 1.1 * canvas.em
    for label, y in middles.items():
        start = 0.0
        for series, swatch in zip(panel.series, swatches, strict=True):
            if (value := series.values[label]) and value.amount and not series.as_dots:
                left, right = sorted(map(panel.x, (start, start + value.amount)))
                bar = Box(left, y - thickness / 2, right - left, thickness)
                rings[own_swatch(value, swatch, canvas)].append(corners(bar))
                start += value.amount
    for swatch, bars in rings.items():
        canvas.areas(bars, swatch)


def _values(panel: _Panel, middles: dict[int, float], canvas: Canvas) -> None:
    series, values = panel.series[0], totals(panel.series)
    for label, y in middles.items():
        if not any(each.values[label] for each in panel.series):
            continue
        value = values[label]
        if value.interval:
            ends = ((panel.x(end), y) for end in value.interval)
            canvas.whisker(ends, QUIET if value.is_faint else INK)
        if value.mark is not None:
            x, reach = panel.x(value.mark), 0.75 * canvas.em
            canvas.lines([[(x, y - reach), (x, y + reach)]], MARK._replace(dashes=(0.7, 0.45)))
        if series.as_dots:
            colour = dark(value.colour or series.colour or canvas.look.accent)
            canvas.marker((panel.x(value.amount), y), colour, is_hollow=value.is_faint)
        style = canvas.plain if value.is_faint else canvas.bold
        canvas.text(panel.axis.figure(value), (panel.figures_end, y), style, "right")
        canvas.text(panel.axis.interval(value), (panel.figures_end + 0.7 * _GAP, y), canvas.small)
