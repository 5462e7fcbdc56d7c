"""Works out the numbers of a section, any of which may be an expression over the facts."""

import json
from typing import Any

from generator.diagnostics import Finding, KitError, Place, error
from generator.model.kit import Kit
from generator.model.notation import in_jinja
from generator.model.settings import Section
from generator.templating.sandbox import evaluate


class Amounts:
    """Collects what is wrong and goes on, so that one run reports it all."""

    def __init__(self, kit: Kit) -> None:
        self.facts = kit.facts
        self._declared = kit.settings.facts
        self.problems: list[Finding] = []

    def whole(self, section: Section, key: str, low: int, high: int, default: int = 0) -> int:
        return int(self.number(section, key, low, high, default, whole=True))

    def number(
        self, section: Section, key: str, low: int, high: int, default: int = 0, whole: bool = False
    ) -> float:
        stated, name = getattr(section, key), key.rstrip("_")
        if stated is None:
            return default
        return self.worked_out(stated, name, section.place(name), low, high, whole)

    def worked_out(
        self, stated: Any, name: str, place: Place, low: int, high: int, whole: bool
    ) -> float:
        stand_in = max(low, min(high, 6))
        is_expression = isinstance(stated, str)
        try:
            value = evaluate(in_jinja(stated), self.facts, place) if is_expression else stated
        except KitError as problem:
            self.problems += problem.findings
            return stand_in
        if type(value) in (int, float) and low <= value <= high and not (whole and value % 1):
            return float(value)
        hint = f"Use a {'whole ' if whole else ''}number from {low} to {high}."
        if fact := self._declared.get(stated):
            name, place = stated, fact.place("value")
        typed = json.dumps(value, ensure_ascii=False, default=str)  # Much as kit.toml has it.
        self.problems.append(error("bad-amount", f'"{name}" cannot be {typed:.40}.', place, hint))
        return stand_in

    def finish(self) -> None:
        """Raises `KitError` if anything was wrong."""
        if self.problems:
            raise KitError(*dict.fromkeys(self.problems))
