"""Finds columns whose use is in doubt: misspelt, unprinted, or perhaps a count."""

from collections.abc import Iterator

from generator.checks.columns.lacking_values import cell_faults
from generator.checks.columns.misspelt import (
    misspelt_columns,
    misspelt_rulings,
    unknown_listed_columns,
)
from generator.checks.columns.unclear import unclear_counts, unclear_rows
from generator.checks.columns.unprinted import unprinted_columns
from generator.checks.columns.usage import Usage
from generator.diagnostics import Finding
from generator.model.components import RowComponent, TableComponent


def check_columns(usage: Usage) -> Iterator[Finding]:
    kit = usage.kit
    if kit.settings.tables and kit.markdown:
        yield from misspelt_rulings(usage)
    yield from cell_faults(usage)
    for spec in kit.components(TableComponent):
        yield from unknown_listed_columns(kit, spec)
        doubts = list(misspelt_columns(usage, spec))
        if isinstance(spec, RowComponent):
            doubts += (*unclear_counts(usage, spec), *unclear_rows(usage, spec))
        yield from doubts
        yield from unprinted_columns(usage, spec, [finding.subject for finding in doubts])
