"""Marks that show on paper what a finding is about. The red ones are for a forced build."""

from generator.drawing.svg import paths
from generator.drawing.svg.shapes import Shape, art
from generator.geometry import Box, Size
from generator.model.face import Art

RED = "#e00000"
_LINE = f'fill="none" stroke="{RED}" stroke-width="0.4"'
_FRAME = 'fill="none" stroke="#8c8882" stroke-width="0.25" stroke-dasharray="1.2 0.8"'
_CORNER = 3


def overflow_mark(box: Box, size: Size) -> Art:
    """A frame around the text's box, with a flag in the corner where the text runs out."""
    side = min(_CORNER, *box.size)
    flag = [(box.right, box.bottom), (box.right - side, box.bottom), (box.right, box.bottom - side)]
    flag_path = paths.polyline(flag, closed=True)
    return art((Shape(paths.rectangle(box), _LINE), Shape(flag_path, f'fill="{RED}"')), size)


def missing_mark(box: Box) -> Art:
    """A crossed box in place of what could not be drawn."""
    return _crossed(box, _LINE)


def empty_frame(box: Box) -> Art:
    """In place of a picture that is not fetched. It is pale, since the piece is played with."""
    return _crossed(box.grown(-min(box.size) * 0.06), _FRAME)


def _crossed(box: Box, paint: str) -> Art:
    down = paths.polyline([(box.x, box.y), (box.right, box.bottom)], closed=False)
    up = paths.polyline([(box.x, box.bottom), (box.right, box.y)], closed=False)
    size = Size(max(box.right, 1), max(box.bottom, 1))
    return art((Shape(paths.rectangle(box) + down + up, paint),), size)
