"""Shapes and layers: where they lie, and how runs of shapes become `Art`."""

from collections.abc import Iterable
from itertools import groupby

from generator.drawing import paths
from generator.geometry import IDENTITY, Box, Matrix, Size, around, corners, scale_of, shared
from generator.model.face import (
    Art,
    Layer,
    Paint,
    Picture,
    Shape,
    Text,
    transformed,
)

Drawable = Shape | Layer


def layers(items: Iterable[Drawable], size: Size) -> list[Layer]:
    """Neighbouring shapes with the same clips make one `Art`. Text without runs only parts them."""
    found: list[Layer] = []
    for clips, run in groupby(items, lambda item: item.clips if type(item) is Shape else None):
        if clips is None:
            found += (item for item in run if not isinstance(item, Shape) and item != Text(()))
        else:
            shapes = [item for item in run if isinstance(item, Shape)]
            bare = [shape._replace(clips=()) for shape in shapes] if clips else shapes
            found.append(Art(tuple(bare), size, clips=clips))
    return found


def all_transformed(items: list[Layer], matrix: Matrix) -> list[Layer]:
    return items if matrix == IDENTITY else [transformed(layer, matrix) for layer in items]


def plain_colour(paint: Paint) -> str:
    """The paint itself, or a colour to stand in for it."""
    return paint if isinstance(paint, str) else paint.stops[0].colour


def extent(item: Shape | Art | Picture) -> Box:
    """On the face."""
    if isinstance(item, Shape):
        reach = item.stroke.width / 2 if item.stroke else 0
        area = paths.bounds(item.path, item.transform).grown(reach * scale_of(item.transform))
    elif isinstance(item, Art):
        area = around(corners(Box(0, 0, *item.size), item.transform))
    else:
        area = around(corners(shared(item.box, item.clip or item.box), item.transform))
    for clip in item.clips:
        area = shared(area, paths.bounds(clip.path, clip.transform))
    return area
