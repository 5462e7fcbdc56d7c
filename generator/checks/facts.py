"""One slip gives one finding: a fact of the wrong kind is reported once, where it is stated."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial

from generator.diagnostics import Finding, KitError, Place, error, stops_build
from generator.load.files import read_text
from generator.model.kit import Fact, Kit
from generator.model.names import fold
from generator.model.table import parse_number

_NEEDS_A_NUMBER = {"bad-amount", "bad-count", "bad-standee-size", "bad-track"}
_MAY_NEED_A_NUMBER = _NEEDS_A_NUMBER | {"bad-expression", "broken-rule", "template-error"}
_USES_A_FACT = _MAY_NEED_A_NUMBER | {
    *("unknown-fact", "unknown-name", "unknown-player", "unknown-space")
}
_MOST_TRACED = 500
"""Each costs a search through its table."""
_QUOTED = re.compile(r""""([^"]*)"|'([^']*)'""")


def blaming_facts(kit: Kit, findings: Sequence[Finding]) -> list[Finding]:
    """An error is only ever traded for another, so nothing gets into print unreported."""
    shown = list(findings)
    errors = [f for f in shown if f.code in _USES_A_FACT and stops_build([f])][:_MOST_TRACED]
    named_at = cache(partial(_facts_named, kit))
    origin = kit.settings.origin
    for name in dict.fromkeys(key[1] for key in origin.lines if key[0] == "facts" and key[1:]):
        fact = kit.settings.facts.get(str(name))
        if fact and type(fact.value) in (int, float):
            continue
        lines = {line for key, line in origin.lines.items() if key[:2] == ("facts", name)}
        own = [f for f in shown if f.place.file == origin.file and f.place.line in lines]
        codes = _MAY_NEED_A_NUMBER if fact else _USES_A_FACT  # Or it could not be read at all.
        naming = (f for f in errors if f.code in codes and fold(str(name)) in named_at(f.place))
        uses = [f for f in naming if f not in own]
        if not stops_build(own):
            if not (fact and (finding := _wrong_kind(fact, uses))):
                continue
            shown.append(finding)
        explained = set(uses)
        shown = [f for f in shown if f not in explained]
    return shown


def _wrong_kind(fact: Fact, uses: Sequence[Finding]) -> Finding | None:
    """None if the errors at its uses may have another cause, or there is only one of them."""
    if not uses:
        return None
    if isinstance(fact.value, str) and (number := parse_number(fact.value)) is not None:
        message = f'The fact "{fact.key}" is text, but {uses[0].place} uses it as a number.'
        hint = f"Write {number}, without quotes."
    elif len(uses) > 1 and (first := next((f for f in uses if f.code in _NEEDS_A_NUMBER), None)):
        message = f'The fact "{fact.key}" does not suit {first.place}: {first.message}'
        hint = first.hint
    else:
        return None
    return error("bad-value", message, fact.place("value"), hint, fact.key)


def _facts_named(kit: Kit, place: Place) -> set[str]:
    """The words in a cell, or in a line of kit.toml or of a template, that may be facts."""
    if tables := [table for table in kit.tables.values() if table.file == place.file]:
        rows = (row for table in tables for row in table.rows if row.number == place.line)
        cells = " ".join(row.get(place.column) for row in rows)
        return set(map(fold, re.findall(r"\{([^{}]+)\}", cells)))
    line = ""
    with suppress(KitError, IndexError):
        text = read_text(kit.root, place.file, place, [])
        line = text.split("\n")[place.line - 1] if place.line else ""
    if place.file == kit.settings.origin.file:
        return set(re.findall(r"\w+", fold(" ".join(map("".join, _QUOTED.findall(line))))))
    return set(map(fold, re.findall(r"\bfacts\.(\w+)", line)))
