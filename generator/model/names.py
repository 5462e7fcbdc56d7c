"""How names are compared, how a slip is told from another word, and how they become ids."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from generator.model.table import column_key

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_LONGEST_STEM = 60
_SHORTEST = 4
_SHORTEST_TO_CHANGE = 6
"""A changed letter makes another word of a shorter one too often: cost and cast, text and test."""


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The same for names that differ only in letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def slug(name: str) -> str:
    """Lower-case words joined by hyphens. Letters of any script stay."""
    return "-".join(re.findall(r"[^\W_]+", fold(name))) or "unnamed"


def natural_order(name: str) -> list[tuple[int, str]]:
    """A key for sorting, by which "5 gold" comes before "10 gold"."""
    parts = re.split(r"([0-9]+)", fold(name))
    words_and_numbers = [
        (len(part.lstrip("0")), part.lstrip("0")) if index % 2 else (0, part)
        for index, part in enumerate(parts)
    ]
    return [*words_and_numbers, (-1, name)]


class UniqueSlugs:
    """Hands out `gold`, then `gold-2` and so on for the same name."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._uses: dict[str, int] = {}

    def __call__(self, name: str) -> str:
        candidate = base = slug(name)
        while candidate in self._taken:
            self._uses[base] = self._uses.get(base, 1) + 1
            candidate = f"{base}-{self._uses[base]}"
        self._taken.add(candidate)
        return candidate


def file_stem(name: str) -> str:
    """A slug that every file system takes."""
    stem = slug(name)[:_LONGEST_STEM].rstrip("-")
    return f"{stem}-file" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def sentence(text: str) -> str:
    """With a capital first. `str.capitalize` would also lower all other letters."""
    return text[:1].upper() + text[1:]


def title_of(key: str, title: str) -> str:
    """The stated `title`, or else the words of the key."""
    return title or sentence(key.replace("-", " ").replace("_", " "))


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
