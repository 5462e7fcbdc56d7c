"""The fixed words that are printed, from the catalogue in `templates/words/`.

Ask for them when they are needed. In a constant or a cache they would outlive their language.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, Literal, NamedTuple

from generator.resources import TEMPLATES

Entry = str | Mapping[str, str]
"""A text, or one for each form that its `count` can ask for."""
Joint = Literal["and", "or"]

ENGLISH = "en"
GAP = re.compile(r"\{(?P<name>[A-Za-z_]+)(?::(?P<joint>or|commas))?\}")


class Catalogue(NamedTuple):
    language: str
    """Its code, which decides plurals and lists."""
    entries: Mapping[str, Entry]
    """By "section.name". English stands in for any that is missing."""


_chosen: ContextVar[Catalogue | None] = ContextVar("catalogue", default=None)


@cache
def bundled_catalogue(language: str = ENGLISH) -> Catalogue:
    entries = {
        f"{section}.{name}": entry
        for file in sorted((TEMPLATES / "words" / language).glob("*.toml"))
        for section, named in tomllib.loads(file.read_text("utf-8")).items()
        for name, entry in named.items()
    }
    return Catalogue(language, entries)


@contextmanager
def speaking(catalogue: Catalogue) -> Iterator[None]:
    """All that is said meanwhile comes from this catalogue."""
    token = _chosen.set(catalogue)
    try:
        yield
    finally:
        _chosen.reset(token)


def say(key: str, /, **gaps: object) -> str:
    """The entry with its gaps filled. The gap `count` also chooses among its forms."""
    return filled(key, gaps, str)


def filled(key: str, gaps: Mapping[str, object], written: Callable[[Any], str]) -> str:
    """`written` gives the text of each value, where that must be kept apart from markup."""

    def gap(match: re.Match[str]) -> str:
        value = gaps[match["name"].lower()]
        items: list[Any] = list(value) if isinstance(value, list | tuple | Iterator) else [value]
        if match["name"][0].isupper() and items and isinstance(items[0], str):
            items[0] = items[0][:1].upper() + items[0][1:]
        if all(type(item) is str for item in items):  # As one text, whose commas are kerned.
            return str(written(_joined(items, match["joint"])))
        return _joined([str(written(item)) for item in items], match["joint"])

    return GAP.sub(gap, _text(key, gaps.get("count")))


def decimal(number: str) -> str:
    """A number that is written with a point, such as "12.5", with the language's decimal sign."""
    language = (_chosen.get() or bundled_catalogue()).language
    if language == ENGLISH or "." not in number:
        return number
    from babel.numbers import get_decimal_symbol

    return number.replace(".", get_decimal_symbol(language))


def entry_for(section: str, name: str) -> str:
    """For names that no catalogue can know all of. The rest share the section's entry "any"."""
    key = f"{section}.{name}"
    return key if key in _catalogue_with(key).entries else f"{section}.any"


def all_words() -> str:
    """The text of every entry."""
    entries = {**bundled_catalogue().entries, **(_chosen.get() or bundled_catalogue()).entries}
    return " ".join(e if isinstance(e, str) else " ".join(e.values()) for e in entries.values())


def listed(items: Iterable[str], joint: Joint = "and") -> str:
    """Such as "a, b and c"."""
    *others, last = [*items] or [""]
    if not others:
        return last
    language = (_chosen.get() or bundled_catalogue()).language
    if language == ENGLISH:  # Spares a build the 0.05 s that Babel takes to load a language.
        return f"{', '.join(others)} {joint} {last}"
    from babel.lists import format_list

    return format_list([*others, last], "or" if joint == "or" else "standard", language)


def _joined(texts: list[str], joint: str | None) -> str:
    if joint == "commas":
        return say("list.comma").join(texts)
    return listed(texts, "or" if joint else "and")


def _catalogue_with(key: str) -> Catalogue:
    chosen = _chosen.get()
    return chosen if chosen and key in chosen.entries else bundled_catalogue()


def _text(key: str, count: Any) -> str:
    language, entries = _catalogue_with(key)
    if key not in entries:
        raise LookupError(f'The catalogue of words has no entry "{key}"')
    entry = entries[key]
    if isinstance(entry, str):
        return entry
    return next(
        entry[form] for form in (str(count), _form(count, language), "other") if form in entry
    )


def _form(count: float, language: str) -> str:
    if language == ENGLISH:
        return "one" if abs(count) == 1 else "other"
    from babel import Locale

    return Locale.parse(language).plural_form(count)
