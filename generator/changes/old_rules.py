"""The rules that an earlier edition declared, put together again from its manifest.

It has each key as text or as a checksum. The declarations in `model/` say what they can have been.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from itertools import permutations
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from generator.changes.edition import Edition
from generator.diagnostics import Finding, KitError
from generator.export.inputs import flat_settings, rule_outline
from generator.export.unprinted import Value, checksum_of, text_of
from generator.load.decode import decode
from generator.model.kit import RULE_SECTIONS, FactValue, Kit, KitSettings
from generator.model.settings import KeyPath, Origin
from generator.typeset.markup import fact_text

_LONGEST_GUESS = 4
UNKNOWN: Any = object()
"""In place of a value of which there is only a checksum."""


def is_known(value: object) -> bool:
    return all(part is not UNKNOWN for _, part in flat_settings(value))


def hints_of(section: type) -> dict[str, Any]:
    hints = get_type_hints(section, include_extras=True)
    return {field.name: hints[field.name] for field in fields(section) if field.compare}


def choices(hint: Any) -> list[Any]:
    """The members of a union."""
    if get_origin(hint) is Annotated:
        return choices(get_args(hint)[0])
    if get_origin(hint) in (Union, UnionType):
        return [choice for member in get_args(hint) for choice in choices(member)]
    return [hint]


def is_section(hint: Any) -> bool:
    return any(map(is_dataclass, choices(hint)))


def entry_hint(hint: Any) -> Any:
    """What a table or a list of this type holds."""
    inner = (get_args(c)[get_origin(c) is Mapping] for c in choices(hint) if _is_collection(c))
    return next(inner, None)


def set_words(hint: Any) -> list[str]:
    """Those that a key can choose from, such as "attacker"."""
    if isinstance(hint, str):
        return [hint]
    return [word for inner in get_args(hint) for word in set_words(inner)]


def _is_collection(hint: Any) -> bool:
    return get_origin(hint) in (Mapping, tuple)


def dotted(path: KeyPath) -> str:
    """As a manifest names it, where lists count from 1."""
    return ".".join(str(key + 1) if isinstance(key, int) else key for key in path)


class OldRules:
    def __init__(self, old: Edition, kit: Kit) -> None:
        self._stored = {k: v for k, v in old.settings.items() if k.split(".")[0] in RULE_SECTIONS}
        self._today = dict(
            pair for key in RULE_SECTIONS for pair in flat_settings(getattr(kit.settings, key), key)
        )
        self._outline = old.rule_outline or {
            # In a manifest without one, a section that states nothing has left no trace.
            path: kind
            for path, kind in rule_outline(kit.settings).items()
            if _any_under(path, self._stored)
            or (not _any_under(path, self._today) and _any_under(path.split(".")[0], self._stored))
        }
        names = [*old.facts, *kit.facts]
        self._guesses = [*names, *(f"{{{name}}}" for name in names), *self._today.values()]
        self.facts: dict[str, Any] = {
            name: self._value(FactValue, name, stored, kit.facts.get(name))
            for name, stored in old.facts.items()
        }
        self.sections: dict[str, Any] = {}
        for key in RULE_SECTIONS:
            rebuilt = self._rebuilt(hints_of(KitSettings)[key], (key,))
            self.sections[key] = getattr(KitSettings(), key) if rebuilt is MISSING else rebuilt

    def _rebuilt(self, hint: Any, path: KeyPath) -> Any:
        """`MISSING` if it was left at its default."""
        name = dotted(path)
        if name in self._stored:
            return self._value(hint, name, self._stored[name], self._today.get(name))
        inside = [
            key.removeprefix(f"{name}.")
            for key in (*self._outline, *self._stored)
            if key.startswith(f"{name}.")
        ]
        if not inside and name not in self._outline:
            return MISSING
        if sections := [choice for choice in choices(hint) if is_dataclass(choice)]:
            return self._section(sections, path, {key.partition(".")[0] for key in inside})
        if (inner := entry_hint(hint)) is None:
            return UNKNOWN
        names: list[str] = []
        for key in inside:
            if not any(f"{key}.".startswith(f"{known}.") for known in names):
                # A name may hold dots.
                is_whole = f"{name}.{key}" in self._outline or not is_section(inner)
                names.append(key if is_whole else key.partition(".")[0])
        is_list = all(get_origin(choice) is not Mapping for choice in choices(hint))
        keys = range(len(names)) if is_list else names
        entries = {key: self._rebuilt(inner, (*path, key)) for key in keys}
        if any(entry is MISSING for entry in entries.values()):
            return UNKNOWN
        return tuple(entries.values()) if is_list else entries

    def _section(self, sections: list[Any], path: KeyPath, stated: set[str]) -> Any:
        kind = self._outline.get(dotted(path))
        for section in sorted(sections, key=lambda each: getattr(each, "kind", "") != kind):
            hints = hints_of(section)
            if stated <= hints.keys():
                keys = {key: self._rebuilt(hints[key], (*path, key)) for key in stated}
                with suppress(TypeError):  # It lacks a key that is required today.
                    given = {key: value for key, value in keys.items() if value is not MISSING}
                    return section(origin=Origin(path=path), **given)
        return UNKNOWN

    def _value(self, hint: Any, name: str, stored: Value, today: object) -> Any:
        checksum = checksum_of(name, stored)
        if today is not None and checksum_of(name, fact_text(today)) == checksum:
            return today
        words = dict.fromkeys(set_words(hint))
        orders = (order for n in range(1, _LONGEST_GUESS + 1) for order in permutations(words, n))
        guesses = map(fact_text, (*orders, *self._guesses))
        text = text_of(stored)
        if text is None:
            text = next((guess for guess in guesses if checksum_of(name, guess) == checksum), None)
        for reading in _readings(text) if text is not None else ():
            faults: list[Finding] = []
            with suppress(KitError):
                value = decode(hint, reading, Origin(), faults)
                if not faults:
                    return value
        return UNKNOWN


def _any_under(path: str, keys: Iterable[str]) -> bool:
    return any(key.startswith(f"{path}.") for key in keys)


def _readings(text: str) -> Iterator[object]:
    """What can have been typed to print so, likeliest first."""

    def scalar(part: str) -> object:
        if part in (fact_text(True), fact_text(False)):
            return part == fact_text(True)
        with suppress(ValueError, RecursionError):
            if type(number := json.loads(part)) in (int, float):
                return number
        return part

    parts = text.split(", ") if text else []
    if len(parts) == 1:
        yield from (scalar(text), text)
    yield from (list(map(scalar, parts)), parts, text)
