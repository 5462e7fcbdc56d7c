"""The looks of the default card: the room that its picture may take, and each part's paint."""

from collections.abc import Mapping
from functools import lru_cache
from types import SimpleNamespace
from typing import NamedTuple

from markupsafe import Markup

from generator.model.colour import WHITE
from generator.templating.colour_filters import COLOUR_FILTERS

LINE = "line"
"""The card's colour, or a shade of it if it is too pale to draw with."""
DARK = "shade(0.45)"


class Look(NamedTuple):
    picture: range
    """The heights that the window may have, in twelfths of the card below its header."""
    emblem: range
    """The same in a deck without pictures."""
    paints: Mapping[str, str]
    """For each part, a fixed colour, or what to make of the card's: as in a drawn object's name."""
    in_rows: Mapping[str, str]
    """What differs where there are many plates, which would else be one dark block."""
    opacity: float = 1
    """Of the header and the paper. With less, text could not be read on every illustration."""
    has_window: bool = True


_CLASSIC = {
    "ground": "tint(0.14)",
    "paper": WHITE,
    "frame": LINE,
    "header": "tint(0.26)",
    "header_line": LINE,
    "title": DARK,
    "badge_line": LINE,
    "panel": "tint(0.1)",
    "rays": "tint(0.17)",
    "disc": WHITE,
    "disc_line": LINE,
    "emblem": LINE,
    "ribbon": "",
    "ribbon_line": "none",
    "on_ribbon": "ink",
    "plate": "",
    "plate_line": "none",
    "on_plate": "ink",
    "chip": "tint(0.14)",
    "chip_line": "none",
    "dark": DARK,
}
_FULL_ART = {
    **dict.fromkeys(("frame", "header_line", "panel"), "none"),
    "ground": "tint(0.42)",
    "rays": "tint(0.52)",
    "header": "shade(0.3)",
    "title": WHITE,
    "disc": "tint(0.1)",
    "plate": "shade(0.35)",
    "on_plate": WHITE,
    "chip": "tint(0.2)",
}
_PLAIN = {
    **dict.fromkeys(("ground", "paper", "header", "header_line", "panel", "rays"), "none"),
    **dict.fromkeys(("disc", "disc_line", "ribbon", "chip"), "none"),
    "emblem": "tint(0.6)",
    "ribbon_line": LINE,
    "on_ribbon": DARK,
    "plate": WHITE,
    "plate_line": LINE,
    "on_plate": DARK,
}
_PALE_PLATES = {"plate": "tint(0.26)", "on_plate": DARK}
LOOKS = {
    "classic": Look(range(3, 8), range(2, 7), _CLASSIC, _PALE_PLATES),
    "full-art": Look(
        range(3, 10), range(2, 9), _CLASSIC | _FULL_ART, _PALE_PLATES, 0.9, has_window=False
    ),
    "plain": Look(range(3, 6), range(2, 5), _CLASSIC | _PLAIN, {}),
}


def paints_of(look: str, has_rows: bool) -> dict[str, str]:
    return {**LOOKS[look].paints, **(LOOKS[look].in_rows if has_rows else {})}


def is_fixed(paint: str) -> bool:
    return paint == "none" or paint.startswith("#")


def is_pale(colour: str) -> bool:
    return COLOUR_FILTERS["ink"](colour) != WHITE


def mixed(paint: str, colour: str) -> str:
    if paint == LINE:
        paint = DARK if is_pale(colour) else ""
    if is_fixed(paint) or not paint:
        return paint or colour
    name, _, share = paint.removesuffix(")").partition("(")
    return COLOUR_FILTERS[name](colour, *filter(None, [share]))


@lru_cache(maxsize=256)
def card_paint(look: str, has_rows: bool, colour: str) -> SimpleNamespace:
    """`card_paint` in a template: the colour of each part of one card, or "none"."""
    paints = paints_of(look, has_rows)
    mixes = {paint: Markup(mixed(paint, colour)) for paint in set(paints.values())}
    return SimpleNamespace(**{part: mixes[paint] for part, paint in paints.items()})
