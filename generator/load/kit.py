"""Reads a kit folder."""

from dataclasses import fields, replace
from itertools import chain
from pathlib import Path

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error
from generator.load.decode import decode
from generator.load.files import read_text
from generator.load.tables import read_table
from generator.load.toml import parse_toml
from generator.model.components import Component
from generator.model.kit import KIT_FORMAT, Kit, KitSettings
from generator.model.settings import KIT_FILE
from generator.model.table import Table


def read_kit(root: Path) -> Kit:
    """The kit in the folder `root`. Raises `KitError` if its `kit.toml` cannot be read at all.

    A component whose table cannot be read is left out, so that later stages can check the rest.
    """
    findings: list[Finding] = []
    settings = _read_settings(root, findings)
    tables = _read_tables(root, settings, findings)
    usable = {
        name: component
        for name, component in settings.components.items()
        if all(table in tables for table, _ in _tables_named_by(component))
    }
    settings = replace(settings, components=usable)
    return Kit(root.resolve().name, root.resolve(), settings, tables, tuple(findings))


def _read_settings(root: Path, findings: list[Finding]) -> KitSettings:
    values, origin = parse_toml(read_text(root, KIT_FILE, Place(KIT_FILE), findings), KIT_FILE)
    stated_format = values.get("format")
    if isinstance(stated_format, int) and stated_format > KIT_FORMAT:
        message = f"The kit has format {stated_format}; this pnp-kit reads up to {KIT_FORMAT}."
        raise KitError(error("newer-format", message, origin.place("format"), "Update pnp-kit."))
    settings = decode(KitSettings, values, origin, findings)
    if settings is None:
        raise KitError(*findings)
    return settings


def _read_tables(root: Path, settings: KitSettings, findings: list[Finding]) -> dict[str, Table]:
    sources = {name: (s.file, s.sheet, s.place("file")) for name, s in settings.tables.items()}
    for name, named_at in chain(*map(_tables_named_by, settings.components.values())):
        if name in sources:
            continue
        if "." in name:
            sources[name] = (name, None, named_at)
        else:
            remedy = (
                f'Name a file, such as "{name or "cards"}.csv", or add the table under [tables].'
            )
            hint = did_you_mean(name, settings.tables, remedy)
            message = f'There is no table "{name}".'
            findings.append(error("unknown-table", message, named_at, hint))
    tables = {}
    for name, (file, sheet, named_at) in sources.items():
        try:
            tables[name] = read_table(root, file, named_at, findings, sheet)
        except KitError as problem:
            findings += problem.findings
    return tables


def _tables_named_by(component: Component) -> list[tuple[str, Place]]:
    """A kind of component that names tables by other keys lists them all in `TABLE_KEYS`."""
    keys = getattr(component, "TABLE_KEYS", ("table",))
    optional = {field.name for field in fields(component) if field.default == ""}
    named = ((key, getattr(component, key)) for key in keys if hasattr(component, key))
    return [(name, component.place(key)) for key, name in named if name or key not in optional]
