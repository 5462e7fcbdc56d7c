"""`mark_supplied`: one key that takes every mark of what the kit supplied off the paper."""

from dataclasses import replace

from generator.model.kit import Kit
from generator.model.table import Table


def with_marks_as_asked(kit: Kit) -> Kit:
    """Whatever prints a mark then finds none, a kit's own templates too."""
    settings = kit.settings
    if settings.mark_supplied:
        if not settings.supplied_note:
            return kit
        credit = f"{settings.credit} {settings.supplied_note}".strip()
        return replace(kit, settings=replace(settings, credit=credit))
    settings = replace(
        settings,
        facts={name: replace(fact, supplied=False) for name, fact in settings.facts.items()},
        components={name: replace(c, supplied="") for name, c in settings.components.items()},
    )
    tables = {name: _unmarked(table) for name, table in kit.tables.items()}
    return replace(kit, settings=settings, tables=tables)


def _unmarked(table: Table) -> Table:
    column = table.column("supplied")
    if column is None:
        return table
    rows = tuple(row._replace(cells={**row.cells, column: ""}) for row in table.rows)
    return replace(table, rows=rows)
