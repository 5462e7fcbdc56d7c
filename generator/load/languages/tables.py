"""A kit's tables in one language, from their own columns or from a translated copy."""

import posixpath
from collections.abc import Callable
from dataclasses import replace

from generator.diagnostics import Finding, KitError, Place
from generator.load.files import file_in_language, find_file
from generator.load.languages.columns import in_language, translated_columns, with_twin
from generator.load.tables import read_table
from generator.load.tables.grid import Reading
from generator.model.kit import Kit, TableSource
from generator.model.languages import marked, stand_ins
from generator.model.names import fold
from generator.model.table import Row, Table, column_key
from generator.model.translation import Translation


def tables_in_language(
    kit: Kit,
    language: str,
    own_language: str,
    known: tuple[str, ...],
    is_asked_for: Callable[[str], bool],
    findings: list[Finding],
) -> Kit:
    kit, tables, unread = _without_twin_sheets(kit, known), {}, set()
    for name, table in kit.tables.items():
        if table.is_folder:
            table = replace(table, rows=tuple(r for r in table.rows if not _is_twin(kit, r, known)))
        elif languages := translated_columns(table, known, findings):
            table = in_language(table, languages, language, own_language, is_asked_for)
            for headers in languages.values():
                others = (h for code, h in headers.items() if code not in stand_ins(language))
                unread |= {(table.file, h) for h in others if h not in table.columns}
        if language and not table.is_folder and (twin := _twin(kit, name, language, findings)):
            table = with_twin(table, twin, findings)
        tables[name] = _with_repeats_filled(table) if language else table
    kept = (f for f in kit.findings if (f.place.file, f.place.column) not in unread)
    return replace(kit, tables=tables, findings=tuple(kept))


def _with_repeats_filled(table: Table) -> Table:
    """A type need be translated in only one of its rows."""
    known = {
        (column, fold(cell)): cell
        for row in reversed(table.rows)
        for column, cell in row.cells.items()
        if isinstance(cell, Translation) and cell.original
    }

    def filled(column: str, cell: str) -> str:
        other = None if isinstance(cell, Translation) else known.get((column, fold(cell)))
        return Translation(other, cell.strip(), other.typed_at) if other else cell

    rows = (
        row._replace(cells={c: filled(c, v) for c, v in row.cells.items()}) for row in table.rows
    )
    return replace(table, rows=tuple(rows)) if known else table


def _is_twin(kit: Kit, row: Row, known: tuple[str, ...]) -> bool:
    """`owl.de.png` beside `owl.png` is no card of its own."""
    stem, ending = posixpath.splitext(row.cells.get("image", ""))
    mark = marked(stem, known)
    is_marked = mark and (mark.way == "brackets" or stem.startswith(f"{mark.name}."))
    is_meant = mark and mark.way != "before" and (is_marked or mark.language in known)
    return bool(mark and is_meant and find_file(kit.root, mark.name + ending))


def _without_twin_sheets(kit: Kit, known: tuple[str, ...]) -> Kit:
    """Of a bare workbook, the sheet "Cards (de)" is no deck beside "Cards"."""
    sheets = {fold(table.place.sheet) for table in kit.tables.values()}
    marks = {name: marked(table.place.sheet, known) for name, table in kit.tables.items()}
    twins = {n for n, m in marks.items() if m and m.way == "brackets" and fold(m.name) in sheets}
    components = kit.settings.components
    if not twins or not all(each.is_bare for each in components.values()):
        return kit
    kept = {key: c for key, c in components.items() if twins.isdisjoint(c.tables.values())}
    tables = {name: table for name, table in kit.tables.items() if name not in twins}
    return replace(kit, tables=tables, settings=replace(kit.settings, components=kept))


def _twin(kit: Kit, name: str, language: str, findings: list[Finding]) -> Table | None:
    """`cards.de.csv`, or the sheet "Cards (de)"."""
    table = kit.tables[name]
    source = kit.settings.tables.get(name, TableSource())
    source = replace(source, file=str(table.file), sheet=table.place.sheet or None)
    others = [replace(source, sheet=f"{source.sheet} ({code})") for code in stand_ins(language)]
    if file := file_in_language(kit.root, source.file, stand_ins(language)):
        others = [replace(source, file=file)]
    elif not source.sheet:
        return None
    for other in others:
        reading = Reading(other, name, True, frozenset(map(column_key, table.columns)), True)
        try:
            return read_table(kit.root, reading, Place(other.file), findings)
        except KitError as problem:
            findings += problem.findings if file else ()
    return None
