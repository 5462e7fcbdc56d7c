"""Painted paths, and how runs of them become `Art` layers."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from generator.drawing.svg import paths
from generator.drawing.svg.values import around, corners, scale_of, shared, written, written_matrix
from generator.geometry import IDENTITY, Box, Matrix, Size
from generator.model.face import Art, Clip, Layer, Picture, Text, transformed


class Shape(NamedTuple):
    path: str
    paint: str
    """SVG attributes."""
    transform: Matrix = IDENTITY
    reach: float = 0
    """How far its stroke reaches past the path."""
    gradient: str = ""
    """The element that `paint` refers to."""
    clips: tuple[Clip, ...] = ()


Item = Shape | Layer


def moved(item: Item, outer: Matrix) -> Item:
    if not isinstance(item, Shape):
        return transformed(item, outer)
    clips = tuple(clip._replace(transform=outer @ clip.transform) for clip in item.clips)
    return item._replace(transform=outer @ item.transform, clips=clips)


def clipped(items: Iterable[Item], clip: Clip) -> list[Item]:
    return [item._replace(clips=(*item.clips, clip)) for item in items]


def extent(item: Shape | Art | Picture) -> Box:
    """On the face."""
    if isinstance(item, Shape):
        area = paths.bounds(item.path, item.transform).grown(item.reach * scale_of(item.transform))
    elif isinstance(item, Art):
        area = around(corners(Box(0, 0, *item.size), item.transform))
    else:
        area = around(corners(shared(item.box, item.clip or item.box), item.transform))
    for clip in item.clips:
        area = shared(area, paths.bounds(clip.path, clip.transform))
    return area


def text_extent(text: Text) -> Box:
    """In the layer's own millimetres: about where the ink is."""
    points = []
    for run in text.runs:
        size = run.points * 25.4 / 72
        width = run.advance * size / 1000
        below = 0 if set("gjpqy,;()").isdisjoint(run.text) else 0.2
        points += [(run.x, run.y - 0.66 * size), (run.x + width, run.y + below * size)]
    return around(points)


@lru_cache(maxsize=4096)
def run_inks(text: Text) -> list[Box]:
    """On the face: for each run, a box that holds its accents and swashes too."""
    inks = (text_extent(Text((run,))).grown(run.points / 5) for run in text.runs)
    return [around(corners(ink, text.transform)) for ink in inks]


def placed(matrix: Matrix, attribute: str = "transform") -> str:
    return "" if matrix == IDENTITY else f' {attribute}="matrix({written_matrix(matrix)})"'


def markup(shape: Shape) -> str:
    return f'<path d="{shape.path}" {shape.paint}{placed(shape.transform)}/>'


@lru_cache(maxsize=1024)
def art(shapes: tuple[Shape, ...], size: Size) -> Art:
    """The shapes must share their clips."""
    gradients = "".join(dict.fromkeys(shape.gradient for shape in shapes))
    view = f"0 0 {written(size.width)} {written(size.height)}"
    body = (f"<defs>{gradients}</defs>" if gradients else "") + "".join(map(markup, shapes))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{body}</svg>'
    return Art(svg, size, clips=shapes[0].clips)


def layers(items: Iterable[Item], size: Size) -> list[Layer]:
    found: list[Layer] = []
    for clips, run in groupby(items, lambda item: item.clips if type(item) is Shape else None):
        if clips is None:
            found += run  # type: ignore[arg-type]
        else:
            found.append(art(tuple(run), size))
    return found
