"""`{rule.retreat}` in a cell or a typed text: a declared rule as a sentence."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from generator.diagnostics import Finding, KitError, Place

RULE = "rule."
_RULE_NAME = re.compile(r"(?<![{\\])\{rule\.([^{}\n]+)\}")


class RuleNames:
    def __init__(self, scope: Mapping[str, Any]) -> None:
        """The sentences come from `rule` among the names that templates can use."""
        self._scope = scope

    def filled(self, text: str) -> str:
        """A name with a `fault` stays as typed."""
        return _RULE_NAME.sub(self._sentence, text) if "{rule." in text else text

    def fault(self, name: str, place: Place) -> Finding | None:
        try:
            str(self._scope["rule"](name.removeprefix(RULE)))
        except KitError as problem:
            # Rules that make no sense have a finding at their own place.
            return next((f._replace(place=place) for f in problem.findings if not f.place.file), None)
        return None

    def _sentence(self, name: re.Match[str]) -> str:
        with suppress(KitError):
            return str(self._scope["rule"](name[1]))
        return name[0]
