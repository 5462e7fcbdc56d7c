"""A fault that many rows or lines share is reported once, with its other places."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from generator.diagnostics import Finding, for_all

_ONE_REMEDY = {"missing-glyph", "text-direction"}
_ONE_FOR_A_NAME = {"fact-or-column", "printed-braces"}
_ONE_FOR_A_FILE = {"html-tag", "picture-address"}
_ONE_FOR_A_COLUMN = {
    *("text-outside-safe", "text-outside-trim", "text-overflow", "tiny-text"),
    *("bad-cell", "bad-colour", "bad-count", "bad-number", "bad-picture", "bad-position"),
    *("bad-standee-base", "bad-standee-size", "low-resolution", "missing-file", "outside-kit"),
    *("tiny-standee", "too-many-copies", "unknown-fact", "unknown-icon"),
}
_FEW = 5
"""So many faults in one column are each told; more have one cause."""


def once_each(findings: Sequence[Finding]) -> list[Finding]:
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
