"""The words that are printed: pnp-kit's own from `templates/words/`, and a kit's in translation.

Ask for them when they are needed. In a constant or a cache they would outlive their language.
"""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from generator.resources import TEMPLATES

if TYPE_CHECKING:
    from babel import Locale

Entry = str | Mapping[str, str]
"""A text, or its forms: one for each that its `count` can ask for, its cases, and its gender."""
Joint = Literal["and", "or"]
T = TypeVar("T")

ENGLISH = "en"
GENDER = "gender"
NUMBERS = ("zero", "one", "two", "few", "many", "other")
"""The plural forms that a language can have."""
GAP = re.compile(
    r"\{(?P<name>[A-Za-z_]+)(?::(?!or\b|commas\b)(?P<form>[a-z]+))?"
    r"(?::(?P<joint>or|commas))?(?:\?(?P<choices>[^{}]*))?\}"
)
_ONE_OR_OTHER = (ENGLISH, "de")
"""Their plurals spare a build the 0.05 s that Babel takes to load a language."""


@dataclass(frozen=True)
class Catalogue:
    language: str
    """Its code, which decides plurals and lists."""
    entries: Mapping[str, Entry]
    """By "section.name". English stands in for any that is missing."""
    names: Mapping[str, Entry] = field(default_factory=dict)
    """A kit's own words in this language, by their `name_key`, and some also as typed."""
    file_codes: tuple[str, ...] = ()
    """With "de" here, `rules.de.md` is taken for `rules.md`."""
    missed: set[str] = field(default_factory=set, compare=False)
    """The entries for which English has had to stand in."""


class Said(str):
    """Text that is in the language of the print already."""

    original: str | None
    """What it translates."""
    forms: Mapping[str, str]
    """Its gender, and its cases such as "dative"."""

    def __new__(
        cls, text: str, original: str | None = None, forms: Mapping[str, str] | None = None
    ) -> Self:
        said = super().__new__(cls, text)
        said.original, said.forms = original, forms or {}
        return said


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


def spoken() -> Catalogue:
    return _chosen.get() or bundled_catalogue()


def say(key: str, /, **gaps: object) -> str:
    """The entry with its gaps filled. The gap `count` also chooses among its forms."""
    return filled(key, gaps, str)


def say_with_english(key: str, /, **gaps: object) -> str:
    """For a word of ours that people also type, in either language. Its `original` is English."""
    own = say(key, **gaps)
    with speaking(bundled_catalogue()):
        english = say(key, **gaps)
    return own if own == english else Said(own, english)


def filled(key: str, gaps: Mapping[str, object], written: Callable[[Any], str]) -> str:
    """`written` gives the text of each value, where that must be kept apart from markup."""
    gaps = {name: list(v) if isinstance(v, Iterator) else v for name, v in gaps.items()}

    def gap(match: re.Match[str]) -> str:
        value = gaps[match["name"].lower()]
        values = value if isinstance(value, list | tuple) else [value]
        items: list[Any] = list(map(translated, values))
        if match["choices"] is not None:
            return _choice(match["choices"], items, match["joint"])
        items = [getattr(item, "forms", {}).get(match["form"], item) for item in items]
        items = [decimal(f"{item:.12g}") if type(item) is float else item for item in items]
        if match["name"][0].isupper() and items and isinstance(items[0], str):
            items[0] = Said(items[0][:1].upper() + items[0][1:])
        if all(type(item) in (str, Said) for item in items):  # As one, whose commas are kerned.
            return str(written(Said(_joined(items, match["joint"]))))
        return _joined([str(written(item)) for item in items], match["joint"])

    language, entry = _entry(key)
    text, forms = _in_number(entry, gaps.get("count"), language)
    if not (forms or spoken().names):
        return GAP.sub(gap, text)
    return Said(GAP.sub(gap, text), None, {name: GAP.sub(gap, f) for name, f in forms.items()})


def entry_for(section: str, name: str) -> str:
    """For names that no catalogue can know all of. The rest share the section's entry "any"."""
    key = f"{section}.{name}"
    is_known = key in spoken().entries or key in bundled_catalogue().entries
    return key if is_known else f"{section}.any"


def all_words() -> str:
    """The text of every entry."""
    entries = {**bundled_catalogue().entries, **spoken().entries}
    return " ".join(e if isinstance(e, str) else " ".join(e.values()) for e in entries.values())


def listed(items: Iterable[str], joint: Joint = "and") -> str:
    """Such as "a, b and c". It has the cases that its items have."""
    words = list(map(translated, items))
    if len(words) < 2:
        return words[0] if words else ""
    cases = {case for word in words for case in getattr(word, "forms", ())} - {GENDER}
    forms = {c: _list([getattr(w, "forms", {}).get(c, w) for w in words], joint) for c in cases}
    return Said(_list(words, joint), None, forms) if forms else _list(words, joint)


def _list(words: list[str], joint: Joint) -> str:
    *others, last = words
    key = f"punctuation.{joint}"
    if key in spoken().entries or not (locale := _locale(spoken().language)):
        return f"{say('list.comma').join(others)}{say(key)}{last}"
    from babel.lists import format_list

    return format_list([*others, last], "or" if joint == "or" else "standard", locale)


def decimal(number: str) -> str:
    """A number that is written with a point, such as "12.5", with the language's decimal sign."""
    if "." not in number or spoken() is bundled_catalogue():
        return number
    if "punctuation.decimal" in spoken().entries or not (locale := _locale(spoken().language)):
        return number.replace(".", say("punctuation.decimal"))
    from babel.numbers import get_decimal_symbol

    return number.replace(".", get_decimal_symbol(locale))


def in_millimetres(*lengths: float) -> str:
    """Such as "63.5 × 88 mm"."""
    figures = " × ".join(f"{round(length, 1):g}" for length in lengths)
    return f"{decimal(figures)} {say('measure.mm')}"


def name_key(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def translated(text: T) -> T | Said:
    """A kit's own word, name or cell as it is printed. Anything else stays as it is."""
    if not isinstance(text, str) or is_translated(text):
        return text
    names, own = spoken().names, getattr(text, "translation", None)
    if not names and own is None:
        return text
    entry = names.get(inner := text.strip()) or names.get(name_key(text), "")
    word, forms = _in_number(entry, 1, spoken().language)
    if own is not None:
        return Said(own, text, getattr(own, "forms", None) or (forms if own == word else None))
    return Said(text.replace(inner, word), text, forms) if word else text


def one_line(text: str, most: int | None = None) -> str:
    """As `translated`, with single spaces, and cut off after so many letters."""
    said = translated(text)
    line = " ".join(said[:most].split())
    return Said(line, " ".join(original(said).split())) if is_translated(said) else line


def is_translated(text: str) -> bool:
    return isinstance(text, Said) or getattr(text, "original", None) is not None


def original(text: T) -> T:
    """What a translation stands for, and what rules, ids and file names go by."""
    source: T | None = getattr(text, "original", None) if isinstance(text, str) else None
    return text if source is None else source


def noun(word: str, plural: str, count: float) -> str:
    """A kit's own noun, as so many of it are called."""
    catalogue = spoken()
    entry = None if is_translated(word) else catalogue.names.get(name_key(word))
    if entry is None:
        return word if count == 1 else translated(plural)
    entry = {"one": entry} if isinstance(entry, str) else entry
    if "other" not in entry:
        has_plural = name_key(plural) in catalogue.names
        entry = {**entry, "other": translated(plural) if has_plural else entry["one"]}
    text, forms = _in_number(entry, count, catalogue.language)
    return Said(text, word, forms)


def noun_for(key: str, word: str, plural: str, count: float) -> str:
    """A kit's noun in place of the entry `key`, unless sentences need a gender that it lacks."""
    ours, theirs = say(key, count=count), noun(word, plural, count)
    return ours if gender_of(ours) and not gender_of(theirs) else theirs


def with_article(name: str, article: str) -> str:
    """Within a sentence. Where articles have genders and cases, the catalogue gives them."""
    name, article = translated(name), translated(article)
    if not article:
        return name
    by_gender = (Said(name, None, {GENDER: gender}) for gender in ("m", "f", "n"))
    for each in [name] if gender_of(name) else by_gender:
        called = say("article.definite", name=each, article=article)
        if gender_of(name) or called.casefold() == f"{article} {name}".casefold():
            forms = {**getattr(called, "forms", {}), GENDER: gender_of(each)}
            return Said(called, None, forms)
    return name


def gender_of(word: object) -> str:
    return word.forms.get(GENDER, "") if isinstance(word, Said) else ""


def has_locale(language: str) -> bool:
    return _locale(language) is not None


def _choice(choices: str, items: list[Any], joint: str | None) -> str:
    """Of `m=einen|f=eine|ein`, by the gender of a word or the plural form of a number."""
    if len(items) > 1 and joint != "or":
        which = "pl"
    elif items and type(items[-1]) in (int, float):
        which = _plural_form(items[-1], spoken().language)
    else:
        which = gender_of(items[-1]) if items else ""
    texts = {when: text for when, _, text in (c.rpartition("=") for c in choices.split("|"))}
    return texts.get(which, texts.get("", ""))


def _joined(texts: list[str], joint: str | None) -> str:
    if joint == "commas":
        return say("list.comma").join(texts)
    return listed(map(Said, texts), "or" if joint else "and")


def _entry(key: str) -> tuple[str, Entry]:
    """With the language that it is in."""
    catalogue, english = spoken(), bundled_catalogue().entries
    if key in catalogue.entries:
        return catalogue.language, catalogue.entries[key]
    if key not in english:
        raise LookupError(f'The catalogue of words has no entry "{key}"')
    catalogue.missed.add(key)
    return ENGLISH, english[key]


def _in_number(entry: Entry, count: Any, language: str) -> tuple[str, dict[str, str]]:
    """The text for that count, and its other forms. `dative_other` outranks `dative`."""
    if isinstance(entry, str):
        return entry, {}
    number = _plural_form(count, language) if isinstance(count, int | float) else "one"
    text = next(entry[form] for form in (str(count), number, "other", "one") if form in entry)
    forms = {name: form for name, form in entry.items() if name.isalpha() and name not in NUMBERS}
    forms |= {n.partition("_")[0]: f for n, f in entry.items() if n.endswith(f"_{number}")}
    return text, forms


def _plural_form(count: float, language: str) -> str:
    if language in _ONE_OR_OTHER or not (locale := _locale(language)):
        return "one" if abs(count) == 1 else "other"
    return locale.plural_form(count)


@cache
def _locale(language: str) -> "Locale | None":
    """None for a language that the Unicode data do not have."""
    from babel import Locale, UnknownLocaleError

    for code in (language, language.partition("-")[0]):
        try:
            return Locale.parse(code, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return None
