"""Languages by their codes and names, and the ways in which a header or key names one."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from generator.model.names import fold

# Each has its code, its English name, and other names. Asking Babel would slow every deck down.
_LANGUAGES = """
    en English englisch anglais inglés eng, de German deutsch allemand alemán deu ger,
    fr French français francais französisch francés fra fre, it Italian italiano italienisch ita,
    es Spanish español espanol spanisch espagnol spa esp, pt Portuguese português portugues por,
    nl Dutch nederlands niederländisch nld, pl Polish polski polnisch pol, cs Czech čeština cz,
    sv Swedish svenska swe, da Danish dansk, no Norwegian norsk, nb Bokmål, fi Finnish suomi,
    hu Hungarian magyar, ro Romanian română, sk Slovak slovenčina, sl Slovene slovenian,
    hr Croatian hrvatski, sr Serbian српски, bg Bulgarian български, ru Russian русский rus,
    uk Ukrainian українська ua, el Greek ελληνικά, tr Turkish türkçe, ca Catalan català,
    eu Basque euskara, gl Galician galego, et Estonian eesti, lv Latvian, lt Lithuanian,
    is Icelandic, cy Welsh cymraeg, ga Irish gaeilge, eo Esperanto, he Hebrew עברית,
    ar Arabic العربية, fa Persian farsi, hi Hindi, th Thai ไทย, vi Vietnamese, id Indonesian,
    ms Malay, ja Japanese 日本語 jp jpn, ko Korean 한국어 kr kor, zh Chinese 中文 cn
"""
NAMES = {code: name for code, name, *_ in map(str.split, _LANGUAGES.split(","))}
_CODES = {fold(name): line.split()[0] for line in _LANGUAGES.split(",") for name in line.split()}
_TAG = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{2}|hans|hant|latn|cyrl|\d{3}))?")
_IN_BRACKETS = re.compile(r"(.*?)\s*[(\[（【]\s*([^()\[\]]+?)\s*[)\]）】]\s*(.*)", re.DOTALL)
_SEPARATOR = re.compile(r"[-–_.:@/\s]+|(?<=[a-z])(?=[A-Z])")
_LONGEST_NAME = 100


class Marked(NamedTuple):
    """`text (de)` is the name "text", marked with the language "de"."""

    name: str
    language: str
    way: Literal["brackets", "after", "before"]


def language_code(typed: str, others: Collection[str] | None = ()) -> str | None:
    """Such as "de" or "pt-BR", for a code or a name. `others` are further codes; None is any."""
    if code := _CODES.get(fold(typed)):
        return code
    tag = _TAG.fullmatch(fold(typed))
    if tag is None:
        return None
    language, region = _CODES.get(tag[1], tag[1]), tag[2] or ""
    if language not in NAMES and others is not None and language not in map(_main, others):
        return None
    return f"{language}-{region.title() if region[2:] else region.upper()}".rstrip("-")


def language_name(code: str) -> str:
    """For a message."""
    return NAMES.get(code) or f'"{code}"'


def is_common(code: str) -> bool:
    return _main(code) in NAMES


def stand_ins(wanted: str, present: Collection[str] = ()) -> tuple[str, ...]:
    """The codes that serve for it, best first: "de" for "de-AT", and a present "pt-BR" for "pt"."""
    regional = sorted(code for code in present if _main(code) == wanted)
    return tuple(dict.fromkeys(filter(None, (wanted, _main(wanted), *regional))))


@lru_cache(maxsize=1024)
def marked(name: str, others: tuple[str, ...] = ()) -> Marked | None:
    """By its form alone: `card_id` may well not be Indonesian."""
    return next(_readings(name.strip(), others), None) if len(name) <= _LONGEST_NAME else None


def _readings(name: str, others: tuple[str, ...]) -> Iterator[Marked]:
    parts = _IN_BRACKETS.fullmatch(name)
    rest = f"{parts[1]} {parts[3]}".strip(" :-") if parts else ""
    if parts and rest and (code := language_code(parts[2], others)):
        yield Marked(rest, code, "brackets")
    cuts = [(name[: cut.start()], name[cut.end() :]) for cut in _SEPARATOR.finditer(name)]
    for start, end in cuts:
        if start and (code := language_code(end, others)):
            yield Marked(start, code, "after")
    for start, end in cuts:
        if end and (code := language_code(start, others)):
            yield Marked(end, code, "before")


def _main(code: str) -> str:
    return code.partition("-")[0]
