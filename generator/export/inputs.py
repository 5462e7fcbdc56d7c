"""What a build was made from, for its manifest: enough to say later why a piece changed."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, fields

from generator.export.digests import DIGEST_LENGTH
from generator.export.printed import Printed
from generator.export.unprinted import Json
from generator.load.facts import set_facts
from generator.model.grid import GridTable
from generator.model.kit import RULE_SECTIONS, Kit, KitSettings
from generator.model.neighbours import is_neighbour_list
from generator.model.settings import Section
from generator.model.table import TITLE_COLUMNS, Row, Table

PRINT_OPTIONS = ("paper", "backs", "low_ink", "margins", "orientation", "offset_x", "offset_y")
"""The `[print]` keys that say how a kit is printed, not what is in it."""
MOST_ROWS_WITH_CELLS = 2000
_TOLD_ELSEWHERE = {"version", "facts", "tables", *(f"print.{key}" for key in PRINT_OPTIONS)}


def input_entries(kit: Kit, sources: Mapping[str, str], printed: Printed) -> Json:
    printing = {key: getattr(kit.settings.print, key) for key in PRINT_OPTIONS}
    of_pieces = {name for each in kit.settings.components.values() for name in each.row_tables[:1]}
    return {
        "print": {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in printing.items()
            if value is not None
        },
        "facts": {name: printed.fact(name, value) for name, value in kit.facts.items()},
        **({"set": names} if (names := set_facts(kit)) else {}),
        "settings": {
            key: printed.setting(key, value) for key, value in flat_settings(kit.settings)
        },
        **({"rule_sections": outline} if (outline := rule_outline(kit.settings)) else {}),
        "sources": {name: sources[name][:DIGEST_LENGTH] for name in sorted(sources)},
        "tables": [
            _table(name, table, name in of_pieces, printed) for name, table in kit.tables.items()
        ],
        "unprinted": {},
    }


def flat_settings(value: object, path: str = "") -> Iterator[tuple[str, object]]:
    """The keys of `kit.toml` that are not at their default, such as `theme.accent`."""
    parts: list[tuple[object, object]]
    if path in _TOLD_ELSEWHERE:
        return
    if isinstance(value, Section):
        defaults = {field.name: field.default for field in fields(value) if field.compare}
        stated = ((key, getattr(value, key)) for key in defaults)
        parts = [(k, v) for k, v in stated if defaults[k] is MISSING or v != defaults[k]]
    elif isinstance(value, Mapping):
        parts = list(value.items())
    elif isinstance(value, tuple | list) and any(isinstance(v, Section | Mapping) for v in value):
        parts = list(enumerate(value, start=1))
    else:
        if value != "":
            yield path, value
        return
    for key, part in parts:
        yield from flat_settings(part, f"{path}.{key}" if path else str(key))


def rule_outline(settings: KitSettings) -> dict[str, str]:
    """Each section among the rules, with its kind. One that keeps its defaults has no flat key."""

    def sections(value: object, path: str) -> Iterator[tuple[str, str]]:
        parts: Iterable[tuple[object, object]] = ()
        if isinstance(value, Section):
            yield path, getattr(value, "kind", "")
            parts = (
                (field.name, getattr(value, field.name)) for field in fields(value) if field.compare
            )
        elif isinstance(value, Mapping | tuple):
            parts = value.items() if isinstance(value, Mapping) else enumerate(value, start=1)
        for key, part in parts:
            yield from sections(part, f"{path}.{key}")

    return dict(pair for key in RULE_SECTIONS for pair in sections(getattr(settings, key), key))


def row_marks(table: Table) -> list[tuple[str, str]]:
    """The name and the checksum of each row, whatever the order of the columns."""
    title = _title(table)
    contents = (json.dumps(sorted(_cells(row).items())) for row in table.rows)
    return [
        (" ".join(row.get(title).split()), f"{zlib.crc32(content.encode()):08x}")
        for row, content in zip(table.rows, contents, strict=True)
    ]


def _table(name: str, table: Table, makes_pieces: bool, printed: Printed) -> Json:
    rows = [
        [printed.row_name(row, _title(table)), mark]
        for row, (_, mark) in zip(table.rows, row_marks(table), strict=True)
    ]
    entry: Json = {"name": name, "file": table.file, "rows": rows}
    if table.place.sheet:
        entry["sheet"] = table.place.sheet
    # The cells of a row that makes a piece are in that piece's entry.
    is_small = len(table.rows) <= MOST_ROWS_WITH_CELLS or isinstance(table, GridTable)
    if is_small and (is_neighbour_list(table) or not makes_pieces):
        entry["columns"] = list(table.columns)
        entry["cells"] = [[printed.cell(row, c) for c in table.columns] for row in table.rows]
    return entry


def _title(table: Table) -> str | None:
    if isinstance(table, GridTable):
        return table.cell_column
    return table.column(*TITLE_COLUMNS, *table.columns[:1])


def _cells(row: Row) -> dict[str, str]:
    return {column: text for column in row.cells if (text := row.get(column))}
