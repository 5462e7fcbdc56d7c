"""The referee sheet finds its rulings by name, so a mistyped name would leave them out."""

from collections.abc import Iterator

from generator.checks.mentions import is_mentioned, jinja_text, own_templates, reads_table
from generator.diagnostics import Finding, error, suggesting
from generator.model.kit import RULINGS_TABLE, Kit
from generator.model.near_misses import near_miss

_COLUMNS = ("topic", "rule", "ruling")


def misspelt_rulings(kit: Kit) -> Iterator[Finding]:
    if table := kit.tables.get(RULINGS_TABLE):
        lacking = [name for name in _COLUMNS if not table.column(name)]
        for column in table.columns:
            meant = near_miss(column, lacking) or near_miss(
                column, set(lacking) & {"ruling"}, loosely=True
            )
            if meant and not _is_in_a_template(kit, column):
                message = f'The column "{column}" has no meaning for the rulings.'
                place = table.place._replace(column=column)
                yield error("misspelt-column", message, place, suggesting(meant), column)
    elif RULINGS_TABLE not in kit.settings.tables:
        for name, source in kit.settings.tables.items():
            if name in kit.tables and near_miss(name, [RULINGS_TABLE]) and not _is_used(kit, name):
                message = f'Nothing prints the table "{name}".'
                hint = (
                    f"{suggesting(RULINGS_TABLE)} The referee sheet prints the table of that name. "
                    "If this is another table, give it a name that differs more."
                )
                yield error("misspelt-table", message, source.place(), hint, name)


def _is_used(kit: Kit, table: str) -> bool:
    is_read = any(reads_table(kit, each, table) for each in kit.settings.components.values())
    return is_read or any(f"tables{way}{table}" in _tags(kit) for way in (".", '["', "['"))


def _is_in_a_template(kit: Kit, column: str) -> bool:
    return f"tables.{RULINGS_TABLE}" in (tags := _tags(kit)) and is_mentioned(column, tags)


def _tags(kit: Kit) -> str:
    components = kit.settings.components.values()
    return jinja_text(kit, {file for each in components for file in own_templates(kit, each)})
