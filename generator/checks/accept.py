"""Findings that the kit accepts, with a reason."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.checks.consequences import blaming_facts, without_consequences
from generator.checks.inspection import Inspection, listed
from generator.diagnostics import Finding, Place, did_you_mean, error, stops_build, warning
from generator.model.checks import Acceptance
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.table import Row
from generator.words import Said, entry_for, say


class Erratum(NamedTuple):
    """One `[[accept]]` entry. `message` and `subject` are those of its first finding."""

    reason: str
    code: str
    message: str
    subject: str
    topics: tuple[str, ...]
    findings: list[Finding]


def apply_acceptances(kit: Kit, findings: Sequence[Finding], complete: bool) -> list[Finding]:
    """The findings to show, with `accepted` set. `complete` says that every check has run."""
    matcher = _Matcher(kit)
    result, used = [], set()
    for finding in findings:
        entries = matcher.entries_for(finding)
        used |= {(id(entry), name) for entry in entries for name in ("", *_names(finding))}
        result.append(finding._replace(accepted=entries[0].reason) if entries else finding)
    standing = {finding.code for finding in result if stops_build([finding])}
    for entry in kit.settings.accept:
        # An error may have kept the accepted finding away, unless it is the one that was meant.
        is_judged = complete and (not standing or did_you_mean(entry.code, standing))
        idle = [name for name in entry.about or [""] if (id(entry), fold(name)) not in used]
        if not entry.reason.strip():
            hint = "Say why it may stay. The referee sheet prints this."
            message = f'"{entry.code}" is accepted without a reason.'
            result.append(error("missing-reason", message, entry.place("reason"), hint))
        elif is_judged and idle:
            result.append(_unused(entry, idle, findings))
    if standing:
        result = blaming_facts(kit, result)
    return without_consequences(kit, result)


def unaccepted(kit: Kit, findings: Sequence[Finding]) -> list[Finding]:
    matcher = _Matcher(kit)
    return [finding for finding in findings if not matcher.entries_for(finding)]


def acceptance_of(kit: Kit, finding: Finding) -> Acceptance | None:
    """The first `[[accept]]` entry that fits the finding."""
    return next(iter(_Matcher(kit).entries_for(finding)), None)


def errata(kit: Kit, accepted: Sequence[Finding]) -> list[Erratum]:
    """For referee sheets."""
    by_entry: dict[int, list[Finding]] = {}
    for finding in dict.fromkeys(accepted):
        by_entry.setdefault(id(acceptance_of(kit, finding)), []).append(finding)
    return [
        Erratum(entry.reason, entry.code, _told(found[0]), found[0].subject, entry.topic, found)
        for entry in kit.settings.accept
        if (found := by_entry.get(id(entry)))
    ]


def _told(finding: Finding) -> str:
    """Its message is in English, so another language tells of it by its place and names."""
    names = re.findall(r'"([^"]+)"', finding.message)[:1] or [finding.subject or finding.code]
    quoted = [say("punctuation.quoted", words=name) for name in names]
    gaps = {"message": Said(finding.message), "place": str(finding.place), "names": quoted}
    return say(entry_for("erratum", finding.code), **gaps)


class _Matcher:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._inspection = Inspection(kit, [])
        self._rows: dict[tuple[str, str, int | None], Row] = {}

    def entries_for(self, finding: Finding) -> list[Acceptance]:
        return [entry for entry in self._kit.settings.accept if self._fits(entry, finding)]

    def _fits(self, entry: Acceptance, finding: Finding) -> bool:
        if entry.code != finding.code or not entry.reason.strip():
            return False
        if entry.file and entry.file != finding.place.file:
            return False
        if entry.about and _names(finding).isdisjoint(map(fold, entry.about)):
            return False
        if not entry.where:
            return True
        if not self._rows:
            rows = (row for table in self._kit.tables.values() for row in table.rows)
            self._rows = {_row_key(row.place()): row for row in rows}
        row = self._rows.get(_row_key(finding.place))
        return row is not None and self._inspection.fits(row, entry.where)


def _row_key(place: Place) -> tuple[str, str, int | None]:
    return place.file, place.sheet, place.line


def _names(finding: Finding) -> set[str]:
    quoted = re.findall(r'"([^"]+)"', finding.message)
    return set(map(fold, [finding.subject, *finding.subject.split(" / "), *quoted]))


def _unused(entry: Acceptance, names: list[str], findings: Sequence[Finding]) -> Finding:
    about = f" about {listed(names)}" if entry.about else ""
    message = f'There is no "{entry.code}" finding{about} to accept.'
    remedy = "If the slip is mended, remove it from [[accept]]."
    subjects = [finding.subject for finding in findings if finding.code == entry.code]
    if subjects:
        hint = did_you_mean(names[0], [s for s in subjects if s != names[0]], remedy)
    else:
        hint = did_you_mean(entry.code, [finding.code for finding in findings], remedy)
    return warning("unused-acceptance", message, entry.place("code"), hint, entry.code)
