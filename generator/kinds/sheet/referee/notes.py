"""The errata of referee sheets: the findings that the kit accepts, with its reasons."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.checks.accept import acceptance_of
from generator.diagnostics import Finding
from generator.model.kit import Kit


class Erratum(NamedTuple):
    """One `[[accept]]` entry. `message` and `subject` are those of its first finding."""

    reason: str
    code: str
    message: str
    subject: str
    topics: tuple[str, ...]
    findings: list[Finding]


def errata(kit: Kit, accepted: Sequence[Finding]) -> list[Erratum]:
    by_entry: dict[int, list[Finding]] = {}
    for finding in dict.fromkeys(accepted):
        by_entry.setdefault(id(acceptance_of(kit, finding)), []).append(finding)
    return [
        Erratum(entry.reason, entry.code, found[0].message, found[0].subject, entry.topic, found)
        for entry in kit.settings.accept
        if (found := by_entry.get(id(entry)))
    ]
