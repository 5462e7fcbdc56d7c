"""A colour and an emblem for each type of card, so that types differ in greyscale too."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generator.model.cards import Cards
from generator.model.colour import mix
from generator.model.names import fold, slug

_RED, _BLUE, _GREEN, _OCHRE = "#9c3328", "#2b5784", "#3b6e3f", "#96690f"
_PURPLE, _TEAL, _RUST, _SLATE = "#664289", "#1d6f73", "#a8511b", "#48525e"
_COLOURS = (_RED, _BLUE, _GREEN, _OCHRE, _PURPLE, _TEAL, _RUST, _SLATE, "#96346b", "#6b4a2f")
_FAVOURED = 7
_EMBLEMS = (
    *("sun", "moon", "oak-leaf", "anchor", "key", "flying-flag", "raven", "fleur-de-lys"),
    *("compass", "crown", "shield", "hourglass"),
)


class Look(NamedTuple):
    colour: str
    icon: str


_BY_WORD = {
    word: look
    for look, words in {
        Look(_RED, "crossed-swords"): "unit attack combat battle weapon army military war",
        Look(_BLUE, "shield"): "defence defense armour armor reaction steel",
        Look(_TEAL, "hourglass"): "event age era",
        Look(_PURPLE, "magic-swirl"): "spell magic sorcery instant enchantment curse",
        Look(_OCHRE, "cut-diamond"): "relic artifact artefact item equipment treasure",
        Look(_OCHRE, "two-coins"): "gold money coin trade economy resource",
        Look(_BLUE, "wax-seal"): "decree law edict policy order",
        Look(_RUST, "scroll-unfurled"): "action mission quest objective goal",
        Look(_SLATE, "castle"): "building structure city location place stone",
        Look(_GREEN, "oak-leaf"): "land terrain nature forest wood",
        Look(_GREEN, "wolf-head"): "creature monster beast animal enemy",
        Look(_BLUE, "person"): "character hero ally person role",
        Look(_PURPLE, "crown"): "leader ruler victory",
        Look(_RED, "hearts"): "heart",
        Look(_RUST, "diamonds"): "diamond",
        Look(_GREEN, "clubs"): "club",
        Look(_SLATE, "spades"): "spade",
    }.items()
    for word in words.split()
}


def type_looks(spec: Cards, types: Iterable[str]) -> dict[str, Look]:
    """By folded type name. The order of the rows makes no difference."""
    stated = {fold(name): look for name, look in spec.types.items()}
    colours = {look.colour for look in stated.values() if look.colour}
    icons = {look.icon for look in stated.values()}
    looks: dict[str, Look] = {}
    for name in sorted({fold(name) for name in types if name}, key=lambda n: (not _usual(n), n)):
        usual, own = _usual(name), stated.get(name)
        colour = (own and own.colour) or _unused(name, usual and usual.colour, _COLOURS, colours)
        icon = (own and own.icon) or (usual and usual.icon) or _unused(name, None, _EMBLEMS, icons)
        if colour in colours and not (own and own.colour):
            colour = mix(colour, _COLOURS[len(looks) % len(_COLOURS)], 0.6)
        colours.add(colour)
        icons.add(icon)
        looks[name] = Look(colour, icon)
    return looks


def _usual(name: str) -> Look | None:
    words = (form for word in slug(name).split("-") for form in (word, word.removesuffix("s")))
    return next((_BY_WORD[word] for word in words if word in _BY_WORD), None)


def _unused(name: str, wish: str | None, choices: Sequence[str], used: set[str]) -> str:
    # Starting from the name's checksum, a new type seldom changes the look of the others.
    start = zlib.crc32(name.encode()) % _FAVOURED
    order = [*([wish] if wish else []), *choices[start:], *choices[:start]]
    return next((choice for choice in order if choice not in used), order[0])
