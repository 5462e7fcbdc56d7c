"""Colours in templates: `tint`, `shade` and `ink`."""

import re
from collections.abc import Callable

from generator.diagnostics import KitError, Place, error
from generator.model.colour import WHITE, lightness, mix, parse_colour
from generator.model.views import Cell

_HEX = re.compile("#[0-9a-f]{6}")
_BLACK = "#000000"
_DARK_BELOW = 0.55


def as_colour(value: object) -> str:
    text = str(value)
    if _HEX.fullmatch(text):
        return text
    try:
        return parse_colour(text)
    except ValueError as remedy:
        place = value.place if isinstance(value, Cell) else Place()
        raise KitError(error("bad-colour", f'"{text}" is no colour.', place, str(remedy))) from None


def _share(share: float) -> float:
    return min(1.0, max(0.0, float(share)))


def tint(colour: object, share: float) -> str:
    return mix(as_colour(colour), WHITE, _share(share))


COLOUR_FILTERS: dict[str, Callable[..., str]] = {
    "tint": tint,
    "shade": lambda colour, share: mix(as_colour(colour), _BLACK, _share(share)),
    "ink": lambda colour: WHITE if lightness(as_colour(colour)) < _DARK_BELOW else _BLACK,
}
