"""Tells line art from photographs by what they show.

Line art is whatever would lose by fewer pixels: few colours, even areas with hard edges, or thin
strokes of one ink, such as letters. So a card face with small text on a painting is line art.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_FEW_COLOURS = 48
_ROWS = 500
"""About so many rows of pixels are looked at."""
_REACH = 4
"""In pixels: how far the sides of a stroke, or the areas beside an edge, are looked for."""
_EDGE, _STROKE_EDGE, _UNEVENNESS = 24, 70, 6
"""Differences in grey levels of 255. The last is what JPEG leaves of an even colour."""
_SHORTEST_SIDE = 700
"""Wider strokes are looked for in a halved picture, down to this many pixels."""
_SHARE_IN_STROKES = 0.0002
"""Half a line of 6 pt on a card."""
_SHARE_IN_ONE_INK = 0.3
"""Twigs and hair are thin too, but come in all shades."""

Rows = NDArray[np.int16]


def is_line_art(image: Image.Image) -> bool:
    """`image` is L, LA, RGB or RGBA."""
    sample = image.resize((200, 200), Image.Resampling.NEAREST)
    if min(image.size) <= 4 * _REACH or sample.getcolors(_FEW_COLOURS):
        return True
    grey = image.convert("L") if image.mode != "L" else image
    if "A" in image.mode:
        grey = Image.composite(grey, Image.new("L", image.size, 128), image.getchannel("A"))
    if _has_even_areas(_rows(grey, 0)):
        return True
    while not _has_strokes(*(_rows(grey, down) for down in (0, 3, 6))):
        if min(grey.size) < 2 * _SHORTEST_SIDE:
            return False
        grey = grey.reduce(2)
    return True


def _rows(grey: Image.Image, down: int) -> Rows:
    step = max(1, grey.height // _ROWS)
    count = (grey.height - 6) // step
    band = (0, down, grey.width, down + count * step)
    return np.asarray(grey.resize((grey.width, count), Image.Resampling.NEAREST, band), np.int16)


def _has_even_areas(rows: Rows) -> bool:
    """Most pixels are as their neighbours, and most edges have such pixels on both sides."""
    is_same = rows[:, 1:] == rows[:, :-1]
    is_even = is_same[:, 1:] & is_same[:, :-1]
    is_edge = abs(_slopes(rows))[:, _REACH:-_REACH] >= _EDGE
    is_hard = is_edge & _before(is_even) & _after(is_even)
    return bool(is_same.mean() > 0.7 and is_hard.sum() > 0.4 * is_edge.sum() > 0)


def _has_strokes(above: Rows, rows: Rows, below: Rows) -> bool:
    slopes = _slopes(rows)
    rises, falls = slopes >= _STROKE_EDGE, slopes <= -_STROKE_EDGE
    is_thin = (_before(rises) & _after(falls)) | (_before(falls) & _after(rises))
    top, ink, bottom = (each[:, _REACH + 1 : -_REACH - 1] for each in (above, rows, below))
    inks = ink[is_thin & (abs(top - ink) <= _UNEVENNESS) & (abs(bottom - ink) <= _UNEVENNESS)]
    commonest = np.convolve(np.bincount(inks, minlength=256), np.ones(_UNEVENNESS + 1)).max()
    return bool(commonest >= max(_SHARE_IN_STROKES * ink.size, _SHARE_IN_ONE_INK * inks.size))


def _slopes(rows: Rows) -> Rows:
    return rows[:, 2:] - rows[:, :-2]


def _before(marks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """For each pixel but those at the ends: whether one within reach to its left is marked."""
    width = marks.shape[1] - 2 * _REACH
    return np.asarray(np.any([marks[:, at : at + width] for at in range(_REACH)], axis=0))


def _after(marks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return _before(marks[:, ::-1])[:, ::-1]
