"""One slip gives one finding: what only follows from another, or repeats it, is left out."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import cache, partial

from generator.diagnostics import Finding, KitError, Place, error, for_all, stops_build
from generator.load.files import read_text
from generator.model.kit import Fact, Kit
from generator.model.names import fold
from generator.model.neighbours import kit_maps
from generator.model.table import parse_number

_ONE_REMEDY = {"missing-glyph", "text-direction"}
_ONE_FOR_A_NAME = {"fact-or-column", "printed-braces"}
_ONE_FOR_A_FILE = {"html-tag", "picture-address"}
_ONE_FOR_A_COLUMN = {
    *("text-outside-safe", "text-outside-trim", "text-overflow", "tiny-text"),
    *("symbol-outside-trim", "text-clipped", "unreadable-text"),
    *("bad-cell", "bad-colour", "bad-count", "bad-number", "bad-picture", "bad-position"),
    *("bad-standee-base", "bad-standee-size", "low-resolution", "missing-file", "outside-kit"),
    *("tiny-standee", "too-many-copies", "unknown-fact", "unknown-icon"),
}
_FEW = 5
"""So many faults in one column are each told; more have one cause."""
_LIST_SLIPS = {
    "bad-cell-number",
    "blank-name",
    "cells-apart",
    "duplicate-space",
    "link-kinds-differ",
    "no-neighbours-column",
    "one-way-link",
    "self-link",
    "unclear-link",
    "unknown-space",
}
# These judge a map that will be another once the list is mended.
_ABOUT_THE_MAP = {
    "board-outgrows-size",
    "first-turn-win",
    "idle-card",
    "map-crowded",
    "oversized-standee",
    "sea-route-over-land",
    "spot-too-small",
    "unknown-anchor",
    "unreachable-victory",
}
_ABOUT_COLUMNS = {"unnamed-column", "columns-taken", "columns-left-off", "columns-not-shown"}
_MISREAD_TABLE = {"no-header", "second-header"}
_MISREAD_ROW = {"ragged-row", "label-or-piece"}
_MISREAD_CELL = {"error-cell", "formula-without-value", "picture-in-cell", "unclear-count"}
_ABOUT_A_NAME = {"unknown-name", "unknown-reference", "unknown-space"}
_NEEDS_A_NUMBER = {"bad-amount", "bad-count", "bad-standee-size", "bad-track"}
_MAY_NEED_A_NUMBER = _NEEDS_A_NUMBER | {"bad-expression", "broken-rule", "template-error"}
_USES_A_FACT = _MAY_NEED_A_NUMBER | {
    *("unknown-fact", "unknown-name", "unknown-player", "unknown-space")
}
_MOST_TRACED = 500
"""Each costs a search through its table."""
_QUOTED = re.compile(r""""([^"]*)"|'([^']*)'""")


def once_each(findings: Sequence[Finding]) -> list[Finding]:
    """A fault that many rows or lines share is reported once, with its other places."""
    groups: dict[Hashable, list[Finding]] = defaultdict(list)
    for index, finding in enumerate(findings):
        groups[_cause(finding) or index].append(finding)
    told = []
    for group in groups.values():
        is_few = len(group) <= (_FEW if group[0].code in _ONE_FOR_A_COLUMN else 1)
        told += group if is_few else [for_all(sorted(group, key=_order))]
    return told


def _cause(finding: Finding) -> Hashable:
    code, place = finding.code, finding.place
    if finding.accepted:
        return None
    if code in _ONE_REMEDY:
        return code, finding.hint
    if code in _ONE_FOR_A_NAME:
        return code, finding.message, finding.hint
    if code in _ONE_FOR_A_FILE or code in _ONE_FOR_A_COLUMN:
        return code, finding.severity, place.file, place.sheet, place.column
    return None


def _order(finding: Finding) -> tuple[bool, str, int]:
    """The footer repeats the title, but it is the row that the designer looks for."""
    return not finding.place.line, finding.place.file, finding.place.line or 0


def without_consequences(kit: Kit, findings: Sequence[Finding]) -> list[Finding]:
    """Only a slip that stops the build hides anything, so nothing gets into print unreported."""
    findings = _without_misread(findings)
    maps = kit_maps(kit) if any(f.code in _LIST_SLIPS for f in findings) else {}
    lists = {kit.tables[name].file: listed for name, listed in maps.items()}
    broken = {
        f.place.file
        for f in findings
        if f.code in _LIST_SLIPS and f.severity == "error" and not f.accepted
        if f.place.file in lists or f.code == "no-neighbours-column"
    }
    rowless: set[str] = set()
    for file in broken & lists.keys():
        spaces = lists[file].spaces
        listed = {fold(mention.name) for space in spaces for mention in space.mentions}
        rowless |= listed - {fold(space.name) for space in spaces}

    def follows(finding: Finding) -> bool:
        if finding.code in _ABOUT_A_NAME and finding.place.file not in broken:
            return fold(finding.subject) in rowless
        if finding.code == "columns-not-shown":
            return finding.place.file in broken
        return finding.code in _ABOUT_THE_MAP

    causes = [f for f in findings if f.accepted or not (broken and follows(f))]
    return once_each(_blaming_units(causes))


def _without_misread(findings: Sequence[Finding]) -> list[Finding]:
    """What is said of a table, row or cell that may be misread would only mislead."""
    causes = [f for f in findings if f.severity == "error" and not f.accepted]
    files = {f.place.file for f in causes if f.code in _MISREAD_TABLE}
    rows = {f.place[:2] for f in causes if f.code in _MISREAD_ROW}
    cells = {f.place for f in causes if f.code in _MISREAD_CELL}
    counts = {(f.place.file, f.place.column) for f in causes if f.code == "unclear-count"}

    def follows(finding: Finding) -> bool:
        code, place = finding.code, finding.place
        if code in _MISREAD_TABLE or finding.accepted:
            return False
        if place.file in files:
            return True
        if code in _ABOUT_COLUMNS and any(file == place.file for file, _ in rows):
            return True
        if code in _MISREAD_ROW:
            return False
        is_about_a_cell = place in cells or (place.file, place.column) in counts
        return place[:2] in rows or (is_about_a_cell and code not in _MISREAD_CELL)

    return [finding for finding in findings if not follows(finding)]


def _blaming_units(findings: list[Finding]) -> list[Finding]:
    """No name is short enough for a standee whose centimetres were taken for millimetres."""
    tiny = {f.subject: f for f in findings if f.code == "tiny-standee" and not f.accepted}

    def blamed(finding: Finding) -> Finding:
        cause = tiny.get(finding.subject) or tiny.get(finding.subject.partition("/")[0])
        if cause is None or finding.code not in ("text-overflow", "tiny-text"):
            return finding
        return finding._replace(hint=f"Check the unit of its height, at {cause.place}.")

    return list(map(blamed, findings)) if tiny else findings


def blaming_facts(kit: Kit, findings: Sequence[Finding]) -> list[Finding]:
    """A fact of the wrong kind is reported once, where it is stated.

    An error is only ever traded for another, so nothing gets into print unreported.
    """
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
