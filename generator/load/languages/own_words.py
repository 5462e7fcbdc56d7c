"""`[words.de]` and `words.de.toml`: what a kit adds to the catalogue, or changes in it.

A key with a dot, such as `footer.page`, is one of our entries. Any other is a word of the kit's.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from generator.diagnostics import Finding, Place, did_you_mean, error, quoted
from generator.model.settings import Origin
from generator.words import GAP, GENDER, NUMBERS, Entry, bundled_catalogue

_FULLEST = "de"
"""Its entries use some gaps that the English ones can do without."""
_LONGEST = 2000
_MOST_REPEATS = 4
"""Of one gap in an entry. Entries fill each other's gaps, so text could grow without bounds."""
_SPELLINGS = {"word": "one", "singular": "one", "plural": "other"}
_GENDERS = {"masculine": "m", "feminine": "f", "neuter": "n", "plural": "pl"}
_CASES = (
    *("nominative", "accusative", "dative", "genitive", "instrumental", "locative", "vocative"),
    "partitive",
)
_FORM = re.compile(rf"\d{{1,9}}|(?:(?:{'|'.join(_CASES)})_)?(?:{'|'.join(NUMBERS)})")
_ENTRY = re.compile(r"[a-z_]+\.[a-z][\w-]*")


class _BadWordError(Exception):
    """Its arguments are the message and the hint."""


class OwnWords:
    """Those of one language."""

    def __init__(self, findings: list[Finding]) -> None:
        self.entries: dict[str, Entry] = {}
        self.names: dict[str, Entry] = {}
        self.places: dict[str, Place] = {}
        self._findings = findings

    def read(self, values: Mapping[str, Any], origin: Origin) -> None:
        for key, value, place in _flat(values, origin):
            try:
                if _ENTRY.fullmatch(key):
                    self.entries[key] = _checked_entry(key, _forms(key, value))
                else:
                    self.names[key] = _forms(key, value)
                self.places[key] = place
            except _BadWordError as problem:
                message, hint = problem.args
                self._findings.append(error("bad-words", message, place, hint))


def _flat(values: Mapping[str, Any], origin: Origin) -> Iterator[tuple[str, Any, Place]]:
    """A table of forms is one word. Any other table is a section of entries."""
    entries = bundled_catalogue().entries
    for key, value in values.items():
        inner = list(value) if isinstance(value, dict) else []
        is_a_section = any(f"{key}.{name}" in entries for name in inner) and GENDER not in inner
        if inner and "." not in key and (is_a_section or not any(map(_is_form, inner))):
            place = origin.child(key).place
            yield from ((f"{key}.{name}", value[name], place(name)) for name in inner)
        else:
            yield key, value, origin.place(key)


def _is_form(name: str) -> bool:
    return name in (GENDER, *_CASES, *_SPELLINGS) or _FORM.fullmatch(name) is not None


def _forms(key: str, value: object) -> Entry:
    forms: dict[str, Any] = value if isinstance(value, dict) else {"other": value}
    for name, text in forms.items():
        if not _is_form(name):
            known = ("word", "plural", GENDER, *NUMBERS, *_CASES)
            hint = did_you_mean(name, known, f"The forms are: {', '.join(known)}.")
            raise _BadWordError(f'"{key}" has no form "{name}".', hint)
        if not isinstance(text, str) or len(text) > _LONGEST:
            hint = f"Write text in quotes, of up to {_LONGEST} characters."
            raise _BadWordError(f'"{key}" cannot be {quoted([str(text)])}.', hint)
    if isinstance(value, str):
        return value
    forms = {_SPELLINGS.get(name, name): text for name, text in forms.items()}
    if gender := forms.get(GENDER, "").lower():
        forms[GENDER] = _GENDERS.get(gender, gender)
    return forms


def _checked_entry(key: str, entry: Entry) -> Entry:
    english, section = bundled_catalogue().entries, key.partition(".")[0]
    model = key if key in english else f"{section}.any"
    if model not in english:
        hint = did_you_mean(key, english, '"pnp words" lists them all.')
        raise _BadWordError(f'pnp-kit has no entry "{key}".', hint)
    if not isinstance(entry, str) and "other" not in entry:
        raise _BadWordError(f'"{key}" lacks the form "other".', "It serves for any number.")
    own = gaps_of(english[model]) | gaps_of(bundled_catalogue(_FULLEST).entries.get(model, ""))
    own |= set() if isinstance(english[model], str) else {"count"}
    can_use = f"It can use {', '.join(f'{{{gap}}}' for gap in sorted(own))}." if own else ""
    for text in _texts(entry):
        if unknown := sorted(gaps_of(text) - own):
            hint = f"Leave the names of gaps in English. {can_use}" if own else "It has no gaps."
            raise _BadWordError(f'"{key}" has no gap {{{unknown[0]}}}.', hint)
        if re.search("[{}]", GAP.sub("", text)):
            hint = f"A gap is a name in braces, with no spaces. {can_use}".strip()
            raise _BadWordError(f'"{key}" has a brace that belongs to no gap.', hint)
        printed = [gap for gap in GAP.finditer(text) if gap["choices"] is None]
        if any(gap["form"] and gap["form"] not in _CASES for gap in printed):
            hint = f'After the colon stands "or", "commas" or a case: {", ".join(_CASES)}.'
            raise _BadWordError(f'"{key}" asks for a form that no word has.', hint)
        if max(Counter(gap["name"].lower() for gap in printed).values(), default=0) > _MOST_REPEATS:
            raise _BadWordError(f'"{key}" repeats a gap.', f"Use it up to {_MOST_REPEATS} times.")
    return entry


def gaps_of(entry: Entry) -> set[str]:
    return {gap["name"].lower() for text in _texts(entry) for gap in GAP.finditer(text)}


def _texts(entry: Entry) -> list[str]:
    return [entry] if isinstance(entry, str) else list(entry.values())
