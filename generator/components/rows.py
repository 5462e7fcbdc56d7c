"""What cards, counters and standees share: a piece for each row, with a name and a count."""

from collections.abc import Iterator
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, Place, error
from generator.model.components import Component, RowComponent
from generator.model.kit import Kit
from generator.model.names import UniqueSlugs
from generator.model.table import Row, parse_number
from generator.model.views import expression_names
from generator.sandbox import evaluate

MAX_COPIES = 10_000


class Entry(NamedTuple):
    row: Row
    id: str
    name: str
    copies: int


def component_copies(kit: Kit, component: Component) -> int:
    """How many times the whole component is printed. Raises `KitError` if that is no count."""
    place, copies = component.place("copies"), component.copies
    return _count(evaluate(copies, kit.facts, place) if isinstance(copies, str) else copies, place)


def entries(kit: Kit, component: RowComponent, findings: list[Finding]) -> Iterator[Entry]:
    """The rows to print. A blank count is 1, and 0 leaves the row out."""
    table = kit.tables[component.table]
    title_column = table.column(component.title_column, "name", "title") or table.columns[0]
    count_column = table.column(component.count_column, "count")
    times, slugs = component_copies(kit, component), UniqueSlugs()
    for row in table.rows:
        names = {**kit.facts, **expression_names(row)} if component.where else {}
        if component.where and not evaluate(component.where, names, component.place("where")):
            continue
        name, typed = row.get(title_column), row.get(count_column) or "1"
        try:
            copies = times * _count(parse_number(typed), row.place(count_column))
        except KitError as problem:
            findings += problem.findings
            continue
        if copies:
            yield Entry(row, f"{component.key}/{slugs(name)}", name, copies)


def _count(value: object, place: Place) -> int:
    if not isinstance(value, int | float) or value != int(value) or not 0 <= value <= MAX_COPIES:
        hint = f"Use a whole number from 0 to {MAX_COPIES}."
        raise KitError(error("bad-count", "This is not a number of copies.", place, hint))
    return int(value)
