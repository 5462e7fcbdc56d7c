"""What each terrain looks like: a tint, and signs that tell it apart without colour."""

import cmath
import math
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from generator.kinds.board.grid.geometry import Step, ring
from generator.kinds.board.keys import Terrain
from generator.kinds.board.symbols import OTHER_TERRAINS
from generator.model.colour import INK, WHITE, channels, colour_in, mix
from generator.model.grid import terrain_key

GROUND = "#f7f3e3"


class Sign(NamedTuple):
    """Within a circle of radius 1."""

    lines: Sequence[Step] = ()
    areas: Sequence[Step] = ()


class Pattern(NamedTuple):
    sign: Callable[[Random], Sign]
    radius: float
    """Of a sign, in cells."""
    spacing: float = 1.1
    """From one sign to the next, in diameters."""
    most: int = 0
    """So many huddle round the centre. With 0, signs fill the cell."""


class Look(NamedTuple):
    tint: str
    ink: str
    pattern: Pattern | None = None
    is_natural: bool = True
    """Its edge wavers."""
    is_water: bool = False
    icon: str = ""
    solid: float = 0.45
    """How much of the ink the areas of its signs have."""


def _lines(text: str) -> list[Step]:
    """Strokes in a square from 0 to 10, as the other boards write their signs."""
    strokes = (list(map(float, stroke.split())) for stroke in text.split("|") if stroke)
    pairs = (zip(stroke[::2], stroke[1::2], strict=True) for stroke in strokes)
    return [("M", [complex(x - 5, y - 5) / 5.5 for x, y in points]) for points in pairs]


def _plain(lines: str, areas: str = "") -> Callable[[Random], Sign]:
    return lambda _: Sign(_lines(lines), _lines(areas))


def _tree(chance: Random) -> Sign:
    turn, lobes = chance.random(), 7
    around = [cmath.rect(1, turn + math.pi * n / lobes) for n in range(2 * lobes + 1)]
    crown: list[Step] = [("M", [0.74 * around[0]])]
    crown += (("Q", (1.28 * around[n], 0.74 * around[n + 1])) for n in range(1, 2 * lobes, 2))
    return Sign(crown, crown)


def _hill(_: Random) -> Sign:
    top: list[Step] = [("M", [-1 + 0.35j]), ("C", (-0.4 - 0.7j, 0.3 - 0.7j, 1 + 0.35j))]
    shade: list[Step] = [("M", [-0.04 - 0.44j]), ("C", (0.3 - 0.44j, 0.65 - 0.17j, 1 + 0.35j))]
    return Sign(top, [*shade, ("L", [0.3 + 0.35j]), ("Q", (0.3 - 0.15j, -0.04 - 0.44j))])


def _wave(_: Random) -> Sign:
    return Sign([("M", [-1]), ("Q", (-0.5 + 0.55j, -0.1j)), ("Q", (0.5 + 0.55j, 1))])


def _house(chance: Random) -> Sign:
    turn = cmath.rect(1, 0.3 + math.pi / 2 * (chance.random() < 0.5))
    half = cmath.rect(1, 0.45 + 0.3 * chance.random())
    corners = (half, -half.conjugate(), -half, half.conjugate())
    return Sign(areas=ring([turn * corner for corner in corners]))


def _rock(chance: Random) -> Sign:
    turns = ((n + 0.6 * chance.random()) * math.tau / 5 for n in range(5))
    edge = ring([cmath.rect(0.65 + 0.35 * chance.random(), turn) for turn in turns])
    return Sign(edge, edge)


def _grain(_: Random) -> Sign:
    return Sign(areas=ring([cmath.rect(1, n * math.tau / 5) for n in range(5)]))


def _bastions(_: Random) -> Sign:
    edge = ring([cmath.rect(0.55 if n % 2 else 1, math.pi * (n / 5 - 0.5)) for n in range(10)])
    return Sign(edge, edge)


_FIR = "5 0 2.8 4 4 4 1.8 8 8.2 8 6 4 7.2 4 5 0"
_COTTAGE = "1.5 9 1.5 4.5 5 1 8.5 4.5 8.5 9 1.5 9"
_PEAK = _plain(
    "0 8 2.6 3.8 3.4 4.4 5 0.8 7 4.8 7.7 4.4 10 8", "5 0.8 7 4.8 7.7 4.4 10 8 5.6 8 4.6 5"
)
_REEDS = _plain("0 7 10 7|2.5 9 7.5 9|5 7 5 2.5|3.4 7 2.2 3.8|6.6 7 7.8 3.8")
_FURROWS = _plain("1 3.5 7 1|1.7 5.3 7.7 2.8|2.4 7.1 8.4 4.6|3.1 8.9 9.1 6.4")
_OPEN = Look(GROUND, "#8d8a62")
_GRASS = Look("#e3e9c2", "#7f9150", Pattern(_plain("2 4 4 8|5 2.5 5 8|8 4 6 8"), 0.06, 2))
_FOREST = Look("#c3d7a4", "#41692f", Pattern(_tree, 0.09, 0.88), solid=0.36)
_FIRS = Look("#9fc3a0", "#2c5d3e", Pattern(_plain(f"{_FIR}|5 8 5 10", _FIR), 0.095, 0.9))
_ORCHARD = Look("#d5e2b2", "#5f843f", Pattern(_tree, 0.06, 2))
_SEA = Look("#c2deee", "#4f8fb8", Pattern(_wave, 0.085, 1.9), is_water=True)
_SHALLOWS = Look("#d9edf1", "#5b9bbb", Pattern(_plain("0 4 7 4|3 7 10 7"), 0.07, 2), is_water=True)
_CITY = Look("#dcd0c3", "#4b403a", Pattern(_house, 0.07, 0.98), solid=1)
_TOWN = Look("#eadbc6", "#8c4434", Pattern(_house, 0.066, 1.02, 11), solid=1)
_VILLAGE = Look("#efe4cc", "#6d5847", Pattern(_plain(_COTTAGE, _COTTAGE), 0.075, 1.2, 4))
_DESERT = Look("#f3e0a6", "#a9843a", Pattern(_grain, 0.014, 3.4), solid=1)
_SNOW = Look("#f4f8fa", "#7fa3b8", Pattern(_plain("5 1 5 9|1.5 3 8.5 7|8.5 3 1.5 7"), 0.05, 2.6))
_FORT = Look("#dfd3cb", "#6b2f2a", Pattern(_bastions, 0.3, most=1))
_ROUGH = Look("#dcd3bd", "#786c55", Pattern(_rock, 0.042, 2))
_MOUNTAIN = Look("#d6c2a9", "#5d452e", Pattern(_PEAK, 0.18, 0.8))
# The starts of words, and their looks. A second terrain of one kind takes the next look.
_KINDS: Mapping[str, Sequence[Look]] = {
    "light orchard copse scrub grove brush": (_ORCHARD,),
    "pine conifer taiga jungle dense heavy": (_FIRS, _FOREST),
    "forest wood wald tree": (_FOREST, _FIRS, _ORCHARD),
    "mountain alp peak volcan berg gebirg": (_MOUNTAIN,),
    "hill highland ridge slope hügel": (Look("#ecdab0", "#8f6c33", Pattern(_hill, 0.14, 0.9)),),
    "marsh swamp bog fen moor sumpf": (Look("#cbdfcf", "#37706c", Pattern(_REEDS, 0.1, 1.15)),),
    "shallow shoal reef lagoon ford": (_SHALLOWS, _SEA),
    "sea ocean water lake pond bay gulf river deep meer see wasser": (_SEA, _SHALLOWS),
    "desert sand dune beach wüste": (_DESERT,),
    "rough rock broken rubble badland": (_ROUGH,),
    "farm field crop feld": (Look("#ebe3a9", "#9b8f45", Pattern(_FURROWS, 0.12)),),
    "snow ice glacier arctic tundra": (_SNOW,),
    "city cities urban capital stadt": (_CITY, _TOWN),
    "town port building": (_TOWN, _CITY),
    "village hamlet dorf": (_VILLAGE, _TOWN),
    "fort castle citadel burg festung": (_FORT,),
    "grass meadow steppe prairie pasture wiese": (_GRASS,),
    "clear open plain floor land ebene": (_OPEN, _GRASS),
}  # fmt: skip
_HUES = ("#c98bb0", "#e39a5a", "#8d86c9", "#6db3a8", "#c9b03c", "#c4675e", "#8aa0b3", "#a3b55a")
_OTHER_PATTERNS = [
    Pattern(_plain(sign), radius, spacing)
    for radius, spacing in ((0.07, 1.7), (0.15, 1.1))
    for sign in OTHER_TERRAINS
]
MAX_TERRAINS = len(_OTHER_PATTERNS)


def terrain_looks(terrains: Iterable[str], stated: Mapping[str, Terrain]) -> dict[str, Look]:
    """By `terrain_key`. No two have the same pattern."""
    own = {terrain_key(name): terrain for name, terrain in stated.items()}
    looks: dict[str, Look] = {}
    # Plain "forest" has the first claim to the usual trees.
    for terrain in sorted(terrains, key=lambda terrain: (len(terrain.split()), terrain)):
        taken = [look.pattern for look in looks.values()]
        fitting = list(_fitting(terrain))
        look = next((look for look in fitting if look.pattern not in taken), None)
        if look is None:
            start = zlib.crc32(terrain.encode()) % len(OTHER_TERRAINS)
            patterns = _OTHER_PATTERNS[start:] + _OTHER_PATTERNS[:start]
            pattern = next(pattern for pattern in patterns if pattern not in taken)
            hue = _HUES[_OTHER_PATTERNS.index(pattern) % len(_HUES)]
            plain = tinted(Look("", "", is_natural=False), colour_in(terrain) or hue, 0.4)
            look = (fitting[0] if fitting else plain)._replace(pattern=pattern)
        if keys := own.get(terrain):
            look = tinted(look, keys.colour, 0.5) if keys.colour else look
            look = look._replace(icon=keys.icon)
        looks[terrain] = look
    return looks


def is_known(terrain: str) -> bool:
    return any(_fitting(terrain)) or bool(colour_in(terrain))


def _fitting(terrain: str) -> Iterator[Look]:
    words = terrain.replace("-", " ").split()
    for starts, looks in _KINDS.items():
        if any(_is_form(word, start) for word in words for start in starts.split()):
            yield from looks


def _is_form(word: str, start: str) -> bool:
    endings = ("", "s", "y", "e", "ed", "land", "lands", "ous", "ress")
    return word.removeprefix(start) in endings and word.startswith(start)


def tinted(look: Look, colour: str, depth: float) -> Look:
    """A strong colour is thinned, so that what lies on it can be read."""
    share = 1 if min(channels(colour)) > 0.6 else depth
    return look._replace(tint=mix(colour, WHITE, share), ink=mix(colour, INK, 0.55))
