"""A colour and an emblem for each type of card, so that types differ in greyscale too.

Both follow from the type's name alone: a new type must not send other cards back to the printer.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple, TypeVar

from generator.model.cards import Cards
from generator.model.names import fold, slug

T = TypeVar("T")

_RED, _BLUE, _GREEN, _OCHRE = "#9c3328", "#2b5784", "#3b6e3f", "#96690f"
_PURPLE, _TEAL, _RUST, _SLATE = "#664289", "#1d6f73", "#a8511b", "#48525e"
_PLUM, _BROWN, _OLIVE, _BLACK = "#96346b", "#6b4a2f", "#66701f", "#26242b"
_COLOURS = "#b3261e #2563c9 #96690f #4d2182 #2e7d32 #b52a72 #26242b #0f7480 #5c2e1a".split()  # noqa: SIM905
"""For names that say nothing to us: few, so that no two look alike. White reads on all."""
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_LETTERS = "abcdefgh"
_SUITS = {"♥": "heart", "♠": "spade", "♦": "diamond", "♣": "club"}

# Plain shapes, since a picture would suggest a meaning that the name may not have.
_EMBLEMS = [
    f"shape-{outline}{manner}"
    for manner in ("", "-hollow", "-nested", "-trio")
    for outline in ("circle", "triangle", "square", "spark", "hexagon", "wedge", "burst", "lozenge")
]

# Words that meet in one deck have different colours, and only synonyms share an emblem.
_WORDS = {
    _RED: "unit:crossed-swords attack:broadsword combat:fist battle:fist war:cannon fire:flame "
    "enemy:death-skull heart:hearts red:flame sorcery:wizard-staff",
    _BLUE: "defence:shield defense:shield decree:wax-seal edict:wax-seal law:gavel "
    "character:person hero:swordman water:water-drop blue:water-drop instant:power-lightning",
    _GREEN: "creature:wolf-head monster:dragon-head beast:wolf-head animal:wolf-head "
    "nature:oak-leaf forest:oak-leaf club:clubs green:oak-leaf ally:three-friends "
    "move:walking-boot movement:walking-boot victory:laurels",
    _OCHRE: "relic:cut-diamond item:swap-bag treasure:open-treasure-chest gold:two-coins "
    "money:two-coins coin:two-coins economy:coins-pile yellow:gold-bar",
    _PURPLE: "spell:magic-swirl magic:magic-swirl leader:crown ruler:crown purple:crown "
    "policy:quill-ink",
    _TEAL: "event:hourglass air:fluffy-cloud ice:snowflake-1 trade:trade",
    _RUST: "action:scroll-unfurled diamond:diamonds orange:barrel weapon:battle-axe "
    "military:spears army:spears",
    _SLATE: "building:castle structure:castle city:medieval-gate stone:stone-block "
    "artifact:gem-pendant artefact:gem-pendant armour:breastplate armor:breastplate "
    "steel:breastplate white:fluffy-cloud grey:stone-block gray:stone-block",
    _PLUM: "enchantment:crystal-ball reaction:return-arrow potion:round-potion role:hood "
    "person:person order:envelope skill:upgrade ability:upgrade pink:gem-pendant",
    _BROWN: "land:world terrain:world earth:world location:treasure-map place:treasure-map "
    "wood:wood-pile brown:wood-pile equipment:hammer-nails age:calendar era:calendar",
    _OLIVE: "resource:wheat mission:flag-objective quest:tied-scroll objective:flag-objective "
    "goal:flag-objective",
    _BLACK: "spade:spades black:tombstone curse:skull-crossed-bones trap:padlock",
}


class Look(NamedTuple):
    colour: str
    icon: str


_BY_WORD = {
    word: Look(colour, icon)
    for colour, words in _WORDS.items()
    for word, icon in re.findall(r"(\w+):(\S+)", words)
}


def type_look(spec: Cards, name: str) -> Look:
    usual = _usual_look(fold(name))
    own = next((look for key, look in spec.types.items() if fold(key) == fold(name)), None)
    return Look(own.colour or usual.colour, own.icon or usual.icon) if own else usual


@lru_cache(maxsize=1024)
def _usual_look(name: str) -> Look:
    words = slug(name).split("-") if any(map(str.isalnum, name)) else [_SUITS.get(name, name)]
    forms = (form for word in words for form in (word, word.removesuffix("s")))
    known = next((_BY_WORD[form] for form in forms if form in _BY_WORD), None)
    if known and len(words) == 1:
        return known
    place = _place_in_series(words[-1])
    stem = words if place is None else words[:-1]
    shape, colour = sha256(" ".join(stem).encode()).digest()[4:6]
    step = place or 0
    emblem = known.icon if known else _pick(_EMBLEMS, shape + step)
    return Look(_pick(_COLOURS, colour + step), emblem)


def _pick(choices: Sequence[T], number: int) -> T:
    return choices[number % len(choices)]


def _place_in_series(word: str) -> int | None:
    """Of the last word of "Tier 2", "Age II" or "Deck B"."""
    if word.isdecimal():
        return int(word[-4:])
    if word in _ROMAN:
        return _ROMAN.index(word) + 1
    return _LETTERS.index(word) + 1 if len(word) == 1 and word in _LETTERS else None
