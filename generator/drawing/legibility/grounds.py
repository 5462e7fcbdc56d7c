"""How light and how opaque art is within a box, without drawing it."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from generator.drawing import paths
from generator.drawing.layers import Drawable
from generator.drawing.overlap import cover
from generator.geometry import (
    Box,
    around,
    corners,
    fitting,
    inverse,
    shared,
)
from generator.model.colour import lightness
from generator.model.face import Picture, Pixels, Shape, Text

_THUMBNAIL = 200

Part = Shape | Picture | Text


class Ground(NamedTuple):
    """The range of lightness and of opacity with which something lies in a box."""

    darkest: float
    lightest: float
    thinnest: float
    thickest: float

    def over(self, darkest: float, lightest: float) -> tuple[float, float]:
        shares = (self.thinnest, self.thickest)
        return (
            min(share * self.darkest + (1 - share) * darkest for share in shares),
            max(share * self.lightest + (1 - share) * lightest for share in shares),
        )


def tones_of(shape: Shape) -> tuple[float, float, float]:
    """Its darkest and lightest colour, and its opacity."""
    paints = [paint for paint in (shape.fill, shape.stroke and shape.stroke.paint) if paint]
    colours = [
        c for p in paints for c in ([p] if isinstance(p, str) else [s.colour for s in p.stops])
    ]
    tones = list(map(lightness, colours)) or [1]
    return min(tones), max(tones), shape.fill_opacity


def ground_of(part: Part, box: Box) -> Ground | None:
    """None if it leaves the box clear."""
    if isinstance(part, Text) or (share := cover(part, box)) == "none":
        return None
    if isinstance(part, Shape):
        if share == "all":
            darkest, lightest, opacity = tones_of(part._replace(stroke=None))
            return Ground(darkest, lightest, opacity, opacity)
        darkest, lightest, opacity = tones_of(part)
        return Ground(darkest, lightest, 0, 1 if part.stroke else opacity)
    small = _thumbnail(part.pixels)
    onto = fitting(part.box, Box(0, 0, *small.size), "none") @ inverse(part.transform)
    seen = shared(around(corners(box, onto)), Box(0, 0, *small.size))
    patch = small.crop((int(seen.x), int(seen.y), math.ceil(seen.right), math.ceil(seen.bottom)))
    if not (min(patch.size) and (alpha := patch.getchannel("A")).getbbox()):
        return None
    levels = [
        level / 255 for level, count in enumerate(patch.getchannel("L").histogram(alpha)) if count
    ]
    shares = [level / 255 * part.opacity for level, count in enumerate(alpha.histogram()) if count]
    frame = Shape(paths.rectangle(shared(part.box, part.clip or part.box)), "#000000")
    is_whole = cover(frame._replace(transform=part.transform, clips=part.clips), box) == "all"
    return Ground(levels[0], levels[-1], shares[0] if is_whole else 0, shares[-1])


@lru_cache(maxsize=32)
def _small(pixels: Pixels) -> Image.Image:
    return pixels.image((_THUMBNAIL, _THUMBNAIL))


@lru_cache(maxsize=32)
def _thumbnail(pixels: Pixels) -> Image.Image:
    return _small(pixels).convert("RGBA").convert("LA")


@dataclass(frozen=True)
class _Coarse:
    """Around a text only a picture's tones matter, and they are unpacked or drawn once."""

    original: Pixels
    digest = ""
    size = (_THUMBNAIL, _THUMBNAIL)
    is_photograph = True

    def image(self, size: tuple[int, int]) -> Image.Image:
        return _small(self.original).resize(size)


def coarse(item: Drawable) -> Drawable:
    if isinstance(item, Picture) and not item.adorns_text:
        return item._replace(pixels=_Coarse(item.pixels))
    return item
