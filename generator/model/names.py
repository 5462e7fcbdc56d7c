"""How names are compared, and how they become ids and file names."""

import re
import unicodedata
from functools import lru_cache

from generator.words import Said, is_translated, original, spoken, translated


def fold(name: str) -> str:
    """The same for names that differ only in letter case, spacing, Unicode form or apostrophes.

    A translated cell counts as its original, so that a name means the same in every language.
    """
    return _folded(name if type(name) is str else original(name))


@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    # A spreadsheet curls the apostrophe that a text editor leaves straight.
    straight = name.replace("’", "'").replace("‘", "'")
    return " ".join(unicodedata.normalize("NFKC", straight).casefold().split())


def slug(name: str) -> str:
    """Lower-case words joined by hyphens. Letters of any script stay."""
    return "-".join(re.findall(r"[^\W_]+", fold(name))) or "unnamed"


def natural_order(name: str) -> list[tuple[int, str]]:
    """A key for sorting, by which "5 gold" comes before "10 gold"."""
    parts = re.split(r"([0-9]+)", fold(str(name)))  # As it is printed.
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


_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_LONGEST_STEM = 60


def file_stem(name: str) -> str:
    """A slug that every file system takes."""
    stem = slug(name)[:_LONGEST_STEM].rstrip("-")
    return f"{stem}-file" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def sentence(text: str) -> str:
    """With a capital first. `str.capitalize` would also lower all other letters."""
    return text[:1].upper() + text[1:]


def title_of(key: str, title: str) -> str:
    """The stated `title`, or else the words of the key. The catalogue knows the usual ones."""
    words = title or translated(sentence(key.replace("-", " ").replace("_", " ")))
    usual = None if title or is_translated(words) else spoken().entries.get(f"part.{key}")
    return Said(usual) if isinstance(usual, str) and usual != words else words
