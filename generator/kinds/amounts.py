"""Amounts as a kit types them: numbers of copies, and facts in braces.

Their facts stay out of the record of reads, since a count changes no piece's look.
"""

import re

from generator.diagnostics import KitError, Place, did_you_mean, error
from generator.model.columns import NO_COLUMN
from generator.model.components import Component
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.notation import in_jinja
from generator.model.table import Row, Shown, parse_number
from generator.templating.sandbox import evaluate

MAX_COPIES = 10_000
_TIMES = re.compile(r"[xX×] ?([0-9]{1,9})|([0-9]{1,9}) ?[xX×]")
_THOUSANDS = re.compile(r"\d{1,3}[.,]\d{3}")


def component_copies(kit: Kit, component: Component) -> int:
    """How many times the whole component is printed. Raises `KitError` if that is no count."""
    place, copies = component.place("copies"), component.copies
    value = (
        evaluate(in_jinja(copies), dict(kit.facts), place) if isinstance(copies, str) else copies
    )
    return _count(value, str(copies), place)


def row_copies(kit: Kit, row: Row, column: str | None) -> int:
    typed, place = row.get(column), row.place(column)
    if isinstance(typed, Shown) and typed.stored is not None:
        return _count(typed.stored, str(typed.stored), place)
    if not typed:
        return 1
    if typed.startswith("{") and typed.endswith("}"):
        return _count(named_fact(kit, typed[1:-1].strip(), place), typed, place)
    if times := _TIMES.fullmatch(typed):
        return _count(int(times[1] or times[2]), typed, place)
    # "1.000" is one in England and a thousand in Germany.
    return _count(None if _THOUSANDS.fullmatch(typed) else parse_number(typed), typed, place)


def _count(value: object, typed: str, place: Place) -> int:
    if isinstance(value, int | float) and not isinstance(value, bool):
        if value > MAX_COPIES:
            message = f'"{typed}" asks for more than the {MAX_COPIES:,} copies that are allowed.'
            hint = f'Lower it. If these are not counts, set the count column to "{NO_COLUMN}".'
            raise KitError(error("too-many-copies", message, place, hint))
        if value >= 0 and value == int(value):
            return int(value)
    hint = f"Use a whole number from 0 to {MAX_COPIES}, in digits only."
    raise KitError(error("bad-count", f'"{typed}" is not a number of copies.', place, hint))


def named_fact(kit: Kit, name: str, place: Place) -> object:
    """The fact that a cell names in braces, in any letter case. Raises `KitError`."""
    facts = {fold(key): fact.value for key, fact in kit.settings.facts.items()}
    if fold(name) not in facts:
        hint = did_you_mean(name, kit.facts, "Add it under [facts] in kit.toml.")
        raise KitError(error("unknown-fact", f'There is no fact "{name}".', place, hint))
    return facts[fold(name)]
