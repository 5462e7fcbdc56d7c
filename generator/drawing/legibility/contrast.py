"""Draws a face with and without a text, and tells how much of each letter stands out."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from PIL import Image

from generator.drawing import paths
from generator.drawing.layers import Drawable
from generator.drawing.overlap import area_of
from generator.drawing.svg import resvg
from generator.drawing.svg.letters import Letter
from generator.drawing.svg.writer import scene_of
from generator.geometry import (
    MM_PER_PT,
    Box,
    around,
    corners,
    fitting,
)
from generator.model.face import Shape, Text

if TYPE_CHECKING:
    from numpy.typing import NDArray

LEAST_CONTRAST = 1.33
"""As in the Web Content Accessibility Guidelines. Black on navy has less, white on gold more."""
LEAST_LARGE_CONTRAST = 1.04
LARGE_POINTS = 28
"""From this size on, a faint text is a watermark."""
ICON = "▪"
"""Stands for an icon among letters."""
_GLARE = 0.05
_DARK = 0.04
"""A luminance. On paper, small type that is darker than this is lost on a ground that is too."""
_RED_AGAINST_GREEN = 110
"""So far apart, colours of one lightness can be told in fine detail. Blue does not help there."""
_OTHER_TINT = 40
_PIXELS_PER_EM = 32
_EDGE = 3
"""Pixels to each side of a letter's outline."""
_MOST_PIXELS = 1_500_000


def ink_box(letter: Letter) -> Box:
    return around(corners(paths.bounds(letter.outline), letter.transform))


def shares_shown(
    whole: Sequence[Drawable],
    bare: Sequence[Drawable],
    wanted: Sequence[Letter],
    has_effect: bool = False,
    contrast: float = 0,
) -> list[float]:
    """An outline or a shadow must draw the letter's edge: a blot or a haze shows nothing."""
    import numpy as np  # Most kits never get here, and it takes 0.1 s.

    em = min(letter.points for letter in wanted) * MM_PER_PT
    inks = [ink_box(letter) for letter in wanted]
    area = around(corner for ink in inks for corner in corners(ink)).grown(em / 5)
    per_mm = min(_PIXELS_PER_EM / em, math.sqrt(_MOST_PIXELS / math.prod(area.size)))
    size = math.ceil(area.width * per_mm), math.ceil(area.height * per_mm)
    outlines = [Shape(letter.outline, "#000000", None, letter.transform) for letter in wanted]
    mask, one, other = (np.asarray(_drawn(items, area, size)) for items in (outlines, whole, bare))

    def luminance(rgb: "NDArray[Any]") -> "NDArray[Any]":
        linear = ((rgb / np.float32(255) + 0.055) / 1.055) ** 2.4
        return np.asarray(linear @ np.array((0.2126, 0.7152, 0.0722)) + _GLARE)

    def highest(levels: "NDArray[Any]", reach: int) -> "NDArray[Any]":
        """Within so many pixels of each."""
        for _ in range(reach):
            wide = np.pad(levels, 1, "edge")
            levels = np.max(
                [
                    wide[1:-1, 1:-1],
                    wide[2:, 1:-1],
                    wide[:-2, 1:-1],
                    wide[1:-1, 2:],
                    wide[1:-1, :-2],
                ],
                0,
            )
        return levels

    is_ink = mask[..., 0] < 80
    first, second = luminance(one), luminance(other)
    ratio = np.maximum(first / second, second / first)
    hue, bare_hue = (rgb[..., 0].astype(int) - rgb[..., 1] for rgb in (one, other))
    change = abs(hue - bare_hue)
    is_light = highest(np.maximum(first, second), _EDGE if has_effect else 1) > _DARK + _GLARE
    if not has_effect:
        ratio = highest(ratio, 1)  # The pixels along an edge are blends.
    else:
        is_ink &= highest(~is_ink, 1)
        ratio = np.minimum(highest(ratio, _EDGE), highest(first, _EDGE) / -highest(-first, _EDGE))
        change = np.minimum(highest(change, _EDGE), highest(hue, _EDGE) + highest(-hue, _EDGE))
    onto, shares = fitting(area, Box(0, 0, *size), "none"), []
    for letter, ink in zip(wanted, inks, strict=True):
        x, y, width, height = around(corners(ink, onto))
        at = np.s_[int(y) : math.ceil(y + height), int(x) : math.ceil(x + width)]
        is_large = letter.points >= LARGE_POINTS
        least = contrast or (LEAST_LARGE_CONTRAST if is_large else LEAST_CONTRAST)
        stands_out = (ratio[at] >= least) & (is_light[at] | is_large)
        stands_out |= change[at] >= _RED_AGAINST_GREEN
        if letter.text == ICON:  # An area shows by any hue, as a yellow coin does on white.
            stands_out |= is_light[at] & (
                abs(one[at].astype(int) - other[at]).max(2) >= _OTHER_TINT
            )
        shares.append(float(stands_out[is_ink[at]].mean()) if is_ink[at].any() else 1)
    return shares


def _drawn(items: Sequence[Drawable], area: Box, size: tuple[int, int]) -> Image.Image:
    """On white paper."""
    near = [item for item in items if item != Text(()) and area_of(item).grown(2).overlaps(area)]
    image = resvg.drawn(scene_of(near), area, size)
    return Image.alpha_composite(Image.new("RGBA", size, "white"), image).convert("RGB")
