"""`{rule.retreat}` in a cell or a typed text: a declared rule as a sentence."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from generator.diagnostics import Finding, KitError, Place

RULE = "rule."
_RULE_NAME = re.compile(r"(?<![{\\])\{rule\.([^{}\n]+)\}")


def names_a_rule(text: str) -> bool:
    return "{" + RULE in text


class RuleNames:
    def __init__(self, scope: Mapping[str, Any]) -> None:
        """The sentences come from `rule` among the names that templates can use."""
        self._rule = scope.get("rule")

    def filled(self, text: str) -> str:
        """A name with a `fault` stays as typed."""
        return _RULE_NAME.sub(self._sentence, text) if names_a_rule(text) else text

    def fault(self, name: str, place: Place) -> Finding | None:
        try:
            self._said(name.removeprefix(RULE))
        except KitError as problem:
            # Rules that make no sense have a finding at their own place.
            unplaced = (finding for finding in problem.findings if not finding.place.file)
            return next((finding._replace(place=place) for finding in unplaced), None)
        return None

    def _sentence(self, name: re.Match[str]) -> str:
        with suppress(KitError):
            return self._said(name[1])
        return name[0]

    def _said(self, name: str) -> str:
        if self._rule is None:  # Only measuring.
            raise KitError
        return str(self._rule(name))
