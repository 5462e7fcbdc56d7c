"""Marks that show on paper what a finding is about. The red ones are for a forced build."""

from generator.drawing import paths
from generator.geometry import Box, Size
from generator.model.face import Art, Shape, Stroke

RED = "#e00000"
_LINE = Stroke(RED, 0.4)
_FRAME = Stroke("#8c8882", 0.25, dashes=(1.2, 0.8))
_CORNER = 3


def overflow_mark(box: Box, size: Size) -> Art:
    """A frame around the text's box, with a flag in the corner where the text runs out."""
    side = min(_CORNER, *box.size)
    flag = [(box.right, box.bottom), (box.right - side, box.bottom), (box.right, box.bottom - side)]
    frame = Shape(paths.rectangle(box), stroke=_LINE, notation="plain")
    return Art((frame, Shape(paths.polylines([flag], closed=True), RED)), size)


def missing_mark(box: Box) -> Art:
    """A crossed box in place of what could not be drawn."""
    return _crossed(box, _LINE)


def empty_frame(box: Box) -> Art:
    """In place of a picture that is not fetched. It is pale, since the piece is played with."""
    return _crossed(box.grown(-min(box.size) * 0.06), _FRAME)


def _crossed(box: Box, stroke: Stroke) -> Art:
    down, up = [(box.x, box.y), (box.right, box.bottom)], [(box.x, box.bottom), (box.right, box.y)]
    path = paths.joined([paths.rectangle(box), paths.polylines([down, up])])
    size = Size(max(box.right, 1), max(box.bottom, 1))
    return Art((Shape(path, stroke=stroke, notation="plain"),), size)
