"""Finds a name that is one slip from that of a column or table which would have a use."""

from collections.abc import Iterator

from generator.checks.columns.usage import Usage
from generator.diagnostics import Finding, error, suggesting
from generator.model.columns import unknown_column
from generator.model.components import Component, TableComponent
from generator.model.headers import is_header_word, says_copies
from generator.model.kit import RULINGS_TABLE, Kit
from generator.model.near_misses import near_miss, without_accents
from generator.model.table import TITLE_COLUMNS, column_key

_SHORTEST_HEADER = 4
_OTHER_WORDS = (
    *("agility", "altitude", "attach", "black", "build", "coast", "depend", "dept", "fare"),
    *("favor", "favour", "mania", "manna", "movie", "prince", "ruble", "rubles", "rulers"),
    *("supplier", "supplies", "test", "tile", "tire", "vale", "with"),
)
"""Each is one slip from a usual header, and may head a column in its own right."""
_OF_RULINGS = ("topic", "rule", "ruling")


def unknown_listed_columns(kit: Kit, component: TableComponent) -> Iterator[Finding]:
    """A slip under `hide` would print what is to stay off the paper."""
    tables = [kit.tables[name] for name in component.row_tables or [component.table]]
    tables += [kit.tables[name] for name in [component.links_table] if name]
    for key in ("hide", "show"):
        for column in getattr(component, key, ()):
            if not any(table.column(column) for table in tables):
                yield unknown_column(tables[0], column, component.place(key))


def misspelt_columns(usage: Usage, component: TableComponent) -> Iterator[Finding]:
    use = usage.uses[component.key]
    roles = use.roles
    for name in (component.row_tables or [component.table]) if roles else ():
        table = usage.kit.tables[name]
        known = {column_key(header) for role in roles for header in role}
        present = set(map(column_key, table.columns))
        present |= {"count"} if any(map(says_copies, table.columns)) else set()
        lacking = [h for role in roles if present.isdisjoint(map(column_key, role)) for h in role]
        for column in table.columns:
            if column_key(column) in known or column in table.hidden or not _may_be_a_slip(column):
                continue
            meant = near_miss(
                column, [h for h in lacking if h.isascii() or _differ_in_accents(h, column)]
            )
            if meant and not _has_a_use(usage, component, name, column):
                message = f'"{column}" may be a slip for "{meant}", or a column of its own.'
                key = "show" if use.can_show else "hide"
                keep = component.setting(key, [*getattr(component, key), column])
                hint = f"{suggesting(meant)} Then correct the header.\nIf not, say so: {keep}."
                place = table.place._replace(column=column)
                yield error("misspelt-column", message, place, hint, column)


def _differ_in_accents(header: str, column: str) -> bool:
    """A typed "Court" is no slip for "coût", but "cout" is."""
    return not column.isascii() or without_accents(header) == column_key(column)


def _may_be_a_slip(column: str) -> bool:
    is_word = column_key(column) in _OTHER_WORDS or is_header_word(column)
    return len(column) >= _SHORTEST_HEADER and not is_word


def _has_a_use(usage: Usage, component: Component, name: str, column: str) -> bool:
    table, taken = usage.kit.tables[name], usage.uses[component.key].taken
    gives_the_names = column == table.columns[0] and not table.column(*TITLE_COLUMNS)
    return (column in taken if taken else gives_the_names) or not usage.unused(name, [column])


def misspelt_rulings(usage: Usage) -> Iterator[Finding]:
    """The referee sheet finds its rulings by name, so a mistyped name would leave them out."""
    kit = usage.kit
    if table := kit.tables.get(RULINGS_TABLE):
        lacking = [name for name in _OF_RULINGS if not table.column(name)]
        for column in table.columns:
            meant = near_miss(column, lacking) or near_miss(
                column, set(lacking) & {"ruling"}, loosely=True
            )
            if meant and usage.unused(RULINGS_TABLE, [column]):
                message = f'The column "{column}" has no meaning for the rulings.'
                place = table.place._replace(column=column)
                yield error("misspelt-column", message, place, suggesting(meant), column)
    elif RULINGS_TABLE not in kit.settings.tables:
        for name, source in kit.settings.tables.items():
            is_near = name in kit.tables and near_miss(name, [RULINGS_TABLE])
            if is_near and not (usage.readers(name) or usage.is_listed(name)):
                message = f'Nothing prints the table "{name}".'
                hint = (
                    f"{suggesting(RULINGS_TABLE)} The referee sheet prints the table of that name. "
                    "If this is another table, give it a name that differs more."
                )
                yield error("misspelt-table", message, source.place(), hint, name)
