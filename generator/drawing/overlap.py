"""Whether a shape or a picture puts ink into a box. In doubt, it does so in part."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from generator.drawing import paths
from generator.drawing.layers import Drawable, extent
from generator.geometry import MM_PER_PT, Box, Matrix, Point, around, corners, scale_of
from generator.model.face import Art, Path, Picture, Shape, Text, transformed
from generator.typeset.estimate import text_extent

Cover = Literal["none", "part", "all"]


def parts(item: Drawable) -> Iterator[Shape | Picture | Text]:
    """An `Art` as its shapes, each placed on the face."""
    if not isinstance(item, Art):
        yield item
        return
    for shape in item.shapes:
        placed = transformed(shape, item.transform)._replace(clips=item.clips)
        yield placed._replace(fill_opacity=shape.fill_opacity * item.opacity)


def area_of(item: Drawable) -> Box:
    """On the face: about where its ink is."""
    if isinstance(item, Text):
        return around(corners(text_extent(item), item.transform))
    if isinstance(item, Art):
        return around(corner for part in parts(item) for corner in corners(area_of(part)))
    return extent(item)


def cover(item: Shape | Picture | Text, box: Box) -> Cover:
    """ "all" only for the fill of a shape, where no line of it runs."""
    if not area_of(item).overlaps(box):
        return "none"
    if not isinstance(item, Shape):
        return "part"
    reach = item.stroke.width * scale_of(item.transform) / 2 if item.stroke else 0
    found = _cover(item.path, item.transform, item.even_odd, box.grown(reach))
    if found == "all" and not item.fill:
        return "none"
    by_clips = [_cover(clip.path, clip.transform, clip.even_odd, box) for clip in item.clips]
    if "none" in by_clips:
        return "none"
    return "part" if found == "all" and "part" in by_clips else found


def _cover(path: Path, matrix: Matrix, even_odd: bool, box: Box) -> Cover:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    winding = 0
    for (x0, y0), (x1, y1) in _edges(path, matrix):
        if (y0 < top and y1 < top) or (y0 > bottom and y1 > bottom) or (x0 < left and x1 < left):
            continue
        if x0 <= right or x1 <= right:
            return "part"
        if (y0 <= top) != (y1 <= top):
            winding += 1 if y1 > y0 else -1
    return "all" if (winding % 2 if even_odd else winding) else "none"


@lru_cache(maxsize=1024)
def _edges(path: Path, matrix: Matrix) -> list[tuple[Point, Point]]:
    return [edge for loop in paths.flattened(path, matrix) for edge in pairwise([*loop, loop[0]])]


def is_copy(text: Text, other: Text) -> bool:
    """Whether two texts of the same words lie as a text and its shadow do."""
    apart = math.dist(area_of(text).centre, area_of(other).centre)
    is_alike = (text.runs[0].colour, text.opacity) == (other.runs[0].colour, other.opacity)
    return apart < text.runs[0].points * MM_PER_PT / (5 if is_alike else 3)
