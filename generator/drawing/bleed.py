"""Carries art that stops at the trim on through the bleed, so a stray cut shows no white."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from PIL import Image, ImageOps

from generator.drawing import paths
from generator.drawing.layers import Drawable, extent
from generator.drawing.svg.resvg import DrawnPixels
from generator.geometry import IDENTITY, Box, Matrix, Size, fitting, scale_of
from generator.model.face import Art, Clip, Picture, Shape, Text, transformed
from generator.model.piece import Shape as Outline

_NEAR = 0.25
_OVERLAP = 0.1
"""A mirror image starts this far under its original, or viewers show a hairline between them."""
_THINNEST_FRAME = 0.8


def with_bleed(items: list[Drawable], size: Size, bleed: float, outline: Outline) -> list[Drawable]:
    """What lies inside the trim stays as it is, and so does art that has bleed of its own."""
    found: list[Drawable] = []
    for item in items:
        found += (item,) if isinstance(item, Text) else _bled(item, size, bleed, outline)
    return found


@lru_cache(maxsize=1024)
def _bled(
    item: Shape | Art | Picture, size: Size, bleed: float, outline: Outline
) -> tuple[Drawable, ...]:
    area = extent(item)
    past = (-area.x, -area.y, area.right - size.width, area.bottom - size.height)
    is_block = isinstance(item, Picture) or _is_plain_block(item)
    is_ground = is_block or min(past) >= -_NEAR
    ends = [-_NEAR <= by < (bleed - 0.01 if is_ground else _NEAR) for by in past]
    if not any(ends) or min(area.size) < _NEAR or _is_hairline(item):
        return (item,)
    left, top, right, bottom = (bleed - by if at else 0 for by, at in zip(past, ends, strict=True))
    grown = Box(area.x - left, area.y - top, area.width + left + right, area.height + top + bottom)
    if isinstance(item, Shape) and is_block:
        return (item._replace(path=paths.rectangle(grown), transform=IDENTITY),)
    if outline != "square" and all(ends):
        enlarged = transformed(item, fitting(area, grown, "none"))
        if isinstance(item, Picture) and isinstance(item.pixels, DrawnPixels):
            # An effect is see-through, and would show twice.
            piece = paths.outline(Box(0, 0, *size).grown(-_OVERLAP / 2), outline)
            rim = Clip(paths.joined([paths.rectangle(grown), piece]), even_odd=True)
            enlarged = enlarged._replace(clips=(*enlarged.clips, rim))
        return enlarged, item
    if (
        isinstance(item, Picture)
        and isinstance(item.pixels, DrawnPixels)
        and not item.clips
        and item.transform == IDENTITY
    ):
        return (item._replace(pixels=_WithBleed(item.pixels, grown), box=grown),)
    return (*_mirrored(item, area, ends), item)


@dataclass(frozen=True)
class _WithBleed:
    """An effect and its mirror images as one picture: see-through ones would show their seams."""

    original: DrawnPixels
    area: Box

    @property
    def digest(self) -> str:
        return self.original.digest

    @property
    def size(self) -> tuple[int, int] | None:
        return replace(self.original, area=self.area).size

    @property
    def is_photograph(self) -> bool:
        return self.original.is_photograph

    def image(self, size: tuple[int, int]) -> Image.Image:
        onto, inner = fitting(self.area, Box(0, 0, *size), "none"), self.original.area
        left, top = map(round, onto.apply(inner.x, inner.y))
        right, bottom = map(round, onto.apply(inner.right, inner.bottom))
        middle = self.original.image((max(right - left, 1), max(bottom - top, 1)))
        whole = Image.new("RGBA", size)
        for across, down in product((-1, 0, 1), repeat=2):
            tile = ImageOps.mirror(middle) if across else middle
            at = left + across * middle.width, top + down * middle.height
            whole.paste(ImageOps.flip(tile) if down else tile, at)
        return whole


def _is_plain_block(item: Drawable) -> bool:
    if not isinstance(item, Shape) or item.stroke or not isinstance(item.fill, str) or item.clips:
        return False
    return item.transform.b == item.transform.c == 0 and item.path.is_box


def _is_hairline(item: Drawable) -> bool:
    if not isinstance(item, Shape) or item.fill or not item.stroke:
        return False
    return item.stroke.width * scale_of(item.transform) < _THINNEST_FRAME


def _mirrored(item: Drawable, area: Box, ends: list[bool]) -> Iterator[Drawable]:
    inner = area.grown(-_OVERLAP / 2)
    mirrors = (
        Matrix(a=-1, e=2 * inner.x),
        Matrix(d=-1, f=2 * inner.y),
        Matrix(a=-1, e=2 * inner.right),
        Matrix(d=-1, f=2 * inner.bottom),
    )
    across, down = (
        [m for m, at in zip(mirrors[i::2], ends[i::2], strict=True) if at] for i in (0, 1)
    )
    for one, other in product([*across, IDENTITY], [*down, IDENTITY]):
        if one != other:
            yield transformed(item, one @ other)
