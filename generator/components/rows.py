"""What cards, counters and standees share: a piece for each row, with a name and a count."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error, note
from generator.model.components import Component, RowComponent
from generator.model.headers import COUNT_COLUMNS
from generator.model.kit import Kit
from generator.model.names import UniqueSlugs, fold, slug
from generator.model.notation import in_jinja
from generator.model.table import TITLE_COLUMNS, Row, Table, parse_number
from generator.model.views import expression_names
from generator.sandbox import evaluate

MAX_COPIES = 10_000
MAX_COMPONENT_COPIES = 20_000
NO_COLUMN = "none"
_LONGEST_SLUG = 60
_LONGEST_SUFFIX = 24
_SUM_WORDS = ("total", "totals", "sum", "summe", "gesamt", "summa", "totale", "totaal")
_THOUSANDS = re.compile(r"\d{1,3}[.,]\d{3}")


class Entry(NamedTuple):
    row: Row
    id: str
    name: str
    copies: int

    @property
    def fields(self) -> dict[str, str]:
        """The row's cells, for `Piece.fields`."""
        return {column: self.row.get(column) for column in self.row.cells}


def component_copies(kit: Kit, component: Component) -> int:
    """How many times the whole component is printed. Raises `KitError` if that is no count."""
    place, copies = component.place("copies"), component.copies
    value = evaluate(in_jinja(copies), kit.facts, place) if isinstance(copies, str) else copies
    return _count(value, str(copies), place)


def chosen_column(
    table: Table, component: Component, key: str, usual: Sequence[str], findings: list[Finding]
) -> str | None:
    """The column that the component's `key` names, or else the first with a usual name."""
    named: str = getattr(component, key)
    if not named:
        return table.column(*usual)
    column = table.column(named)
    if column is None and fold(named) != NO_COLUMN:
        findings.append(unknown_column(table, named, component.place(key)))
    return column


def unknown_column(table: Table, name: str, place: Place) -> Finding:
    hint = did_you_mean(name, table.columns, f"Its columns are: {', '.join(table.columns)}.")
    return error("unknown-column", f'{table.file} has no column "{name}".', place, hint)


def entries(kit: Kit, component: RowComponent, findings: list[Finding]) -> Iterator[Entry]:
    """The rows to print. A blank count is 1, and 0 leaves the row out."""
    table = kit.tables[component.table]
    count = chosen_column(table, component, "count_column", COUNT_COLUMNS, findings)
    title = chosen_column(table, component, "title_column", TITLE_COLUMNS, findings)
    title = title or next((column for column in table.columns if column != count), None)
    return named_entries(kit, component, lambda row: row.get(title), count, findings)


def named_entries(
    kit: Kit,
    component: RowComponent,
    name_of: Callable[[Row], str],
    count_column: str | None,
    findings: list[Finding],
) -> Iterator[Entry]:
    """As `entries`, for a component that has chosen its columns itself."""
    try:
        times, rows = component_copies(kit, component), _selected_rows(kit, component)
    except KitError as problem:
        findings += problem.findings
        return
    rows = _without_sum(rows, kit.tables[component.table], count_column, findings)
    names = [" ".join(name_of(row).split()) for row in rows]
    total = 0
    for row, name, own_id in zip(rows, names, _slugs(rows, names, count_column), strict=True):
        try:
            copies = times * _row_count(kit, row, count_column)
        except KitError as problem:
            findings += problem.findings
            continue
        total += copies
        if total > MAX_COMPONENT_COPIES:
            message = f"With this row, {component.heading} has {total:,} pieces."
            hint = f"One component can have {MAX_COMPONENT_COPIES:,}. Lower the counts or split it."
            findings.append(error("too-many-copies", message, row.place(count_column), hint))
            return
        if copies:
            yield Entry(row, f"{component.key}/{own_id}", name, copies)


def _selected_rows(kit: Kit, component: RowComponent) -> Sequence[Row]:
    rows, facts, place = kit.tables[component.table].rows, kit.facts, component.place("where")
    if not component.where:
        return rows
    where = in_jinja(component.where)
    return [r for r in rows if evaluate(where, {**facts, **expression_names(r)}, place)]


def _without_sum(
    rows: Sequence[Row], table: Table, count_column: str | None, findings: list[Finding]
) -> Sequence[Row]:
    """Designers often add up the counts in a last row, which would double the print."""
    if len(table.rows) < 3 or not rows or rows[-1] is not table.rows[-1]:
        return rows
    *above, last = table.rows
    words = [cell for cell in map(last.get, table.columns) if cell and parse_number(cell) is None]
    is_labelled = any(slug(cell).partition("-")[0] in _SUM_WORDS for cell in words)
    is_nameless = not words and not last.get(table.column(*TITLE_COLUMNS) or table.columns[0])
    counts = [parse_number(row.get(count_column)) or 0 for row in above]
    is_sum = parse_number(last.get(count_column)) == sum(counts) > max(counts)
    if not (is_sum and (is_nameless or (is_labelled and len(words) == 1))):
        return rows
    message = "This row only adds up the counts above it, so it is not printed."
    hint = "If it is a piece, move it up."
    findings.append(note("sum-row", message, last.place(count_column), hint))
    return rows[:-1]


def _slugs(rows: Sequence[Row], names: Sequence[str], count_column: str | None) -> list[str]:
    """A slug for each row that stays the same when rows move or counts change."""
    slugs = [slug(name)[:_LONGEST_SLUG].rstrip("-") for name in names]
    namesakes = defaultdict(list)
    for index, name in enumerate(slugs):
        namesakes[name].append(index)
    suffixes = [""] * len(rows)
    for group in namesakes.values():
        if len(group) > 1:
            told_apart = _differences([rows[index] for index in group], count_column)
            for index, suffix in zip(group, told_apart, strict=True):
                suffixes[index] = suffix
    unique = UniqueSlugs()
    order = sorted(
        range(len(rows)), key=lambda i: (suffixes[i], slugs[i], rows[i].get(count_column))
    )
    for index in order:
        slugs[index] = unique(f"{slugs[index]} {suffixes[index]}")
    return slugs


def _differences(rows: Sequence[Row], count_column: str | None) -> list[str]:
    """What tells rows of one name apart: a short cell if one does, else a checksum of them all."""
    columns = [column for column in rows[0].cells if column != count_column]
    for column in columns:
        cells = [slug(cell) if (cell := row.get(column)) else "" for row in rows]
        if len(set(cells)) == len(rows) and max(map(len, cells)) <= _LONGEST_SUFFIX:
            return cells
    contents = ["\0".join(map(row.get, sorted(columns, key=fold))) for row in rows]
    if len(set(contents)) == 1:
        return [""] * len(rows)
    return [f"{zlib.crc32(content.encode()):08x}" for content in contents]


def _row_count(kit: Kit, row: Row, column: str | None) -> int:
    typed, place = row.get(column), row.place(column)
    if not typed:
        return 1
    if typed.startswith("{") and typed.endswith("}"):
        facts = {fold(name): value for name, value in kit.facts.items()}
        name = typed[1:-1].strip()
        if fold(name) not in facts:
            hint = did_you_mean(name, kit.facts, "Add it under [facts] in kit.toml.")
            raise KitError(error("unknown-fact", f'There is no fact "{name}".', place, hint))
        return _count(facts[fold(name)], typed, place)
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
