"""Facts that are given for one run, as by `--set`."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error, quoted
from generator.model.kit import FactValue, Kit, Scalar
from generator.model.settings import KIT_FILE, Origin
from generator.model.table import certain_number, column_key, parse_truth

OPTION = "--set"
_QUOTED = re.compile(r'"([^"]*)"|\'([^\']*)\'')
_ITEM = re.compile(rf"\s*({_QUOTED.pattern}|[^,]*?)\s*(?:,|$)", re.DOTALL)


def with_facts(kit: Kit, values: Mapping[str, object]) -> Kit:
    """The kit as if `kit.toml` stated these values. Text is read as the fact's own type.

    Raises `KitError` for a fact that the kit lacks, or a value of another type.
    """
    facts, problems = dict(kit.settings.facts), list[Finding]()
    for typed, value in values.items():
        try:
            name = fact_named(kit, typed)
            value = _like(facts[name].value, value, name)
            facts[name] = replace(facts[name], value=value, origin=Origin(OPTION, ("facts", name)))
        except KitError as problem:
            problems += problem.findings
    if problems:
        raise KitError(*problems)
    return replace(kit, settings=replace(kit.settings, facts=facts))


def set_facts(kit: Kit) -> list[str]:
    """The names of those that `with_facts` has given a value."""
    return [name for name, fact in kit.settings.facts.items() if fact.origin.file == OPTION]


def fact_named(kit: Kit, typed: str) -> str:
    """The fact's name as the kit spells it. Raises `KitError` if there is none."""
    facts, name = kit.settings.facts, typed.strip().removeprefix("facts.")
    alike = [name] if name in facts else [n for n in facts if column_key(n) == column_key(name)]
    if len(alike) == 1:
        return alike[0]
    # A fact that could not be read is missing too, and its own finding says why.
    line = kit.settings.origin.lines.get(("facts", name))
    if slips := [f for f in kit.findings if line and f.place[:2] == (KIT_FILE, line)]:
        raise KitError(*slips)
    hint = f"Add it under [facts] in {KIT_FILE} first."
    if facts:
        hint = did_you_mean(name, facts, f"The facts are {quoted(facts)}. For a new one: {hint}")
    raise KitError(error("unknown-fact", f'There is no fact "{name}".', Place(OPTION), hint))


def _like(stated: FactValue, given: object, name: str) -> FactValue:
    if not isinstance(stated, tuple):
        return _scalar(stated, given, name)
    if isinstance(given, str):
        text = given.strip().removeprefix("[").removesuffix("]")
        given = [item[1] for item in _ITEM.finditer(text) if item[1]]
    # In a list of mixed types, or an empty one, each item speaks for itself.
    types = {float if type(item) is int else type(item) for item in stated}
    model = stated[0] if len(types) == 1 else None
    items = given if isinstance(given, list | tuple) else [given]
    return tuple(_scalar(model, item, name) for item in items)


def _scalar(stated: Scalar | None, given: object, name: str) -> Scalar:
    """Of the type of `stated`, or of any if that is None."""
    value = given
    if isinstance(given, str):
        in_quotes = _QUOTED.fullmatch(given.strip())
        value = text = in_quotes[1] or in_quotes[2] or "" if in_quotes else given.strip()
        if isinstance(stated, bool):
            value = parse_truth(text)
        elif not isinstance(stated, str) and not (in_quotes and stated is None):
            number = certain_number(text, Place(OPTION))
            value = {"true": True, "false": False}.get(text, text) if number is None else number
    wanted, kind = _kind(stated), _kind(value)
    if kind and wanted in (kind, "") and isinstance(value, Scalar):
        return value
    shown = str(given).encode(errors="replace").decode()
    example = str(stated).lower() if isinstance(stated, bool) else stated
    hint = f"Give {wanted}, as in {OPTION} {name}={example}." if wanted else "Give numbers or text."
    message = f'"{name}" cannot be {quoted([shown])}.'
    raise KitError(error("bad-value", message, Place(OPTION), hint))


def _kind(value: object) -> str:
    """In words. Empty for what no fact can be."""
    if isinstance(value, bool):
        return "true or false"
    if isinstance(value, int | float):
        return "a number" if math.isfinite(value) else ""
    is_text = isinstance(value, str) and not re.search("[\ud800-\udfff]", value)
    return "text" if is_text else ""
