"""Upright columns and lines, over labels that stand in a row."""

import math
from collections import defaultdict
from functools import partial
from itertools import groupby
from typing import NamedTuple

from generator.geometry import Box, Point
from generator.kinds.charts.axis import Axis, axis_for, totals
from generator.kinds.charts.bars import own_swatch, stack_key, stack_swatches
from generator.kinds.charts.canvas import BASE, GRID, MARK, Canvas, corners, dark
from generator.kinds.charts.data import Line, Plot, Series, Swatch
from generator.model.colour import WHITE, mix
from generator.model.face import Face, Stroke

_WIDEST_COLUMN = 18
_ROOM_FOR_SCALE = 10
_ROOM_FOR_MARKER = 3.5
_APART = 1.4
_DASHES = ((), (1.8, 0.9), (0.5, 0.7), (2.4, 0.7, 0.5, 0.7))
_FAINT = Stroke("#b5b1aa", 0.2)


class _Frame(NamedTuple):
    area: Box
    axis: Axis
    slot: float

    def at(self, label: int, amount: float) -> Point:
        x = self.area.x + (label + 0.5) * self.slot
        return x, self.area.bottom - self.area.height * self.axis.share(amount)


def labels_fit_below(plot: Plot, canvas: Canvas) -> bool:
    """Of numbers, some may be left out. Of names, none."""
    slot = (canvas.width - _ROOM_FOR_SCALE) / len(plot.labels)
    names = (label for label in plot.labels if not any(map(str.isdigit, label)) or label[8:])
    return all(canvas.widths(name, canvas.plain)[0] < slot - 0.5 for name in names)


def column_face(plot: Plot, canvas: Canvas) -> Face:
    top, is_lines = canvas.title(plot.title), plot.form == "lines"
    named = [series for series in plot.series if not series.is_faint]
    if is_lines:
        entries = [(partial(_line_sample, canvas, s, i), s.name) for i, s in enumerate(named)]
        top = canvas.key([entry for entry in entries if entry[1]], top)
    else:
        top = stack_key(plot.series, canvas, top)
    axis = axis_for(plot.series, max(2, min(6, int(plot.height / 6))), stacked=not is_lines)
    left = canvas.widest(map(axis.label, axis.ticks), canvas.small) + 1.5
    slot = (canvas.width - left) / len(plot.labels)
    top += canvas.em * ((0.4 if is_lines else 1.3) + 1.1 * bool(plot.singled_out))
    frame = _Frame(Box(left, top, slot * len(plot.labels), plot.height), axis, slot)
    _single_out(plot, frame, canvas)
    _scale(frame, canvas)
    if is_lines:
        for series in (series for series in plot.series if series.is_faint):
            canvas.lines(_stretches(series, frame), _FAINT)
        for index, series in reversed(list(enumerate(named))):
            # A little apart, so that equal values do not hide each other.
            aside = (index - (len(named) - 1) / 2) * min(_APART, frame.slot / 3 / len(named))
            _line(series, index, frame._replace(area=frame.area.moved(aside, 0)), canvas)
    else:
        _columns(plot, frame, canvas)
    if (mark := plot.series[0].mark) is not None:
        canvas.lines([_across(frame, mark)], MARK)
    return canvas.finished(_labels(plot, frame, canvas))


def _across(frame: _Frame, amount: float) -> Line:
    y = frame.at(0, amount)[1]
    return [(frame.area.x, y), (frame.area.right, y)]


def _scale(frame: _Frame, canvas: Canvas) -> None:
    canvas.lines((_across(frame, tick) for tick in frame.axis.ticks), GRID)
    canvas.lines([_across(frame, 0)], BASE)
    for tick in frame.axis.ticks:
        at = frame.area.x - 1.2, frame.at(0, tick)[1]
        canvas.text(frame.axis.label(tick), at, canvas.small, "right")


def _single_out(plot: Plot, frame: _Frame, canvas: Canvas) -> None:
    if not plot.singled_out:
        return
    (label, words), area, accent = plot.singled_out, frame.area, canvas.look.accent
    x, width = frame.at(label, 0)[0], min(frame.slot, 8)
    top = area.y - canvas.em * (0.2 if plot.form == "lines" else 1.1)
    tint = WHITE if canvas.look.low_ink else mix(accent, WHITE, 0.1)
    band = corners(Box(x - width / 2, top, width, area.bottom - top))
    canvas.areas([band], Swatch(tint), Stroke(mix(accent, WHITE, 0.3), 0.15))
    style = canvas.bold._replace(colour=accent)
    half = canvas.widest([words], style) / 2
    at = max(min(x, canvas.width - half), half), top - 0.7 * canvas.em
    canvas.text(words, at, style, "centre")


def _labels(plot: Plot, frame: _Frame, canvas: Canvas) -> float:
    """Gives where the chart ends."""
    style, top = canvas.plain._replace(align="centre"), frame.area.bottom + 0.8
    longest = max(canvas.widths(label, style)[0] for label in plot.labels)
    needed = math.ceil((longest + (1.2 if longest > frame.slot - 0.5 else 0)) / frame.slot)
    every = next((step for step in (1, 2, 5, 10, 20, 50) if step >= needed), needed)
    room, bottom = every * frame.slot, top
    for index, label in list(enumerate(plot.labels))[::every]:
        half = min(canvas.widths(label, style)[1], room) / 2 + 0.01
        x = max(min(frame.at(index, 0)[0], canvas.width - half), half)
        bottom = max(bottom, canvas.put(canvas.wrapped(label, 2 * half, style), x - half, top))
    caption = canvas.wrapped(plot.axis, frame.area.width, canvas.small._replace(align="centre"))
    return canvas.put(caption, frame.area.x, bottom + 0.5)


def _columns(plot: Plot, frame: _Frame, canvas: Canvas) -> None:
    rings: dict[Swatch, list[Line]] = defaultdict(list)
    width, tops = min(frame.slot * 0.72, _WIDEST_COLUMN), [0.0] * len(plot.labels)
    for series, swatch in zip(plot.series, stack_swatches(plot.series, canvas), strict=True):
        for label, value in enumerate(series.values):
            if value and value.amount:
                x, low = frame.at(label, tops[label])
                tops[label] += value.amount
                high = frame.at(label, tops[label])[1]
                column = corners(Box(x - width / 2, high, width, low - high))
                rings[own_swatch(value, swatch, canvas)].append(column)
    for swatch, columns in rings.items():
        canvas.areas(columns, swatch)
    values = totals(plot.series)
    figures = [frame.axis.figure(value) if value.amount else "" for value in values]
    style = canvas.bold._replace(points=canvas.small.points)
    has_room = canvas.widest(figures, style) < frame.slot - 0.3
    for label, value in enumerate(values):
        if value.interval and value.amount:
            canvas.whisker(frame.at(label, end) for end in value.interval)
        x, y = frame.at(label, max(0, value.amount, *(value.interval or ())))
        canvas.text(figures[label] * has_room, (x, y - 0.6 * canvas.em), style, "centre")


def _stroke(canvas: Canvas, series: Series, index: int) -> tuple[str, Stroke]:
    colour = dark(series.colour or canvas.look.colour(index))
    return colour, Stroke(colour, 0.45, _DASHES[index % len(_DASHES)], join="round")


def _line_sample(canvas: Canvas, series: Series, index: int, box: Box) -> None:
    (colour, stroke), y = _stroke(canvas, series, index), box.centre[1]
    canvas.lines([[(box.x, y), (box.right, y)]], stroke)
    canvas.marker(box.centre, colour, index, is_hollow=index % 2 == 1)


def _stretches(series: Series, frame: _Frame) -> list[Line]:
    """A line is broken where a value is missing."""
    runs = groupby(enumerate(series.values), key=lambda pair: pair[1] is None)
    return [[frame.at(label, value.amount) for label, value in run if value] for _, run in runs]


def _line(series: Series, index: int, frame: _Frame, canvas: Canvas) -> None:
    colour, stroke = _stroke(canvas, series, index)
    canvas.lines(_stretches(series, frame), stroke)
    for label, value in list(enumerate(series.values))[:: math.ceil(_ROOM_FOR_MARKER / frame.slot)]:
        if value and value.interval:
            canvas.whisker((frame.at(label, end) for end in value.interval), colour)
        if value:
            canvas.marker(frame.at(label, value.amount), colour, index, is_hollow=index % 2 == 1)
