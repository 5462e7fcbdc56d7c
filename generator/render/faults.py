"""Red marks that show on paper what a finding is about, for a build that is forced."""

from generator.geometry import Box, Size
from generator.model.face import Art
from generator.render.svg import paths
from generator.render.svg.shapes import Shape, art

RED = "#e00000"
_LINE = f'fill="none" stroke="{RED}" stroke-width="0.4"'
_CORNER = 3


def overflow_mark(box: Box, size: Size) -> Art:
    """A frame around the text's box, with a flag in the corner where the text runs out."""
    side = min(_CORNER, *box.size)
    flag = [(box.right, box.bottom), (box.right - side, box.bottom), (box.right, box.bottom - side)]
    flag_path = paths.polyline(flag, closed=True)
    return art((Shape(paths.rectangle(box), _LINE), Shape(flag_path, f'fill="{RED}"')), size)


def missing_mark(box: Box) -> Art:
    """A crossed box in place of what could not be drawn."""
    down = paths.polyline([(box.x, box.y), (box.right, box.bottom)], closed=False)
    up = paths.polyline([(box.x, box.bottom), (box.right, box.y)], closed=False)
    size = Size(max(box.right, 1), max(box.bottom, 1))
    return art((Shape(paths.rectangle(box) + down + up, _LINE),), size)
