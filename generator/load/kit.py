"""Reads a kit folder."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from pathlib import Path
from types import GenericAlias
from typing import Any

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error
from generator.load.decode import decode
from generator.load.files import find_folder, read_text
from generator.load.grids import with_grids
from generator.load.languages import Translator
from generator.load.supplied import with_marks_as_asked
from generator.load.tables import read_table
from generator.load.tables.grid import Reading
from generator.load.toml import parse_toml
from generator.model.components import Component, RowComponent, TableComponent
from generator.model.kit import KIT_FORMAT, Kit, KitSettings, TableSource
from generator.model.names import fold
from generator.model.notation import names_in
from generator.model.settings import KIT_FILE
from generator.model.table import Table, column_key


def read_kit(root: Path, kinds: Sequence[type[Component]], language: str | None = None) -> Kit:
    """The kit in the folder `root`. Raises `KitError` if its `kit.toml` cannot be read at all.

    `kinds` are the sections that a component can be. A component whose table cannot be read is
    left out, so that later stages can check the rest.
    """
    findings: list[Finding] = []
    translator = Translator(language, findings)
    settings = _read_settings(root, kinds, translator, findings)
    tables = _read_tables(root, settings, findings)
    usable = {
        name: component
        for name, component in settings.components.items()
        if all(table in tables for table in component.tables.values())
    }
    settings = replace(settings, components=usable)
    kit = Kit(root.resolve().name, root.resolve(), settings, tables, tuple(findings))
    return with_marks_as_asked(with_grids(translator.kit(kit)))


def _read_settings(
    root: Path, kinds: Sequence[type[Component]], translator: Translator, findings: list[Finding]
) -> KitSettings:
    values, origin = parse_toml(read_text(root, KIT_FILE, Place(KIT_FILE), findings), KIT_FILE)
    stated_format = values.get("format")
    if isinstance(stated_format, int) and stated_format > KIT_FORMAT:
        message = f"The kit has format {stated_format}; this pnp-kit reads up to {KIT_FORMAT}."
        raise KitError(error("newer-format", message, origin.place("format"), "Update pnp-kit."))
    values, origin = translator.keys(values, origin)
    stated = values.pop("components", {})
    settings = decode(KitSettings, values, origin, findings)
    if settings is None:
        raise KitError(*findings)
    wanted: Any = GenericAlias(Mapping, (str, reduce(or_, kinds)))
    components = decode(wanted, stated, origin.child("components"), findings)
    return replace(settings, components=components or {})


def _read_tables(root: Path, settings: KitSettings, findings: list[Finding]) -> dict[str, Table]:
    sources = {}
    for name, source in settings.tables.items():
        if source.file or "." in name or find_folder(root, name):
            sources[name] = replace(source, file=source.file or name), source.place("file")
        elif not any(
            finding.place.file == KIT_FILE and "file" in finding.hint for finding in findings
        ):
            message, hint = f'[tables.{name}] needs "file".', 'Add a line "file = …" there.'
            findings.append(error("missing-key", message, source.place(), hint))
    components = settings.components.values()
    for name, named_at in ((n, c.place(key)) for c in components for key, n in c.tables.items()):
        if name in sources or name in settings.tables:
            continue
        if "." in name or find_folder(root, name):
            sources[name] = TableSource(file=name), named_at
        else:
            remedy = (
                f'Name a file, such as "{name or "cards"}.csv", or a folder of pictures, '
                "or add the table under [tables]."
            )
            hint = did_you_mean(name, settings.tables, remedy)
            message = f'There is no table "{name}".'
            findings.append(error("unknown-table", message, named_at, hint))
    tables = {}
    for name, (source, named_at) in sources.items():
        of_its_file = (other for other, _ in sources.values() if other.file == source.file)
        used_sheets = {fold(other.sheet) for other in of_its_file if other.sheet}
        try:
            reading = _reading(settings, name, source)
            tables[name] = read_table(root, reading, named_at, findings, used_sheets)
        except KitError as problem:
            findings += problem.findings
    return tables


def _reading(settings: KitSettings, name: str, source: TableSource) -> Reading:
    readers = [
        component
        for component in settings.components.values()
        if isinstance(component, TableComponent)
        and name in (component.table, *component.row_tables)
    ]
    named = [column for each in readers for column in (*each.named_columns, *each.hide)]
    by_row = [each for each in readers if isinstance(each, RowComponent)]
    named += (word for each in by_row for word in names_in(each.where))
    has_template = any(each.template for each in by_row)
    known = frozenset(map(column_key, named)) - {"none"}
    has_links = any(each.links_table and each.table == name for each in readers)
    if has_links:  # They speak for a space that has nothing but its name.
        source = replace(source, label_rows=source.label_rows or "print")
    return Reading(source, name, bool(readers), known, has_template or has_links or not readers)
