"""How much of each picture some pages need: the part that shows, as finely as it prints."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from generator.drawing.layers import extent
from generator.geometry import MM_PER_INCH, Box, around, corners, inverse, shared
from generator.model.face import Picture, Pixels
from generator.model.page import Page
from generator.model.paper import PICTURE_DPI

MOST_DRAWN_PIXELS = 25_000_000
"""Of art that is sharp at any size. A larger area, such as a board, is drawn less finely."""
_LONGEST_SIDE = 32_000
_SLACK = 1.1
"""A picture that is hardly finer than need be would only lose by being coded anew."""
_LEAST_SHOWN = 0.5
"""For the same reason, one of which this much shows is not cropped for that alone."""
_MARGIN = 2
"""In pixels, round a crop: viewers blend the last that show with their neighbours."""

Use = Literal["pdf", "svg", "eps", "raster"]


class Fineness(NamedTuple):
    photo_dpi: float
    line_art_dpi: float
    use: Use
    most_drawn_pixels: int = MOST_DRAWN_PIXELS


def for_print(dpi: int = PICTURE_DPI, use: Use = "pdf") -> Fineness:
    return Fineness(dpi, 2 * dpi, use)


def for_raster(page: Page, pixels: tuple[int, int]) -> Fineness:
    """Pixels that are resampled once more need some to spare, until they are too fine to see."""
    dpi = max(count / side for count, side in zip(pixels, page.size, strict=True)) * MM_PER_INCH
    dpi = math.ceil(max(dpi, min(2 * dpi, 2 * PICTURE_DPI)))
    return Fineness(dpi, dpi, "raster", max(MOST_DRAWN_PIXELS, math.prod(pixels)))


class Portion(NamedTuple):
    """What is stored of a picture."""

    pixels: Pixels
    size: tuple[int, int]
    """Of the whole picture."""
    crop: tuple[int, int, int, int]
    """Left, top, right and bottom, at that size."""
    use: Use

    @property
    def is_all(self) -> bool:
        return self.size == self.pixels.size and self.crop == (0, 0, *self.size)

    @property
    def stored_size(self) -> tuple[int, int]:
        left, top, right, bottom = self.crop
        return right - left, bottom - top

    def within(self, box: Box) -> Box:
        """Where it lies if the whole picture fills `box`."""
        left, top, right, bottom = self.crop
        across, down = box.width / self.size[0], box.height / self.size[1]
        x, y = box.x + left * across, box.y + top * down
        return Box(x, y, (right - left) * across, (bottom - top) * down)


class _Need(NamedTuple):
    width: float
    height: float
    """Of the whole picture as it prints, in millimetres."""
    shown: Box
    """In shares of those."""


def portions(pages: Iterable[Page], fineness: Fineness) -> dict[Pixels, Portion]:
    """One serves all the places of a picture. A picture that shows nowhere has none."""
    needs: dict[Pixels, set[_Need]] = {}
    for placed in (placement for page in pages for placement in page.placements):
        if pictures := [layer for layer in placed.face.layers if isinstance(layer, Picture)]:
            area = around(corners(placed.clip or placed.box, inverse(placed.transform)))
            area = Box(*(round(length, 3) for length in area))
            for picture in pictures:
                if need := _need(picture, area, placed.scale):
                    needs.setdefault(picture.pixels, set()).add(need)
    return {pixels: _portion(pixels, each, fineness) for pixels, each in needs.items()}


def _need(picture: Picture, area: Box, scale: float) -> _Need | None:
    box, matrix, on_face = picture.box, picture.transform, extent(picture)
    if not on_face.overlaps(area) or min(box.size) <= 0:
        return None
    part = around(corners(shared(on_face, area), inverse(matrix)))
    part = shared(shared(part, box), picture.clip or box).moved(-box.x, -box.y)
    if min(part.size) <= 0:
        return None
    return _Need(
        box.width * math.hypot(matrix.a, matrix.b) * scale,
        box.height * math.hypot(matrix.c, matrix.d) * scale,
        Box(*(length / side for length, side in zip(part, 2 * box.size, strict=True))),
    )


def _portion(pixels: Pixels, needs: set[_Need], fineness: Fineness) -> Portion:
    per_mm = (fineness.photo_dpi if pixels.is_photograph else fineness.line_art_dpi) / MM_PER_INCH
    width, height = max(need.width for need in needs), max(need.height for need in needs)
    if pixels.size is None:
        fitting = math.sqrt(fineness.most_drawn_pixels / (width * height))
        per_mm = min(per_mm, fitting, _LONGEST_SIDE / max(width, height))
    across, down = (max(1, math.ceil(side * per_mm - 0.001)) for side in (width, height))
    if own := pixels.size:
        is_fine = own[0] <= across * _SLACK and own[1] <= down * _SLACK
        across, down = own if is_fine else (min(across, own[0]), min(down, own[1]))
    shown = around(point for need in needs for point in corners(need.shown))
    is_untouched = (across, down) == own and shown.width * shown.height >= _LEAST_SHOWN
    # All tiles of a preview can share one drawing.
    if is_untouched or (own is None and fineness.use == "raster"):
        return Portion(pixels, (across, down), (0, 0, across, down), fineness.use)
    left, right = _span(shown.x, shown.right, across)
    top, bottom = _span(shown.y, shown.bottom, down)
    return Portion(pixels, (across, down), (left, top, right, bottom), fineness.use)


def _span(start: float, end: float, count: int) -> tuple[int, int]:
    first, last = round(start * count) - _MARGIN, round(end * count) + _MARGIN
    return max(0, first), min(count, last)
