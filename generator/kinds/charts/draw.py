"""Any chart → its faces."""

from dataclasses import replace

from generator.geometry import Size, translation
from generator.kinds.charts.bars import bar_faces
from generator.kinds.charts.canvas import Canvas
from generator.kinds.charts.columns import column_face, labels_fit_below
from generator.kinds.charts.data import Abreast, Chart, HeatMap, Plot
from generator.kinds.charts.heat_map import map_face
from generator.model.face import Face, transformed

_BETWEEN = 8
_NARROWEST_ABREAST = 65


def chart_faces(chart: Chart, canvas: Canvas, tallest: float) -> list[Face]:
    """Each is as wide as the canvas. A page may end between two of them."""
    if isinstance(chart, Abreast):
        return _abreast(chart, canvas, tallest)
    *faces, last = _bare_faces(chart, canvas, tallest)
    if chart.note:
        note = canvas.wrapped(chart.note, canvas.width, canvas.small)
        below = canvas.finished(canvas.put(note, 0, last.size.height + 1))
        last = Face(below.size, last.layers + below.layers)
    return [*faces, last]


def _bare_faces(chart: Plot | HeatMap, canvas: Canvas, tallest: float) -> list[Face]:
    if isinstance(chart, HeatMap):
        return [map_face(chart, canvas, tallest)]
    if chart.form == "columns" and not labels_fit_below(chart, canvas):
        chart = replace(chart, form="bars", stacked=True)
    if chart.form == "bars":
        return list(bar_faces(chart, canvas, tallest))
    return [column_face(replace(chart, height=min(chart.height, 0.7 * tallest)), canvas)]


def _abreast(row: Abreast, canvas: Canvas, tallest: float) -> list[Face]:
    pitch = (canvas.width + _BETWEEN) / len(row.charts)
    if pitch - _BETWEEN >= _NARROWEST_ABREAST:
        each = [chart_faces(c, canvas.narrowed(pitch - _BETWEEN), tallest) for c in row.charts]
        if all(len(faces) == 1 for faces in each):
            size = Size(canvas.width, max(face.size.height for (face,) in each))
            moves = (translation(index * pitch, 0) for index in range(len(each)))
            placed = zip(each, moves, strict=True)
            return [Face(size, tuple(transformed(x, by) for (f,), by in placed for x in f.layers))]
    return [face for chart in row.charts for face in chart_faces(chart, canvas, tallest)]
