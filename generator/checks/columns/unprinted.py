"""Finds the columns that a component does not print, and that nothing else reads."""

from collections.abc import Container, Iterator

from generator.checks.columns.usage import Usage
from generator.diagnostics import Finding, error, note, quoted
from generator.model.columns import hidden_columns
from generator.model.components import Component, TableComponent
from generator.model.table import Table


def unprinted_columns(
    usage: Usage, spec: TableComponent, misspelt: Container[str]
) -> Iterator[Finding]:
    """A designer's own template leaves out what they choose. A bundled one must not choose."""
    yield from _of_own_template(usage, spec, misspelt)
    for name, columns, remedy in usage.uses[spec.key].left_out:
        table = usage.kit.tables[name]
        columns = [c for c in columns if c not in misspelt and c not in hidden_columns(table, spec)]
        unread = _unread(usage, spec, name, columns)
        if all(_is_one_word(table, column) for column in unread):
            message = f"Not printed, as it is the same in every row: {quoted(unread)}."
            yield from [note("columns-not-shown", message, table.place)] if unread else []
        else:
            message = f"{quoted(unread)} would not be printed, but may matter in play."
            hide = spec.setting("hide", [*spec.hide, *unread])
            hint = f"{remedy(unread)}\nTo leave it off: {hide}."
            yield error("columns-not-shown", message, table.place, hint)


def _is_one_word(table: Table, column: str) -> bool:
    """Such a column only says what the table is."""
    first, *others = (row.get(column) for row in table.rows)
    return bool(others) and set(others) == {first} and not any(map(str.isdigit, first))


def _of_own_template(usage: Usage, spec: TableComponent, misspelt: Container[str]) -> list[Finding]:
    reached_by = usage.uses[spec.key].template_names
    if not reached_by or not (words := usage.words_of(spec.key)):
        return []
    others = [c for c, names in reached_by.items() if c not in misspelt and words.isdisjoint(names)]
    unread = _unread(usage, spec, spec.table, others)
    if not unread:
        return []
    message = f"These columns are not printed: {quoted(unread)}."
    example = f'{{{{ row["{unread[0]}"] }}}}'
    hint = f'Use them in {spec.templates[0]}, as in {example}, or list them under "hide".'
    return [note("columns-not-shown", message, usage.kit.tables[spec.table].place, hint)]


def _unread(usage: Usage, spec: Component, table: str, columns: list[str]) -> list[str]:
    """Less those that another component prints."""
    tables = usage.kit.tables
    for other in usage.readers(table) if columns else ():
        use = usage.uses[other.key]
        if other is not spec and use.prints_all:
            return []
        for name, left_out, _ in use.left_out if other is not spec else ():
            if tables[name] == tables[table]:
                columns = [column for column in columns if column in left_out]
    return usage.unused(table, columns)
