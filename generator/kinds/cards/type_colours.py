"""Gives the types of one deck colours that the eye tells apart."""

import math
from collections.abc import Container, Iterable, Mapping
from functools import partial
from hashlib import sha256
from itertools import product

from generator.model.colour import channels

_APART = 20
"""In CIELAB. Two ribbons that differ by less are taken for one colour across a table."""
_OTHER_HUE = 40
_SPARE = (
    *("#e8761a", "#e6b800", "#8db82a", "#22b58c", "#3fb0e0", "#a79af0"),
    *("#a93fd1", "#ee7fb4", "#e88a7a", "#9a9a9a", "#c4a673", "#7fd6d0"),
)
"""Unlike each other and every first choice, so that a new type does not want one of them."""
_LEVELS = ("18", "48", "78", "a8", "d8")


def distinct_colours(
    wishes: Mapping[str, str], fixed: Mapping[str, str], fitting: Container[str]
) -> dict[str, str]:
    """A colour for each name: its fixed one, or its wish unless an earlier name has one like it.

    A name in `fitting` has a reason for its wish, so it then stays near it: Fire turns orange.
    """
    colours = dict(fixed)
    taken = set(colours.values())
    refused: set[str] = set()
    for name, wish in wishes.items():
        if name in colours or wish in refused:
            continue
        refused.add(wish)
        if _distance(wish, taken) >= _APART:
            colours[name] = wish
            taken.add(wish)
    waiting = [name for name in wishes if name not in colours]
    room = {colour: _distance(colour, taken) for colour in (*_SPARE, *_grid())} if waiting else {}
    for name in waiting:
        spare = [colour for colour in _SPARE if room[colour] >= _APART]
        if spare and name in fitting:
            chosen = min(spare, key=partial(_hues_apart, wishes[name]))
        elif spare or not any(room.values()):
            unlike = [c for c in spare if _hues_apart(c, wishes[name]) >= _OTHER_HUE]
            chosen = preferred(name, unlike or spare or room)
        else:
            chosen = max(room, key=room.__getitem__)
        colours[name] = chosen
        room = {colour: min(left, _distance(colour, [chosen])) for colour, left in room.items()}
    return colours


def preferred(name: str, choices: Iterable[str]) -> str:
    """The same for a name, whichever of the other choices are taken away."""
    return min(choices, key=lambda choice: sha256(f"{name} {choice}".encode()).digest())


def _grid() -> list[str]:
    """For very many types: all hues, but none too pale for a ribbon or too bright for ink."""
    colours = ("#" + "".join(levels) for levels in product(_LEVELS, repeat=3))
    return [
        colour for colour in colours if _lab(colour)[0] < 80 and _hues_apart(colour, "#000000") < 75
    ]


def _distance(colour: str, others: Iterable[str]) -> float:
    return min((math.dist(_lab(colour), _lab(other)) for other in others), default=math.inf)


def _hues_apart(one: str, other: str) -> float:
    return math.dist(_lab(one)[1:], _lab(other)[1:])


def _lab(colour: str) -> tuple[float, float, float]:
    r, g, b = (((c + 0.055) / 1.055) ** 2.4 if c > 0.04045 else c / 12.92 for c in channels(colour))
    xyz = (
        0.4339 * r + 0.3762 * g + 0.1899 * b,
        0.2126 * r + 0.7152 * g + 0.0722 * b,
        0.0177 * r + 0.1095 * g + 0.8728 * b,
    )
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)
