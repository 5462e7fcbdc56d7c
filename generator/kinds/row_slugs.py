"""The part of a piece's id that comes from its row."""

import zlib
from collections import defaultdict
from collections.abc import Container, Sequence

from generator.model.columns import hidden_columns
from generator.model.components import RowComponent
from generator.model.kit import Kit
from generator.model.names import UniqueSlugs, fold, slug
from generator.model.table import Row
from generator.templating.outline import outline

_LONGEST_SLUG = 60
_LONGEST_SUFFIX = 24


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
