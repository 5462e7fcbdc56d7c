"""One slip gives one finding: what only follows from another is left out, or points to it."""

from collections.abc import Sequence

from generator.checks.repeats import once_each
from generator.diagnostics import Finding
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.neighbours import is_neighbour_list, neighbour_list

_LIST_SLIPS = {
    "blank-name",
    "duplicate-space",
    "link-kinds-differ",
    "no-neighbours-column",
    "one-way-link",
    "self-link",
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


def without_consequences(kit: Kit, findings: Sequence[Finding]) -> list[Finding]:
    """Only a slip that stops the build hides anything, so nothing gets into print unreported."""
    findings = _without_misread(findings)
    lists = {table.file: table for table in kit.tables.values() if is_neighbour_list(table)}
    broken = {
        f.place.file
        for f in findings
        if f.code in _LIST_SLIPS and f.severity == "error" and not f.accepted
        if f.place.file in lists or f.code == "no-neighbours-column"
    }
    rowless: set[str] = set()
    for file in broken & lists.keys():
        spaces = neighbour_list(lists[file]).spaces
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
