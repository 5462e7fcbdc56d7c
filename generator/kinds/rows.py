"""What cards, counters and standees share: a piece for each row, with a name and a count."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple

from generator.checks.comparisons import nearly_matched
from generator.diagnostics import Finding, KitError, error
from generator.kinds.amounts import component_copies, row_copies
from generator.model.columns import hidden_columns, name_and_count_columns
from generator.model.components import RowComponent
from generator.model.kit import Kit
from generator.model.names import UniqueSlugs, fold, slug
from generator.model.notation import in_jinja
from generator.model.reads import note_read
from generator.model.table import Row
from generator.model.translation import original_row
from generator.model.views import expression_names
from generator.templating.outline import outline
from generator.templating.sandbox import evaluate
from generator.words import Said, translated

_LONGEST_SLUG = 60
_LONGEST_SUFFIX = 24
MAX_COMPONENT_COPIES = 20_000


def shown_columns(kit: Kit, component: RowComponent, usual: Sequence[str]) -> set[str]:
    """The `usual` ones of the bundled template, or those that a kit's own plainly prints."""
    table, names = kit.tables[component.table], usual
    if table.column("template"):
        return set()
    if component.template:
        own = outline(kit.root, component.template)
        names = own.plainly_printed() if own else ()
    hidden = hidden_columns(table, component)
    return {column for name in names if (column := table.column(name)) and column not in hidden}


def row_slugs(
    rows: Sequence[Row], names: Sequence[str], count_column: str | None, shown: Container[str]
) -> list[str]:
    """A slug for each row that stays the same when rows move or counts change.

    Ids leave the kit, so they spell out only cells of the columns that are `shown` on the piece.
    """
    slugs = [slug(name)[:_LONGEST_SLUG].rstrip("-") for name in names]
    namesakes = defaultdict(list)
    for index, name in enumerate(slugs):
        namesakes[name].append(index)
    suffixes = [""] * len(rows)
    for group in namesakes.values():
        if len(group) > 1:
            told_apart = _differences([rows[index] for index in group], count_column, shown)
            for index, suffix in zip(group, told_apart, strict=True):
                suffixes[index] = suffix
    unique = UniqueSlugs()
    order = sorted(
        range(len(rows)), key=lambda i: (suffixes[i], slugs[i], rows[i].get(count_column))
    )
    for index in order:
        slugs[index] = unique(f"{slugs[index]} {suffixes[index]}")
    return slugs


def _differences(rows: Sequence[Row], count_column: str | None, shown: Container[str]) -> list[str]:
    """What tells rows of one name apart: a short cell if one does, else a checksum of them all."""
    columns = [column for column in rows[0].cells if column != count_column]
    for column in sorted(columns, key=lambda column: column not in shown):
        cells = [slug(cell) if (cell := row.get(column)) else "" for row in rows]
        if len(set(cells)) == len(rows) and max(map(len, cells)) <= _LONGEST_SUFFIX:
            return cells if column in shown else [cell and _checksum(cell) for cell in cells]
    contents = ["\0".join(map(row.get, sorted(columns, key=fold))) for row in rows]
    if len(set(contents)) == 1:
        return [""] * len(rows)
    return list(map(_checksum, contents))


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


class PieceRow(NamedTuple):
    row: Row
    id: str
    name: str
    copies: int

    @property
    def fields(self) -> dict[str, str]:
        """The row's cells, for `Piece.fields`."""
        return {column: self.row.get(column) for column in self.row.cells}


def entries(
    kit: Kit, component: RowComponent, findings: list[Finding], shown: Sequence[str] = ()
) -> Iterator[PieceRow]:
    """The rows to print. A blank count is 1, and 0 leaves the row out."""
    title, count = name_and_count_columns(kit.tables[component.table], component, findings)
    return named_entries(kit, component, lambda row: row.get(title), count, findings, shown)


def named_entries(
    kit: Kit,
    component: RowComponent,
    name_of: Callable[[Row], str],
    count_column: str | None,
    findings: list[Finding],
    shown: Sequence[str] = (),
) -> Iterator[PieceRow]:
    """As `entries`, for a component that has chosen its columns itself.

    `shown` are the columns that the bundled template prints.
    """
    try:
        times, rows = component_copies(kit, component), _selected_rows(kit, component, findings)
    except KitError as problem:
        findings += problem.findings
        return
    names = [" ".join(name_of(row).split()) for row in rows]
    originals, own_names = rows, names
    if kit.translations:  # Ids are the same in every language.
        names = [" ".join(translated(name_of(row)).split()) for row in rows]
        originals = [original_row(row) for row in rows]
        own_names = [" ".join(name_of(row).split()) for row in originals]
        names = [n if n == own else Said(n, own) for n, own in zip(names, own_names, strict=True)]
    ids = row_slugs(originals, own_names, count_column, shown_columns(kit, component, shown))
    total = 0
    for row, name, own_id in zip(rows, names, ids, strict=True):
        try:
            copies = times * row_copies(kit, row, count_column)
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
            yield PieceRow(row, f"{component.key}/{own_id}", name, copies)


def _selected_rows(kit: Kit, component: RowComponent, findings: list[Finding]) -> Sequence[Row]:
    rows, facts, place = kit.tables[component.table].rows, kit.facts, component.place("where")
    note_read("tables", component.table)
    if not component.where:
        return rows
    where = in_jinja(component.where)
    others = (getattr(each, "where", "") for each in kit.settings.components.values())
    findings += nearly_matched(component.where, rows, place, others)
    return [r for r in rows if evaluate(where, {**facts, **expression_names(r)}, place)]
