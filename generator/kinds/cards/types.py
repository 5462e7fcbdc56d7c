"""A colour and an emblem for each type of card, so that types differ in greyscale too.

Each type has a first choice that follows from its name alone, and gives it up only where another
type of the deck wants the same. So a new type seldom sends other cards back to the printer, and the
order of the rows never does.
"""

import math
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import partial
from hashlib import sha256
from itertools import product
from typing import NamedTuple, TypeVar

from generator.diagnostics import Finding, did_you_mean, error, suggesting, warning
from generator.kinds.cards.keys import Cards
from generator.model.colour import channels
from generator.model.names import fold, slug
from generator.model.near_misses import near_miss
from generator.model.table import Table

_APART = 20
"""In CIELAB. Two ribbons that differ by less are taken for one colour across a table."""
_OTHER_HUE = 40
_SPARE = (
    *("#e8761a", "#e6b800", "#8db82a", "#22b58c", "#3fb0e0", "#a79af0"),
    *("#a93fd1", "#ee7fb4", "#e88a7a", "#9a9a9a", "#c4a673", "#7fd6d0"),
)
"""Unlike each other and every first choice, so that a new type does not want one of them."""
_LEVELS = ("18", "48", "78", "a8", "d8")
T = TypeVar("T")
_RED, _BLUE, _GREEN, _OCHRE = "#9c3328", "#2b5784", "#3b6e3f", "#96690f"
_PURPLE, _TEAL, _RUST, _SLATE = "#664289", "#1d6f73", "#a8511b", "#48525e"
_PLUM, _BROWN, _OLIVE, _BLACK = "#96346b", "#6b4a2f", "#66701f", "#26242b"
_COLOURS = "#b3261e #2563c9 #96690f #4d2182 #2e7d32 #b52a72 #26242b #0f7480 #5c2e1a".split()  # noqa: SIM905
"""For names that say nothing to us: few, so that no two look alike. White reads on all."""
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_LETTERS = "abcdefgh"
_COLOUR_WORDS = "red blue green yellow purple orange white grey gray pink brown black".split()  # noqa: SIM905
_COLOURED_THINGS = "fire water earth air ice forest nature wood stone gold heart diamond club spade"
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


class TypeLook(NamedTuple):
    colour: str
    icon: str


_BY_WORD = {
    word: TypeLook(colour, icon)
    for colour, words in _WORDS.items()
    for word, icon in re.findall(r"(\w+):(\S+)", words)
}
_PICTURES = sorted({look.icon for look in _BY_WORD.values()})
"""For a deck with more types than there are plain shapes."""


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


def type_looks(spec: Cards, types: Iterable[str]) -> dict[str, TypeLook]:
    """By folded name. What the kit sets under `types` stands, and the others keep clear of it."""
    names = sorted({fold(name) for name in types} - {""}, key=_precedence)
    own = {fold(name): look for name, look in spec.types.items() if fold(name) in names}
    colours = distinct_colours(
        {name: _usual_look(name).colour for name in names},
        {name: look.colour for name, look in own.items() if look.colour},
        set(filter(_has_own_colour, names)),
    )
    emblems = _distinct_emblems(names, {name: look.icon for name, look in own.items() if look.icon})
    return {name: TypeLook(colours[name], emblems[name]) for name in names}


def _precedence(name: str) -> tuple[bool | str, ...]:
    """Red is red before Fire is, Fire before Attack, and that before a name that we do not know."""
    is_known, is_one_word = _known_look(name) is not None, len(_words(name)) == 1
    claims = (name in _COLOUR_WORDS, _has_own_colour(name), is_known and is_one_word, is_known)
    return *(not claim for claim in claims), name


def _has_own_colour(name: str) -> bool:
    word, *others = _words(name)
    return not others and word.removesuffix("s") in (*_COLOUR_WORDS, *_COLOURED_THINGS.split())


def _distinct_emblems(names: Sequence[str], fixed: dict[str, str]) -> dict[str, str]:
    emblems, taken = dict(fixed), set(fixed.values())
    for name in names:
        if name not in emblems and _usual_look(name).icon not in taken:
            emblems[name] = _usual_look(name).icon
            taken.add(emblems[name])
    for name in names:
        if name not in emblems:
            free = ([e for e in kind if e not in taken] for kind in (_EMBLEMS, _PICTURES))
            emblems[name] = preferred(name, next(filter(None, free), _EMBLEMS))
            taken.add(emblems[name])
    return emblems


def unused_types(spec: Cards, table: Table, column: str | None) -> Iterator[Finding]:
    """A look that misses its cards is an error. One that is left over does no harm."""
    present = {fold(name): name for row in table.rows if (name := row.get(column))}
    styled = set(map(fold, spec.types))
    plain = [name for key, name in present.items() if key not in styled]
    for name, look in spec.types.items():
        if fold(name) in present:
            continue
        message, place = f'No card has the type "{name}".', look.place()
        holders = (c for c in table.columns for r in table.rows if fold(r.get(c)) == fold(name))
        if meant := near_miss(name, plain, loosely=True):
            yield error("unknown-card-type", message, place, suggesting(meant))
        elif not present and (holder := next(holders, None)):
            hint = f'If "{holder}" has the types, add type_column = "{holder}".'
            yield error("unknown-card-type", message, place, hint)
        else:
            hint = did_you_mean(name, present.values(), "Correct the name, or remove the line.")
            yield warning("unknown-card-type", message, place, hint)


def _usual_look(name: str) -> TypeLook:
    words, known = _words(name), _known_look(name)
    if known and len(words) == 1:
        return known
    place = _place_in_series(words[-1])
    stem = words if place is None else words[:-1]
    shape, colour = sha256(" ".join(stem).encode()).digest()[4:6]
    step = place or 0
    emblem = known.icon if known else _pick(_EMBLEMS, shape + step)
    return TypeLook(_pick(_COLOURS, colour + step), emblem)


def _words(name: str) -> list[str]:
    return slug(name).split("-") if any(map(str.isalnum, name)) else [_SUITS.get(name, name)]


def _known_look(name: str) -> TypeLook | None:
    forms = (form for word in _words(name) for form in (word, word.removesuffix("s")))
    return next((_BY_WORD[form] for form in forms if form in _BY_WORD), None)


def _pick(choices: Sequence[T], number: int) -> T:
    return choices[number % len(choices)]


def _place_in_series(word: str) -> int | None:
    """Of the last word of "Tier 2", "Age II" or "Deck B"."""
    if word.isdecimal():
        return int(word[-4:])
    if word in _ROMAN:
        return _ROMAN.index(word) + 1
    return _LETTERS.index(word) + 1 if len(word) == 1 and word in _LETTERS else None
