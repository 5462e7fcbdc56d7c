"""Tells whether a picture has a piece's shape, and how much of it is bleed."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from generator.geometry import MM_PER_INCH, Box, Matrix, Size, rotation, translation

Side = Literal["front", "back"]

USUAL_BLEEDS = (3, 3.175, 3.048, 2)
"""Europe's, 1/8 inch, MakePlayingCards' 0.12 inch, and that of many small printers."""
SAME_SHAPE = 0.03
_OTHER_BLEEDS = (1, 1.5, 1.5875, 2.5, 2.54, 4, 5)
_USUAL_DPI = (300, 600, 150, 1200)
_OBLONG = 1.1


class Measure(NamedTuple):
    """What a picture's file says of its size."""

    view: Box
    """Its pixels, upright, or the units of a drawing."""
    stated: Size | None = None
    """In millimetres, unless it is a size for the screen."""
    is_raster: bool = False
    has_alpha: bool = False


class Fit(NamedTuple):
    bleed: float
    certainty: Literal["size", "shape", "nearly"]
    """`size`: at the resolution that it states, or at a usual one, it measures just that."""
    is_turned: bool = False


def fit_of(
    picture: Measure, size: Size, piece_bleed: float = 0, known_bleed: float | None = None
) -> Fit | None:
    """None if it has another shape. `known_bleed` is the picture's, if the kit states it."""
    is_turned = lies_across(picture.view.size, size)
    size = size.turned() if is_turned else size
    own = (piece_bleed,) if piece_bleed else ()
    bleeds = (0, *own, *USUAL_BLEEDS) if known_bleed is None else (known_bleed,)
    if known_bleed is None and (bleed := _by_size(picture, size, own)) is not None:
        return Fit(bleed, "size", is_turned)

    def off(bleed: float) -> float:
        return misfit(picture.view.size, Box(0, 0, *size).grown(bleed).size)

    # A bleed changes the shape of an oblong. That of a square tells nothing.
    exact = max(0.7 / min(picture.view.size) if picture.is_raster else 0, 0.001)
    is_oblong = max(size) >= _OBLONG * min(size)
    more = (4, 5) if known_bleed is None else ()
    best = min((*bleeds, *more), key=off) if is_oblong and off(bleeds[0]) > exact else bleeds[0]
    if off(best) <= exact:
        return Fit(best, "shape", is_turned)
    # Such as one of 63 × 88 mm for a poker card.
    if is_oblong and known_bleed is None and off(USUAL_BLEEDS[0]) < 0.007:
        return Fit(USUAL_BLEEDS[0], "nearly", is_turned)
    return Fit(bleeds[0], "nearly", is_turned) if off(bleeds[0]) < SAME_SHAPE else None


def _by_size(picture: Measure, size: Size, own: tuple[float, ...]) -> float | None:
    for page, slack, is_stated in _pages(picture):
        across, down = (page.width - size.width) / 2, (page.height - size.height) / 2
        bleeds = [0, *own, *USUAL_BLEEDS, *_OTHER_BLEEDS]
        errors = {bleed: 2 * max(abs(across - bleed), abs(down - bleed)) for bleed in bleeds}
        # A square of 300 or 512 pixels was rarely measured for anything.
        is_generic = all(side % 100 == 0 or side % 128 == 0 for side in picture.view.size)
        is_doubtful = is_generic and not is_stated and size.width == size.height
        for bleed in sorted(errors, key=lambda bleed: round(errors[bleed], 3)):
            if errors[bleed] <= (0.01 if is_doubtful and bleed not in (0, *own) else slack):
                return bleed
    return None


def _pages(picture: Measure) -> Iterator[tuple[Size, float, bool]]:
    """What it may measure, give or take a pixel, and whether the file says so."""
    width, height = picture.view.size
    if picture.stated:
        pixel = picture.stated.width / width if picture.is_raster else 0
        yield picture.stated, max(1.1 * pixel, 0.12), True
    for dpi in _USUAL_DPI if picture.is_raster else () if picture.stated else _USUAL_DPI[:1]:
        pixel = MM_PER_INCH / dpi
        yield Size(width * pixel, height * pixel), max(1.1 * pixel, 0.06), False


def misfit(one: Size, other: Size) -> float:
    """By what share their shapes differ."""
    return abs(one.width * other.height / (one.height * other.width) - 1)


def lies_across(picture: Size, piece: Size) -> bool:
    """Whether one is upright and the other on its side, and the picture fits far better turned."""
    is_opposite = (picture.width - picture.height) * (piece.width - piece.height) < 0
    are_oblong = all(max(each) >= _OBLONG * min(each) for each in (picture, piece))
    return is_opposite and (are_oblong or misfit(picture, piece.turned()) < 0.01)


def quarter_turn(size: Size, side: Side) -> Matrix:
    """Leads from a page of `size.turned()` onto the piece.

    Front and back turn in opposite ways, so that their tops lie behind each other. Both undo the
    turn that a landscape card gets in a print shop's upright picture.
    """
    if side == "back":
        return translation(size.width, 0) @ rotation(90)
    return translation(0, size.height) @ rotation(270)
