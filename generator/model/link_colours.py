"""The colours of routes, as tables name them: in words, by initials or by a code."""

import re
from collections.abc import Collection

from generator.model.colour import colour_in
from generator.model.names import fold
from generator.words import entry_for, say

ANY = "any"
"""A route that takes cards or pieces of any one colour."""
_NAMES = {
    "red": "rot rouge rojo rosso",
    "orange": "naranja arancione",
    "yellow": "gelb jaune amarillo giallo",
    "green": "grün gruen vert verde",
    "blue": "blau bleu azul blu",
    "purple": "lila morado viola",
    "violet": "violett",
    "pink": "rosa rose",
    "brown": "braun marron marrón marrone",
    "black": "schwarz noir negro nero",
    "white": "weiss blanc blanco bianco",
    "grey": "gray grau gris grigio",
    "teal": "",
    "cyan": "",
    "magenta": "",
    "turquoise": "türkis",
}
_IN_ENGLISH = {word: name for name, words in _NAMES.items() for word in (name, *words.split())}
_FOR_ANY = (ANY, "x", "*", "wild", "neutral", "any colour", "any color", "beliebig")
_INITIALS = {"r": "red", "o": "orange", "y": "yellow", "g": "green", "b": "blue", "u": "blue"}
_INITIALS |= {"p": "purple", "v": "violet", "k": "black", "w": "white", "c": "cyan", "m": "magenta"}
_INITIALS |= {"bk": "black", "blk": "black", "gy": "grey", "gn": "green", "pk": "pink"}


def plain_colour_name(text: str) -> str:
    """Empty unless it can only be a colour. "Navy" and "snow" may be kinds of link."""
    shade, _, hue = fold(text).rpartition(" ")
    if re.fullmatch("#[0-9a-f]{6}|#[0-9a-f]{3}", hue) and not shade:
        return colour_in(hue) or ""
    if hue in _IN_ENGLISH and shade in ("", "light", "dark"):
        return f"{shade} {_IN_ENGLISH[hue]}".strip()
    return ANY if fold(text) == ANY else ""


def colour_names(cells: Collection[str]) -> dict[str, str | None]:
    """For each cell of a column of colours. None where it is no colour."""
    # Where U is blue, B is black.
    initials = _INITIALS | ({"b": "black"} if "u" in map(fold, cells) else {})

    def name(text: str) -> str | None:
        if text in _FOR_ANY:
            return ANY
        if known := plain_colour_name(text) or initials.get(text):
            return known
        code = colour_in(text)
        return text if code and text.replace(" ", "").isalpha() else code

    return {cell: name(fold(cell)) for cell in cells}


def colour_words(name: str) -> str:
    """In the language of the print."""
    return say(entry_for("colour", "wild" if name == ANY else name), colour=name)


def colour_order(name: str) -> tuple[bool, int, str]:
    """As in a rainbow, and "any" last."""
    hue = name.rpartition(" ")[2]
    return name == ANY, [*_NAMES, hue].index(hue), name


def is_initial(cell: str) -> bool:
    return fold(cell) in (*_INITIALS, "x")
