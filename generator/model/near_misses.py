"""Tells a mistyped word from another word, where typing it was no error.

`did_you_mean` only adds a hint to a fault that is certain. A near miss is the whole case for a
warning, so it is judged far more narrowly.
"""

import unicodedata
from collections.abc import Iterable

from generator.model.table import column_key

_SHORTEST = 4
_SHORTEST_TO_CHANGE = 6
"""A changed letter makes another word of a shorter one too often: cost and cast, text and test."""


def near_miss(typed: str, known: Iterable[str], *, loosely: bool = False) -> str | None:
    """The known name that differs in case, accents or spacing alone, or else by one slip.

    `loosely` is for where `typed` is surely meant as one of the names. An added ending, and a
    changed letter in a short word, then count as slips too.
    """
    plain = without_accents(column_key(typed))
    others = {without_accents(column_key(name)): name for name in known}
    near = (name for other, name in others.items() if _is_slip(plain, other, loosely))
    return others.get(plain) or next(near, None)


def without_accents(name: str) -> str:
    if name.isascii():
        return name
    return "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))


def one_slip_apart(first: str, second: str) -> bool:
    """Whether a letter is added, lost, changed, or swapped with the next."""
    at = next((i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), None)
    if at is None:
        return abs(len(first) - len(second)) == 1
    a, b = first[at:], second[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def _is_slip(typed: str, meant: str, loosely: bool) -> bool:
    if abs(len(typed) - len(meant)) > 1 or not one_slip_apart(typed, meant):
        return False
    if typed.replace(" ", "") == meant.replace(" ", ""):
        return True
    # Only the word that differs counts: "deck a" is no slip for "deck b".
    words = zip(typed.split(), meant.split(), strict=False)
    typed, meant = next(((a, b) for a, b in words if a != b), ("", ""))
    if len(meant) < _SHORTEST or [*filter(str.isdigit, typed)] != [*filter(str.isdigit, meant)]:
        return False
    if sorted(typed) == sorted(meant) or typed == meant + meant[-1]:
        return True
    if typed[0] != meant[0]:  # Weight is not height, nor lumber a number.
        return False
    is_short_change = len(typed) == len(meant) < _SHORTEST_TO_CHANGE
    return loosely or not (is_short_change or typed.startswith(meant))
