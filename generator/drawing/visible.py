"""How far what a picture shows reaches, without its transparent margins."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import groupby

from PIL import Image

from generator.drawing import paths
from generator.drawing.layers import extent
from generator.drawing.svg.letters import letters
from generator.geometry import Box, Size, around, corners, shared
from generator.model.face import Art, Layer, Picture, Pixels, Shape, Text, transformed

WHOLE = Box(0, 0, 1, 1)
_FINE, _COARSE = 1024, 512
"""Pixels along a copy to look at. In a drawing they are often a blur, which is slow to draw."""
_FAINT = 1 / 8
"""Of the picture's strongest opacity: what an eraser leaves behind."""
_SPECK = 0.001
"""Of all that shows."""


def visible_area(layers: Iterable[Layer]) -> Box | None:
    """On the face. None if nothing shows."""
    points = []
    for layer in layers:
        clips = [paths.bounds(clip.path, clip.transform) for clip in layer.clips]
        for area in _areas(layer):
            if min((shown := reduce(shared, clips, area)).size) > 0:
                points += corners(shown)
    return around(points) if points else None


def _areas(layer: Layer) -> Iterator[Box]:
    if isinstance(layer, Text):
        yield from (paths.bounds(letter.outline, letter.transform) for letter in letters(layer))
    elif isinstance(layer, Art):
        shown = (shape for shape in layer.shapes if _opacity(shape) * layer.opacity > 0.02)
        yield from (extent(transformed(shape, layer.transform)) for shape in shown)
    elif isinstance(layer, Picture) and (part := solid_part(layer.pixels, layer.box.size, _COARSE)):
        (x, y, width, height), whole = part, layer.box
        box = Box(x * whole.width, y * whole.height, width * whole.width, height * whole.height)
        yield extent(layer._replace(box=box.moved(whole.x, whole.y)))


def _opacity(shape: Shape) -> float:
    return max(shape.fill_opacity if shape.fill else 0, shape.stroke.opacity if shape.stroke else 0)


def opacity_of(pixels: Pixels, shape: Size, longest: int = _COARSE) -> Image.Image | None:
    """A small copy of its alpha channel, if any of it is see-through."""
    sides = pixels.size or tuple(side * longest / max(shape) for side in shape)
    width, height = (max(round(side * min(longest / max(sides), 1)), 1) for side in sides)
    image = pixels.image((width, height))
    alpha = image.getchannel("A") if image.mode == "RGBA" else None
    return alpha if alpha and any(alpha.histogram()[:255]) else None


@lru_cache(maxsize=64)
def solid_part(pixels: Pixels, shape: Size, longest: int = _FINE) -> Box | None:
    """In shares of the picture's sides. `WHOLE` itself if it has no transparency."""
    if (alpha := opacity_of(pixels, shape, longest)) is None:
        return WHOLE
    strongest = max(level for level, count in enumerate(alpha.histogram()) if count)
    if not strongest:
        return None
    solid = alpha.point(lambda level: level * (level > strongest * _FAINT)).convert("F")
    (left, right), (top, bottom) = (
        _span(memoryview(solid.resize(size, Image.Resampling.BOX).tobytes()).cast("f").tolist())
        for size in ((alpha.width, 1), (1, alpha.height))
    )
    return Box(left, top, right - left, bottom - top)


def _span(amounts: Sequence[float]) -> tuple[float, float]:
    """Where they start and end, as shares. A speck that lies apart does not count."""
    runs = [list(run) for _, run in groupby(range(len(amounts)), lambda i: amounts[i] > 0)]
    least = sum(amounts) * _SPECK
    kept = [run for run in runs if sum(amounts[index] for index in run) >= least]
    return kept[0][0] / len(amounts), (kept[-1][-1] + 1) / len(amounts)
